// The row filters of a policy, as fields.
import { button, field, fill, formValues, h, t } from '../kit/index.js';

/** @typedef {Schema<'PolicyFilter'>} Filter */
/** @typedef {{name: string, columns: {name: string}[]}} Table */

/**
 * Names often hold commas, so a semicolon parts values.
 * @param {string} text
 */
export function valuesIn(text) {
  return text.split(';').map(value => value.trim()).filter(Boolean);
}

/**
 * A name that the source has lost stays on offer, so that saving fails until someone picks another.
 * @param {{name: string}[]} things
 * @param {string} [chosen]
 */
function choices(things, chosen) {
  return [...new Set([...things.map(thing => thing.name), ...chosen ? [chosen] : []])].map(name =>
    ({ value: name, label: name }));
}

/**
 * @param {Filter[]} filters
 * @param {Table[]} tables
 */
export function filterFields(filters, tables) {
  const rows = h('div', { class: 'stack' }, filters.map(filter => filterRow(filter, tables)));
  const add = () => rows.append(filterRow({ table: tables[0]?.name ?? '' }, tables));
  return {
    element: h('div', { class: 'stack' }, rows,
      h('div', { class: 'row' }, button(t('access.filter.add'), { icon: 'filter', disabled: !tables.length, onclick: add }))),
    read: () => [...rows.children].map(filterIn),
  };
}

/**
 * @param {Element} row
 * @returns {Filter}
 */
function filterIn(row) {
  const { table, way, column, text } = formValues(row);
  if (way === 'condition') return { table, condition: text };
  return way === 'attribute' ? { table, column, attribute: text.trim() } : { table, column, values: valuesIn(text) };
}

/**
 * @param {Filter} filter
 * @param {Table[]} tables
 */
function filterRow({ table, column, values, attribute, condition }, tables) {
  const row = h('div', { class: 'card access-filter' });
  const ways = ['values', 'attribute', 'condition'].map(way => ({ value: way, label: t(`access.way.${way}`) }));
  /** @param {Record<string, any>} held */
  function draw(held) {
    /** @type {(name: string, more?: object) => () => void} */
    const redraw = (name, more) => () => {
      draw({ ...formValues(row), ...more });
      /** @type {HTMLElement} */ (row.querySelector(`[name=${name}]`)).focus();
    };
    const columns = choices(tables.find(each => each.name === held.table)?.columns ?? [], held.column);
    fill(row,
      field({ name: 'table', label: t('access.table'), value: held.table, options: choices(tables, held.table),
        onchange: redraw('table', { column: undefined }) }),
      held.way !== 'condition' && field({ name: 'column', label: t('access.column'), value: held.column ?? columns[0]?.value,
        options: columns }),
      field({ name: 'way', label: t('access.way'), value: held.way, options: ways, onchange: redraw('way', { text: '' }) }),
      field({ name: 'text', label: t(`access.${held.way}`), value: held.text, required: true,
        placeholder: t(`access.${held.way}.like`) }),
      button(t('access.filter.remove'), { icon: 'trash', bare: true, kind: 'quiet', onclick: () => row.remove() }));
  }
  draw({ table, column, text: condition ?? attribute ?? values?.join('; '),
    way: condition ? 'condition' : attribute ? 'attribute' : 'values' });
  return row;
}
