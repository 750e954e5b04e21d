// All of a job's cases.

import * as api from '../api.js';
import { h } from '../dom.js';
import { choice } from '../form.js';
import * as format from '../format.js';
import { listing, searchBox } from '../listing.js';
import { empty, frame, icon } from '../parts.js';
import { liveTable } from '../table.js';
import { download } from './download.js';
import { badge, caseLink, caseName, jobLink, jobName } from './labels.js';
import { beatenNotice, recordCredit, recordLength } from './records.js';
import { noteWorkers } from './workers.js';

const orders = [['', 'By number'], ['worst', 'Longest first'], ['best', 'Shortest first'], ['gap', 'Furthest from bound'], ['attempts', 'Most attempts']];

const columns = [['Case', 'grow'], ['Rounds', 'number'], ['Bound', 'number'], ['Attempts', 'number roomy'], ['Found by', 'roomy source']];

const cells = (id, c) => [
  h('a.name', { href: caseLink(id, c.number) }, caseName(c)),
  h('strong', {}, format.number(c.length)),
  c.optimal ? h('span.proven', {}, 'proven') : format.number(c.lower_bound),
  format.number(c.attempts),
  h('span', { title: c.found_by }, c.found_by ?? '–'),
];

export const caseTable = (id) => liveTable(columns, (c) => c.number, (c) => cells(id, c));

const tableWithRecords = (id) => liveTable([...columns, ['Record', 'number'], [h('span.unseen', {}, 'The record’s credit'), 'credit']],
  (c) => c.number, (c) => [...cells(id, c), recordLength(c), recordCredit(c)]);

export function showCases(view, id) {
  const drawTop = frame(view, () => [list.element]);
  const noteBeaten = beatenNotice(view);
  const list = listing(view, {
    label: 'Cases',
    filters: [searchBox('Search by name or number'), choice('Order', 'sort', orders)],
    table: tableWithRecords(id),
    pageSize: 50,
    async load(query, signal) {
      const [job, page] = await Promise.all([api.getJob(id, signal), api.listCases(id, query, signal)]);
      drawTop({
        title: `Cases · ${jobName(job)}`,
        trail: [[jobName(job), jobLink(id)]],
        name: 'Cases',
        badge: badge(job),
        about: `${format.count(job.cases, 'case')} · ${format.number(job.solved)} solved · ${format.number(job.optimal)} proven optimal`,
        buttons: h('button', { type: 'button', onclick: () => download(job, 'cases.csv') }, icon('download'), 'Download'),
      });
      noteBeaten(job);
      await noteWorkers([job], signal);
      return { items: page.cases, total: page.total };
    },
    async lookUp({ q }, signal) {
      const number = Number(/^(?:case\s*)?#?([\d,]{1,7})$/i.exec(q)?.[1].replaceAll(',', ''));
      return number > 0 ? (await api.listCases(id, { offset: number - 1, limit: 1 }, signal)).cases : [];
    },
    nothing: ({ q }) => empty('No case fits', `None has “${q}” in its name.`),
  });
}
