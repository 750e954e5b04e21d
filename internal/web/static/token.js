// Keeps the user's token for as long as the tab is open.

import { ask } from './dialog.js';
import { field } from './form.js';

const key = 'warpath.token';

let asking = null;

export const savedToken = () => sessionStorage.getItem(key);

export const forgetToken = () => sessionStorage.removeItem(key);

/**
 * Resolves when there is a token to try in place of the one that was refused.
 * Requests that are refused together share one question.
 */
export async function askForToken(refused) {
  if (savedToken() !== refused) return;
  asking ??= ask({
    title: 'This server needs a token',
    text: 'Enter yours, or the one that it was started with. It is kept until you close this tab.',
    fields: [field('Token', { name: 'token', type: 'password', required: true, pattern: '[ -~]+' })],
    error: refused && 'The server did not accept that token.',
    confirm: 'Continue',
    required: true,
    run({ values: { token } }) {
      sessionStorage.setItem(key, token.trim());
      dispatchEvent(new Event('tokenchange'));
    },
  }).finally(() => { asking = null; });
  await asking;
}
