import { api, badge, button, fill, h, section, t } from '../kit/index.js';
import { addDialog, correctDialog } from './correct.js';
import { pointAt } from './original.js';
import { figureList, picker, suggestions, verdictBadge } from './parts.js';

/** @typedef {import('./desk.js').Desk} Desk */
/** @typedef {import('./parts.js').Order['lines'][number]} Line */

const lineChecks = /** @type {const} */ (['past_prices', 'our_pricing', 'stock']);

/** @param {Desk} desk */
export function linesView(desk) {
  const [actions, rows, foot] = [h('div', { class: 'row' }), h('ol'), h('p', { class: 'small muted' })];
  const head = h('div', { class: 'orders-line orders-head', 'aria-hidden': true }, h('span'), h('span', null, t('orders.item')),
    h('span', { class: 'orders-number' }, t('orders.quantity')), h('span', { class: 'orders-number' }, t('orders.price')),
    lineChecks.map(name => h('span', null, t(`orders.check.${name}`))));
  /** @type {ReturnType<typeof lineView>[]} */
  let views = [];
  const add = button(t('orders.add_line'), { small: true, kind: 'quiet', icon: 'plus', onclick: () => addDialog(desk) });
  desk.watch(() => {
    const { lines, can_edit: canEdit } = desk.order;
    if (views.length !== lines.length) {
      views = lines.map((_, at) => lineView(desk, at));
      fill(rows, views.map(view => view.element));
    }
    // A sync time that all lines share is said once, below them.
    const times = desk.results.stock?.rows.flatMap(({ figures }) => figures.filter(({ name }) => name === 'synced at')) ?? [];
    const synced = times.every(({ text }) => text === times[0].text) ? times[0] : undefined;
    views.forEach(view => view.draw(synced?.name));
    lineChecks.forEach(name => rows.classList.toggle(`orders-waiting-${name}`, desk.waiting.has(name)));
    const undecided = lines.filter((line, at) => !line.choice && !line.left_out && canTake(desk, at));
    fill(actions, canEdit && undecided.length > 1 && button(t('orders.take_all', { count: undecided.length }),
      { small: true, onclick: () => desk.edit({ lines: undecided.map(({ line }) => ({ line, choose: 'take' })) }) }),
    canEdit && add);
    fill(foot, t('orders.foot'), ' ', desk.results.stock?.status === 'answered' && t('orders.foot.stock'), ' ',
      synced && `${synced.label} ${synced.text}.`);
  });
  return section({ title: t('orders.lines'), actions }, h('div', { class: 'orders-lines' }, head, rows), foot);
}

/** @type {(desk: Desk, at: number) => boolean} */
function canTake({ results }, at) {
  const finding = results.our_pricing?.rows[at];
  return finding?.our_price !== undefined && finding.verdict !== 'ok';
}

/**
 * A line redraws only the parts that changed, so that typing in one is never disturbed, and a thousand stay quick.
 * @param {Desk} desk
 * @param {number} at
 */
function lineView(desk, at) {
  /** @param {Omit<NonNullable<import('./desk.js').Change['lines']>[number], 'line'>} change */
  const edit = change => desk.edit({ lines: [{ line: at + 1, ...change }] });
  const onpick = (/** @type {string} */ id) => edit({ item_id: id });
  function search() {
    const { order: { lines }, path, signal } = desk;
    picker({ title: t('orders.match_line', { line: at + 1 }), onpick,
      text: lines[at].stated.description ?? lines[at].item?.name ?? written(lines[at]),
      find: q => api.get('/orders/{id}/items', { path, query: { q }, signal }) });
  }
  const input = h('input', { type: 'number', min: 0, step: 'any', inputmode: 'decimal',
    'aria-label': t('orders.price_of', { line: at + 1 }),
    async onchange() {
      if (input.value && input.reportValidity()) await edit({ price: input.valueAsNumber });
      input.value = typed(desk.order.lines[at]);
    } });
  const [item, quantity, price, choices, tools] = [h('div', { class: 'orders-item' }), h('div', { class: 'orders-number' }),
    h('div'), h('div', { class: 'orders-choices' }), h('div', { class: 'orders-tools' })];
  const cells = lineChecks.map(name => h('div', { class: 'orders-verdict', 'data-check': name }));
  const [reasons, point] = [h('div', { class: 'orders-reasons' }), () => pointAt(desk.order.lines[at]?.origin)];
  const element = h('li', { class: 'orders-line', 'data-line': at + 1, onpointerenter: point, onfocusin: point },
    h('span', { class: 'muted' }, at + 1), item, quantity, h('div', { class: 'orders-number orders-price' }, input, price),
    cells, tools, choices, reasons);
  const correct = () => correctDialog(desk, at);
  /** @type {Map<Element, string>} */
  const drawn = new Map();
  /** @type {(part: Element, from: unknown, content: () => Child) => void} */
  function redraw(part, from, content) {
    const state = JSON.stringify([from]);
    if (drawn.get(part) !== state) fill(part, content());
    drawn.set(part, state);
  }

  /** @param {string} [omitted] the name of a figure to leave out */
  function draw(omitted) {
    const { order: { lines, can_edit: canEdit }, results } = desk;
    const line = lines[at];
    const offered = canEdit && !line.item ? desk.suggestions?.lines[at + 1] : undefined;
    const isOpen = canEdit && !line.left_out;
    element.classList.toggle('orders-left-out', line.left_out);
    element.classList.toggle('orders-unmatched', !line.item);
    redraw(item, [line.item, line.stated, isOpen], () => itemView(line, isOpen && search));
    redraw(quantity, [line.stated, line.amended, isOpen], () => quantityView(line, isOpen && correct));
    redraw(reasons, [line.reasons, isOpen], () => isOpen && line.reasons.length > 0
      ? [h('span', { class: 'orders-reason' }, line.reasons.join(' ')),
        button(t('orders.correct'), { small: true, onclick: correct })]
      : line.reasons.join(' '));
    redraw(price, [line, isOpen], () => {
      Object.assign(input, { hidden: !isOpen }, document.activeElement !== input && { value: typed(line) });
      return priceView(line, isOpen);
    });
    redraw(tools, [line.left_out, canEdit], () => canEdit && button(t(line.left_out ? 'orders.put_back' : 'orders.leave_out',
      { line: at + 1 }), { icon: line.left_out ? 'plus' : 'close', bare: true, small: true, kind: 'quiet',
      onclick: () => edit({ left_out: !line.left_out }) }));
    lineChecks.forEach((name, i) => {
      const finding = results[name]?.rows[at];
      redraw(cells[i], [finding, omitted], () => verdictView(name, finding, omitted));
    });
    const isFlagged = [results.past_prices, results.our_pricing].some(result => result?.rows[at]?.verdict === 'flagged');
    const keeps = isOpen && line.po_price !== undefined && line.choice !== 'kept' && (isFlagged || Boolean(line.choice));
    const takes = isOpen && line.choice !== 'taken' && canTake(desk, at);
    redraw(choices, [keeps, takes, isOpen && !line.item, offered], () => [
      isOpen && !line.item && [suggestions(offered, onpick),
        button(t('orders.find_item'), { small: true, kind: 'quiet', icon: 'search', onclick: search })],
      keeps && button(t('orders.keep'), { small: true, onclick: () => edit({ choose: 'keep' }) }),
      takes && button(t('orders.take'), { small: true, onclick: () => edit({ choose: 'take' }) }),
    ]);
  }
  return { element, draw };
}

/** @param {Line} line */
function typed({ price }) {
  return price?.toLocaleString('en', { useGrouping: false, minimumFractionDigits: 2, maximumFractionDigits: 6 }) ?? '';
}

/**
 * What the PO says of a line, apart from what its item already shows.
 * @param {Line} line
 */
function written({ item, stated }) {
  return [...new Set([stated.item_id, stated.customer_part, stated.description])]
    .filter(text => text && text !== item?.id && text !== item?.name).join(' · ');
}

/** @type {(line: Line, onclick: (() => void) | false) => Child} */
function itemView(line, onclick) {
  const { item } = line;
  if (!item) return [h('strong', null, written(line)), ' ', badge(t('orders.verdict.unmatched'), 'warn')];
  const [name, title] = [item.name || item.id, t('orders.match_line', { line: line.line })];
  return [
    onclick ? h('button', { type: 'button', class: 'orders-pick', title, onclick }, name) : h('strong', null, name),
    h('div', { class: 'small muted' }, item.id, item.basis !== 'stated' && ` · ${t(`orders.basis.${item.basis}`)}`),
    written(line) && h('div', { class: 'small muted' }, t('orders.on_po', { text: written(line) })),
  ];
}

/** @type {(line: Line, onclick: (() => void) | false) => Child} */
function quantityView(line, onclick) {
  const text = [line.quantity_text, ' ', h('span', { class: 'muted' }, line.stated.unit)];
  const title = t('orders.correct_line', { line: line.line });
  return [onclick ? h('button', { type: 'button', class: 'orders-pick orders-quantity', title, onclick }, text) : text,
    line.amended && h('div', { class: 'small orders-chosen' }, t('orders.amended'))];
}

/** @type {(line: Line, isOpen: boolean) => Child} */
function priceView(line, isOpen) {
  const { price_per: per, unit_price: stated } = line.stated;
  return [
    !isOpen && h('strong', null, line.price_text),
    line.amount_text && h('div', { class: 'small muted' }, '= ', line.amount_text),
    Boolean(per && per !== 1 && stated) && h('div', { class: 'small muted' }, t('orders.stated_per', { per: per ?? 1 })),
    line.choice && h('div', { class: 'small orders-chosen' }, t(`orders.choice.${line.choice}`)),
    line.price !== line.po_price && line.po_price_text
      && h('div', { class: 'small muted' }, t('orders.on_po', { text: line.po_price_text })),
  ];
}

/** @type {(name: string, finding: import('./parts.js').Finding | undefined, omitted?: string) => Child} */
function verdictView(name, finding, omitted) {
  const label = h('span', { class: 'orders-label' }, t(`orders.check.${name}`));
  if (!finding || finding.verdict === 'unmatched') return [label, h('span', { class: 'muted' }, '–')];
  const difference = finding.figures.find(figure => figure.name === 'difference');
  return [label, h('div', null, verdictBadge(finding), ' ', difference && h('strong', { class: 'small' }, difference.text)),
    figureList(finding.figures.filter(figure => figure !== difference && figure.name !== omitted))];
}
