import { api, badge, button, facts, field, formDialog, h, list, listItem, me, t } from '../kit/index.js';
import { valuesIn } from './filters.js';

/**
 * @param {Schema<'AuthAccount'>[]} people
 * @param {Schema<'RegistrySource'>[]} sources
 */
export function memberList(people, sources) {
  const active = people.filter(person => person.active).sort((a, b) => a.name.localeCompare(b.name));
  return list(active.map(({ id, name, email, role }) => listItem({
    title: name, detail: [email, ' · ', t(`settings.role.${role}`)],
    aside: [button(t('access.attributes'), { small: true, onclick: () => editAttributes(id, name, sources) }),
      id !== me().id && button(t('access.view', { name: name.split(' ')[0] }), { small: true, icon: 'eye', onclick: async () => {
        await api.post('/members/{id}/view', { path: { id } });
        location.assign('/');
      } })],
  })));
}

/**
 * @param {string} id
 * @param {string} name
 * @param {Schema<'RegistrySource'>[]} sources
 */
async function editAttributes(id, name, sources) {
  const path = { id };
  const { attributes, groups, policies } = await api.get('/members/{id}/access', { path });
  const text = Object.entries(attributes ?? {}).map(([key, values]) => `${key}: ${values?.join('; ')}`).join('\n');
  /** @param {string} line */
  const entry = line => {
    const [key = '', ...rest] = line.split(':');
    return [key.trim(), valuesIn(rest.join(':'))];
  };
  const given = policies.map(policy => h('div', null, `${policy.name} (${sources.find(s => s.id === policy.source_id)?.name}) `,
    policy.lacking && badge(t('access.lacking', { attributes: policy.lacking.join(', ') }), 'bad')));
  void formDialog({ title: name, submit: t('kit.save'), onsubmit: values => api.put('/members/{id}/attributes',
    { path, body: { attributes: Object.fromEntries(String(values.attributes).split('\n').filter(line =>
      line.trim()).map(entry)) } }) },
  field({ name: 'attributes', type: 'textarea', label: t('access.attributes'), value: text, placeholder: 'region: West; North',
    hint: t('access.attributes.hint') }),
  facts([[t('access.groups'), groups.join(', ') || t('access.nothing')],
    [t('access.policies'), given.length ? given : t('access.nothing')]]));
}
