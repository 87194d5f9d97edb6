// What a clerk should see in a second: each check's outcome, and the customer's credit.
import { api, badge, button, failure, fill, h, note, t } from '../kit/index.js';
import { figureList, picker, suggestions, tones, verdictBadge } from './parts.js';

/** @typedef {import('./desk.js').Desk} Desk */
/** @typedef {import('./parts.js').Result} Result */

export const checks = /** @type {const} */ (['credit', 'past_prices', 'our_pricing', 'stock']);
const headlines = ['credit limit', 'total open', 'unshipped', 'PO total', 'headroom'];

/** @param {Desk} desk */
export function standingView(desk) {
  const [tiles, customer, remarks] = [h('div', { class: 'orders-tiles', role: 'status' }), h('section', { class: 'card stack' }),
    h('div', { class: 'stack' })];
  desk.watch(() => {
    const results = checks.flatMap(name => desk.results[name] ?? []);
    fill(tiles, checks.map(name => tile(name, desk.results[name], desk.waiting.has(name), desk.order.state === 'submitted')));
    tiles.hidden = !desk.order.lines.length;
    fill(customer, customerView(desk), creditView(desk));
    fill(remarks, results.map(({ error }) => error && failure(error, desk.recheck)),
      [...new Set(results.flatMap(({ warnings }) => warnings))].map(warning => note('info', warning)));
    remarks.hidden = !remarks.childElementCount;
  });
  return h('div', { class: 'stack' }, tiles, customer, remarks);
}

/**
 * A check's tone, and its worst verdicts in words.
 * @param {Result} result
 * @returns {{tone: 'good' | 'warn' | 'bad', text: string}}
 */
export function outcome({ check, status, rows }) {
  if (status !== 'answered') return { tone: status === 'failed' ? 'bad' : 'warn', text: t(`orders.status.${status}`) };
  if (check === 'credit') return { tone: tones[rows[0].tone], text: t(`orders.credit.${rows[0].verdict}`) };
  for (const tone of /** @type {const} */ (['bad', 'unsure'])) {
    const count = rows.filter(row => row.tone === tone).length;
    const kind = tone === 'unsure' ? 'unsure' : rows.find(row => row.tone === tone)?.verdict;
    if (count) return { tone: tones[tone], text: t(`orders.count.${kind}`, { count }) };
  }
  return { tone: 'good', text: t('orders.all_fine') };
}

/** @type {(name: Result['check'], result: Result | undefined, isWaiting: boolean, isSubmitted: boolean) => Node} */
function tile(name, result, isWaiting, isSubmitted) {
  const { tone, text } = result ? outcome(result) : { tone: undefined, text: t('orders.checking') };
  return h('div', { class: ['orders-tile', tone, isWaiting && 'orders-stale'], 'data-check': name },
    h('span', { class: 'eyebrow' }, t(`orders.check.${name}`)), h('strong', null, text),
    name === 'credit' && isSubmitted && h('span', { class: 'small' }, t('orders.credit.not_added')),
    result?.status === 'cannot_answer' && h('span', { class: 'small muted' }, result.text));
}

/** @param {Desk} desk */
function customerView(desk) {
  const { order: { customer, stated_customer: stated, can_edit: canEdit }, path, signal } = desk;
  const onpick = (/** @type {string} */ id) => desk.edit({ customer_id: id });
  const credit = desk.results.credit?.rows[0];
  const find = (/** @type {string} */ q) => api.get('/orders/{id}/customers', { path, query: { q }, signal });
  const differs = stated && stated !== customer?.id && stated !== customer?.name;
  return [
    h('div', { class: 'row' },
      h('h2', null, customer?.name ?? t('orders.customer')),
      customer ? h('span', { class: 'muted' }, customer.id) : badge(t('orders.verdict.unmatched'), 'warn'),
      customer && credit && credit.tone !== 'good' && verdictBadge(credit),
      h('span', { class: 'grow small muted orders-stated' }, differs && t('orders.on_po', { text: stated })),
      canEdit && button(t(customer ? 'orders.change_customer' : 'orders.match_customer'), {
        small: true, kind: customer && 'quiet', icon: 'search',
        onclick: () => picker({ title: t('orders.match_customer'), text: customer ? '' : stated, find, onpick }),
      })),
    canEdit && !customer && suggestions(desk.suggestions?.customers, onpick),
  ];
}

/** @param {Desk} desk */
function creditView({ results: { credit }, waiting }) {
  if (credit?.status !== 'answered') return undefined;
  const { figures } = credit.rows[0];
  return h('div', { class: ['stack', waiting.has('credit') && 'orders-stale'] },
    h('dl', { class: 'orders-credit' }, figures.filter(({ name }) => headlines.includes(name))
      .map(({ label, text }) => h('div', null, h('dt', null, label), h('dd', null, text)))),
    figureList(figures.filter(({ name }) => !headlines.includes(name))),
    credit.rows[0].tone !== 'good' && h('p', { class: 'small' }, credit.text));
}
