// The form that overrules what an import decided. A field that is left empty is worked out again.
import { api, dataTable, field, formDialog, formValues, h, section, t } from '../kit/index.js';

/** @typedef {import('./files.js').Upload} Upload */
/** @typedef {NonNullable<Upload['corrections']['sheets']>[string]} Correction */

/** @param {Upload} file */
const formatOf = file => (file.uploaded_as || file.name).toLowerCase();
/** @param {Upload} file */
const isText = file => /\.(csv|tsv|tab|psv|txt)(\.\w+)?$/.test(formatOf(file));

/** @param {Upload} file */
export function takesCorrections(file) {
  return !/\.(parquet|pq)$/.test(formatOf(file));
}

/**
 * @param {string[]} values
 * @param {(value: string) => string} label
 */
function automaticOr(values, label) {
  return [{ value: '', label: t('sources.automatic') }, ...values.map(value => ({ value, label: label(value) }))];
}

/**
 * Drops the entries that say nothing, since any correction of a sheet makes a text file slower to read.
 * @param {[string, any][]} entries
 * @returns {any}
 */
function said(entries) {
  const kept = entries.filter(([, value]) => value);
  return kept.length ? Object.fromEntries(kept) : undefined;
}

/**
 * @param {string} id the source's
 * @param {Upload} file
 */
export function correctDialog(id, file) {
  const { date_order: order = '', decimal = '', encoding, sheets } = file.corrections;
  const known = new Map(Object.entries(sheets ?? {}));
  // A file that failed has no report, and must still be open to correction.
  const reported = new Map((file.import?.sheets ?? []).map(sheet => [sheet.sheet, sheet]));
  const names = new Set([...reported.keys(), ...known.keys(), ...isText(file) ? [''] : []]);
  const forms = [...names].map(name => sheetForm(name, reported.get(name), known.get(name) ?? {}, names.size > 1));
  const whole = h('div', { class: 'columns sources-fields' },
    field({ name: 'date_order', label: t('sources.order'), value: order,
      options: automaticOr(['dmy', 'mdy', 'ymd'], value => t(`sources.order.${value}`)) }),
    field({ name: 'decimal', label: t('sources.decimal'), value: decimal,
      options: automaticOr(['point', 'comma'], value => t(`sources.decimal.${value}`)) }),
    isText(file) && field({ name: 'encoding', label: t('sources.encoding'), value: encoding, maxlength: 40,
      placeholder: file.import?.encoding || t('sources.automatic'), hint: t('sources.encoding.hint') }));
  const onsubmit = () => api.put('/sources/{id}/files/{file}/corrections', { path: { id, file: file.id },
    body: said([...Object.entries(formValues(whole)), ['sheets', said(forms.map(form => form.read()))]]) ?? {} });
  return formDialog({ title: t('sources.correct.title', { name: file.name }), submit: t('sources.retry'), wide: true, onsubmit },
    h('p', { class: 'muted' }, t('sources.correct.text')), whole, forms);
}

/**
 * @param {string} name
 * @param {import('./files.js').Sheet | undefined} sheet
 * @param {Correction} given
 * @param {boolean} hasSiblings
 */
function sheetForm(name, sheet, given, hasSiblings) {
  const known = new Map(Object.entries(given.columns ?? {}));
  const columns = (sheet?.columns ?? []).map(({ column, type }) => ({
    column, type,
    rename: h('input', { 'aria-label': t('sources.correct.name_of', { name: column }), value: known.get(column)?.name,
      placeholder: column, maxlength: 200, class: 'sources-rename' }),
    retype: h('select', { 'aria-label': t('sources.correct.type_of', { name: column }), value: known.get(column)?.type ?? '' },
      automaticOr(['text', 'number', 'date'], value => t(`sources.type.${value}`))
        .map(({ value, label }) => h('option', { value }, label))),
  }));
  // The layout belongs to the whole sheet, so its later tables do not offer it.
  const isFirst = !/#\d+$/.test(name);
  const fields = h('div', { class: 'columns sources-fields' },
    field({ name: 'table_name', label: t('sources.correct.table'), value: given.name, placeholder: sheet?.table,
      maxlength: 100 }),
    isFirst && field({ name: 'header_row', type: 'number', label: t('sources.sheet.header'), min: 1,
      hint: t('sources.correct.header.hint'),
      value: Math.max(given.header_row ?? 0, 0) || undefined, placeholder: sheet?.header_row ?? t('sources.automatic') }),
    isFirst && field({ name: 'header_rows', type: 'number', label: t('sources.correct.header_rows'), min: 1, max: 20,
      value: given.header_rows, placeholder: t('sources.automatic') }),
    isFirst && field({ name: 'ranges', label: t('sources.correct.ranges'), hint: t('sources.correct.ranges.hint'),
      value: given.ranges?.join(', '), placeholder: t('sources.automatic'), maxlength: 400 }),
    h('div', null,
      isFirst && field({ name: 'keep_columns', type: 'checkbox', label: t('sources.correct.keep_columns'),
        value: given.keep_columns }),
      isFirst && field({ name: 'no_header', type: 'checkbox', label: t('sources.correct.no_header'),
        value: given.header_row === -1 }),
      isFirst && field({ name: 'keep_footer', type: 'checkbox', label: t('sources.correct.keep_footer'),
        value: given.keep_footer }),
      hasSiblings && field({ name: 'leave_out', type: 'checkbox', label: t('sources.correct.leave_out'),
        value: given.leave_out })));

  /** @returns {[string, Correction | undefined]} */
  function read() {
    const { table_name: table, no_header: noHeader, header_row: header, ranges, ...marks } = formValues(fields);
    const areas = (ranges ?? '').split(/[\s,;]+/).filter(Boolean);
    columns.forEach(({ column, rename, retype }) =>
      known.set(column, said([['name', rename.value.trim()], ['type', retype.value]])));
    return [name, said([['name', table.trim()], ['header_row', noHeader ? -1 : header], ...Object.entries(marks),
      ['ranges', areas.length > 0 && areas], ['columns', said([...known])]])];
  }
  return Object.assign(section({ title: name || t('sources.correct.layout') }, fields, columns.length > 0 && dataTable({
    label: t('sources.columns'), rows: columns, columns: [
      { label: t('sources.column'), cell: row => row.rename },
      { label: t('sources.correct.read_as'), cell: row => t(`sources.type.${row.type}`) },
      { label: t('sources.correct.change_to'), cell: row => row.retype },
    ] })), { read });
}
