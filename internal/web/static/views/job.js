// One job, live: its figures, its progress, its lengths and its worst cases.

import { lastPlace } from '../address.js';
import * as api from '../api.js';
import { histogram } from '../charts/histogram.js';
import { progressChart } from '../charts/progress.js';
import { ago } from '../clock.js';
import { h, update } from '../dom.js';
import * as format from '../format.js';
import { repeat, whenChanged } from '../live.js';
import { notify } from '../notice.js';
import { objectives } from '../objectives.js';
import { figure, frame, icon, panel } from '../parts.js';
import { actions } from './actions.js';
import { caseTable } from './cases.js';
import { badge, caseLink, casesLink, jobName, shortID } from './labels.js';
import { beatenNotice } from './records.js';
import { noteWorkers } from './workers.js';

const worstShown = 8;
const largestPage = 10_000;

export function showJob(view, id) {
  const figures = h('dl.figures', {});
  const progress = progressChart(view);
  const lengths = histogram(view);
  const worst = caseTable(id);
  const noteBeaten = beatenNotice(view);
  let shown;
  const drawTop = frame(view, () => [
    figures,
    panel('Progress', progress.tools, progress.element),
    h('div.halves', {}, panel('Lengths', lengths.caption, lengths.element),
      panel('Worst cases', h('div.finder', {}, caseFinder(shown), h('a.button', { href: casesLink(id) }, 'All cases')), h('div.worst', {}, worst.element))),
  ]);

  const loadProgress = whenChanged(view, 1000, async (signal) => {
    const [{ points }, { cases }] = await Promise.all([
      api.getHistory(id, signal),
      api.listCases(id, { sort: 'worst', limit: worstShown }, signal),
    ]);
    progress.setPoints(points);
    worst.set(cases);
  });
  const loadLengths = whenChanged(view, 2000, async (signal) => lengths.set(await allLengths(id, signal)));

  function show(job) {
    notify('outage');
    if (job.state !== 'running' || job.attempts > shown?.attempts) notify('workers');
    shown = job;
    const buttons = actions(job, { changed: refresh, deleted: () => location.replace(lastPlace('#/')) })
      .map((action) => h('button', action.attributes, icon(action.icon), action.label));
    update(figures, jobFigures(job));
    drawTop({ title: jobName(job), trail: [], badge: badge(job), about: about(job), buttons });
    progress.setJob(job);
    noteBeaten(job);
    loadProgress([job.state, job.attempts, job.mean, job.optimal, job.objective].join());
    loadLengths([job.solved, job.mean].join());
  }

  // Asking for the job each time round tells why a stream ended or went quiet, notices
  // a resume from elsewhere, and keeps the view going if the server has no stream to spare.
  const refresh = repeat(view, 2000, async (signal) => {
    const job = await api.getJob(id, signal);
    show(job);
    await noteWorkers([job], signal);
    if (job.state === 'running') await api.watchJob(id, signal, show);
  });
}

async function allLengths(id, signal) {
  const lengths = [];
  let cursor = null;
  do {
    const page = await api.listCases(id, { limit: largestPage, cursor }, signal);
    for (const { length } of page.cases) {
      if (length !== null) lengths.push(length);
    }
    cursor = page.next_cursor;
  } while (cursor);
  return lengths;
}

function about(job) {
  const facts = [
    h('span.id', { title: job.id }, shortID(job)),
    job.owner && `by ${job.owner}`,
    objectives[job.objective].label.toLowerCase(),
    `strategy ${job.strategy}`,
    `priority ${job.priority}`,
    job.suits && `suits ${job.suits}`,
    job.time_limit && `time limit ${format.limit(job.time_limit)}`,
    job.stall_limit && `stall limit ${format.limit(job.stall_limit)}`,
    job.target && `target ${format.number(job.target)}`,
    job.finished_at ? ['finished ', ago(job.finished_at)] : ['submitted ', ago(job.created_at)],
  ];
  return facts.filter(Boolean).map((fact, i, all) => [h('span.fact', {}, fact, i < all.length - 1 && ' ·'), ' ']);
}

function caseFinder(job) {
  const label = 'Go to case';
  const input = h('input', { type: 'number', name: 'case', min: 1, max: job.cases, required: true, placeholder: label, 'aria-label': label });
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = caseLink(job.id, input.valueAsNumber);
  };
  return h('form.field', { onsubmit }, input);
}

/** Lists the figures at the top of the view. The first is the objective's score. */
function jobFigures(job) {
  const known = job.worst !== null;
  const later = 'once every case is solved';
  const improved = job.improved_at && ['improved ', ago(job.improved_at)];
  const ofAll = (value) => [format.number(value), h('small', {}, ` of ${format.number(job.cases)}`)];

  const worst = (...more) => figure('Worst', format.number(job.worst),
    known ? [h('a', { href: caseLink(job.id, job.worst_case) }, `case ${job.worst_case}`), more] : later, 'worst');
  const mean = figure('Mean', format.number(job.mean), `${format.plural(job.mean, 'round')} a game`, 'mean');
  const solved = figure('Solved', ofAll(job.solved), `${format.number(job.optimal)} proven optimal`);
  const attempts = figure('Attempts', format.short(job.attempts), `${format.duration(job.search_seconds)} of search`);

  switch (job.objective) {
    case 'total':
      return [figure('Total', format.number(job.total), known ? [format.plural(job.total, 'round'), ', ', improved] : later, 'total'), mean, worst(), solved, attempts];
    case 'proofs':
      return [figure('Proven optimal', ofAll(job.optimal), improved ?? 'no game is shorter', 'optimal'), worst(), mean,
        figure('Solved', ofAll(job.solved), `${format.number(job.cases - job.optimal)} left to prove`), attempts];
    default: {
      const gap = job.worst === job.lower_bound ? 'the worst cannot be beaten' : `${format.number(job.worst - job.lower_bound)} below the worst`;
      return [worst(', ', improved), mean, figure('Lower bound', format.number(job.lower_bound), known ? gap : 'no score is lower', 'bound'), solved, attempts];
    }
  }
}
