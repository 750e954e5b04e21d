// The form for a new job, from a file or from generated deals.

import * as api from '../api.js';
import { h } from '../dom.js';
import { actionForm, checkbox, choice, field, segments } from '../form.js';
import { panel } from '../parts.js';
import { eachOption } from './each.js';
import { jobLink } from './labels.js';
import { optionFields } from './options.js';
import { filePicker } from './picker.js';
import { reading } from './reading.js';

const layouts = [['', 'detect'], ...['lines', 'counted', 'players', 'pairs', 'csv', 'json'].map((name) => [name, name])];
const reuses = [['', 'default'], ['true', 'yes'], ['false', 'no']];
const longestName = 200;

// The form outlasts its view until it has made a job, so that a look at another view loses nothing.
let draft = null;

/** Calls unfold with true when files are dropped on the view, and with false when the form is done. */
export function newJobPanel(view, unfold) {
  draft ??= newDraft();
  draft.acceptDrops(view, () => unfold(true));
  draft.done = (link) => {
    draft = null;
    unfold(false);
    if (view.signal.aborted) return;
    history.pushState(null, '', link); // unlike a new hash, it may be the same address
    view.restart();
  };
  return draft.element;
}

function newDraft() {
  const picker = filePicker(() => {
    each.reset();
    check();
  });
  const recipe = h('fieldset.fields.three', { hidden: true, disabled: true },
    field('Cases', { name: 'cases', type: 'number', min: 1, value: 1000, required: true }),
    field('Cards', { name: 'cards', type: 'number', min: 2, value: 1000, required: true }),
    field('Seed', { name: 'seed', type: 'number', min: 0, max: Number.MAX_SAFE_INTEGER, value: 1, required: true }));
  const each = eachOption();
  const read = reading(each.offer);
  const files = h('fieldset.files', {}, picker.element, read.element, each.element);
  const layout = choice('File layout', 'layout', layouts);
  const suits = field('Suits', { name: 'suits', placeholder: 'such as CDHS', title: 'For playing cards such as AS or 10d: the suits, lowest first' });
  const sources = segments('Test set', 'source', [['file', 'From files'], ['generate', 'Generate']], (source) => {
    const generating = source !== 'file';
    files.hidden = files.disabled = layout.control.disabled = suits.control.disabled = generating;
    recipe.hidden = recipe.disabled = !generating;
  });
  const options = optionFields();
  const keyFor = idempotencyKeys();

  function check() {
    if (!picker.isEmpty()) read.check(picker.files, { layout: layout.control.value, suits: suits.control.value });
  }
  layout.onchange = suits.onchange = check;

  const form = actionForm({
    fields: [
      sources, files, recipe,
      field('Name', { name: 'name', placeholder: 'optional' }),
      h('div.fields', {}, options.objective, options.timeLimit),
      h('details', {}, h('summary', {}, 'More options'), h('div.fields', {},
        options.target, options.stallLimit, options.strategy, options.priority, layout, suits, choice('Reuse records', 'reuse', reuses),
        checkbox('Paused until I resume it', 'paused'))),
    ],
    buttons: h('button.primary.wide', { type: 'submit' }, 'Start job'),
    async run({ source, cases, cards, seed, each: separately, ...query }) {
      read.stop(); // or the files would be sent twice at once
      if (separately) {
        await submitEach(each.split(await picker.files()), query);
        return draft.done('#/');
      }
      const set = source === 'file'
        ? { files: await picker.files() }
        : { generate: { cases: Number(cases), cards: Number(cards), seed: Number(seed) } };
      draft.done(jobLink((await submit(set, query)).id));
    },
  });

  function submit(set, query) {
    return api.submitJob(set, query, keyFor(set, query)).catch((error) => {
      throw error.passing ? new Error(`${error.message.split(';')[0]}. Press Start job again: it will not make a second job.`) : error;
    });
  }

  async function submitEach(parts, query) {
    for (const [started, { file, name }] of parts.entries()) {
      const jobName = [...`${query.name} ${name}`.trim()].slice(-longestName).join('');
      await submit({ files: [file] }, { ...query, name: jobName }).catch(({ message }) => {
        throw new Error(`${message.replace(/\.$/, '')}. That was for “${name}”, with ${started} of the ${parts.length} jobs made`);
      });
    }
  }

  return {
    element: panel('New job', null, form),
    acceptDrops: (view, dropped) => picker.acceptDrops(view, () => {
      sources.querySelector('[value=file]').click();
      dropped();
    }),
  };
}

/** Returns a function that gives the same random key whenever the submission is the same. */
function idempotencyKeys() {
  const keys = new Map();
  return ({ files, generate }, query) => {
    const submission = JSON.stringify([files?.map((file) => [file.name, file.size, file.lastModified]), generate, query]);
    // crypto.randomUUID is missing where the page is served by plain HTTP.
    if (!keys.has(submission)) keys.set(submission, crypto.getRandomValues(new Uint32Array(4)).join('-'));
    return keys.get(submission);
  };
}
