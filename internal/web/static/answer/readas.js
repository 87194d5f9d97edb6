import { api, h, icon, menu, report, t } from '../kit/index.js';

/**
 * How the question was read. Where it can be asked again, each part can be changed or removed.
 * @param {import('./answer.js').Answer} answer
 * @param {import('./answer.js').Ask} [ask]
 */
export function readAs(answer, ask) {
  const sentence = h('span', { class: 'reading-text' }, answer.read_as);
  const whole = h('div', { class: 'reading' },
    h('span', { class: 'eyebrow', title: answer.read_as }, t('answer.read_as')), sentence);
  if (ask) {
    whole.ariaBusy = 'true';
    api.get('/answers/{id}/parts', { path: { id: answer.id } })
      .then(({ items }) => items?.length && show(items.map(part))).catch(report)
      .finally(() => (whole.ariaBusy = null));
  }

  /**
   * The parts show neither an analysis nor what was assumed, so those stay in words.
   * @param {HTMLElement[]} parts
   */
  function show(parts) {
    if (answer.method?.length) return sentence.after(...parts);
    sentence.before(...parts);
    sentence.textContent = answer.assumed ?? '';
  }

  /** @param {NonNullable<ApiReply<'/answers/{id}/parts'>['items']>[number]} piece */
  function part({ text, remove, alternatives }) {
    const edit = (/** @type {NonNullable<typeof remove>} */ change) => () =>
      void ask?.({ edit: { answer_id: answer.id, change } });
    const choices = (alternatives ?? []).map(other => ({ label: other.text, onclick: edit(other.change) }));
    const label = t('answer.remove', { part: text });
    return h('span', { class: 'part' },
      choices.length ? menu(text, [t('answer.change_to'), ...choices], { icon: 'down' }) : h('span', null, text),
      remove && h('button', { type: 'button', class: 'part-remove', 'aria-label': label, title: label, onclick: edit(remove) },
        icon('close')));
  }
  return whole;
}
