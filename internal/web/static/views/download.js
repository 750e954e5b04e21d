// Saves a job's solutions, records, report or test set as a file.

import * as api from '../api.js';
import { ask } from '../dialog.js';
import { h } from '../dom.js';
import { choice, released } from '../form.js';
import * as format from '../format.js';
import { jobName } from './labels.js';

// By the end of the saved file's name, which starts with the route's: the menu's text, and the query.
const files = {
  'solutions.txt': ['Solutions, a line for each case', { format: 'text' }],
  'solutions.csv': ['Solutions as CSV, with names', { format: 'csv' }],
  'solutions.json': ['Solutions as JSON, with names', { format: 'json' }],
  'records.txt': ['Records, a line for each case', { format: 'text' }],
  'records.csv': ['Records as CSV, with who set them', { format: 'csv' }],
  'records.json': ['Records as JSON, with who set them', { format: 'json' }],
  'cases.csv': ['A report of the cases as CSV', { format: 'csv' }],
  'deals.csv': ['The test set as CSV, with names', { layout: 'csv' }],
  'deals.json': ['The test set as JSON, with names', { layout: 'json' }],
  'deals.txt': ['The test set, a line for each deck', { layout: 'lines' }],
};

const zeros = [['high', 'The winning card'], ['low', 'The losing card'], ['a', 'Deck A’s card'], ['b', 'Deck B’s card']];

// A file's name may have 255 bytes, and a character takes up to four.
const longestStem = 55;

export const beatenText = (beaten) => `In ${format.count(beaten, 'case')} the record is shorter than this job’s game.`;

/** Asks which file to save, starting from the one with that ending. */
export function download(job, first = 'solutions.txt') {
  const file = choice('File', 'file', Object.entries(files).map(([ending, [text]]) => [ending, text]), first);
  const zero = choice('Card that move 0 puts under first', 'zero', zeros);
  const hint = h('p.hint', { role: 'status' });
  file.onchange = () => {
    zero.hidden = zero.control.disabled = !/^(solutions|records)/.test(file.control.value);
    hint.hidden = !hint.textContent || !file.control.value.startsWith('solutions');
  };
  file.onchange();
  api.countBeaten(job.id).finally(released).then((beaten) => {
    if (beaten > 0) hint.textContent = `${beatenText(beaten)} Choose the records to get the shortest.`;
    file.onchange();
  }, () => {}); // the download meets the same problem, and reports it
  return ask({
    title: 'Download',
    text: `You get “${jobName(job)}” as it is at this moment.`,
    fields: [file, zero, hint],
    confirm: 'Download',
    abortable: true,
    async run({ values: { file: ending, ...query }, signal }) {
      const blob = await api.getFile(job.id, ending.split('.')[0], { ...files[ending][1], ...query }, signal).catch((error) => {
        throw error.status === 409 ? new Error('Some case has no solution yet. Choose CSV or JSON, which can leave it empty.') : error;
      });
      save(blob, `${stem(jobName(job))}-${ending}`);
    },
  });
}

/** Makes the start of a file's name. Only spaces and what a file system would refuse or misread are replaced. */
function stem(name) {
  const safe = name.replace(/\.(txt|csv|tsv|json|zip|in)$/i, '').replace(/[\s\p{Cc}\p{Bidi_Control}/\\:*?"<>|]+/gu, '-');
  return [...safe].slice(0, longestStem).join('').replace(/^[-.]+|[-.]+$/g, '') || 'job';
}

function save(blob, name) {
  const href = URL.createObjectURL(new Blob([blob], { type: 'application/octet-stream' }));
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
