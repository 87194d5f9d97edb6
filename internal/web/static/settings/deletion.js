import { api, button, field, formDialog, h, me, note, section, t } from '../kit/index.js';

export function deletionSection() {
  return section({ title: t('settings.delete'), lead: t('settings.delete.lead') },
    h('div', { class: 'row' }, button(t('settings.delete.begin'), { kind: 'danger', icon: 'trash', onclick: askToDelete })));
}

function askToDelete() {
  const { organization: { name }, has_password: hasPassword } = me();
  void formDialog({
    title: t('settings.delete.title', { name }), submit: t('settings.delete.submit'), danger: true,
    async onsubmit({ typed, password }) {
      await api.post('/organization/delete', { body: { name: typed, password } });
      location.assign('/sign-in');
    },
  },
  note('warn', t('settings.delete.text')),
  field({ name: 'typed', label: t('settings.delete.name'), hint: name, required: true, autocomplete: 'off' }),
  hasPassword && field({ name: 'password', type: 'password', label: t('settings.delete.password'), required: true,
    autocomplete: 'current-password' }));
}
