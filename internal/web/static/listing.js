// A live list with filters and pages, whose state is in the address.

import * as address from './address.js';
import { h, update } from './dom.js';
import * as format from './format.js';
import { repeat } from './live.js';
import { empty, icon } from './parts.js';

const typingPause = 250;

export function searchBox(label) {
  return h('label.field.search', {}, icon('search'),
    h('input', { type: 'search', name: 'q', placeholder: label, 'aria-label': label, autocomplete: 'off', maxlength: 200 }));
}

/**
 * Shows a liveTable below filters, which are controls named as in the address. Load is
 * given their values with an offset and a limit, and returns {items, total}. LookUp
 * returns the items that the search q gives by their id or number, which come first.
 * With no items, what nothing returns is shown, given the filters' values.
 */
export function listing(view, { label, filters, table, pageSize, load, lookUp, nothing }) {
  const form = h('form.filters', { role: 'search' }, filters);
  const blank = h('div', {}, empty('Loading…'));
  const pager = h('footer.buttons', { hidden: true });
  const element = h('section.panel.flush.listing', { 'aria-label': label }, form, blank, table.element, pager);
  const values = () => ({ ...Object.fromEntries(new FormData(form)), q: form.elements.q.value.trim() });
  let query, page, asked, typing;

  function readAddress() {
    const given = address.query();
    form.reset();
    for (const name of Object.keys(values())) {
      const options = form.elements[name].options;
      if (given[name] && (!options || [...options].some(({ value }) => value === given[name]))) form.elements[name].value = given[name];
    }
    query = values();
    page = /^[1-9]\d{0,5}$/.test(given.page) ? Number(given.page) : 1;
  }

  async function loadPage(offset, signal) {
    const inName = ({ name }) => name?.toLowerCase().includes(query.q.toLowerCase());
    const exact = (await lookUp(query, signal)).filter((item) => !inName(item));
    const { items, total } = await load({ ...query, offset: Math.max(offset - exact.length, 0), limit: pageSize }, signal);
    return { items: [...exact.slice(offset), ...items].slice(0, pageSize), total: total + exact.length };
  }

  readAddress();
  table.element.hidden = true;
  const poll = repeat(view, 1500, async (signal) => {
    const offset = (page - 1) * pageSize;
    const { items, total } = await loadPage(offset, signal);
    const last = Math.max(Math.ceil(total / pageSize), 1);
    if (page > last) return turn(last, address.replace);
    table.set(items, asked);
    asked = false;
    table.element.hidden = items.length === 0;
    update(blank, items.length === 0 && nothing(query));
    pager.hidden = last === 1;
    update(pager,
      h('span.place', { role: 'status' }, `${format.number(offset + 1)} to ${format.number(offset + items.length)} of ${format.number(total)}`),
      pageButton('First', page > 1 && 1), pageButton('Previous', page - 1), pageButton('Next', page < last && page + 1));
  });

  function refresh() {
    asked = true;
    poll();
  }

  function turn(to, go = address.push) {
    page = to;
    go({ page: page > 1 ? page : null });
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
    refresh();
  }

  function pageButton(text, to) {
    return h('button', { type: 'button', 'aria-disabled': !to && 'true', onclick: () => to && !asked && turn(to) }, text);
  }

  function filter(event) {
    clearTimeout(typing);
    if (view.signal.aborted) return;
    // Back undoes a whole search, and not each letter of it.
    const refining = query.q && values().q && event.target.type !== 'radio' && !event.target.options;
    (refining ? address.replace : address.push)({ ...values(), page: null });
    [query, page] = [values(), 1];
    refresh();
  }

  form.oninput = (event) => {
    clearTimeout(typing);
    typing = setTimeout(filter, event.target.type === 'search' ? typingPause : 0, event);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    filter(event);
  };
  view.onquery = () => {
    clearTimeout(typing);
    readAddress();
    refresh();
  };

  return { element, poll, refresh };
}
