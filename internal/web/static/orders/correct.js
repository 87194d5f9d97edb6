import { button, field, formDialog, h, t } from '../kit/index.js';

/** @typedef {import('./desk.js').Desk} Desk */

/** @param {Partial<import('./parts.js').Order['lines'][number]['stated']>} stated */
function figures({ quantity, unit, unit_price: price, price_per: per }) {
  const number = { type: 'number', min: 0, step: 'any', inputmode: 'decimal' };
  return h('div', { class: 'orders-fields' },
    field({ name: 'quantity', label: t('orders.quantity'), value: quantity, required: true, ...number, min: 0.000001 }),
    field({ name: 'unit', label: t('orders.unit'), value: unit, maxlength: 200 }),
    field({ name: 'unit_price', label: t('orders.po_price'), value: price, required: price !== undefined, ...number }),
    field({ name: 'price_per', label: t('orders.price_per'), value: per || 1, required: true, ...number, min: 1 }));
}

/** @type {(desk: Desk, at: number) => Promise<boolean>} */
export function correctDialog(desk, at) {
  const line = at + 1;
  const { stated, reasons } = desk.order.lines[at];
  const remove = button(t('orders.remove_line'), { small: true, kind: 'quiet', icon: 'trash', onclick() {
    remove.closest('dialog')?.close();
    return desk.edit({ lines: [{ line, remove: true }] });
  } });
  return formDialog({ title: t('orders.correct_line', { line }), submit: t('orders.correct.save'),
    onsubmit: correct => desk.edit({ lines: [{ line, correct }] }) },
  h('p', null, h('strong', null, stated.description ?? stated.item_id ?? stated.customer_part), ' ', t('orders.correct.text')),
  reasons.map(reason => h('p', { class: 'small orders-reason' }, reason)), figures(stated), h('div', null, remove));
}

/** @param {Desk} desk */
export function addDialog(desk) {
  return formDialog({ title: t('orders.add_line'), submit: t('orders.add_line.save'),
    onsubmit: ({ code, quantity, ...rest }) => desk.edit({ add: [{ item_id: code, customer_part: code, quantity, ...rest }] }) },
  field({ name: 'code', label: t('orders.code'), maxlength: 200 }),
  field({ name: 'description', label: t('orders.description'), maxlength: 2000 }), figures({}));
}
