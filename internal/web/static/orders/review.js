import {
  api, confirm, dateTime, disclosure, fill, h, list, listItem, may, menu, navigate, note, page, paged, t, time,
} from '../kit/index.js';
import { companion } from './companion.js';
import { openDesk } from './desk.js';
import { linesView } from './lines.js';
import { lookView, numberDialog, originalView } from './original.js';
import { stateBadge } from './parts.js';
import { standingView } from './standing.js';
import { submissionNote, submitBar } from './submit.js';

/** @typedef {import('./desk.js').Desk} Desk */

/** @type {AsyncPage} */
export default async function reviewPage({ params, signal }) {
  const desk = openDesk(await api.get('/orders/{id}', { path: { id: params.id }, signal }), signal);
  const { title, intake, received_at: received } = desk.order;
  const [actions, notes, history] = [h('div', { class: 'row' }), h('div', { class: 'stack' }), h('div')];
  const whole = h('div', { class: 'orders-review' });
  let drawn = 0;
  desk.watch(() => {
    const { order } = desk;
    if (order.version === drawn) return;
    drawn = order.version;
    whole.querySelector('h1')?.replaceChildren(order.title);
    fill(actions, stateBadge(order.state), order.can_edit && menu(t('orders.more'), [
      { label: t('orders.rematch'), icon: 'refresh', onclick: () => desk.edit({}) },
      { label: t('orders.correct_number'), icon: 'edit', onclick: () => numberDialog(desk) },
      { label: t('orders.delete'), icon: 'trash', danger: true, onclick: () => remove(desk) },
    ]));
    fill(notes, submissionNote(desk), order.warnings.map((warning, at) => note('warn', warning, ' ',
      at === order.warnings.length - 1 && order.repeats.length > 0
        && h('a', { href: `/orders/${order.repeats[0]}` }, t('orders.see_other')))));
    notes.hidden = !notes.childElementCount;
    fill(history, disclosure(t('orders.history'), () => historyView(desk)));
  });
  const beside = may({ switch: 'companion' }) ? companion(desk, whole) : undefined;
  const bar = submitBar(desk, beside?.opener);
  // The companion ends where the bar begins, however many lines the bar wraps to.
  const measure = new ResizeObserver(() => whole.style.setProperty('--bar', `${bar.offsetHeight}px`));
  measure.observe(bar);
  signal.addEventListener('abort', () => measure.disconnect());
  return fill(whole,
    page({ title, width: 'wide', actions, back: { href: '/orders', label: t('orders.title') },
      lead: `${dateTime(received)} · ${t(`inbox.intake.${intake}`)}` },
    h('div', { class: 'orders-sides' }, h('div', { class: 'orders-side' }, lookView(desk), notes, standingView(desk),
      linesView(desk), history), originalView(desk))),
    beside?.panel, bar);
}

/** @param {Desk} desk */
function remove({ path }) {
  return confirm({ title: t('orders.delete'), text: t('orders.delete.text'), action: t('orders.delete'), async onconfirm() {
    await api.delete('/orders/{id}', { path });
    navigate('/orders');
  } });
}

/** @param {Desk} desk */
function historyView({ path, signal }) {
  return paged({
    fetch: after => api.get('/orders/{id}/events', { path, query: { after }, signal }),
    draw: events => list(events.map(({ kind, line, from, to, member_name: name, at }) => listItem({
      title: t(`orders.event.${kind}`), aside: time(at),
      detail: [line && t('orders.line', { line }), from && to && from !== to ? `${from} → ${to}` : to,
        name].filter(Boolean).join(' · '),
    }))),
    empty: () => undefined,
  });
}
