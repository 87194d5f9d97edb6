// What a reader can say about an answer: that it is right, what is wrong with it, or that a model should try.
import areas from '../areas.js';
import { api, badge, button, field, fill, formDialog, h, may, me, report, t, toast } from '../kit/index.js';

/**
 * @param {import('./answer.js').Answer} answer
 * @param {import('./answer.js').AnswerOptions} options
 */
export function answerActions(answer, { ask, turn }) {
  const path = { id: answer.id };
  const isAnswered = answer.status === 'answered';
  const canRetry = Boolean(ask && me().has_model);
  const said = { ...turn };
  const own = h('span', { class: 'answer-actions' });

  async function confirm() {
    const body = (/** @type {string} */ question) => ({ path, body: question ? { question } : {} });
    await formDialog({ title: t('answer.confirm.title'), submit: t('answer.confirm'), async onsubmit({ question }) {
      toast((await api.post('/answers/{id}/confirmation', body(question.trim()))).text);
      said.confirmed = true;
    } },
    h('p', { class: 'muted' }, t('answer.confirm.text')),
    field({ name: 'question', label: t('answer.confirm.question'), hint: t('answer.confirm.hint'), maxlength: 500 }));
    draw();
  }

  /** @param {string} [draft] */
  async function wrong(draft) {
    await formDialog({ title: t('answer.wrong.title'), submit: t('answer.wrong.send'), async onsubmit({ what, again }) {
      await api.put('/answers/{id}/complaint', { path, body: { what_was_wrong: what } });
      said.what_was_wrong = what;
      if (again) retry();
    } },
    field({ name: 'what', type: 'textarea', label: t('answer.wrong.what'), hint: t('answer.wrong.hint'), required: true,
      value: draft || said.what_was_wrong, maxlength: 1000 }),
    canRetry && field({ name: 'again', type: 'checkbox', label: t('answer.wrong.again'), value: true }));
    draw();
  }

  /** @param {string} [hint] */
  function retry(hint) {
    ask?.({ retry: { answer_id: answer.id, what_was_wrong: hint || said.what_was_wrong } });
  }

  function draw() {
    const quiet = (/** @type {string} */ label, /** @type {IconName} */ icon, /** @type {() => unknown} */ act) =>
      button(label, { icon, kind: 'quiet', small: true, onclick: () => void act() });
    fill(own,
      said.confirmed ? badge(t('answer.confirmed'), 'good') : answer.trace.planner === 'verified'
        && badge(t('answer.verified'), 'good'),
      said.what_was_wrong && badge(t('answer.marked_wrong'), 'bad'),
      ask && isAnswered && !said.confirmed && answer.trace.planner !== 'verified' && may({ role: 'member' })
        && !answer.citations?.length && quiet(t('answer.confirm'), 'check', confirm),
      ask && isAnswered && quiet(t('answer.wrong'), 'flag', wrong),
      canRetry && quiet(t('answer.retry'), 'spark', retry));
  }
  draw();

  const whole = h('div', { class: 'answer-actions' }, own);
  if (isAnswered) {
    Promise.all(areas.filter(may).map(area => area.answerAction?.()))
      .then(modules => fill(whole, own, modules.map(module => module?.default(answer)))).catch(report);
  }
  /** @type {(name: 'confirm' | 'wrong' | 'retry', text: string) => unknown} */
  const run = (name, text) => ({ confirm, wrong, retry })[name](text);
  return Object.assign(whole, { run });
}
