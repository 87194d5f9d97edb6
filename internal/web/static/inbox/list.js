import {
  api, badge, button, count, empty, field, fill, formDialog, h, icon, list, navigate, page, paged, searchBox, setQuery, t, time,
} from '../kit/index.js';
import { actionButtons, colleagues, intakes } from './actions.js';

/** @typedef {import('./actions.js').Item} Item */

const states = /** @type {const} */ (['open', 'set_aside', 'archived', 'submitted']);

/** @type {AsyncPage} */
export default async function inboxPage({ query, signal }) {
  const people = await colleagues();
  const filter = {
    state: states.find(name => name === query.get('state')) ?? 'open', intake: query.get('intake') ?? '',
    assignee: query.get('assignee') ?? '', label: query.get('label') ?? '', q: query.get('q') ?? '',
  };
  const queues = h('div', { role: 'tablist' });
  const selects = h('div', { class: 'inbox-selects' });
  const items = paged({
    fetch: after => api.get('/work-items', { signal,
      query: { ...filter, intake: intakes.find(name => name === filter.intake), after } }),
    draw: found => selectable(found, refresh),
    empty: () => (filter.assignee || filter.label || filter.intake || filter.q || filter.state !== 'open'
      ? empty({ mood: 'confused', title: t('inbox.no_match'), text: t('inbox.no_match.text') })
      : empty({ mood: 'done', title: t('inbox.none'), text: t('inbox.none.text'), action: addButton() })),
  });

  /** @returns {Promise<void>} */
  async function refresh() {
    await Promise.all([drawFilters(), items.reload()]);
  }

  /** @param {object} change */
  function narrow(change) {
    Object.assign(filter, change);
    setQuery({ ...filter, state: filter.state === 'open' ? '' : filter.state });
    queues.querySelectorAll('button').forEach((tab, i) => (tab.ariaSelected = String(states[i] === filter.state)));
    void items.reload();
  }

  /**
   * @param {'assignee' | 'label' | 'intake'} name
   * @param {{value: string, label: string}[]} options
   */
  function select(name, options) {
    return h('select', { 'aria-label': t(`inbox.filter.${name}`), value: filter[name],
      onchange: event => narrow({ [name]: event.target.value }) },
    h('option', { value: '' }, t(`inbox.any.${name}`)), options.map(({ value, label }) => h('option', { value }, label)));
  }

  async function drawFilters() {
    const summary = await api.get('/work-items/summary', { signal });
    fill(queues, states.map(state => h('button', { type: 'button', role: 'tab', 'aria-selected': state === filter.state,
      onclick: () => narrow({ state }) }, t(`inbox.state.${state}`), ' ', badge(count(summary.states?.[state] ?? 0)))));
    fill(selects,
      select('assignee', [{ value: 'me', label: t('inbox.mine') }, { value: 'nobody', label: t('inbox.unassigned') }, ...people]),
      select('label', [...new Set([...summary.labels, filter.label])].filter(Boolean).map(label => ({ value: label, label }))),
      select('intake', intakeOptions()));
  }

  await drawFilters();
  return page({ title: t('inbox.title'), lead: t('inbox.lead'), actions: addButton() },
    h('div', { class: 'stack' }, queues,
      h('div', { class: 'inbox-filters' },
        searchBox({ label: t('inbox.search'), value: filter.q, onsearch: q => narrow({ q }) }), selects),
      items));
}

function intakeOptions() {
  return intakes.map(value => ({ value, label: t(`inbox.intake.${value}`) }));
}

/**
 * The rows, under a bar that acts on those that are ticked.
 * @param {Item[]} items
 * @param {() => unknown} refresh
 */
function selectable(items, refresh) {
  const boxes = items.map(item =>
    h('input', { type: 'checkbox', 'aria-label': t('inbox.select', { title: item.title }), onchange: update }));
  const all = h('input', { type: 'checkbox', onchange() {
    boxes.forEach(box => (box.checked = all.checked));
    update();
  } });
  const actions = h('div', { class: 'row' });
  function update() {
    const chosen = items.filter((_, i) => boxes[i].checked);
    all.checked = chosen.length === items.length;
    all.indeterminate = chosen.length > 0 && !all.checked;
    fill(actions, chosen.length > 0
      && [h('strong', { role: 'status' }, t('inbox.selected', { count: chosen.length })), actionButtons(chosen, refresh)]);
  }
  return h('div', null,
    h('div', { class: 'inbox-bulk' }, h('label', { class: 'choice' }, all, t('inbox.select_all')), actions),
    list(items.map((item, i) => row(item, boxes[i]))));
}

/**
 * @param {Item} item
 * @param {HTMLElement} box
 */
function row(item, box) {
  return h('li', { class: 'item inbox-row' }, h('label', null, box),
    h('div', { class: 'item-text' },
      h('div', { class: 'row' }, h('a', { class: 'item-title', href: `/inbox/${item.id}` }, item.title),
        item.order_id && badge(t('inbox.order'), 'accent'), item.needs_look && badge(t('orders.needs_look'), 'bad'),
        item.labels.map(label => badge(label))),
      h('div', { class: 'item-detail row' }, [t(`inbox.intake.${item.intake}`), item.sender].filter(Boolean).join(' · '),
        item.notes > 0 && h('span', { class: 'inbox-count' }, icon('chat'), t('inbox.notes', { count: item.notes })))),
    h('div', { class: 'inbox-who small' },
      h('span', { class: [!item.assignee && 'muted'] }, item.assignee_name ?? t('inbox.unassigned')),
      h('span', { class: 'muted' }, time(item.received_at))));
}

function addButton() {
  return button(t('inbox.new'), { kind: 'primary', icon: 'plus', onclick: () => formDialog({
    title: t('inbox.new'), submit: t('inbox.new.submit'),
    async onsubmit({ subject, sender, intake, body }) {
      navigate(`/inbox/${(await api.post('/work-items', { body: { title: subject, sender, intake, body } })).id}`);
    },
  },
  field({ name: 'subject', label: t('inbox.new.title'), required: true, maxlength: 300 }),
  field({ name: 'sender', label: t('inbox.sender'), maxlength: 300 }),
  field({ name: 'intake', label: t('inbox.filter.intake'), value: 'email', options: intakeOptions() }),
  field({ name: 'body', label: t('inbox.new.body'), type: 'textarea', rows: 5 })) });
}
