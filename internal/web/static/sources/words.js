// The words that members taught a source, and what a model proposes for its catalog.
import {
  api, badge, button, confirm, failure, fill, h, list, listItem, loading, may, me, paged, report, section, t, time, toast,
} from '../kit/index.js';

const tones = /** @type {const} */ ({ approved: 'good', private: undefined, lapsed: 'warn' });
const pollMs = 1500;

/**
 * @param {import('./source.js').Source} source
 * @param {AbortSignal} signal
 */
export async function wordsTab(source, signal) {
  return h('div', { class: 'sources-catalog' },
    section({ title: t('sources.words.taught'), lead: t('sources.words.lead') }, taught(source, signal)),
    source.can_change && await proposed(source.id, signal));
}

/** @param {{kind: string, name?: string, table?: string, value?: string}} thing */
function described({ kind, name = '', table = '', value = '' }) {
  return t(`sources.thing.${kind}`, { name, table, value });
}

/**
 * @param {import('./source.js').Source} source
 * @param {AbortSignal} signal
 */
function taught({ id, can_change: canChange }, signal) {
  const words = paged({
    fetch: after => api.get('/sources/{id}/words', { path: { id }, query: { after }, signal }),
    draw: items => list(items.map(item)),
    empty: () => h('p', null, `${t('sources.words.none')}. ${t('sources.words.none.text')}`),
  });

  /**
   * @param {Schema<'PlannerTeachWord'>} taughtWord
   * @returns {Child}
   */
  function item({ id: which, word, meaning, status, author, taught_at: taughtAt }) {
    const path = { id, word: which };
    async function approve() {
      await api.post('/sources/{id}/words/{word}/approve', { path });
      toast(t('sources.words.approved', { word }));
      words.reload();
    }
    const forget = () => confirm({ title: t('sources.words.forget.title', { word }), text: t('sources.words.forget.text'),
      action: t('sources.words.forget'),
      onconfirm: () => api.delete('/sources/{id}/words/{word}', { path }).then(words.reload) });
    return listItem({
      title: t('sources.words.means', { word, meaning: described(meaning) }),
      detail: [badge(t(`sources.verified.is.${status}`), tones[status]), ' ', time(taughtAt),
        status === 'lapsed' && ` · ${t('sources.words.lapsed')}`],
      aside: [
        canChange && status === 'private' && button(t('sources.verified.approve'), { small: true, onclick: approve }),
        (canChange || author === me().id) && button(t('sources.words.forget'), { small: true, onclick: forget }),
      ],
    });
  }
  return words;
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function proposed(id, signal) {
  const [path, view] = [{ id }, h('div')];
  const read = () => api.get('/sources/{id}/proposals', { path, signal });

  /**
   * @param {'accept' | 'dismiss'} verdict
   * @param {Schema<'PlannerTeachProposal'>[]} items
   */
  async function decide(verdict, items) {
    show(await api.post(`/sources/{id}/proposals/${verdict}`, { path, body: { ids: items.map(each => each.id) } }));
    toast(t(`sources.proposals.${verdict}.done`, { count: items.length }));
  }

  /** @param {Schema<'PlannerTeachProposal'>} proposal */
  function item(proposal) {
    const { kind, thing, text, expression, value } = proposal;
    const titles = { synonym: t('sources.words.means', { word: text, meaning: described(thing) }), description: text,
      metric: `${thing.name}: ${value}` };
    return listItem({
      title: titles[kind],
      detail: [badge(t(`sources.proposals.${kind}`)), ' ', kind === 'description' && described(thing),
        kind === 'metric' && [h('code', { class: 'sources-code' }, expression), ` · ${thing.table}`, text && ` · ${text}`]],
      aside: /** @type {const} */ (['accept', 'dismiss']).map(verdict =>
        button(t(`sources.proposals.${verdict}`), { small: true, onclick: () => decide(verdict, [proposal]) })),
    });
  }

  /** @param {Schema<'RegistryProposals'>} proposals */
  function show({ state, problem, items }) {
    const isAsking = state === 'asking';
    const ask = () => api.post('/sources/{id}/proposals', { path }).then(show);
    const idle = me().has_model ? `sources.proposals.${state}` : 'sources.proposals.no_model';
    fill(view, section({ title: t('sources.proposals'), lead: t('sources.proposals.lead'), actions: !isAsking && [
      items.length > 1 && button(t('sources.proposals.accept.all'), { kind: 'primary', onclick: () => decide('accept', items) }),
      items.length > 1 && button(t('sources.proposals.dismiss.all'), { onclick: () => decide('dismiss', items) }),
      me().has_model && may({ role: 'admin' }) && button(t('sources.proposals.ask'), { icon: 'refresh', onclick: ask }),
    ] },
    problem && failure(problem),
    isAsking ? loading(t('sources.proposals.asking'))
      : items.length ? list(items.map(item)) : !problem && h('p', null, t(idle))));
    if (isAsking) setTimeout(() => read().then(show, report), pollMs);
  }
  show(await read());
  return view;
}
