import { api, facts, field, form, h, may, me, refreshSession, reload, section, t, toast } from '../kit/index.js';
import { languages } from '../kit/text.js';
import { newPassword, reworded } from '../signin/parts.js';
import { deletionSection } from './deletion.js';

export function profileTab() {
  return [you(), password(), may({ role: 'admin' }) && [organization(), deletionSection()]];
}

async function saved() {
  await refreshSession();
  reload();
  toast(t('settings.saved'));
}

function you() {
  const options = Object.entries(languages).map(([value, label]) => ({ value, label }));
  return section({ title: t('settings.you') },
    facts([[t('signin.email'), me().email], [t('settings.role'), t(`settings.role.${me().role}`)]]),
    form({ submit: t('kit.save'), onsubmit: ({ name, language }) => api.patch('/me', { body: { name, language } }).then(saved) },
      field({ name: 'name', label: t('signin.name'), value: me().name, required: true, maxlength: 100, autocomplete: 'name' }),
      field({ name: 'language', label: t('settings.language'), value: me().language, options })));
}

function password() {
  if (!me().has_password) return section({ title: t('signin.password'), lead: t('settings.password.none') });
  const change = form({
    submit: t('settings.password.change'),
    async onsubmit(values) {
      await api.put('/me/password', { body: { current: values.current, new: values.password } })
        .catch(reworded({ 429: 'signin.slow' }));
      change.reset();
      toast(t('settings.password.changed'));
    },
  },
  // A password manager needs to know whose password this is.
  h('input', { hidden: true, autocomplete: 'username', value: me().email }),
  field({ name: 'current', type: 'password', label: t('settings.password.current'), required: true,
    autocomplete: 'current-password' }),
  newPassword(t('signin.password.new')));
  return section({ title: t('signin.password'), lead: t('settings.password.lead') }, change);
}

function organization() {
  return section({ title: t('signin.organization') },
    form({ submit: t('kit.rename'), onsubmit: ({ name }) => api.patch('/organization', { body: { name } }).then(saved) },
      field({ name: 'name', label: t('settings.organization.name'), value: me().organization.name, required: true,
        maxlength: 100 })));
}
