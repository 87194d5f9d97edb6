import { databaseCard } from '../databases/card.js';
import { documentList } from '../documents/tab.js';
import { imported } from '../home/intake.js';
import {
  api, button, dateTime, facts, failure, h, may, navigate, note, page, progress, reload, report, setQuery, t, tabs, time,
  toast,
} from '../kit/index.js';
import { catalogTab } from './catalog.js';
import { filesTab } from './files.js';
import { shareSource, sourceMenu, summary } from './manage.js';
import { previewTab } from './preview.js';
import { verifiedTab } from './verified.js';
import { wordsTab } from './words.js';
import { yamlTab } from './yaml.js';

/** @typedef {import('../home/intake.js').Source} Source */
/** @typedef {import('../settings/settings.js').Tab} Tab */

/** @type {AsyncPage} */
export default async function sourcePage({ params: { id }, query, signal }) {
  const source = await api.get('/sources/{id}', { path: { id }, signal });
  const { answering, kind, can_change: canChange } = source;
  // A source that fails to open says why in its tabs.
  const held = answering && (kind === 'upload' || kind === 'path')
    ? await api.get('/sources/{id}/documents', { path: { id }, signal }).catch(() => undefined) : undefined;
  const [documents, hasTables] = [held?.documents ?? [], answering && (held?.has_tables || !held?.documents.length)];
  const unread = documents.filter(each => each.problem).length;
  /** @type {(name: string, draw: (source: Source, signal: AbortSignal) => Child | Promise<Child>) => Tab} */
  const tab = (name, draw) => ({ id: name, label: t(`sources.tab.${name}`), draw: () => draw(source, signal) });
  return page({
    title: source.name, lead: [summary(source), ' · ', audience(source)], back: { href: '/sources', label: t('sources.title') },
    actions: [
      answering && button(t('sources.ask'), { kind: 'primary', icon: 'chat', href: `/?sources=${id}` }),
      hasTables && canChange && button(t('sources.mapping'), { icon: 'order', href: `/sources/${id}/mapping` }),
      source.can_share && button(t('kit.share'), { icon: 'share', onclick: () => shareSource(id, reload) }),
      sourceMenu(source, { onchange: reload, ondelete: () => navigate('/sources') }),
    ],
  },
  importState(source, signal), source.lake && freshness(id, source.lake),
  source.database && databaseCard(source, source.database),
  unread > 0 && note('warn', t('sources.documents.unread', { count: unread })),
  (answering || kind === 'upload') && tabs([
    hasTables && tab('preview', previewTab),
    documents.length > 0 && tab('documents', () => documentList(documents)),
    kind === 'upload' && !source.limited && tab('files', filesTab),
    hasTables && tab('catalog', catalogTab),
    hasTables && tab('words', wordsTab),
    hasTables && tab('verified', verifiedTab),
    hasTables && tab('yaml', yamlTab),
  ], { selected: query.get('tab'), onselect: name => setQuery({ tab: name }) }));
}

/** @param {Source} source */
function audience({ everyone, members, governed, limited }) {
  if (governed) return t(limited ? 'access.partial' : 'access.governed');
  if (everyone) return t('sources.audience.everyone');
  return members.length ? t('sources.audience.some', { count: members.length }) : t('sources.audience.private');
}

/**
 * An import that is under way or has failed.
 * @param {Source} source
 * @param {AbortSignal} signal
 */
function importState(source, signal) {
  const { id, state, answering, can_change: canChange } = source;
  if (state === 'ready' || source.limited) return undefined;
  const earlier = answering && note('info', t('sources.earlier'));
  if (state === 'importing') {
    const bar = progress(t('home.importing', { name: source.name }));
    imported(source, bar, signal).then(reload, report);
    return h('div', { class: 'stack' }, bar, earlier);
  }
  const path = { id };
  return h('div', { class: 'stack' }, failure(source.problem), earlier, canChange && h('div', { class: 'row' },
    button(t('sources.retry'), { icon: 'refresh', onclick: () => api.post('/sources/{id}/retry', { path }).then(reload) }),
    answering && button(t('sources.revert'), { onclick: () => api.post('/sources/{id}/revert', { path }).then(reload) })));
}

/**
 * @param {string} id
 * @param {NonNullable<Source['lake']>} lake
 */
function freshness(id, { tenant, checked_at: checked, newest_file_at: newest, refresh_seconds: seconds, behind, problem }) {
  async function sync() {
    await api.post('/sources/{id}/sync', { path: { id } });
    toast(t('sources.lake.synced'));
    reload();
  }
  return h('div', { class: 'card stack' },
    h('div', { class: 'row spread' },
      facts([
        [t('sources.lake.tenant'), tenant], [t('sources.lake.checked'), time(checked)],
        [t('sources.lake.newest'), dateTime(newest)],
      ]),
      may({ role: 'member' }) && button(t('sources.lake.sync'), { icon: 'refresh', onclick: sync })),
    h('p', { class: 'small muted' }, t('sources.lake.interval', { count: seconds })),
    behind && note('warn', t('sources.lake.behind')), problem && failure(problem));
}
