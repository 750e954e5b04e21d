// One case. Its game stays as it is until the reader asks for a shorter one.

import * as address from '../address.js';
import * as api from '../api.js';
import { h, update } from '../dom.js';
import * as format from '../format.js';
import { Game } from '../game.js';
import { repeat, whenChanged } from '../live.js';
import { notify } from '../notice.js';
import { empty, figure, frame, icon } from '../parts.js';
import { caseLink, caseName, casesLink, jobLink, jobName } from './labels.js';
import { recordCredit, recordLength, recordStamp } from './records.js';
import { replay } from './replay.js';
import { noteWorkers } from './workers.js';

export function showCase(view, id, number) {
  const figures = h('dl.figures', {});
  const game = h('section.panel', { 'aria-label': 'The game' });
  const drawTop = frame(view, () => [figures, game]);
  let job, latest, noWorker, playing = null;

  function show(c) {
    latest = c;
    if (!c.moves) update(game, empty('Not solved yet', outlook(job, noWorker)));
    if (c.moves && !playing) {
      playing = c;
      game.replaceChildren(...replay(view, new Game(c, job.suits), Number(address.query().round ?? 1)));
    }
    const shorter = playing !== null && c.length < playing.length;
    update(figures, caseFigures(playing ?? c, c));
    notify('hint', shorter && (() => [
      `A shorter game exists, of ${format.count(c.length, 'round')}.`,
      h('button', { type: 'button', onclick: () => switchTo(c) }, 'Show it'),
    ]));
    drawTop(top(job, shorter ? playing : c));
  }

  function switchTo(c) {
    playing = null;
    show(c);
    game.querySelector('[type=range]').focus(); // since the button has gone
  }

  const load = async (signal) => show(await api.getCase(id, number, signal));
  const reload = whenChanged(view, 2000, load);
  repeat(view, 2000, async (signal) => {
    job = await api.getJob(id, signal);
    noWorker = await noteWorkers([job], signal);
    if (!latest) return load(signal);
    show(latest);
    reload([job.solved, job.optimal, job.mean, job.attempts, recordStamp()].join());
  });
}

/** Says when a case without a game will get one. */
function outlook(job, noWorker) {
  if (job.state !== 'running') return `The job is ${job.state}, so nothing is searched until it is resumed.`;
  return noWorker ? 'Nothing is searched until a worker starts.' : 'The game will appear here once the job has found one.';
}

function top(job, c) {
  const neighbor = (number, ...label) =>
    number >= 1 && number <= job.cases && h('a.button', { href: caseLink(job.id, number) }, label);
  return {
    title: `Case ${c.number} · ${jobName(job)}`,
    trail: [[jobName(job), jobLink(job.id)], ['Cases', casesLink(job.id)]],
    name: caseName(c),
    badge: c.optimal && h('span.badge', { 'data-state': 'optimal' }, 'Optimal'),
    about: `Deck A starts with ${format.count(c.a.length, 'card')}, and deck B with ${format.number(c.b.length)}.`,
    buttons: [neighbor(c.number - 1, icon('back'), 'Previous'), neighbor(c.number + 1, 'Next', icon('forward'))],
  };
}

function caseFigures(playing, latest) {
  return [
    figure('Rounds', format.number(playing.length), playing.moves ? `found by ${playing.found_by}` : 'no solution yet'),
    figure('Record', recordLength(latest), recordCredit(latest)),
    figure('Lower bound', format.number(latest.lower_bound), 'no game is shorter'),
    figure('Winner', `Deck ${latest.winner.toUpperCase()}`, 'has the highest card'),
    figure('Attempts', format.short(latest.attempts), 'on this case'),
  ];
}
