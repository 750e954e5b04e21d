// The pieces that views are made of.

import { lastPlace } from './address.js';
import { h, svg, update } from './dom.js';

export function iconButton(name, label, attributes) {
  return h('button.bare', { type: 'button', title: label, 'aria-label': label, ...attributes }, icon(name));
}

/** Is a titled box. Tools go beside the title. */
export function panel(title, tools, ...content) {
  return h('section.panel', { 'aria-label': title }, h('header', {}, h('h2', {}, title), tools), content);
}

/** Is one of the figures at the top of a view. Kind names its color. */
export function figure(label, value, note, kind) {
  return h('div.figure', { 'data-kind': kind }, h('dt', {}, label), h('dd.value', {}, value), h('dd.note', {}, note));
}

export function empty(title, ...text) {
  return h('div.empty', {}, h('strong', {}, title), h('p', {}, text));
}

/**
 * Returns a function that draws the top of a view, and the first time shows the view, with what content
 * returns below that. The trail is [text, href] pairs, and each leads to the user's last place there.
 */
export function frame(view, content) {
  const back = h('nav.trail', { 'aria-label': 'Breadcrumb' });
  const heading = h('div.heading', {});
  return ({ title, trail, name = title, badge, about, buttons }) => {
    update(back, [['Jobs', '#/'], ...trail].map(([text, href]) => h('a', { href: lastPlace(href) }, text)));
    update(heading,
      h('div', {}, h('div.title', {}, h('h1', { tabindex: -1 }, name), badge), h('p.quiet', {}, about)),
      h('div.buttons', {}, buttons));
    if (!heading.isConnected) view.show(back, heading, ...content());
    view.rename(title);
  };
}

// Strokes on a grid of 20 by 20.
const paths = {
  stop: 'M5.5 5.5h9v9h-9z',
  resume: 'M6.5 4.5l9 5.5-9 5.5z',
  download: 'M10 3.5v9m-3.5-3.5l3.5 3.5 3.5-3.5M4 16h12',
  upload: 'M10 13V4M6.5 7.5l3.5-3.5 3.5 3.5M4 13v3.5h12V13',
  delete: 'M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6',
  back: 'M12 5l-5 5 5 5',
  forward: 'M8 5l5 5-5 5',
  skipBack: 'M16.5 5l-5 5 5 5M5.5 7l3 3-3 3-3-3z',
  skipForward: 'M3.5 5l5 5-5 5M14.5 7l3 3-3 3-3-3z',
  start: 'M14 5l-5 5 5 5M6 5v10',
  end: 'M6 5l5 5-5 5M14 5v10',
  add: 'M10 4.5v11M4.5 10h11',
  edit: 'M4 16l.8-3.6 8.6-8.6 2.8 2.8-8.6 8.6zM11.5 5.7l2.8 2.8',
  search: 'M9 4a5 5 0 1 0 0 10A5 5 0 0 0 9 4zM12.7 12.7l3.8 3.8',
  theme: 'M16.5 11.5a6.5 6.5 0 1 1-8-8 5.8 5.8 0 0 0 8 8z',
};

export function icon(name) {
  return svg('svg.icon', { viewBox: '0 0 20 20', 'aria-hidden': 'true' }, svg('path', { d: paths[name] }));
}
