// Says how the server reads the chosen files, before a job is made of them.

import * as api from '../api.js';
import { h, update } from '../dom.js';
import { released, showError } from '../form.js';
import * as format from '../format.js';
import { cardName } from '../game.js';

const cardsShown = 8;
const skippedShown = 5;

/** Gives the result of each check to checked. */
export function reading(checked) {
  const element = h('div.reading', { role: 'status' });
  let current = null; // the check under way

  return {
    element,
    /** Stops a check that is under way, and keeps what one that has ended said. */
    stop() {
      if (current) element.replaceChildren();
      current?.abort();
      current = null;
    },
    /** Checks the files that getFiles gives, and shows what they hold or what is wrong with them. */
    async check(getFiles, query) {
      current?.abort();
      const { signal } = current = new AbortController();
      try {
        await released();
        signal.throwIfAborted();
        element.replaceChildren(h('p', {}, 'Reading…'));
        const result = await api.checkFiles(await getFiles(), query, signal).finally(released);
        signal.throwIfAborted();
        update(element, describe(result, query.suits.trim().toUpperCase()));
        checked(result);
      } catch (error) {
        if (signal.aborted) return;
        element.replaceChildren(h('p.error', { role: 'alert' }));
        showError(element.firstChild, error);
      }
      current = null;
    },
  };
}

function describe({ layout, cases, cards: { least, most }, skipped, first, left_out: leftOut }, suits) {
  const size = least === most ? format.number(most) : `${format.number(least)} to ${format.number(most)}`;
  const deck = (cards) => cards.slice(0, cardsShown).map((card) => cardName(card, /^[CDHS]{4}$/.test(suits) && suits)).join(' ')
    + (cards.length > cardsShown ? ' …' : '');
  return [
    h('p', {}, h('strong', {}, `${format.count(cases, 'case')} of ${size} cards`), `, in the layout ${layout}.`),
    first && h('p', {}, `The first is ${first.name ? `“${first.name}”` : 'case 1'}:`, ['a', 'b'].map((side) => h('span.sample', {}, `${side.toUpperCase()}: ${deck(first[side])}`))),
    skipped.slice(0, skippedShown).map(({ file, line, text }) => h('p.skipped', {}, `Skipped line ${line}${file ? ` of ${file}` : ''}: “${text}”`)),
    skipped.length > skippedShown && h('p.skipped', {}, `And ${format.number(skipped.length - skippedShown)} more.`),
    leftOut.length > 0 && h('details.skipped', { open: leftOut.length <= skippedShown },
      h('summary', {}, `${format.count(leftOut.length, 'file')} left out`), h('p', {}, leftOut.join(', '))),
  ];
}
