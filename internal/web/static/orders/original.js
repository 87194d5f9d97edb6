// The original beside its order, as text alone, and the reasons to hold one against the other.
import { api, button, field, fill, formDialog, h, load, note, t } from '../kit/index.js';

/** @typedef {import('./desk.js').Desk} Desk */
/** @typedef {ApiReply<'/orders/{id}/original'>['parts'][number]} Part */

/** @param {Desk} desk */
export function originalView({ order: { reading }, path, signal }) {
  if (!reading) return undefined;
  return h('aside', { class: 'orders-original', 'aria-label': t('orders.original') },
    h('header', { class: 'row spread' }, h('h2', null, t('orders.original')),
      button(t('orders.original.download'), { small: true, kind: 'quiet', icon: 'download',
        onclick: () => api.download('/orders/{id}/original/file', { path }) })),
    h('div', { class: 'orders-paper', tabindex: 0 }, load(async () => {
      const { parts } = await api.get('/orders/{id}/original', { path, signal });
      return parts.length ? parts.map(partView) : h('p', { class: 'muted' }, reading.file);
    })));
}

/**
 * Rows of several cells that follow each other make a table.
 * @param {Part} part
 */
function partView({ name, rows }) {
  const whole = h('section', null, h('h3', { class: 'eyebrow' }, name),
    !rows.length && h('p', { class: 'muted' }, t('orders.original.no_text')));
  /** @type {HTMLElement | undefined} */
  let table;
  let columns = 0;
  rows.forEach(({ cells, is_header: isHeader, page }, at) => {
    if (page && page > (rows[at - 1]?.page ?? page)) {
      whole.append(h('p', { class: 'eyebrow' }, t('orders.original.page', { page })));
      table = undefined;
    }
    const texts = cells.map(spans =>
      spans?.map(({ text, found, line }) => (found ? h('mark', { 'data-origin': line }, text) : text)));
    if (cells.length < 2) {
      table = undefined;
      whole.append(h('p', null, texts));
      return;
    }
    if (!table || isHeader || cells.length !== columns) {
      table = h('table');
      whole.append(table);
    }
    columns = cells.length;
    table.append(h('tr', null, texts.map(text => h(isHeader ? 'th' : 'td', null, text))));
  });
  return whole;
}

/**
 * Lights up a line's values in the original, and scrolls that alone to them.
 * @param {number | undefined} origin
 */
export function pointAt(origin) {
  const paper = document.querySelector('.orders-paper');
  if (!paper) return;
  paper.querySelectorAll('.orders-pointed').forEach(mark => mark.classList.remove('orders-pointed'));
  const marks = [...paper.querySelectorAll(`[data-origin="${origin}"]`)];
  marks.forEach(mark => mark.classList.add('orders-pointed'));
  const top = (marks[0]?.getBoundingClientRect().top ?? NaN) - paper.getBoundingClientRect().top;
  if (top < 0 || top > paper.clientHeight - 24) paper.scrollTop += top - paper.clientHeight / 2;
}

/** @param {Desk} desk */
export function lookView(desk) {
  const whole = h('div', { class: 'orders-look' });
  let drawn = 0;
  desk.watch(() => {
    const { reading, needs_look: needsLook, can_edit: canEdit, lines, version } = desk.order;
    if (drawn === (drawn = version)) return;
    const doubted = lines.filter(({ reasons, left_out: isLeftOut }) => reasons.length && !isLeftOut).map(({ line }) => line);
    const said = [reading?.by_model && t('orders.look.by_model'), reading?.adds_up && t('orders.look.adds_up')].filter(Boolean);
    fill(whole, needsLook && note('warn', h('strong', null, t('orders.needs_look')),
      h('ul', null, reading?.reasons.map(reason => h('li', null, reason)),
        doubted.length > 0 && h('li', null, t('orders.look.lines', { count: doubted.length, lines: doubted.join(', ') }))),
      canEdit && h('div', { class: 'row' },
        lines.length > 0 && button(t('orders.look.confirm'),
          { small: true, icon: 'check', onclick: () => desk.edit({ confirm: true }) }),
        h('span', { class: 'small' }, t(lines.length ? 'orders.look.text' : 'orders.look.no_lines')))),
    said.length > 0 && h('p', { class: 'small muted' }, said.join(' ')));
    whole.hidden = !whole.childElementCount;
  });
  return whole;
}

/** @param {Desk} desk */
export function numberDialog(desk) {
  return formDialog({ title: t('orders.correct_number'), submit: t('orders.correct.save'),
    onsubmit: ({ number }) => desk.edit({ po_number: number }) },
  field({ name: 'number', label: t('orders.column.number'), value: desk.order.po_number, maxlength: 200 }));
}
