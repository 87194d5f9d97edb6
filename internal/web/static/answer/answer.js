// One answer, as every surface shows it: the words, then the evidence, then the machinery.
import { citationList, withMarkers } from '../documents/citations.js';
import { h, note, report, t } from '../kit/index.js';
import { answerActions } from './actions.js';
import { exhibit } from './exhibit.js';
import { readAs } from './readas.js';
import { working } from './working.js';

/** @typedef {ApiReply<'/answers/{id}'>} Answer */
/** @typedef {NonNullable<Answer['figures']>[number]} Figure */
/** @typedef {ApiBody<'/ask', 'post'>} Question */
/** @typedef {(question: Question, shown?: string) => unknown} Ask */

/**
 * @typedef {object} AnswerOptions
 * @property {Ask} [ask] starts the next turn. Without it, nothing that would ask is offered
 * @property {{confirmed?: boolean, what_was_wrong?: string}} [turn] what was said about the answer before
 * @property {(table: number) => unknown} [onselect] hears of a table that the user chose, and offers that choice
 * @property {string} [board] where insights are saved, if not on the user's own board
 */

/**
 * Its `ready` resolves once the tables and charts are drawn, and `run(name)` does what one of its buttons does.
 * @param {Answer} answer
 * @param {AnswerOptions} [options]
 */
export function answerView(answer, options = {}) {
  const { ask } = options;
  const exhibits = (answer.tables ?? []).map((_, at) => exhibit(answer, at, options));
  // A chart that stands without its rows is the picture of the whole answer, so it leads.
  const lead = answer.charts?.[0] && answer.tables?.[answer.charts[0].table].supporting && exhibits[answer.charts[0].table];
  const isAnswered = answer.status === 'answered';
  const isQuoted = !!answer.citations?.length && !exhibits.length;
  const actions = answerActions(answer, options);
  const view = h('article', { class: 'answer', 'data-status': answer.status },
    h('p', { class: 'prose' }, isQuoted ? withMarkers(answer.text, answer.citations ?? [])
      : withFigures(answer.text, answer.figures ?? [], (figure, pressed) => {
        view.querySelectorAll('.lit').forEach(lit => lit.classList.remove('lit'));
        pressed.classList.add('lit');
        exhibits[figure.table].light(figure.row, figure.column).catch(report);
      })),
    answer.partial && note('warn', t('answer.partial')),
    !!answer.warnings?.length && note('warn', answer.warnings.map(warning => h('p', null, warning))),
    isAnswered && answer.read_as && readAs(answer, ask),
    lead, exhibits.filter(each => each !== lead),
    citationList(answer),
    points('advice', answer.advice), points('method', answer.method),
    ask && !!answer.options?.length && h('div', { class: 'answer-options' },
      h('h3', { class: 'eyebrow' }, t(answer.status === 'clarify' ? 'answer.pick' : 'answer.next')),
      questionChips(answer.options, question => ask({ question }),
        answer.status === 'clarify' ? sharedEnding(answer.options) : '')),
    h('footer', null, actions, isAnswered && working(answer)));
  return Object.assign(view, { ready: Promise.all(exhibits.map(each => each.ready)), run: actions.run });
}

/**
 * @param {'advice' | 'method'} name
 * @param {string[] | null} [lines]
 */
function points(name, lines) {
  return !!lines?.length && h('div', { class: `answer-${name}` },
    h('h3', { class: 'eyebrow' }, t(`answer.${name}`)), h('ul', null, lines.map(line => h('li', null, line))));
}

/**
 * Questions to pick from.
 * @param {string[]} questions
 * @param {(question: string) => unknown} onpick
 */
export function questionChips(questions, onpick, unsaid = '') {
  return h('div', { class: 'row' }, questions.map(question =>
    h('button', { type: 'button', class: 'chip', onclick: () => onpick(question) },
      question.slice(0, question.length - unsaid.length))));
}

/**
 * Choices that each repeat the question after a colon read better without it.
 * @param {string[]} options
 */
function sharedEnding(options) {
  const ending = options.at(-1)?.match(/: .*$/s)?.[0] ?? '';
  return options.length > 1 && options.every(option => option.endsWith(ending)) ? ending : '';
}

/**
 * Makes each figure in a text a button. Figures come in the text's order, and never match part of a longer number.
 * @param {string} text
 * @param {Figure[]} figures
 * @param {(figure: Figure, pressed: HTMLElement) => void} onpress
 */
function withFigures(text, figures, onpress) {
  /** @type {Child[]} */
  const parts = [];
  let done = 0;
  for (const figure of figures) {
    const pattern = new RegExp(`(?<!\\d[.,]?)${figure.text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}(?![.,]?\\d)`, 'g');
    pattern.lastIndex = done;
    const found = pattern.exec(text);
    if (!found) continue;
    // A real button would let a line break between a figure and the mark beside it.
    const pressed = h('span', {
      class: 'figure', role: 'button', tabindex: 0, title: t('answer.show_cell'), onclick: () => onpress(figure, pressed),
      onkeydown(event) {
        if (event.key !== 'Enter' && event.key !== ' ') return;
        event.preventDefault();
        pressed.click();
      },
    }, figure.text);
    parts.push(text.slice(done, found.index), pressed);
    done = pattern.lastIndex;
  }
  return [parts, text.slice(done)];
}
