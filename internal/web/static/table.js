// Tables that change while they are being used.

import { h, update } from './dom.js';

// A finger gives no warning, so a tap this soon after the rows moved was meant for what was there before.
const reactionTime = 600;

/**
 * Makes a table of items, whose columns are [heading, class]. While the pointer or
 * the keyboard is on it, its rows keep their places and only their cells change, so
 * a press lands on what was aimed at. A row that is due to go is greyed meanwhile.
 */
export function liveTable(columns, keyOf, cellsOf) {
  const body = h('tbody', {});
  const catchUp = h('button.catch-up', { type: 'button', hidden: true, onclick: () => draw(false) }, 'Show changes');
  const element = h('div.table', {}, catchUp, h('table', {},
    h('thead', {}, h('tr', {}, columns.map(([heading, kind]) => h('th', { scope: 'col', class: kind }, heading)))), body));
  let shown = [], latest = [], pointed = false, touched = false, movedAt = -Infinity;

  const order = (items) => items.map(keyOf).join();
  const inUse = () => pointed || body.querySelector(':focus-visible') !== null;

  function draw(hold = inUse()) {
    const fresh = new Map(latest.map((item) => [keyOf(item), item]));
    if (!hold && shown.length > 0 && order(shown) !== order(latest)) movedAt = performance.now();
    shown = hold ? shown.map((item) => fresh.get(keyOf(item)) ?? item) : latest;
    catchUp.hidden = order(shown) === order(latest);
    update(body, shown.map((item) => h('tr', { 'data-key': keyOf(item), class: !fresh.has(keyOf(item)) && 'leaving' },
      cellsOf(item).map((cell, i) => h('td', { class: columns[i][1] }, cell)))));
  }

  element.onpointermove = (event) => { pointed = event.pointerType !== 'touch'; };
  element.onpointerleave = (event) => {
    pointed = false;
    if (event.pointerType !== 'touch') draw();
  };
  // Not every browser's click says that it came from a finger.
  element.onpointerdown = (event) => { touched = event.pointerType === 'touch'; };
  body.addEventListener('click', (event) => {
    if (!touched || event.timeStamp - movedAt >= reactionTime) return;
    event.stopPropagation();
    event.preventDefault();
  }, { capture: true });

  return {
    element,
    /** Takes the latest items. If the user has asked for them, they are shown at once. */
    set(items, asked) {
      latest = items;
      if (items.length === 0) pointed = false; // the table is about to leave the page, with no event
      draw(!asked && shown.length > 0 && inUse());
    },
    /** Takes an item that the user has changed, which the latest items may no longer include. */
    change(item) {
      [shown, latest] = [shown, latest].map((items) => items.map((old) => (keyOf(old) === keyOf(item) ? item : old)));
      draw();
    },
  };
}
