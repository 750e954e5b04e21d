// The processes that search.

import * as api from '../api.js';
import { ago } from '../clock.js';
import { h, update } from '../dom.js';
import * as format from '../format.js';
import { repeat } from '../live.js';
import { notify } from '../notice.js';
import { empty } from '../parts.js';
import { liveTable } from '../table.js';
import { shortID } from './labels.js';

const columns = [['Host', 'grow'], ['Slots', 'number'], ['Kernel', 'roomy kernel'], ['Version', 'roomy source'], ['Started', 'number roomy'], ['Seen', 'number']];

export function showWorkers(view) {
  const summary = h('p.quiet', {}, 'The processes that search.');
  const list = h('section.panel.flush.listing', { 'aria-label': 'Workers' }, empty('Loading…'));
  const table = liveTable(columns, (worker) => worker.id, (worker) => [
    [h('span.name', {}, worker.host), h('span.about', {}, shortID(worker), h('span.cramped', {}, ` · ${worker.kernel} · ${worker.version}`))],
    h('strong', {}, format.number(worker.slots)),
    worker.kernel,
    h('span', { title: worker.version }, worker.version),
    ago(worker.started_at),
    ago(worker.seen_at),
  ]);
  view.rename('Workers');
  view.show(h('div.heading', {}, h('div', {}, h('h1', { tabindex: -1 }, 'Workers'), summary)), list);

  repeat(view, 2000, async (signal) => {
    const { workers } = await api.listWorkers(signal);
    const slots = workers.reduce((sum, worker) => sum + worker.slots, 0);
    update(summary, `${format.count(workers.length, 'worker')} with ${format.count(slots, 'slot')}. A slot runs one search at a time.`);
    table.set(workers);
    if (workers.length === 0) {
      list.replaceChildren(empty('No workers', 'Running jobs wait until one starts. Run ', h('code', {}, 'warpath worker'), ' on the same database.'));
    } else if (!table.element.isConnected) {
      list.replaceChildren(table.element);
    }
  });
}

/** Shows a notice while one of the jobs is running and there is no worker, and says whether that is so. */
export async function noteWorkers(jobs, signal) {
  const waiting = jobs.some((job) => job.state === 'running') && (await api.listWorkers(signal)).workers.length === 0;
  notify('workers', waiting && (() => [
    'There is no worker, so running jobs are not being searched.',
    h('a.button', { href: '#/workers' }, 'See workers'),
  ]));
  return waiting;
}
