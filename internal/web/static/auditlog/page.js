import {
  api, badge, button, dataTable, dateTime, debounce, empty, field, fill, formValues, h, page, paged, setQuery, t,
} from '../kit/index.js';

/** @typedef {Schema<'AuditlogEntry'>} Entry */

const kinds = ['sign_in', 'sign_in.failed', 'question', 'download', 'access', 'settings'];
const doors = ['browser', 'api', 'mcp', 'slack', 'server'];
const details = ['form', 'outcome', 'sources', 'method', 'locked', 'role', 'from', 'to', 'everyone', 'members', 'expires',
  'format', 'host', 'hide_values', 'budget', 'allowance', 'roles', 'groups', 'filters', 'hidden', 'masked', 'attributes'];
/** The details whose values are Assay's own words, and not names. */
const worded = ['form', 'outcome', 'method', 'locked', 'role', 'from', 'to', 'everyone', 'hide_values'];
/** How the paths of downloads start. */
const downloads = ['answers', 'analyses', 'orders', 'sources', 'usage', 'audit-log'];
const longestShown = 300;

/** @type {AsyncPage} */
export default async function auditLogPage({ query, signal }) {
  const people = await api.all('/people', { signal });
  const all = { value: '', label: t('auditlog.all') };
  /** @type {(name: string, more: object) => Child} */
  const filter = (name, more) => field({ name, label: t(`auditlog.filter.${name}`), value: query.get(name) ?? '', ...more });
  const filters = h('div', { class: 'auditlog-filters', role: 'search' },
    filter('action', { options: [all, ...kinds.map(value => ({ value, label: t(`auditlog.kind.${value}`) }))] }),
    filter('member', { options: [all, ...people.map(({ id, name }) => ({ value: id, label: name }))] }),
    filter('door', { options: [all, ...doors.map(value => ({ value, label: t(`auditlog.door.${value}`) }))] }),
    filter('from', { type: 'date' }), filter('to', { type: 'date' }), filter('search', { type: 'search', maxlength: 200 }));
  const lead = h('span');
  const entries = paged({
    async fetch(after) {
      const found = await api.get('/audit-log', { query: { ...chosen(filters), after }, signal });
      fill(lead, t('auditlog.lead', { days: found.kept_days }));
      return found;
    },
    draw: entryTable,
    empty: () => empty({ title: t('auditlog.none'), text: t('auditlog.none.text') }),
  });
  filters.addEventListener('input', debounce(() => {
    setQuery(formValues(filters));
    void entries.reload();
  }));
  const actions = button(t('auditlog.download'), { icon: 'download',
    onclick: () => api.download('/audit-log/file', { query: chosen(filters) }) });
  return page({ title: t('auditlog.title'), lead, actions, width: 'wide' }, h('div', { class: 'stack' }, filters, entries));
}

/**
 * The filters as the API takes them. Days are the browser's.
 * @param {Element} filters
 */
function chosen(filters) {
  const { from, to, ...rest } = formValues(filters);
  /** @type {(day: string, clock: string) => string | undefined} */
  const instant = (day, clock) => (/^\d{4}-/.test(day) ? new Date(`${day}T${clock}`).toISOString() : undefined);
  return { ...Object.fromEntries(Object.entries(rest).filter(([, value]) => value)),
    from: instant(from, '00:00'), before: instant(to, '24:00') };
}

/** @param {Entry[]} rows */
function entryTable(rows) {
  /** @type {(main: Child, ...under: (string | false | undefined)[]) => Child} */
  const twoLines = (main, ...under) => [main, h('div', { class: 'small muted' }, under.filter(Boolean).join(' · '))];
  return h('div', { class: 'auditlog-entries' }, dataTable({ label: t('auditlog.title'), rows, columns: [
    { label: t('auditlog.when'), cell: e => h('time', { datetime: e.at, title: e.at }, dateTime(e.at)) },
    { label: t('auditlog.who'),
      cell: e => twoLines(e.name || t(e.door === 'server' ? 'auditlog.operator' : 'auditlog.stranger'),
        e.viewing_as && t('auditlog.viewing', { name: e.viewing_as })) },
    { label: t('auditlog.what'), cell: actionOf },
    { label: t('auditlog.about'), wrap: true, cell: e => twoLines(subjectOf(e), ...particulars(e)) },
    { label: t('auditlog.filter.door'), cell: e => twoLines(t(`auditlog.door.${e.door}`), e.address) },
  ] }));
}

/** @param {Entry} entry */
function actionOf({ action }) {
  const said = t(`auditlog.action.${action}`);
  return action === 'sign_in.failed' ? badge(said, 'bad') : said;
}

/** @param {Entry} entry */
function subjectOf({ action, subject: text = '' }) {
  if (action === 'question.asked' && !text) return t('auditlog.withheld');
  const [, folder] = text.split('/');
  if (action === 'download.file' && downloads.includes(folder)) return h('span', { title: text }, t(`auditlog.file.${folder}`));
  return text.length <= longestShown ? text : h('details', null, h('summary', null, `${text.slice(0, longestShown)}…`), text);
}

/** @param {Entry} entry */
function particulars(entry) {
  const names = Object.keys(entry.details).filter(name => name !== 'of_answer');
  return [...new Set([...details.filter(name => names.includes(name)), ...names])].map(name => {
    const value = entry.details[name];
    if (!details.includes(name)) return `${name}: ${value}`;
    return t(`auditlog.detail.${name}`, { value: worded.includes(name) ? t(`auditlog.value.${value}`) : value });
  });
}
