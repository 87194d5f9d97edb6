import { badge, button, dataTable, field, fill, formDialog, h, menu, note, section, t } from '../kit/index.js';
import { openCatalog } from './editor.js';
import { endOf } from './entries.js';
import { tablePicker } from './preview.js';

/** @typedef {import('./entries.js').Entry} Entry */
/** @typedef {import('../kit/table.js').Column<Entry>} Column */

/** @param {Entry} entry */
function meaning({ synonyms, description }) {
  return [!!synonyms?.length
    && h('div', { class: 'row sources-words' }, synonyms.map((/** @type {string} */ word) => badge(word))),
    description && h('p', { class: 'small muted' }, description)];
}

/**
 * @param {import('./source.js').Source} source
 * @param {AbortSignal} signal
 */
export async function catalogTab({ id, can_change: canChange }, signal) {
  const whole = h('div', { class: 'sources-catalog' });
  const editor = await openCatalog(id, { signal, onchange: draw });
  let chosen = '';

  /**
   * @param {import('./entries.js').Kind} kind
   * @param {Entry[] | undefined} rows
   * @param {Column[]} columns
   * @param {string} [table]
   */
  function entries(kind, rows, columns, table) {
    if (!rows?.length) return h('p', { class: 'muted' }, t('sources.entries.none'));
    const title = (/** @type {Entry} */ { name }) => (canChange ? h('button', { type: 'button', class: 'sources-name',
      'aria-label': t('sources.edit.name', { name: t(`sources.thing.${kind}`, { name, table: table ?? '' }) }),
      onclick: () => editor.edit({ kind, name, table }) }, name) : name);
    const more = (/** @type {Entry} */ { name }) => canChange && menu(t('settings.manage', { name }), [
      { label: t('sources.edit'), icon: 'edit', onclick: () => editor.edit({ kind, name, table }) },
      kind !== 'column' && { label: t('sources.remove'), icon: 'trash', danger: true,
        onclick: () => editor.remove({ kind, name }) },
    ], { icon: 'more', bare: true, kind: 'quiet', small: true });
    return dataTable({ label: t(`sources.entries.${kind}`), rows, columns: [
      { label: t('sources.field.name'), cell: title }, ...columns,
      { label: t('sources.field.synonyms'), cell: meaning, wrap: true },
      { label: h('span', { class: 'unseen' }, t('kit.actions')), cell: more, numeric: true },
    ] });
  }

  /** @type {(kind: import('./entries.js').Kind, rows: Entry[] | undefined, columns: Column[]) => Child} */
  const part = (kind, rows, columns) => section({
    title: t(`sources.entries.${kind}`), lead: t(`sources.entries.${kind}.text`),
    actions: canChange && kind !== 'entity'
      && button(t(`sources.add.${kind}`), { icon: 'plus', small: true, onclick: () => editor.edit({ kind, name: '' }) }),
  }, entries(kind, rows, columns));

  /** @param {Entry[]} tables */
  function columnsPart(tables) {
    const table = tables.find(({ name }) => name === chosen) ?? tables[0];
    const edit = () => editor.edit({ kind: 'table', name: table.name });
    return section({ title: t('sources.entries.column'), lead: t('sources.entries.column.text') },
      h('div', { class: 'row' },
        tablePicker(tables.map(({ name }) => name), table.name, name => {
          chosen = name;
          draw();
          whole.querySelector('select')?.focus();
        }),
        h('span', { class: 'grow small muted' }, t('sources.rows', { count: table.rows })),
        canChange && button(t('sources.edit.table'), { icon: 'edit', small: true, onclick: edit })),
      meaning(table),
      entries('column', table.columns, [{ label: t('sources.field.role'), cell: column => h('div', { class: 'sources-words' },
        t(`sources.role.${column.role}`), column.unit && badge(column.unit),
        column.averaged && badge(t('sources.field.averaged')),
        column.ledger && badge(t(`sources.ledger.${column.ledger}`)),
        column.personal && badge(t('sources.field.personal'), 'warn')) }], table.name));
  }

  /** @param {string} [zone] */
  function zonePart(zone = 'UTC') {
    const options = [...new Set([zone, 'UTC', ...Intl.supportedValuesOf('timeZone')])].map(value => ({ value, label: value }));
    const change = () => formDialog({ title: t('sources.zone'), submit: t('kit.save'),
      onsubmit: changes => editor.save({ changes }) },
      field({ name: 'time_zone', label: t('sources.zone'), value: zone, options }));
    return section({ title: t('sources.zone'), lead: t('sources.zone.text', { zone }),
      actions: canChange && button(t('sources.zone.change'), { icon: 'clock', small: true, onclick: change }) });
  }

  /** @param {import('./entries.js').Catalog} catalog */
  function fiscalPart({ fiscal_year_start: start = 0, fiscal_year_named_by_start: byStart = false }) {
    const names = new Intl.DateTimeFormat(document.documentElement.lang, { month: 'long' });
    const months = Array.from({ length: 12 }, (_, i) => ({ value: String(i + 1), label: names.format(new Date(2000, i)) }));
    const change = () => formDialog({ title: t('sources.fiscal'), submit: t('kit.save'),
      onsubmit: ({ month, named }) => editor.save({
        changes: { fiscal_year_start: Number(month), fiscal_year_named_by_start: named === 'start' } }) },
      field({ name: 'month', label: t('sources.fiscal.month'), value: String(start),
        options: [{ value: '0', label: '' }, ...months] }),
      field({ name: 'named', label: t('sources.fiscal.named'), value: byStart ? 'start' : 'end',
        options: ['end', 'start'].map(value => ({ value, label: t(`sources.fiscal.named.${value}`) })) }));
    return section({ title: t('sources.fiscal'),
      lead: start ? t('sources.fiscal.text', { month: months[start - 1].label }) : t('sources.fiscal.none'),
      actions: canChange && button(t('sources.fiscal.change'), { icon: 'edit', small: true, onclick: change }) });
  }

  function draw() {
    const { tables, metrics, links, entities, time_zone: zone } = editor.catalog();
    const home = { label: t('sources.field.table'), cell: (/** @type {Entry} */ entry) => entry.table };
    fill(whole,
      editor.lapsed().length > 0
        && note('warn', t('sources.lapsed'), h('ul', null, editor.lapsed().map(why => h('li', null, why)))),
      columnsPart(tables),
      part('metric', metrics, [home, { label: t('sources.field.expression'), wrap: true,
        cell: metric => [h('code', null, metric.expression), ' ', metric.inferred && badge(t('sources.inferred'))] }]),
      tables.length > 1 && part('link', links, [
        { label: t('sources.field.from'), cell: link => endOf(link.from, link.from_columns) },
        { label: t('sources.field.to'), cell: link => endOf(link.to, link.to_columns) }]),
      part('entity', entities, [home]),
      zonePart(zone),
      fiscalPart(editor.catalog()));
  }
  draw();
  return whole;
}
