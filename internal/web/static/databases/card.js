// How a database stands, on its source's page.
import {
  api, button, count, dataTable, dateTime, disclosure, facts, failure, h, menu, note, reload, t, time,
} from '../kit/index.js';
import { grants } from './connection.js';
import { every } from './schedule.js';

/** @typedef {Schema<'RegistryDatabaseState'>} State */

/**
 * @param {Schema<'RegistryDetail'>} source
 * @param {State} state
 */
export function databaseCard(source, state) {
  const { id, answering, can_change: canChange } = source;
  const { copied, access, changes, problem, read_at: read, checked_at: checked, next_copy_at: next } = state;
  const sync = (/** @type {boolean} */ whole) => api.post('/sources/{id}/sync', { path: { id }, query: { whole } }).then(reload);
  const maySync = canChange && answering && source.state !== 'importing';
  return h('div', { class: 'card stack databases-card' },
    h('div', { class: 'row spread' },
      facts([
        [t('databases.mode'), answering && t(copied ? 'databases.mode.copied' : 'databases.mode.live')],
        [t('databases.address'), access && h('code', { class: 'databases-address' }, access.address)],
        [t('databases.tables'), state.table_count > 0 && count(state.table_count)],
        [t(copied ? 'databases.copied' : 'databases.sampled'), read && time(read)],
        [t('databases.checked'), !copied && checked && time(checked)],
        [t('databases.next'), next && `${dateTime(next)} · ${every(state.every_minutes ?? 0)}`],
      ]),
      h('div', { class: 'row' },
        maySync && button(t('databases.sync'), { icon: 'refresh', onclick: () => sync(false) }),
        access && button(t('databases.settings'), { icon: 'edit', href: `/sources/${id}/database` }),
        maySync && state.copied_tables?.some(table => table.column)
          && menu(t('databases.copy'), [{ label: t('databases.sync.whole'), icon: 'refresh', onclick: () => sync(true) }]))),
    problem && problem.cause !== source.problem?.cause && failure(problem),
    state.stale && note('warn', t('databases.stale')),
    copied && !state.one_moment && h('p', { class: 'small muted' }, t('databases.apart')),
    state.notes && note('warn', h('div', { class: 'databases-notes' }, state.notes.map(text => h('p', null, text)))),
    changes && disclosure(t('databases.changes', { count: changes.length }), () => changeTable(changes)),
    copied && disclosure(t('databases.last'), () => copyTable(state.copied_tables ?? [])),
    access?.grants && grants(access.grants));
}

/** @param {Schema<'SourceRemoteChange'>[]} rows */
function changeTable(rows) {
  return dataTable({ label: t('databases.changes.what'), rows, columns: [
    { label: t('databases.changes.when'), cell: change => time(change.at) },
    { label: t('databases.changes.what'), wrap: true, cell: change => t(`databases.change.${change.what}`, change) },
  ] });
}

/** @param {Schema<'SourceRemoteCopiedTable'>[]} rows */
function copyTable(rows) {
  return dataTable({ label: t('databases.last'), rows, columns: [
    { label: t('databases.last.table'), cell: table => table.name },
    { label: t('databases.last.rows'), numeric: true, cell: table => count(table.rows) },
    { label: t('databases.last.read'), numeric: true, cell: table => count(table.read) },
    { label: t('databases.last.how'), wrap: true,
      cell: ({ column, cause }) => column ? t('databases.marker.by', { column })
        : `${t('databases.last.whole')} ${cause ?? ''}` },
  ] });
}
