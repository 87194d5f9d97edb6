import {
  api, button, facts, failure, field, form, navigate, note, page, peoplePicker, reload, section, t, toast,
} from '../kit/index.js';
import { columnFields } from './columns.js';
import { filterFields, valuesIn } from './filters.js';
import { newIn } from './tab.js';

const tab = '/settings/access';

/** @type {AsyncPage} */
export default async function policyPage({ params: { id }, query, signal }) {
  const held = id === 'new' ? undefined : (await api.all('/policies', { signal })).find(policy => policy.id === id);
  const path = { id: held?.source_id ?? query.get('source') ?? id };
  const [source, { catalog }] = await Promise.all([api.get('/sources/{id}', { path, signal }),
    api.get('/sources/{id}/catalog', { path, signal })]);
  const tables = /** @type {import('./filters.js').Table[]} */ (catalog?.tables ?? []);
  const [filters, columns] = [filterFields(held?.filters ?? [], tables), columnFields(held ?? {}, tables)];

  /** @param {Record<string, any>} values */
  async function save({ name, roles, groups, members, documents }) {
    const body = { name, roles, documents, source_id: source.id, groups: valuesIn(groups), members: members ?? held?.members,
      filters: filters.read(), ...columns.read() };
    const saved = await (held ? api.put('/policies/{id}', { path: { id }, body: { ...body, version: held.version } })
      : api.post('/policies', { body }));
    toast(t('access.saved'));
    // The page then says which tables the filters reach.
    await (held ? reload() : navigate(`/policies/${saved.id}`));
  }
  const roles = ['viewer', 'member', 'admin'].map(value => ({ value, label: t(`access.role.${value}`) }));
  return page({ title: held?.name ?? t('access.new'), lead: source.name, width: 'narrow',
    back: { href: tab, label: t('access.title') } },
    held?.problem && failure(held.problem),
    held && newIn(held) && note('warn', t('access.new_data.text', { names: newIn(held) })),
    !source.governed && note('info', t('access.first')),
    form({ submit: t('kit.save'), actions: button(t('kit.cancel'), { href: tab }), onsubmit: save },
      field({ name: 'name', label: t('access.name'), value: held?.name, required: true, maxlength: 100,
        placeholder: t('access.name.like') }),
      section({ title: t('access.who'), lead: t('access.who.lead') },
        field({ name: 'roles', type: 'checkbox', label: t('access.roles'), value: held?.roles ?? [], options: roles }),
        field({ name: 'groups', label: t('access.groups'), value: held?.groups?.join('; '), hint: t('access.groups.hint') }),
        peoplePicker({ name: 'members', selected: held?.members })),
      section({ title: t('access.rows'), lead: t('access.rows.lead') }, filters.element,
        held?.filtered_tables && facts([[t('access.filtered'), held.filtered_tables.join(', ')],
          [t('access.unfiltered'), held.unfiltered_tables?.join(', ') ?? t('access.nothing')]])),
      section({ title: t('access.columns'), lead: t('access.columns.lead') }, columns.element),
      field({ name: 'documents', type: 'checkbox', label: t('access.documents'), value: held?.documents,
        hint: t('access.documents.hint') })));
}
