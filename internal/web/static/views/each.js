// The choice between one job for all the files and a job for each, as with submit --each.

import { h } from '../dom.js';
import { checkbox } from '../form.js';

export function eachOption() {
  const box = checkbox('A job for each file', 'each');
  const advice = h('p.quiet.small', {});
  const element = h('div.each', { hidden: true }, box, advice);
  let read = []; // the files that hold deals, as {name, cases}

  return {
    element,
    reset() {
      element.hidden = true;
      box.control.checked = false;
    },
    /** Offers the choice if a check has read several files. */
    offer({ files = [] }) {
      read = files;
      element.hidden = read.length < 2;
      box.control.checked &&= !element.hidden;
      advice.textContent = read.every(({ cases }) => cases > 1)
        ? 'Each file holds several cases. As one job they have one worst, and the largest deals take nearly all the time.'
        : 'Each file then has a worst of its own.';
    },
    /** Lists, as {file, name}, those of the chosen files that hold deals. The check names them without the folders that they share. */
    split(chosen) {
      const outerFirst = chosen.toSorted((p, q) => p.name.length - q.name.length);
      return read.map(({ name }) => {
        const file = outerFirst.find((file) => `/${file.name}`.endsWith(`/${name}`));
        if (!file) throw new Error('For a job for each file of a zip, unpack it and choose the folder.');
        return { file, name };
      });
    },
  };
}
