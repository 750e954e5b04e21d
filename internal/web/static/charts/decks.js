// The two decks' sizes over a game, with the captures of the top cards marked.

import { h, svg } from '../dom.js';
import * as format from '../format.js';
import { acrossAxis, acrossTicks, cursor, key, plot, scale, upAxis } from './plot.js';

// The room for each digit of a mark's label, in pixels.
const digitWidth = 8.5;

/** Draws a game. Pressing or dragging on it calls go with a round. */
export function decksChart(view, game, go) {
  let round = 0;
  let lines = { width: 0 }; // kept between draws, since a game may have millions of rounds
  const chart = plot(view, 'decks', draw);

  function draw(box) {
    const { y, grid } = upAxis(box, game.cards);
    const x = scale([0, game.rounds], [box.left, box.right]);
    const width = box.right - box.left;
    if (lines.width !== width) {
      const rounds = turningRounds(game, width);
      const path = (side) => `M${rounds.map((r) => `${x(r)} ${y(game.size(side, r))}`).join('L')}`;
      lines = { width, a: path('a'), b: path('b') };
    }
    return {
      label: `The decks' sizes over ${format.count(game.rounds, 'round')}, until deck ${game.winner.toUpperCase()} holds all ${game.cards} cards.`,
      marks: [
        grid,
        acrossAxis(box, x, acrossTicks(box, 0, game.rounds)),
        svg('path.area', { 'data-kind': game.loser, d: `${lines[game.loser]}H${box.left}z` }),
        ['a', 'b'].map((side) => svg('path.line', { 'data-kind': side, d: lines[side] })),
        svg('g', {}, captureMarks(game, x, y)),
        cursor(box, x(round)),
        ['a', 'b'].map((side) => svg('circle.dot', { 'data-kind': side, cx: x(round), cy: y(game.size(side, round)), r: 4.5 })),
      ],
    };
  }

  // A finger that lands here may be about to scroll, so only its tap counts.
  const pick = (event) => go(Math.round(chart.along(event) * game.rounds));
  chart.element.onclick = pick;
  chart.element.onpointerdown = chart.element.onpointermove = (event) => {
    if (event.buttons === 1 && event.pointerType !== 'touch') pick(event);
  };

  return {
    element: chart.element,
    legend: h('div.legend', {}, key('a', 'Cards in A'), key('b', 'Cards in B'),
      key('capture', `Captures of ${game.loser.toUpperCase()}’s top cards`)),
    setRound(value) {
      round = value;
      chart.redraw();
    },
  };
}

/** Picks the rounds to draw: in each pixel's share of them, where deck A is smallest and largest. */
function turningRounds(game, width) {
  const share = Math.ceil(game.rounds / width);
  const rounds = [0];
  for (let first = 1; first <= game.rounds; first += share) {
    let [low, high] = [first, first];
    for (let round = first; round < first + share && round <= game.rounds; round++) {
      if (game.size('a', round) < game.size('a', low)) low = round;
      if (game.size('a', round) > game.size('a', high)) high = round;
    }
    rounds.push(Math.min(low, high), Math.max(low, high));
  }
  return rounds;
}

/** Marks the captures on the losing deck's line. Where labels would collide, the higher card's is kept. */
function captureMarks(game, x, y) {
  const labelled = [];
  return game.captures.toSorted((p, q) => q.card - p.card).map(({ round, card }) => {
    const [cx, cy] = [x(round), y(game.size(game.loser, round))];
    const fits = labelled.every((other) => Math.abs(other.cx - cx) > game.name(other.card).length * digitWidth);
    if (fits) labelled.push({ cx, card });
    return [
      svg('path.capture', { d: `M${cx} ${cy - 5.5}l5.5 5.5-5.5 5.5-5.5-5.5z` }, svg('title', {}, `Card ${game.name(card)} is captured in round ${round}`)),
      fits && svg('text.label', { x: cx, y: cy - 12 }, game.name(card)),
    ];
  });
}
