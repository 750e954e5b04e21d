// How many of a job's solutions have each length.

import { h, svg } from '../dom.js';
import * as format from '../format.js';
import { empty } from '../parts.js';
import { acrossAxis, acrossTicks, plot, roundStep, scale, upAxis } from './plot.js';

const narrowestBar = 7;
const fewestBars = 12; // so that a few lengths do not make slabs

export function histogram(view) {
  let lengths = null; // in rising order
  const chart = plot(view, 'histogram', draw);

  function draw(box) {
    if (!lengths) return empty('Loading…');
    if (lengths.length === 0) return empty('No solutions yet');

    const [least, most] = [lengths[0], lengths.at(-1)];
    const step = roundStep((most - least + 1) / ((box.right - box.left) / narrowestBar));
    const counts = new Map();
    for (const length of lengths) {
      const from = length - (length % step);
      counts.set(from, (counts.get(from) ?? 0) + 1);
    }

    // A bar of one length stands over its tick, and a wider one starts at it.
    const shift = step === 1 ? 0.5 : 0;
    const pad = step * Math.max(Math.ceil((fewestBars - (most - least) / step) / 2), 1);
    const [low, high] = [Math.max(least - (least % step) - pad, 0), most - (most % step) + step + pad];
    const { y, grid } = upAxis(box, Math.max(...counts.values()));
    const x = scale([low, high], [box.left, box.right]);

    const bar = ([from, count]) => {
      const height = Math.max(box.bottom - y(count), 3); // a lone case stays in sight, as the worst often is
      const range = step === 1 ? format.count(from, 'round') : `${format.number(from)} to ${format.number(from + step - 1)} rounds`;
      return svg('rect.bar', {
        'data-kind': from + step > most ? 'worst' : 'mean',
        x: x(from - shift) + 0.75, y: box.bottom - height, width: x(from + step) - x(from) - 1.5, height, rx: 1.5,
      }, svg('title', {}, `${range}: ${format.count(count, 'case')}`));
    };
    return {
      label: `${format.count(lengths.length, 'solution')}, of ${least} to ${most} ${format.plural(most, 'round')}.`,
      marks: [grid, acrossAxis(box, x, acrossTicks(box, low, high)), [...counts].map(bar)],
    };
  }

  return {
    element: chart.element,
    caption: h('span.quiet.small', {}, 'Cases by rounds'),
    set(values) {
      lengths = Int32Array.from(values).sort();
      chart.redraw();
    },
  };
}
