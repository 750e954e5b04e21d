// Keeps a view up to date, through outages and without crowding the server.

import { checkReady, Problem } from './api.js';
import { sleep } from './clock.js';
import * as format from './format.js';
import { notify } from './notice.js';

/** Is an error without its advice, which is meant for programs. */
const cause = (error) => format.sentence(error.message.split(';')[0]);

/** Says so whenever the database cannot be used. No view would notice one that is read-only. */
export async function watchDatabase() {
  for (;;) {
    if (!document.hidden) {
      const error = await checkReady().then(() => null, (problem) => problem);
      notify('database', error?.status === 503 && (() => `${cause(error)} No job can start or improve meanwhile.`));
    }
    await sleep(3000);
  }
}

/**
 * Runs task again and again, with a pause of ms between, until the view is left.
 * A passing problem is shown until a run succeeds, and any other error fails the
 * view. Nothing runs in a hidden tab: a browser allows a server six connections
 * in all, and event streams would use them up.
 *
 * Returns a function that starts a fresh run at once.
 */
export function repeat(view, ms, task) {
  let current = new AbortController();

  async function loop(signal) {
    while (!signal.aborted) {
      try {
        await task(signal);
        if (!signal.aborted) notify('outage');
      } catch (error) {
        if (signal.aborted) return;
        if (!(error instanceof Problem && error.passing)) return view.fail(error);
        notify('outage', () => `${cause(error)} What you see may be out of date. Trying again…`);
      }
      await sleep(ms);
    }
  }

  function restart() {
    current.abort();
    current = new AbortController();
    if (!document.hidden) loop(AbortSignal.any([view.signal, current.signal]));
  }

  document.addEventListener('visibilitychange', restart, { signal: view.signal });
  restart();
  return restart;
}

/**
 * Returns a function to call with a stamp of the job, which runs load if the stamp
 * has changed. After each load it rests for ms, or for several times as long as
 * the load took, so a job of 100,000 cases costs the server no more than a small one.
 */
export function whenChanged(view, ms, load) {
  let wanted, loaded, busy = false;
  return async (stamp) => {
    wanted = stamp;
    if (busy) return;
    busy = true;
    while (wanted !== loaded && !view.signal.aborted && !document.hidden) {
      const [loading, start] = [wanted, performance.now()];
      try {
        await load(view.signal);
        loaded = loading;
      } catch (error) {
        // The view's own loop meets the same problem, and reports it.
        if (!(error instanceof Problem)) view.fail(error);
      }
      await sleep(Math.max(ms, 4 * (performance.now() - start)));
    }
    busy = false;
  };
}
