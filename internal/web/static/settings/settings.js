import { accessTab } from '../access/tab.js';
import { h, may, me, page, t, tabs } from '../kit/index.js';
import { membersTab } from './members.js';
import { modelTab } from './model.js';
import { profileTab } from './profile.js';
import { slackTab } from './slack.js';
import { switchesTab } from './switches.js';
import { tokensTab } from './tokens.js';
import { usageTab } from './usage.js';

/** @typedef {Parameters<typeof tabs>[0][number]} Tab */

/** @type {Page} */
export default function settingsPage({ params, signal }) {
  const isAdmin = may({ role: 'admin' });
  /** @type {(id: string, label: string, draw: (signal: AbortSignal) => Child | Promise<Child>) => Tab} */
  const tab = (id, label, draw) => ({ id, label, draw: async () => h('div', { class: 'settings-tab' }, await draw(signal)) });
  return page({ title: t('settings.title'), lead: me().organization.name, width: 'narrow' }, tabs([
    tab('profile', t('settings.profile'), profileTab),
    isAdmin && tab('members', t('settings.members'), membersTab),
    isAdmin && tab('access', t('access.title'), accessTab),
    tab('tokens', t('settings.tokens'), tokensTab),
    isAdmin && tab('model', t('settings.model'), modelTab),
    isAdmin && tab('usage', t('settings.usage'), usageTab),
    isAdmin && tab('slack', 'Slack', slackTab),
    isAdmin && tab('switches', t('settings.switches'), switchesTab),
  ], { selected: params.tab, onselect: id => history.replaceState(null, '', `/settings/${id}`) }));
}
