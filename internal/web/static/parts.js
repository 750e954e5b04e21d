// The pieces that views are made of.

import { lastPlace } from './address.js';
import { h, update } from './dom.js';
import { icon } from './icons.js';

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
