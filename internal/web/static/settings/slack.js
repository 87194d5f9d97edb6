import {
  api, button, confirm, copyButton, facts, field, form, formDialog, h, list, listItem, load, note, section, t,
} from '../kit/index.js';

/** @typedef {Schema<'SlackChannel'>} Channel */

/** @param {AbortSignal} signal */
export function slackTab(signal) {
  /** @returns {Promise<unknown>} */
  const changed = () => region.reload();
  const region = load(async () => {
    const [settings, sources] = await Promise.all([api.get('/slack', { signal }), api.all('/sources', { signal })]);
    if (!settings.workspace) {
      return form({
        submit: t('settings.slack.connect'),
        onsubmit: ({ token, secret }) => api.put('/slack', { body: { token, signing_secret: secret } }).then(changed),
      },
      note('info', t('settings.slack.how')),
      field({ name: 'token', type: 'password', label: t('settings.slack.token'), required: true, autocomplete: 'off' }),
      field({ name: 'secret', type: 'password', label: t('settings.slack.secret'), required: true, autocomplete: 'off' }));
    }
    const disconnect = () => void confirm({ title: t('settings.slack.disconnect'), text: t('settings.slack.disconnect.text'),
      action: t('settings.slack.disconnect'), onconfirm: () => api.delete('/slack').then(changed) });
    return h('div', { class: 'stack' },
      h('div', { class: 'row spread' }, facts([[t('settings.slack.workspace'), settings.workspace]]),
        button(t('settings.slack.disconnect'), { kind: 'danger', onclick: disconnect })),
      h('div', { class: 'muted' }, t('settings.slack.url')),
      h('div', { class: 'settings-secret' }, h('code', null, settings.events_url), copyButton(settings.events_url)),
      channelList(settings.channels, sources, channels => api.put('/slack/channels', { body: { channels } }).then(changed)));
  });
  return section({ title: 'Slack', lead: t('settings.slack.lead') }, region);
}

/**
 * @param {Channel[]} channels
 * @param {Schema<'RegistrySource'>[]} sources
 * @param {(channels: Channel[]) => Promise<unknown>} save
 */
function channelList(channels, sources, save) {
  /** @param {string} id */
  const without = id => channels.filter(channel => channel.id !== id);
  const allow = () => void formDialog({
    title: t('settings.slack.allow'), submit: t('kit.save'),
    async onsubmit({ id, name, source }) {
      const had = channels.find(channel => channel.id === id);
      await save([...without(id), { id, name: name || had?.name, sources: [...new Set([...had?.sources ?? [], source])] }]);
    },
  },
  note('warn', t('settings.slack.allow.text')),
  field({ name: 'id', label: t('settings.slack.channel'), hint: t('settings.slack.channel.hint'), required: true }),
  field({ name: 'name', label: t('settings.slack.name') }),
  field({ name: 'source', label: t('settings.slack.source'), value: sources[0]?.id, required: true,
    options: sources.map(source => ({ value: source.id, label: source.name })) }));
  return section({ title: t('settings.slack.channels'), lead: t('settings.slack.channels.lead') },
    channels.length > 0 && list(channels.map(channel => listItem({
      title: channel.name || channel.id,
      detail: channel.sources.map(id => sources.find(source => source.id === id)?.name ?? t('settings.slack.unseen')).join(' · '),
      aside: button(t('settings.slack.remove'), { small: true, onclick: () => save(without(channel.id)) }),
    }))),
    h('div', { class: 'row' }, button(t('settings.slack.allow'), { onclick: allow })));
}
