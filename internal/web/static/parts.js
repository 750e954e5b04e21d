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

/** Is the way back from a view. Set takes [text, href] pairs, and each leads to the user's last place there. */
export function trail() {
  const element = h('nav.trail', { 'aria-label': 'Breadcrumb' });
  return { element, set: (...steps) => update(element, steps.map(([text, href]) => h('a', { href: lastPlace(href) }, text))) };
}
