// What the charts share: scales, ticks, axes, and drawing at the size on screen.

import { h, svg, update } from '../dom.js';
import * as format from '../format.js';

// The room for the axes' labels. The slider in views.css is inset to match.
const margin = { top: 14, right: 14, bottom: 26, left: 52 };

// The room for each character of a tick's label, in pixels.
const characterWidth = 7;

/** Maps [from, to] onto [start, end], through warp if the scale is not linear. */
export function scale([from, to], [start, end], warp = (value) => value) {
  const [low, span] = [warp(from), warp(to) - warp(from) || 1];
  return (value) => Math.round((start + ((warp(value) - low) / span) * (end - start)) * 10) / 10;
}

/** Gives the least of 1, 2, 5, 10, 20, … that is no less than size. */
export function roundStep(size) {
  const power = 10 ** Math.floor(Math.log10(Math.max(size, 1)));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= size);
}

/** Lists the multiples of step from low to high. */
export function multiples(step, low, high) {
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** Lists round numbers from low to high, as many as there is room to label along the box. */
export function acrossTicks(box, low, high) {
  return multiples(roundStep((high - low) / ((box.right - box.left) / 70)), low, high);
}

/** Makes an upright scale from low to high, or a little beyond them, and draws its grid. Long labels move the box's left side. */
export function upAxis(box, high, low = 0) {
  const step = roundStep((high - low) / 7);
  const bottom = Math.max(Math.ceil(low / step) - 1, 0) * step;
  const top = Math.max(Math.ceil(high / step), 1) * step;
  const y = scale([bottom, top], [box.bottom, box.top]);
  const ticks = multiples(step, bottom, top), label = format.axis(ticks);
  box.left = Math.max(box.left, label(top).length * characterWidth + 10);
  const grid = svg('g', {}, ticks.map((value) => [
    svg(value === bottom ? 'line.base' : 'line.grid', { x1: box.left, x2: box.right, y1: y(value), y2: y(value) }),
    svg('text.up', { x: box.left - 10, y: y(value) }, label(value)),
  ]));
  return { y, grid };
}

export function acrossAxis(box, x, ticks, label = format.axis(ticks)) {
  return svg('g', {}, ticks.map((value) => [
    svg('line.base', { x1: x(value), x2: x(value), y1: box.bottom, y2: box.bottom + 4 }),
    svg('text.across', { x: x(value), y: box.bottom + 19 }, label(value)),
  ]));
}

export function cursor(box, x) {
  return svg('line.cursor', { x1: x, x2: x, y1: box.top, y2: box.bottom });
}

/** Is one entry of a legend. Kind names its color. */
export function key(kind, label, value) {
  return h('span.key', { 'data-kind': kind }, label, value !== undefined && h('strong', {}, value));
}

/**
 * Makes a chart, drawn again whenever its size changes so that its text keeps its
 * own. Draw is given the box inside the axes. It returns {label, marks}, where
 * label says in words what the marks show, or else an element to show instead.
 */
export function plot(view, kind, draw) {
  const element = h(`div.plot.${kind}`, {});
  let width = 0, height = 0, box;

  function redraw() {
    if (width === 0) return;
    box = { left: margin.left, right: width - margin.right, top: margin.top, bottom: height - margin.bottom };
    const drawn = draw(box);
    update(element, drawn instanceof Node ? drawn : svg('svg', { width, height, role: 'img', 'aria-label': drawn.label }, drawn.marks));
  }

  const observer = new ResizeObserver(([entry]) => {
    ({ width, height } = entry.contentRect);
    redraw();
  });
  observer.observe(element);
  view.signal.addEventListener('abort', () => observer.disconnect());

  return {
    element,
    redraw,
    /** Gives how far along the box a pointer event is, from 0 to 1. */
    along(event) {
      const { left, right } = box;
      const x = event.clientX - element.getBoundingClientRect().left;
      return Math.min(Math.max((x - left) / (right - left), 0), 1);
    },
  };
}
