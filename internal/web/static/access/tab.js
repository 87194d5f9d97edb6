// The Access tab of the settings: policies by source, and what each member gets.
import { api, badge, button, confirm, empty, h, list, listItem, load, menu, navigate, section, t } from '../kit/index.js';
import { memberList } from './member.js';

/** @typedef {Schema<'Policy'>} Policy */

/** @param {AbortSignal} signal */
export function accessTab(signal) {
  const region = load(async () => {
    const [policies, sources, people] = await Promise.all([
      api.all('/policies', { signal }), api.all('/sources', { signal }), api.all('/members', { signal })]);
    const open = sources.filter(source => source.answering && (source.governed || source.can_share));
    const actions = open.length > 0 && menu(t('access.new'), [t('access.new.of'), ...open.map(({ id, name }) =>
      ({ label: name, onclick: () => navigate(`/policies/new?source=${id}`) }))], { kind: 'primary', icon: 'plus' });
    const groups = sources.filter(source => source.governed).map(source => {
      const own = policies.filter(policy => policy.source_id === source.id);
      return h('div', null, h('h3', { class: 'eyebrow' }, source.name),
        list(own.map(policy => policyRow(policy, people, own.length === 1, () => region.reload()))));
    });
    return h('div', { class: 'settings-tab' },
      section({ title: t('access.policies'), lead: t('access.policies.lead'), actions }, groups.length ? groups : empty({
        title: t('access.none'), text: t(open.length ? 'access.none.text' : 'access.no_source'),
        action: !open.length && button(t('sources.title'), { href: '/sources' }) })),
      section({ title: t('settings.members'), lead: t('access.members.lead') }, memberList(people, sources)));
  });
  return region;
}

/**
 * @param {Policy} policy
 * @param {Schema<'AuthAccount'>[]} people
 * @param {boolean} isLast
 * @param {() => unknown} refresh
 */
function policyRow(policy, people, isLast, refresh) {
  const { id, name, roles, groups, members, problem } = policy;
  const holders = [...(roles ?? []).map(role => t(`access.role.${role}`)),
    ...(groups ?? []).map(group => t('access.group', { group })),
    ...people.filter(person => members?.includes(person.id)).map(person => person.name)];
  const remove = () => void confirm({ title: t('access.delete.title', { name }), action: t('access.delete'),
    text: t(isLast ? 'access.delete.last' : 'access.delete.text'),
    onconfirm: () => api.delete('/policies/{id}', { path: { id } }).then(refresh) });
  return listItem({
    title: name, href: `/policies/${id}`, icon: 'lock', detail: [h('div', null, holders.join(', ')),
      h('div', null, limitsOf(policy))],
    aside: [problem && badge(t('access.broken'), 'bad'), newIn(policy) && badge(t('access.new_data'), 'warn'),
      menu(t('settings.manage', { name }), [{ label: t('access.delete'), icon: 'trash', danger: true, onclick: remove }])],
  });
}

/** The tables and columns that came later than a policy, as a text. @param {Policy} policy */
export function newIn({ new_tables: tables, new_columns: columns }) {
  return [...tables ?? [], ...(columns ?? []).map(({ table, name }) => `${table}.${name ?? ''}`)].join(', ');
}

/** @param {Policy} policy */
function limitsOf({ filters, hidden, masked }) {
  const rows = (filters ?? []).map(({ table, column, values, attribute, condition }) => condition ? `${table}: ${condition}`
    : t(attribute ? 'access.says.attribute' : 'access.says.values',
      { column: `${table}.${column}`, attribute: attribute ?? '', values: values?.join(', ') ?? '' }));
  /** @type {(key: string, columns?: {table: string, name?: string}[] | null) => string[]} */
  const listed = (key, columns) => columns?.length ? [t(key, { columns: columns.map(c => c.name ?? c.table).join(', ') })] : [];
  return [...rows, ...listed('access.says.hidden', hidden), ...listed('access.says.masked', masked)].join(' · ') ||
    t('access.says.all');
}
