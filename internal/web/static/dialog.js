import { h } from './dom.js';
import { actionForm } from './form.js';

/**
 * Shows a modal form, and calls run with {values, changed, signal}, where changed has
 * only the values that the user has changed. If run throws, the dialog stays
 * open with the error in it. Resolves to what run gave, or to nothing if the
 * dialog is closed first. A required one has no Cancel button.
 *
 * A request that has gone out cannot be called back, so while run works the dialog
 * cannot be cancelled, unless it is abortable. Then closing it aborts the signal.
 */
export function ask({ title, text, fields = [], error, confirm, danger, required, abortable, run }) {
  const id = `dialog-${document.querySelectorAll('dialog').length}`;
  const closed = new AbortController();
  const cancel = h('button', { type: 'button', onclick: () => dialog.close() }, 'Cancel');
  let result;
  const dialog = h('dialog', { 'aria-labelledby': id },
    actionForm({
      fields: [h('h2', { id }, title), h('p.quiet', {}, text), fields],
      error,
      buttons: [!required && cancel, h(danger ? 'button.danger' : 'button.primary', { type: 'submit' }, confirm)],
      async run(values, changed) {
        cancel.disabled = !abortable;
        result = await Promise.resolve(run({ values, changed, signal: closed.signal })).finally(() => { cancel.disabled = false; });
        dialog.close();
      },
    }));
  // A browser lets a page refuse the cancel event only once, so the key is stopped too.
  const hold = (event) => {
    if (cancel.disabled && (event.type === 'cancel' || event.key === 'Escape')) event.preventDefault();
  };
  dialog.oncancel = hold;
  addEventListener('keydown', hold, { signal: closed.signal });
  // The second half of a double click on what opened the dialog may land on a button.
  dialog.addEventListener('click', (event) => {
    if (event.detail < 2 || !event.target.closest('button')) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });

  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      closed.abort();
      dialog.remove();
      resolve(result);
    };
  });
}
