// A job's score over time. The worst length comes with the mean, above the lower bound.

import * as address from '../address.js';
import { now } from '../clock.js';
import { h, svg, update } from '../dom.js';
import { segments } from '../form.js';
import * as format from '../format.js';
import { objectives } from '../objectives.js';
import { empty } from '../parts.js';
import { acrossAxis, cursor, key, multiples, plot, roundStep, scale, upAxis } from './plot.js';

const [minute, hour, day] = [60, 3600, 86_400];
const steps = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, minute, 2 * minute, 5 * minute, 10 * minute, 30 * minute, hour, 2 * hour, 6 * hour, 12 * hour, day];
const logTicks = [0, 1, 10, minute, 10 * minute, hour, 6 * hour, day, 7 * day, 30 * day, 365 * day];

// Most of the gain comes in the first moments, which a log scale spreads out.
const timeScales = {
  linear: {
    warp: (seconds) => seconds,
    unwarp: (value) => value,
    ticks(end, room) {
      const step = steps.find((size) => size >= end / room) ?? day * roundStep(end / room / day);
      return multiples(step, 0, end);
    },
  },
  log: {
    warp: Math.log1p,
    unwarp: Math.expm1,
    ticks: (end, room) => logTicks.filter((tick, i) => tick <= end && (room > 6 || end < hour || i % 2 === 0)),
  },
};

export function progressChart(view) {
  let job = null, history = null, pointer = null;
  let time = address.query().scale === 'log' ? timeScales.log : timeScales.linear;
  const legend = h('div.legend', {});
  const chart = plot(view, 'progress', draw);

  /** Lists the points that have a score, with their seconds. It ends with the job's own figures, which arrive sooner than its history. */
  function series(score) {
    const since = (at) => Math.max((at - Date.parse(job.created_at)) / 1000, 0);
    const points = history.filter((p) => p[score] !== null).map((p) => ({ ...p, seconds: since(Date.parse(p.time)) }));
    const end = job.state === 'running' ? now() : Date.parse(job.finished_at ?? job.improved_at);
    return [...points, { ...job, seconds: Math.max(since(end) || 0, points.at(-1)?.seconds ?? 0) }];
  }

  function draw(box) {
    if (job.worst === null) {
      const bar = h('progress', { max: job.cases, value: job.solved, 'aria-label': 'Cases solved' });
      if (job.state !== 'running') return empty('Not every case is solved', bar, `The job is ${job.state}, so nothing is searched until it is resumed.`);
      return empty('Solving every case once', bar, job.attempts === 0 ? 'Waiting for a worker.' : 'The chart starts when each has a solution.');
    }
    if (!history) return empty('Loading…');

    const { score, lines, went } = objectives[job.objective];
    const bounded = score === 'worst';
    const points = series(score);
    const end = Math.max(points.at(-1).seconds, 0.1);
    const { y, grid } = upAxis(box, Math.max(points[0][score], job[score]), score === 'total' ? job.total : 0);
    const x = scale([0, end], [box.left, box.right], time.warp);
    const stairs = (name) => points.map((p, i) => (i === 0 ? `M${x(p.seconds)} ${y(p[name])}` : `H${x(p.seconds)}V${y(p[name])}`)).join('');

    const seconds = pointer === null ? end : Math.max(time.unwarp(pointer * time.warp(end)), points[0].seconds);
    const at = points.findLast((p) => p.seconds <= seconds);
    const dotX = x(pointer === null ? at.seconds : seconds);
    const read = (value) => (pointer === null ? undefined : format.number(value));
    update(legend, pointer !== null && h('span.quiet', {}, `After ${format.duration(seconds)}`),
      lines.map(([name, label]) => key(name, label, read(at[name]))), bounded && key('bound', 'Lower bound'));

    return {
      label: `${went(points[0][score], job[score])} in ${format.duration(end)}.`,
      marks: [
        grid,
        acrossAxis(box, x, time.ticks(end, (box.right - box.left) / 90), format.duration),
        svg('path.area', { 'data-kind': score, d: `${stairs(score)}V${bounded ? y(job.lower_bound) : box.bottom}H${x(points[0].seconds)}z` }),
        bounded && svg('path.line.dashed', { 'data-kind': 'bound', d: `M${box.left} ${y(job.lower_bound)}H${box.right}` }),
        pointer !== null && cursor(box, dotX),
        lines.toReversed().map(([name]) => [
          svg('path.line', { 'data-kind': name, d: stairs(name) }),
          svg('circle.dot', { 'data-kind': name, cx: dotX, cy: y(at[name]), r: 4.5 }),
        ]),
      ],
    };
  }

  const redrawAfter = (change) => (value) => {
    change(value);
    chart.redraw();
  };
  chart.element.onpointermove = redrawAfter((event) => { pointer = chart.along(event); });
  chart.element.onpointerleave = redrawAfter(() => { pointer = null; });
  const scales = segments('Time scale', 'scale', [['linear', 'Linear'], ['log', 'Log']], redrawAfter((name) => {
    time = timeScales[name];
    address.replace({ scale: name === 'log' ? name : null });
  }), address.query().scale);

  return {
    element: chart.element,
    tools: [legend, scales],
    setJob: redrawAfter((value) => { job = value; }),
    setPoints: redrawAfter((value) => { history = value; }),
  };
}
