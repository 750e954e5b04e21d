// A record is the shortest game that any job has found or imported for a deal.

import * as api from '../api.js';
import { ago } from '../clock.js';
import { h } from '../dom.js';
import * as format from '../format.js';
import { whenChanged } from '../live.js';
import { notify } from '../notice.js';
import { beatenText, download } from './download.js';

/** Is a stamp for whenChanged that moves every 5 s, since records change while a job does not. */
export const recordStamp = () => Math.floor(performance.now() / 5000);

/** Is the length of a case's record, marked if the job's own game is longer. */
export function recordLength(c) {
  const beats = c.record !== null && (c.length === null || c.record < c.length);
  return h(beats ? 'strong.beats' : 'span', { title: beats && 'Shorter than this job’s game' }, format.number(c.record));
}

/** Says what found a case's record, and who set it and when, as far as that is known. */
export function recordCredit(c) {
  if (c.record === null) return 'no game is known';
  return [
    `found by ${c.record_found_by}`,
    (c.record_set_by || c.record_set_at) && ', set',
    c.record_set_by && ` by ${c.record_set_by}`,
    c.record_set_at && [' ', ago(c.record_set_at)],
  ];
}

/** Returns a function to call with the job, which keeps a notice up while records beat its games. */
export function beatenNotice(view) {
  let job;
  const check = whenChanged(view, 2000, async (signal) => {
    const beaten = await api.countBeaten(job.id, signal);
    notify('beaten', beaten > 0 && (() => [
      beatenText(beaten),
      h('button', { type: 'button', onclick: () => download(job, 'records.txt') }, 'Get the records'),
    ]));
  });
  return (latest) => {
    job = latest;
    check([job.mean, recordStamp()].join());
  };
}
