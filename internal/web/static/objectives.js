// What differs between the objectives.

import * as format from './format.js';

const atMost = {
  meets: (score, target) => score !== null && score <= target,
  advice: (score) => `Lower the target below ${format.number(score)}, or clear it.`,
};

/**
 * Gives for each objective its words, the field of a job or a history point that is
 * its score, the fields to chart, and when a target is met.
 */
export const objectives = {
  worst: {
    label: 'Shortest worst',
    score: 'worst',
    unit: 'worst',
    target: 'worst, at most',
    lines: [['worst', 'Worst'], ['mean', 'Mean']],
    went: (from, to) => `The worst length went from ${from} to ${to} ${format.plural(to, 'round')}`,
    ...atMost,
  },
  total: {
    label: 'Shortest total',
    score: 'total',
    unit: 'total',
    target: 'total, at most',
    lines: [['total', 'Total']],
    went: (from, to) => `The total length went from ${from} to ${to} ${format.plural(to, 'round')}`,
    ...atMost,
  },
  proofs: {
    label: 'Most proofs',
    score: 'optimal',
    unit: 'proven',
    target: 'proofs, at least',
    lines: [['optimal', 'Proven optimal']],
    went: (from, to) => `The proven cases went from ${from} to ${to}`,
    meets: (score, target) => score >= target,
    advice: (score) => `Raise the target above ${format.number(score)}, or clear it.`,
  },
};
