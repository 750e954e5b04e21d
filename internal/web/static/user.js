// Who is using the page, and what the server lets them do. The server decides;
// this only keeps the page from offering what would be refused.

import * as api from './api.js';
import { h, update } from './dom.js';
import { forgetToken, savedToken } from './token.js';

/** Is {name, role}. */
export let user;

/** Is the server's {default_time_limit, max_time_limit}. */
export let limits;

export async function loadUser(signal) {
  [user, limits] = await Promise.all([api.getUser(signal), api.getLimits(signal)]);
  update(document.getElementById('user'), savedToken() && [
    h('span', {}, user.name ? `${user.name} (${user.role})` : user.role),
    h('button.link', { type: 'button', onclick() { forgetToken(); location.reload(); } }, 'Sign out'),
  ]);
}

export const maySubmit = () => user.role !== 'read';

export const mayChange = (job) => user.role === 'admin' || (user.role === 'write' && job.owner === user.name);
