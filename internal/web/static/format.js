// Turns numbers and times into words. A value that is not known yet is a dash.

const grouped = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

export const number = (value) => (value === null ? '–' : grouped.format(value));

/** Is number for narrow places: 3,780 but 125K. */
export const short = (value) => (value < 100_000 ? number(value) : compact.format(value));

/** Gives the format for an axis's ticks: short if that rounds none of them, and otherwise number. */
export const axis = (ticks) => (ticks.every((tick) => Number(tick.toPrecision(3)) === tick) ? short : number);

export const plural = (value, noun) => `${noun}${value === 1 ? '' : 's'}`;

export const count = (value, noun) => `${number(value)} ${plural(value, noun)}`;

const units = [['d', 86_400], ['h', 3600], ['min', 60], ['s', 1]];

/** Gives a span in its two largest units, as in '2 min 5 s'. */
export function duration(seconds) {
  if (seconds < 10) return `${number(seconds)} s`;
  const whole = Math.round(seconds);
  const first = units.findIndex(([, size]) => whole >= size);
  return units.slice(first, first + 2)
    .map(([unit, size], i) => [Math.floor((i === 0 ? whole : whole % units[first][1]) / size), unit])
    .filter(([amount]) => amount > 0)
    .map((part) => part.join(' '))
    .join(' ');
}

export function ago(seconds) {
  if (seconds < 2) return 'just now';
  const [unit, size] = units.find(([, size]) => seconds >= size);
  return `${Math.floor(seconds / size)} ${unit} ago`;
}

/** Drops the empty units from one of the API's durations: '1h0m0s' is '1h'. */
export const limit = (text) => text.replace(/(\d[hm])0s$/, '$1').replace(/h0m$/, 'h');

/** Makes a sentence of an error's text. If it starts with a file's name or the like, that keeps its case. */
export function sentence(text) {
  return text.replace(/^[a-z](?=[a-z]*(?: |$))/, (letter) => letter.toUpperCase()) + (/[.?!]$/.test(text) ? '' : '.');
}
