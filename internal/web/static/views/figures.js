// The figures at the top of a job's view. The first is the objective's score.

import { ago } from '../clock.js';
import { h } from '../dom.js';
import * as format from '../format.js';
import { figure } from '../parts.js';
import { caseLink } from './labels.js';

export function jobFigures(job) {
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
