import { api, badge, button, confirm, facts, fill, h, may, navigate, page, section, t, time } from '../kit/index.js';
import { actionButtons } from './actions.js';
import { discussion } from './discussion.js';

/** @type {AsyncPage} */
export default async function itemPage({ params: { id }, signal }) {
  const fetchItem = () => api.get('/work-items/{id}', { path: { id }, signal });
  const first = await fetchItem();
  const side = h('aside', { class: 'card stack inbox-side' });
  const remove = () => confirm({ title: t('inbox.delete'), text: t('inbox.delete.text'), action: t('kit.delete'),
    onconfirm: () => api.delete('/work-items/{id}', { path: { id } }).then(() => navigate('/inbox')) });

  /** @param {import('./actions.js').Item} item */
  function drawSide(item) {
    fill(side,
      item.needs_look && h('div', null, badge(t('orders.needs_look'), 'bad')),
      facts([
        [t('inbox.state'), badge(t(`inbox.state.${item.state}`), item.state === 'open' ? 'accent' : undefined)],
        [t('inbox.assignee'), item.assignee_name ?? t('inbox.nobody')],
        [t('inbox.received'), time(item.received_at)],
        [t('inbox.filter.intake'), t(`inbox.intake.${item.intake}`)],
        [t('inbox.labels'), item.labels.length > 0 && h('span', { class: 'row' }, item.labels.map(label => badge(label)))],
        [t('inbox.external_id'), item.external_id],
      ]),
      h('hr'),
      h('div', { class: 'row' }, actionButtons([item], async () => drawSide(await fetchItem())),
        may({ role: 'admin' }) && !item.order_id && button(t('kit.delete'), { icon: 'trash', onclick: remove })));
  }
  drawSide(first);
  return page({
    title: first.title, lead: first.sender, back: { href: '/inbox', label: t('inbox.title') },
    actions: first.order_id
      && button(t('inbox.open_order'), { kind: 'primary', icon: 'order', href: `/orders/${first.order_id}` }),
  },
  h('div', { class: 'inbox-item' }, side,
    h('div', { class: 'stack inbox-main' },
      first.body && h('blockquote', { class: 'inbox-text inbox-body', tabindex: 0 }, first.body),
      section({ title: t('inbox.discussion') }, discussion(id, signal)))));
}
