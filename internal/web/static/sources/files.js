// An upload's files, and what the import decided about each.
import { intake } from '../home/intake.js';
import { api, button, bytes, confirm, dataTable, dialog, facts, h, menu, reload, section, t, time } from '../kit/index.js';
import { correctDialog, takesCorrections } from './correct.js';
import { remarks } from './preview.js';

/** @typedef {import('./source.js').Source['files'][number]} Upload */
/** @typedef {NonNullable<NonNullable<Upload['import']>['sheets']>[number]} Sheet */

/**
 * @param {import('./source.js').Source} source
 * @param {AbortSignal} signal
 */
export function filesTab(source, signal) {
  const path = { id: source.id };
  return [
    source.files.map(file => section({
      title: file.name, actions: source.can_change && fileActions(source, file, signal),
      lead: [bytes(file.bytes), ' · ', time(file.uploaded_at), file.import?.encoding && ` · ${file.import.encoding}`,
        file.uploaded_as && ` · ${t('sources.file.uploaded_as', { name: file.uploaded_as })}`],
    }, file.import?.document && h('p', { class: 'muted' }, t('sources.file.document')),
    file.import ? [remarks(file.import), file.import.sheets?.map(sheetReport)] : h('p', null, t('sources.file.unread')))),
    source.can_change && intake({
      signal, onready: reload, zone: { label: t('sources.file.add'), hint: t('sources.file.add.hint') },
      send: sending => api.upload('post', '/sources/{id}/files', { path, ...sending }),
    }),
  ];
}

/**
 * @param {import('./source.js').Source} source
 * @param {Upload} file
 * @param {AbortSignal} signal
 */
function fileActions({ id, files }, file, signal) {
  const [path, name] = [{ id, file: file.id }, file.name];
  const replace = () => dialog({ title: t('sources.file.replace.title', { name }) }, intake({
    signal, onready: reload,
    zone: { label: t('sources.file.replace.drop'), hint: t('sources.file.replace.hint'), multiple: false },
    send: sending => api.upload('put', '/sources/{id}/files/{file}', { path, ...sending }),
  }));
  const remove = () => confirm({ title: t('sources.file.remove'), text: t('sources.file.remove.text', { name }),
    action: t('sources.remove'), onconfirm: () => api.delete('/sources/{id}/files/{file}', { path }) });
  return [
    takesCorrections(file) && !file.import?.document
      && button(t('sources.correct'),
        { icon: 'edit', small: true, onclick: async () => await correctDialog(id, file) && reload() }),
    menu(t('settings.manage', { name }), [
      { label: t('sources.file.replace'), icon: 'upload', onclick: replace },
      files.length > 1 && { label: t('sources.remove'), icon: 'trash', danger: true,
        onclick: async () => await remove() && reload() },
    ]),
  ];
}

/** @param {Sheet} sheet */
function sheetReport(sheet) {
  const { table, header_row: header, rows, columns } = sheet;
  return h('div', { class: 'sources-sheet' },
    h('div', { class: 'stack' }, facts([
      [t('sources.sheet'), sheet.sheet], [t('sources.field.table'), table || t('sources.sheet.left_out')],
      [t('sources.sheet.header'), header && t('sources.sheet.row', { number: header })],
      [t('sources.sheet.rows'), table && t('sources.rows', { count: rows })],
    ]), remarks(sheet)),
    columns && dataTable({ label: t('sources.columns'), rows: columns, columns: [
      { label: t('sources.column'), cell: column => column.name },
      { label: t('sources.type'), wrap: true, cell: column => [
        [t(`sources.type.${column.type}`), column.date_order && t(`sources.order.${column.date_order}`),
          column.decimal && t(`sources.decimal.${column.decimal}`)].filter(Boolean).join(' · '),
        column.doubt && h('p', { class: 'sources-doubt' }, column.doubt),
      ] },
    ] }));
}
