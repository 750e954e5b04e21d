// What can be done to a job, from the list and from its own view.

import * as api from '../api.js';
import { ask } from '../dialog.js';
import { h } from '../dom.js';
import { field } from '../form.js';
import * as format from '../format.js';
import { objectives } from '../objectives.js';
import { limits, mayChange } from '../user.js';
import { download } from './download.js';
import { jobName } from './labels.js';
import { optionFields } from './options.js';

/**
 * Lists what the user may do to a job, as {icon, label, attributes} for buttons. Each keeps
 * its place whatever the job's state, and calls back if it has changed or deleted the job.
 */
export function actions(job, { changed, deleted }) {
  const action = (icon, label, run, then, disabled) => ({
    icon,
    label,
    attributes: {
      type: 'button',
      'aria-disabled': disabled && 'true', // unlike disabled, it keeps the focus
      async onclick(event) {
        if (disabled || event.detail > 1) return; // by a second click, Stop has become Resume
        const result = await run(job);
        if (result) then?.(result);
      },
    },
  });
  if (!mayChange(job)) return [action('download', 'Download', download)];
  return [
    job.state === 'running' ? action('stop', 'Stop', stop, changed) : action('resume', 'Resume', resume, changed, job.reason === 'optimal'),
    action('edit', 'Edit', edit, changed),
    action('download', 'Download', download),
    action('delete', 'Delete', remove, deleted),
  ];
}

/** Stopping loses nothing, so it asks only if it has failed. */
function stop(job) {
  const run = () => api.stopJob(job.id);
  return run().catch(({ message }) =>
    ask({ title: 'The job may still be running', text: jobName(job), error: format.sentence(message), confirm: 'Try again', run }));
}

function resume(job) {
  const met = (objective, target) => Boolean(target) && objectives[objective].meets(job[objectives[objective].score], target);
  const { advice, score } = objectives[job.objective];
  return ask({
    title: 'Resume this job',
    text: `“${jobName(job)}” goes on from its best solutions, and its limits count from now.`,
    fields: [
      met(job.objective, job.target) && h('p.hint', {}, `It has met its target. ${advice(job[score])}`),
      h('div.fields', {}, Object.values(optionFields(job))),
    ],
    confirm: 'Resume',
    // Only changes are sent, so that those of others since the dialog was opened stay.
    run({ values, changed }) {
      if (met(values.objective, Number(values.target))) throw new Error('target is already met, so the job would finish at once');
      if (changed.objective) changed.target = values.target;
      const whenEmpty = (name) => (name === 'time_limit' && limits.default_time_limit) || 'none';
      const given = Object.entries(changed).map(([name, value]) => [name, value.trim() || whenEmpty(name)]);
      return api.resumeJob(job.id, Object.fromEntries(given));
    },
  });
}

function edit(job) {
  return ask({
    title: 'Edit this job',
    text: 'Running jobs share the search time in proportion to their priorities.',
    fields: [field('Name', { name: 'name', value: job.name, placeholder: 'none' }), optionFields(job).priority],
    confirm: 'Save',
    run: ({ changed: { name, priority } }) =>
      (name !== undefined || priority) && api.editJob(job.id, { name, priority: priority && Number(priority) }),
  });
}

function remove(job) {
  return ask({
    title: 'Delete this job?',
    text: `“${jobName(job)}” goes for good, with its ${format.count(job.cases, 'case')}, solutions and history. `
      + 'The records stay, so a new job on the same deals can start from the shortest games.',
    confirm: 'Delete',
    danger: true,
    async run() {
      await api.deleteJob(job.id).catch((error) => {
        if (error.status !== 404) throw error; // it is gone, perhaps by a try whose reply was lost
      });
      return job;
    },
  });
}
