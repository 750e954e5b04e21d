// How jobs and cases are named and linked to.

import { h } from '../dom.js';

/** The start of an id is its time, which jobs share, so the end tells them apart. The commands take it too. */
export const shortID = (job) => job.id.slice(-8);

export const jobName = (job) => job.name?.trim() || `Job ${shortID(job)}`;

export const caseName = (c) => [`Case ${c.number}`, c.name && h('span.quiet', {}, ` ${c.name}`)];

export const jobLink = (id) => `#/jobs/${id}`;

export const casesLink = (id) => `${jobLink(id)}/cases`;

export const caseLink = (id, number) => `${casesLink(id)}/${number}`;

const states = {
  running: 'Running',
  stopped: 'Stopped',
  time_limit: 'Time is up',
  stall_limit: 'Stalled',
  target: 'Target met',
  optimal: 'Optimal',
};

export function badge(job) {
  const state = job.reason ?? job.state;
  return h('span.badge', { 'data-state': state }, states[state] ?? 'Finished');
}
