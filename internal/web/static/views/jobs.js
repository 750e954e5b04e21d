// The list of jobs, beside the form for a new one.

import * as address from '../address.js';
import * as api from '../api.js';
import { ago } from '../clock.js';
import { h } from '../dom.js';
import { choice, segments } from '../form.js';
import * as format from '../format.js';
import { listing, searchBox } from '../listing.js';
import { objectives } from '../objectives.js';
import { empty, icon, iconButton } from '../parts.js';
import { liveTable } from '../table.js';
import { maySubmit, user } from '../user.js';
import { actions } from './actions.js';
import { badge, jobLink, jobName, shortID } from './labels.js';
import { newJobPanel } from './new-job.js';
import { noteWorkers } from './workers.js';

const states = [['', 'All'], ['running', 'Running'], ['stopped', 'Stopped'], ['finished', 'Finished']];

const columns = [['Job', 'grow'], ['State', 'state'], ['Score', 'number score'], [h('span.unseen', {}, 'Actions'), 'tools']];

// On a narrow screen the form is folded away, above the list, until it is wanted.
let unfolded = false;

export function showJobs(view) {
  const owners = [...new Set([user.name, address.query().owner])].filter(Boolean);
  const table = liveTable(columns, (job) => job.id, cells);
  const list = listing(view, {
    label: 'Jobs',
    filters: [searchBox('Search by name or id'), segments('State', 'state', states), ownerMenu(owners)],
    table,
    pageSize: 20,
    async load(query, signal) {
      const { jobs, total } = await api.listJobs(query, signal);
      await noteWorkers(jobs, signal);
      return { items: jobs, total };
    },
    async lookUp({ q, ...query }, signal) {
      const id = /^(?:job\s+)?((?:[\da-f-]{28})?[\da-f]{8})$/.exec(q.toLowerCase())?.[1];
      return id ? (await api.listJobs({ ...query, id_suffix: id }, signal)).jobs : [];
    },
    nothing: ({ q, state, owner }) => (q || state || owner
      ? empty('No job fits', `There is no ${state} job`, owner && ` of ${owner}’s`, q && ` with “${q}” in its name`, '.')
      : empty('No jobs yet', maySubmit() && 'Drop a test set on this page, or generate one, and watch its games get shorter.')),
  });
  list.element.classList.add('jobs');
  // A link may name an owner whom the menu does not have.
  const { onquery } = view;
  view.onquery = () => (address.query().owner && !owners.includes(address.query().owner) ? view.restart() : onquery());

  const form = maySubmit() && newJobPanel(view, unfold);
  const opener = h('button.primary.opener', { type: 'button', 'aria-expanded': String(unfolded), onclick: () => unfold(!unfolded) },
    icon('add'), 'New job');

  function unfold(open) {
    opener.ariaExpanded = unfolded = open;
  }

  view.rename('Jobs');
  view.show(
    h('div.heading.unbroken', {}, h('div', {},
      h('h1', { tabindex: -1 }, 'Jobs'),
      h(form ? 'p.quiet.roomy' : 'p.quiet', {}, form ? 'A job shortens the games of a test set, again and again.' : 'You may look and download, but not start or change jobs.')),
    form && opener),
    form ? h('div.with-side', {}, form, list.element) : list.element);

  function changed(job) {
    table.change(job);
    list.poll();
  }

  function cells(job) {
    const name = jobName(job);
    const { score, unit } = objectives[job.objective];
    return [
      [
        h('a.name', { href: jobLink(job.id) }, name),
        h('span.about', {}, [job.name && shortID(job), job.owner, format.count(job.cases, 'case')].map((fact) => fact && `${fact} · `), ago(job.created_at)),
      ],
      badge(job),
      [h('strong', {}, format.number(job[score])), h('span.about', {}, unit)],
      actions(job, { changed, deleted: list.refresh }).map((action) => iconButton(action.icon, `${action.label} ${name}`, action.attributes)),
    ];
  }
}

/** Offers the user's own jobs, and those of whomever the address names. */
function ownerMenu(owners) {
  return owners.length > 0 && choice('Owner', 'owner', [['', 'Anyone’s'], ...owners.map((name) => [name, name === user.name ? 'Mine' : `${name}’s`])]);
}
