// The server's time. The browser's own clock may be hours out, so it is never read.

import { h } from './dom.js';
import * as format from './format.js';

let origin = 0; // the server's time when performance.now() was 0

export const now = () => origin + performance.now();

/**
 * Sets the clock by the Date header of a reply that took so many ms. The header
 * is cut to the second, so the clock moves only as far as it must to agree.
 */
export function setClock(header, took) {
  const earliest = Date.parse(header);
  if (Number.isNaN(earliest)) return;
  origin = Math.min(Math.max(now(), earliest), earliest + 1000 + took) - performance.now();
}

export const sleep = (ms) => new Promise((resolve) => { setTimeout(resolve, ms); });

const since = (time) => format.ago((now() - Date.parse(time)) / 1000);

/** Is how long ago a time was. It keeps counting, whether or not the server answers. */
export const ago = (time) => h('time', { datetime: time, title: new Date(time).toLocaleString() }, since(time));

setInterval(() => {
  for (const { dateTime, firstChild } of document.querySelectorAll('time')) {
    if (firstChild.data !== since(dateTime)) firstChild.data = since(dateTime);
  }
}, 1000);
