import { copyButton, disclosure, h, t } from '../kit/index.js';

/**
 * "How this was worked out": the data that was read, the SQL, and all that went to a model and came back.
 * @param {import('./answer.js').Answer} answer
 */
export function working({ trace, read_as: reading }) {
  const group = (/** @type {string} */ title, /** @type {Child} */ content) =>
    h('div', { class: 'stack' }, h('h4', { class: 'eyebrow' }, title), content);
  const json = (/** @type {unknown} */ value) => h('pre', { tabindex: 0 }, JSON.stringify(value, null, 2));
  const whole = disclosure(t('answer.working'), () => [
    h('p', null, t(`answer.planner.${trace.planner}`), ' ', t('answer.took', { ms: trace.elapsed_ms })),
    (trace.restated || reading) && group(t('answer.read_as'), h('p', null, trace.restated, trace.restated && h('br'), reading)),
    !!trace.data_used?.length && group(t('answer.data_used'), h('ul', null, trace.data_used.map(line => h('li', null, line)))),
    !!trace.steps?.length && group('SQL', trace.steps.map(step => h('div', { class: 'statement' },
      h('pre', { tabindex: 0 }, step.sql),
      h('div', { class: 'row small muted' },
        h('span', { class: 'grow' }, t('answer.step', { count: step.rows, ms: step.elapsed_ms }),
          step.served_by && [' · ', t(`answer.served.${step.served_by}`)],
          step.parameters?.map((value, i) => [' · ', h('code', null, `$${i + 1} = ${JSON.stringify(value)}`)])),
        copyButton(step.sql))))),
    group(t('answer.calls'), trace.calls?.map(call => disclosure(
      t('answer.call', { model: call.model, input: call.tokens.input, output: call.tokens.output, ms: call.elapsed_ms }),
      () => [group(t('answer.sent'), json(call.sent)), group(t('answer.received'), call.error ?? json(call.received))],
    )) ?? h('p', null, t('answer.no_calls'))),
  ]);
  whole.classList.add('working');
  return whole;
}
