import {
  ago, api, badge, button, confirm, date, field, formDialog, h, list, listItem, me, menu, paged, refreshSession, reload,
  section, t, toast,
} from '../kit/index.js';
import { reworded } from '../signin/parts.js';
import { showOnce } from './secret.js';

/** @type {Role[]} */
const roles = ['viewer', 'member', 'admin'];

/** @param {AbortSignal} signal */
export function membersTab(signal) {
  const invitations = paged({
    fetch: after => api.get('/invitations', { query: { after }, signal }),
    draw: links => list(links.map(link => invitationRow(link, refresh))),
    empty: () => h('p', { class: 'muted' }, t('settings.invitations.none')),
  });
  const members = paged({
    fetch: after => api.get('/members', { query: { after }, signal }),
    draw: accounts => list(accounts.map(account => memberRow(account, refresh))),
    empty: () => h('p', { class: 'muted' }, t('settings.invitations.none')),
  });
  /** @returns {Promise<unknown>} */
  function refresh() {
    return Promise.all([members.reload(), invitations.reload()]);
  }
  const actions = button(t('settings.invite'), { kind: 'primary', icon: 'plus', onclick: () => askWhom(refresh) });
  return [section({ title: t('settings.members'), actions }, members),
    section({ title: t('settings.invitations') }, invitations)];
}

/**
 * @param {Schema<'AuthAccount'>} account
 * @param {() => unknown} refresh
 */
function memberRow({ id, name, email, role, active, kind, signed_in_at: signedIn }, refresh) {
  const isMe = id === me().id;
  /** @param {Schema<'AuthMemberChange'>} body */
  async function change(body) {
    await api.patch('/members/{id}', { path: { id }, body }).catch(reworded({ 409: 'settings.last_admin' }));
    await (isMe ? refreshSession().then(reload) : refresh());
  }
  const deactivate = () => void confirm({ title: t('settings.deactivate.title', { name }), text: t('settings.deactivate.text'),
    action: t('settings.deactivate'), onconfirm: () => change({ active: false }) });
  const erase = () => void confirm({ title: t('settings.erase.title', { name }), text: t('settings.erase.text'),
    action: t('settings.erase'), onconfirm: async () => {
      const { sources, monitors } = await api.delete('/members/{id}/belongings', { path: { id } });
      toast(t('settings.erase.done', { sources, monitors }));
    } });
  return listItem({
    title: [name, ' ', isMe && badge(t('settings.you'), 'accent'), ' ', kind === 'staff' && badge(t('settings.staff'))],
    detail: [email, ' · ', signedIn ? t('settings.signed_in', { when: ago(signedIn) }) : t('settings.signed_in.never')],
    aside: [
      active ? t(`settings.role.${role}`) : badge(t('settings.deactivated'), 'warn'),
      menu(t('settings.manage', { name }), active ? [
        t('settings.role'),
        ...roles.map(to => ({ label: t(`settings.role.${to}`), checked: to === role, onclick: () => change({ role: to }) })),
        { label: t('settings.deactivate'), icon: 'lock', danger: true, onclick: deactivate },
      ] : [
        { label: t('settings.reactivate'), icon: 'refresh', onclick: () => change({ active: true }) },
        { label: t('settings.erase'), icon: 'trash', danger: true, onclick: erase },
      ]),
    ],
  });
}

/**
 * @param {Schema<'AuthLink'>} link
 * @param {() => unknown} refresh
 */
function invitationRow({ id, email, role, expires_at: expires }, refresh) {
  return listItem({
    title: email,
    detail: t('settings.expires', { when: date(expires) }),
    aside: [t(`settings.role.${role}`), menu(t('settings.manage', { name: email }), [
      { label: t('settings.invite.again'), icon: 'link', onclick: () => invite({ email, role }, refresh) },
      { label: t('settings.revoke'), icon: 'trash', danger: true,
        onclick: () => api.delete('/invitations/{id}', { path: { id } }).then(refresh) },
    ])],
  });
}

/** @param {() => unknown} refresh */
function askWhom(refresh) {
  const options = roles.map(value => ({ value, label: `${t(`settings.role.${value}`)}: ${t(`settings.role.${value}.means`)}` }));
  const words = { title: t('settings.invite'), submit: t('settings.invite.submit') };
  void formDialog({ ...words, onsubmit: ({ email, role }) => invite({ email, role }, refresh) },
    field({ name: 'email', type: 'email', label: t('signin.email'), required: true, autocomplete: 'off' }),
    field({ name: 'role', type: 'radio', label: t('settings.role'), value: 'member', options }));
}

/**
 * @param {Schema<'AuthInvitee'>} body
 * @param {() => unknown} refresh
 */
async function invite(body, refresh) {
  const { url, email, expires_at: expires } = await api.post('/invitations', { body });
  await refresh();
  showOnce({ title: t('settings.invite.ready'), text: t('settings.invite.text', { email, when: date(expires) }), secret: url });
}
