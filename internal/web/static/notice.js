// The lines at the foot of the window. They lie over the view, so that nothing moves when one comes.

import { h, update } from './dom.js';

const notices = new Map();

// The troubles of the whole service, the gravest first. They outlast a view, and
// while there is one it is shown alone, since the other notices may no longer be true.
const troubles = ['outage', 'database'];

/** Shows the notice of a kind, or with no function to make its content hides it. */
export function notify(kind, make) {
  if (make) notices.set(kind, make);
  else notices.delete(kind);
  const trouble = troubles.find((name) => notices.has(name));
  const shown = trouble ? [trouble] : [...notices.keys()];
  update(document.getElementById('notice'), shown.map((name) => h('p', { 'data-key': name }, notices.get(name)())));
}

/** Hides the notices of the view that is being left. */
export function clearNotices() {
  for (const kind of notices.keys()) {
    if (!troubles.includes(kind)) notify(kind);
  }
}
