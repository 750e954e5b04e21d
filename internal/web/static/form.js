// Fields, and the form that sends them.

import { sleep } from './clock.js';
import { h } from './dom.js';
import * as format from './format.js';

export function field(label, attributes) {
  return h('label.field', {}, h('span', {}, label), h('input', { autocomplete: 'off', ...attributes }));
}

/** Is a labelled menu of [value, text] pairs. */
export function choice(label, name, options, chosen) {
  return h('label.field', {}, h('span', {}, label),
    h('select', { name }, options.map(([value, text]) => h('option', { value, selected: value === chosen }, text))));
}

export function checkbox(label, name) {
  return h('label.checkbox', {}, h('input', { type: 'checkbox', name, value: 'true' }), label);
}

/** Is a row of radio buttons, drawn as one switch. Unless chosen is one of them, the first is chosen. */
export function segments(label, name, options, onchange, chosen) {
  const at = Math.max(options.findIndex(([value]) => value === chosen), 0);
  return h('div.segments', { role: 'radiogroup', 'aria-label': label, onchange: (event) => onchange?.(event.target.value) },
    options.map(([value, text], i) => h('label', {}, h('input', { type: 'radio', name, value, checked: i === at }), text)));
}

/**
 * Is a form that gives its values to run, one submission at a time, and shows what
 * run throws. The error goes when anything in the form changes. Run is also given
 * the values that the user has changed, alone.
 */
export function actionForm({ fields, error, buttons, run }) {
  const alert = h('p.error', { role: 'alert' }, error);
  // The browser's own check says nothing of a field that is folded away.
  const form = h('form', { novalidate: true }, fields, alert, h('div.buttons', {}, buttons));
  const initial = new FormData(form);
  form.oninput = () => { alert.textContent = ''; };
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.hasAttribute('aria-busy')) return;
    const invalid = form.querySelector('input:invalid');
    alert.textContent = invalid ? `${labelOf(invalid)}: ${invalid.validationMessage}` : '';
    if (invalid) return reveal(invalid)?.focus();
    form.setAttribute('aria-busy', 'true');
    try {
      const values = [...new FormData(form)];
      await run(Object.fromEntries(values), Object.fromEntries(values.filter(([name, value]) => value !== initial.get(name))));
    } catch (failure) {
      showError(alert, failure)?.focus();
    } finally {
      form.removeAttribute('aria-busy');
    }
  };
  return form;
}

const labelOf = (control) => control.labels[0].firstChild.textContent;

function reveal(control) {
  control?.closest('details')?.setAttribute('open', '');
  return control;
}

// The server's messages name options as the API does. Quoted text is the user's own.
const optionName = /"(?:[^"\\]|\\.)*"|^(\w+)(?= (?:is|has|must) )|\b(?<=set )(\w+)(?= to |, )|\b([a-z]+_limit)\b(?!\.\w)/g;

/** Shows an error in a part of a form, in the words of its fields. Returns the first field that it names, unfolded. */
export function showError(alert, error) {
  const form = alert.closest('form');
  let first;
  const plain = error.message.replace(/; with curl[^;]*/, '').replace(/(?<=such as )\w+=/, '');
  const text = plain.replace(optionName, (whole, ...names) => {
    const control = form.querySelector(`.field [name="${names.slice(0, 3).find(Boolean)}"]`);
    first ??= control;
    return control ? labelOf(control) : whole;
  });
  alert.textContent = format.sentence(text);
  alert.scrollIntoView({ block: 'nearest' });
  return reveal(first);
}

/** Resolves when no control is being pressed. If a control moves before it is let go, the press is lost. */
export async function released() {
  do await sleep(20);
  while (document.querySelector(':is(button, summary, input, a):active'));
}
