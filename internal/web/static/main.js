// Shows the view that the address names. Views live in the fragment, so every
// one has a link that can be shared and the server needs no route for it.

import * as address from './address.js';
import * as api from './api.js';
import { h } from './dom.js';
import * as format from './format.js';
import { repeat, watchDatabase } from './live.js';
import { clearNotices, notify } from './notice.js';
import { empty } from './parts.js';
import { themeButton } from './theme.js';
import { loadUser, user } from './user.js';
import { showCase } from './views/case.js';
import { showCases } from './views/cases.js';
import { showJob } from './views/job.js';
import { showJobs } from './views/jobs.js';
import { showWorkers } from './views/workers.js';

const routes = [
  [/^\/$/, showJobs],
  [/^\/jobs\/([\da-f]{8})(\/.*)?$/i, expandID],
  [/^\/jobs\/([\w-]+)$/, showJob],
  [/^\/jobs\/([\w-]+)\/cases$/, showCases],
  [/^\/jobs\/([\w-]+)\/cases\/(\d+)$/, showCase],
  [/^\/workers$/, showWorkers],
];

const failures = { 403: 'Not allowed', 404: 'Not found' };

// How long the view that was left may stand in for the next, in ms. Most come sooner, and so do not flicker.
const grace = 300;

const main = document.querySelector('main');
let leave = new AbortController();
let current = null, moved = false, loading;

/** Ends the current view, and returns what the next one is given to work with. */
function newView() {
  leave.abort();
  leave = new AbortController();
  clearNotices();
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
  clearTimeout(loading);
  loading = setTimeout(() => {
    document.title = 'Warpath';
    main.replaceChildren(empty('Loading…'));
  }, grace);
  const { signal } = leave;
  current = {
    path: address.path(),

    /** Aborts when the view is left. */
    signal,

    /** If the view sets it, is called in place of a new view when only the address's query has changed. */
    onquery: null,

    /** Puts the view on the page. Keyboards and screen readers go on from its heading. */
    show(...content) {
      if (signal.aborted) return;
      clearTimeout(loading);
      main.replaceChildren(...content);
      if (moved) main.querySelector('h1').focus({ preventScroll: true });
      moved = true;
      address.keepScroll(signal);
    },

    /** Makes the view afresh. */
    restart() {
      this.onquery = null;
      if (!signal.aborted) route();
    },

    rename(title) {
      if (!signal.aborted) document.title = `${title} · Warpath`;
    },

    /** Ends the view with an error in its place. */
    fail(error) {
      if (!signal.aborted) showError(failures[error.status] ?? 'Something went wrong', format.sentence(error.message));
    },
  };
  return current;
}

function showError(title, text) {
  notify('outage'); // since this view never asks again
  const view = newView();
  view.rename(title);
  view.show(h('div.empty.alone', {},
    h('h1', { tabindex: -1 }, title), h('p', {}, text), h('a.button', { href: '#/' }, 'See all jobs')));
}

/** Learns who the user is, through any outage, and then shows the view. */
function start() {
  const view = newView();
  repeat(view, 2000, async (signal) => {
    await loadUser(signal);
    route();
  });
}

/** Goes on from the short id that the page shows to the job's own address, or to the list if several jobs have it. */
function expandID(view, short, rest = '') {
  repeat(view, 2000, async (signal) => {
    const { jobs } = await api.listJobs({ id_suffix: short.toLowerCase() }, signal);
    if (jobs.length === 0) throw new api.Problem(404, `there is no job ${short}`);
    location.replace(jobs.length === 1 ? `#/jobs/${jobs[0].id}${rest}${address.search(address.query())}` : `#/?q=${short}`);
  });
}

function route() {
  if (!user) return start();
  address.notePlace();
  if (current?.onquery && current.path === address.path()) return current.onquery();
  for (const [pattern, show] of routes) {
    const match = pattern.exec(address.path());
    if (match) return show(newView(), ...match.slice(1));
  }
  showError('Not found', 'There is no page at this address.');
}

document.querySelector('.masthead nav').append(themeButton());
addEventListener('popstate', route);
// The new token may be another user's, who is offered other things.
addEventListener('tokenchange', () => {
  const before = user;
  if (before) loadUser().then(() => (user.name !== before.name || user.role !== before.role) && current.restart(), start);
});
route();
watchDatabase();
