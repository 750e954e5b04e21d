// A view's state lives in its address, as in #/jobs/ID/cases?sort=worst, so that
// Back, reload and a shared link all come to the same place.

const parts = () => /^#?([^?]*)\??(.*)$/.exec(location.hash).slice(1);

export const path = () => parts()[0] || '/';

export const query = () => Object.fromEntries(new URLSearchParams(parts()[1]));

/** Makes the query of a URL, with its question mark, of the values that are not empty. */
export function search(values) {
  const given = Object.entries(values).filter(([, value]) => (value ?? '') !== '');
  return given.length > 0 ? `?${new URLSearchParams(given)}` : '';
}

const changed = (changes) => `#${path()}${search({ ...query(), ...changes })}`;

const placeKey = (link) => `warpath.place ${link}`;

/** Notes the present query as the user's place in this view. */
export const notePlace = () => sessionStorage.setItem(placeKey(`#${path()}`), search(query()));

/** Adds to a view's link the query that the user last had there. */
export const lastPlace = (link) => link + (sessionStorage.getItem(placeKey(link)) ?? '');

/** Changes the query, in a step that Back undoes. */
export function push(changes) {
  history.pushState(null, '', changed(changes));
  notePlace();
}

/** Changes the query without adding a step. */
export function replace(changes) {
  history.replaceState(history.state, '', changed(changes));
  notePlace();
}

/**
 * Scrolls to where the user left this step, and notes where they go, until signal
 * aborts. The browser would give up at once, since a view's content comes later.
 */
export function keepScroll(signal) {
  const top = history.state?.top ?? 0;
  const growth = new ResizeObserver(() => {
    scrollTo(0, top);
    if (scrollY >= top - 1) growth.disconnect();
  });
  growth.observe(document.body);
  signal.addEventListener('abort', () => growth.disconnect());

  let timer;
  const note = () => signal.aborted || history.replaceState({ ...history.state, top: scrollY }, '');
  addEventListener('click', note, { signal, capture: true });
  addEventListener('scroll', () => {
    clearTimeout(timer);
    timer = setTimeout(note, 200);
  }, { signal });
  for (const type of ['wheel', 'pointerdown', 'keydown']) addEventListener(type, () => growth.disconnect(), { signal, passive: true });
}

history.scrollRestoration = 'manual';
