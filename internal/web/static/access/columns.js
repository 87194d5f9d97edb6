// The hidden and masked columns of a policy, as fields.
import { badge, field, fill, h, t } from '../kit/index.js';

/** @typedef {Schema<'AccessMask'>} Mask */

/**
 * @param {{hidden?: Mask[] | null, masked?: Mask[] | null}} policy
 * @param {import('./filters.js').Table[]} tables
 */
export function columnFields({ hidden, masked }, tables) {
  /** @type {(table: string, name?: string) => string} */
  const keyOf = (table, name = '') => JSON.stringify([table, name]).toLowerCase();
  /** @type {Map<string, {table: string, name?: string, state: string}>} */
  const kept = new Map();
  for (const { table, name, last_four: lastFour } of masked ?? []) {
    kept.set(keyOf(table, name), { table, name, state: lastFour ? 'last_four' : 'masked' });
  }
  for (const { table, name } of hidden ?? []) kept.set(keyOf(table, name), { table, name, state: 'hidden' });

  /** @type {(label: string, table: string, name?: string) => HTMLElement} */
  const choice = (label, table, name) => field({
    name: '', label, value: kept.get(keyOf(table, name))?.state ?? 'shown',
    options: (name ? ['shown', 'last_four', 'masked', 'hidden'] : ['shown', 'hidden']).map(value =>
      ({ value, label: t(`access.state.${value}`) })),
    onchange: (/** @type {Event} */ event) =>
      kept.set(keyOf(table, name), { table, name, state: /** @type {HTMLSelectElement} */ (event.target).value }),
  });
  /** @param {import('./filters.js').Table} table */
  function ofTable({ name, columns }) {
    const count = h('span');
    function recount() {
      const limited = columns.filter(column => (kept.get(keyOf(name, column.name))?.state ?? 'shown') !== 'shown').length;
      fill(count, kept.get(keyOf(name))?.state === 'hidden' ? badge(t('access.state.hidden'), 'warn')
        : limited > 0 && badge(t('access.limited', { count: limited }), 'warn'));
    }
    recount();
    return h('details', { class: 'access-table', onchange: recount }, h('summary', null, name, ' ', count),
      h('div', { class: 'columns' }, choice(t('access.whole_table'), name),
        columns.map(column => choice(column.name, name, column.name))));
  }
  // What the source has lost stays, so that saving fails until someone lets it go.
  const known = new Set(tables.flatMap(table => [keyOf(table.name),
    ...table.columns.map(column => keyOf(table.name, column.name))]));
  const gone = [...kept].filter(([key]) => !known.has(key))
    .map(([, { table, name }]) => choice(t('access.gone', { name: [table, name].filter(Boolean).join('.') }), table, name));
  /** @param {...string} states */
  const among = (...states) => [...kept.values()].filter(each => states.includes(each.state));
  return {
    element: h('div', null, gone.length > 0 && h('div', { class: 'columns' }, gone), tables.map(ofTable)),
    read: () => ({
      hidden: among('hidden').map(({ table, name }) => ({ table, name })),
      masked: among('masked', 'last_four').map(({ table, name, state }) => ({ table, name, last_four: state === 'last_four' })),
    }),
  };
}
