import { intakes } from '../inbox/actions.js';
import {
  api, badge, button, dataTable, dialog, dropZone, empty, failure, field, fill, form, h, load, loading, may, navigate, note,
  page, paged, searchBox, setQuery, t, time, toast,
} from '../kit/index.js';
import { stateBadge } from './parts.js';

/** @typedef {ApiReply<'/orders'>['items'][number]} Summary */

/** @type {Record<string, Summary['state'][]>} */
const views = { waiting: ['open', 'unconfirmed'], submitted: ['submitted'], quoted: ['quoted'], all: [] };

/** @type {Page} */
export default function ordersPage({ query, signal }) {
  const filter = { view: query.get('view') ?? 'waiting', intake: query.get('intake') ?? '', q: query.get('q') ?? '' };
  const upload = () => may({ role: 'member' })
    && button(t('orders.upload'), { kind: 'primary', icon: 'upload', onclick: () => uploadDialog(signal, results.reload) });
  const results = paged({
    fetch: after => api.get('/orders',
      { query: { state: views[filter.view], intake: filter.intake, q: filter.q, after }, signal }),
    draw: table,
    empty: () => (filter.q || filter.intake ? empty({ title: t('orders.no_match'), text: t('orders.no_match.text') })
      : empty({ title: t(filter.view === 'waiting' ? 'orders.none.waiting' : 'orders.none'), text: t('orders.none.text') })),
  });
  /** @param {Partial<typeof filter>} change */
  function narrow(change) {
    setQuery(Object.assign(filter, change));
    return results.reload();
  }
  /** @type {(name: 'view' | 'intake', label: string, options: string[][]) => Node} */
  const choice = (name, label, options) => h('select',
    { 'aria-label': label, value: filter[name], onchange: event => narrow({ [name]: event.target.value }) },
    options.map(([value, text]) => h('option', { value }, text)));
  return page({
    title: t('orders.title'), lead: t('orders.lead'),
    actions: [may({ role: 'admin' }) && button(t('orders.settings'), { icon: 'settings', href: '/orders/settings' }), upload()],
  },
  h('div', { class: 'row orders-filters' },
    searchBox({ label: t('orders.search'), value: filter.q, onsearch: q => narrow({ q }) }),
    choice('view', t('orders.column.state'), Object.keys(views).map(view => [view, t(`orders.view.${view}`)])),
    choice('intake', t('inbox.filter.intake'),
      [['', t('inbox.any.intake')], ...intakes.map(intake => [intake, t(`inbox.intake.${intake}`)])])),
  results);
}

/** @param {Summary} o */
function standing(o) {
  if (o.needs_look) return badge(t('orders.needs_look'), 'bad');
  return o.state === 'open' && (!o.customer || o.unmatched > 0) ? badge(t('orders.needs_matching'), 'warn') : stateBadge(o.state);
}

/** @param {Summary[]} rows */
function table(rows) {
  return h('div', { class: 'orders-list' }, dataTable({ label: t('orders.title'), rows, columns: [
    { label: t('orders.column.number'), cell: o => h('a', { href: `/orders/${o.id}` }, o.po_number || t('orders.no_number')) },
    { label: t('orders.customer'), wrap: true, cell: o => o.sender },
    { label: t('orders.column.state'), cell: standing },
    { label: t('orders.lines'), numeric: true, cell: o => o.line_count },
    { label: t('orders.total'), numeric: true, cell: o => [o.unpriced > 0 && '≥ ', o.total_text] },
    { label: t('inbox.filter.intake'), cell: o => t(`inbox.intake.${o.intake}`) },
    { label: t('orders.column.received'), cell: o => time(o.received_at) },
  ] }));
}

/**
 * @param {AbortSignal} signal
 * @param {() => unknown} onadded
 */
function uploadDialog(signal, onadded) {
  const outcome = h('div', { class: 'stack' });
  const whole = dialog({ title: t('orders.upload') }, load(async () => {
    const { items: sources } = await api.get('/order-desk/sources', { signal });
    if (!sources.length) return note('info', t('orders.no_source'), ' ',
      h('a', { href: '/sources' }, t('orders.no_source.link')));
    let source = sources[0].id;
    return [
      sources.length > 1 && field({ name: 'source', label: t('orders.source'), onchange: event => (source = event.target.value),
        options: sources.map(({ id, name }) => ({ value: id, label: name })) }),
      dropZone({ label: t('orders.drop'), hint: t('orders.drop.hint'), onfiles: files => send(files, source) }),
      form({ submit: t('orders.paste.submit'), onsubmit: ({ text }) => send([new File([text], 'order.txt')], source) },
        field({ name: 'text', label: t('orders.paste'), type: 'textarea', rows: 6, required: true, class: 'orders-paste' })),
    ];
  }), outcome);

  /** @type {(files: File[], source: string) => Promise<void>} */
  async function send(files, source) {
    fill(outcome, loading(t('orders.reading')));
    /** @type {ApiReply<'/orders', 'post'>[]} */
    const receipts = [];
    const failures = [];
    for (const file of files) {
      const body = new FormData();
      body.append('file', file);
      try {
        receipts.push(...(await api.upload('post', '/orders/upload', { query: { source }, body, signal })).items);
      } catch (error) {
        failures.push([h('strong', null, file.name), failure(error)]);
      }
    }
    const added = receipts.filter(({ outcome: what }) => what === 'created').length;
    const news = added ? t('orders.added', { count: added }) : t('orders.already_here');
    fill(outcome, receipts.length > 0 && note('good', news), failures);
    if (!failures.length) whole.close();
    if (!failures.length && receipts.length === 1) navigate(`/orders/${receipts[0].id}`);
    else onadded();
    if (!failures.length) toast(news, added ? 'good' : 'info');
  }
}
