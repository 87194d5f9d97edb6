// The kinds of entry in a catalog, and the fields that edit each. The YAML has the rest.
import { t } from '../kit/index.js';

/** @typedef {{name: string} & Record<string, any>} Entry */
/** @typedef {{tables: Entry[], links?: Entry[], entities?: Entry[], metrics?: Entry[], time_zone?: string,
 *   fiscal_year_start?: number, fiscal_year_named_by_start?: boolean}} Catalog */
/** @typedef {'table' | 'column' | 'metric' | 'entity' | 'link'} Kind */
/** @typedef {{kind: Kind, name: string, table?: string}} Thing */
/** @typedef {Parameters<typeof import('../kit/forms.js').field>[0]} Spec */
/** @typedef {{spec: Spec, read: (value: any) => object}} Property `read` turns what was entered into the entry's fields */

/** @type {Record<Kind, 'tables' | 'metrics' | 'entities' | 'links'>} */
export const listOf = { table: 'tables', column: 'tables', metric: 'metrics', entity: 'entities', link: 'links' };

/**
 * @param {Catalog} catalog
 * @param {Thing} thing
 * @returns {Entry | undefined}
 */
export function entryOf(catalog, { kind, name, table }) {
  const among = kind === 'column' ? catalog.tables.find(each => each.name === table)?.columns : catalog[listOf[kind]];
  return among?.find((/** @type {Entry} */ each) => each.name === name);
}

/**
 * The columns at one end of a link, as people write them.
 * @param {string} table
 * @param {string[]} columns
 */
export function endOf(table, columns) {
  return `${table}.${columns.join(' + ')}`;
}

/** @param {Entry[]} entries */
const named = entries => entries.map(({ name }) => ({ value: name, label: name }));

/**
 * @param {Catalog} catalog
 * @param {Kind} kind
 * @param {Record<string, any>} entry
 * @returns {Property[]}
 */
export function propertiesOf(catalog, kind, entry) {
  /** @type {(name: string, more?: Partial<Spec>, read?: Property['read']) => Property} */
  const property = (name, more, read = value => ({ [name]: value.trim() })) =>
    ({ spec: { name, label: t(`sources.field.${name}`), value: entry[name] ?? '', autocomplete: 'off', ...more }, read });
  const flag = (/** @type {string} */ name) => property(name,
    { type: 'checkbox', value: Boolean(entry[name]), hint: t(`sources.field.${name}.hint`) }, value => ({ [name]: value }));
  const name = property('name', { required: true, maxlength: 200 });
  const description = property('description', { type: 'textarea', rows: 2, maxlength: 2000 });
  const unit = property('unit', { hint: t('sources.field.unit.hint'), maxlength: 40 });
  const list = (/** @type {string} */ name) => property(name,
    { value: entry[name]?.join(', ') ?? '', hint: t(`sources.field.${name}.hint`) },
    value => ({ [name]: value.split(',').map((/** @type {string} */ word) => word.trim()).filter(Boolean) }));
  const synonyms = list('synonyms');

  /** @param {string[]} parts */
  const ledger = parts => property('ledger', { hint: t('sources.field.ledger.hint'),
    options: [{ value: '', label: '' }, ...parts.map(value => ({ value, label: t(`sources.ledger.${value}`) }))] });
  /** @type {Record<string, () => Property[]>} */
  const ledgerOf = {
    measure: () => [ledger(['debit', 'credit', 'amount'])],
    category: () => [ledger(['side', 'account_type']), list('credits'),
      ...(entry.ledger === 'account_type' ? [list('income'), list('expenses')] : [])],
  };

  /** @param {'from' | 'to'} side */
  function end(side) {
    const now = entry[side] ? [[entry[side], entry[`${side}_columns`]]] : [];
    const all = catalog.tables.flatMap(table => table.columns.map((/** @type {Entry} */ column) => [table.name, [column.name]]));
    const ends = new Map([...now, ...all].map(([table, columns]) => [endOf(table, columns), [table, columns]]));
    return property(side, { required: true, value: now.length ? [...ends.keys()][0] : '', hint: t(`sources.field.${side}.hint`),
      options: [...ends.keys()].map(value => ({ value, label: value })) },
    value => ({ [side]: ends.get(value)?.[0], [`${side}_columns`]: ends.get(value)?.[1] }));
  }

  switch (kind) {
    case 'table':
      return [synonyms, description, property('time', { hint: t('sources.field.time.hint'), options: [{ value: '', label: '' },
        ...named(entry.columns.filter((/** @type {Entry} */ each) => each.role === 'time' || each.name === entry.time))] })];
    case 'column':
      return [synonyms, description, property('role', { options: ['key', 'label', 'category', 'measure', 'time', 'flag']
        .map(value => ({ value, label: t(`sources.role.${value}`) })) }), unit, flag('averaged'), flag('personal'),
      ...(ledgerOf[entry.role]?.() ?? [])];
    case 'metric':
      return [name, property('table', { value: entry.table ?? catalog.tables[0].name, options: named(catalog.tables) }),
        property('expression', { type: 'textarea', rows: 2, required: true, class: 'sources-code', spellcheck: 'false',
          hint: t('sources.field.expression.hint') }), unit, flag('averaged'), synonyms, description];
    case 'link':
      return [name, end('from'), end('to'), flag('default'), synonyms];
    default:
      return [name, synonyms];
  }
}
