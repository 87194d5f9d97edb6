// One page of a document at a time, as Assay read it.
import { api, button, dialog, h, load, note, t } from '../kit/index.js';

/** @typedef {ApiReply<'/sources/{id}/documents/page'>['blocks'][number]} Block */

/**
 * Marks some sentences in a text.
 * @param {string} text
 * @param {string[]} marks
 */
export function marked(text, marks) {
  /** @type {Child[]} */
  const parts = [];
  let done = 0;
  for (const mark of marks) {
    const at = text.indexOf(mark, done);
    if (at < 0) continue;
    parts.push(text.slice(done, at), h('mark', { class: 'documents-mark' }, mark));
    done = at + mark.length;
  }
  return [parts, text.slice(done)];
}

/**
 * Opens a document in a dialog. The marks apply to the page that it opens at.
 * @param {{source: string, path: string, page?: number, marks?: string[]}} place
 */
export function openDocument({ source, path: name, page: cited = 1, marks = [] }) {
  const path = { id: source };
  let number = cited;
  const region = load(async () => {
    const { page, pages, scan, blocks } = await api.get('/sources/{id}/documents/page',
      { path, query: { path: name, page: number } });
    const step = (/** @type {string} */ label, /** @type {IconName} */ icon, /** @type {number} */ to) => button(label,
      { icon, bare: true, small: true, kind: 'quiet', disabled: to < 1 || to > pages, onclick: () => turnTo(to) });
    const sheet = h('div', { class: 'documents-page', tabindex: 0, role: 'region', 'aria-label': name },
      blocks.map(block => blockView(block, page === cited ? marks : [])));
    return [
      h('div', { class: 'row' },
        pages > 1 && [step(t('documents.previous'), 'left', page - 1),
          h('span', { class: 'small muted' }, t('documents.page', { page, pages })),
          step(t('documents.next'), 'right', page + 1)],
        h('span', { class: 'grow' }), download(source, name)),
      page === cited && marks.length > 0 && !sheet.querySelector('.documents-mark') && note('warn', t('documents.moved')),
      blocks.length ? sheet : note('info', t(scan ? 'documents.scan' : 'documents.blank')),
    ];
  });

  /** @param {number} to */
  async function turnTo(to) {
    const label = document.activeElement?.ariaLabel;
    number = to;
    await region.reload();
    /** @type {HTMLElement[]} */ ([...region.querySelectorAll('button')]).find(each => each.ariaLabel === label)?.focus();
  }

  dialog({ title: name, wide: true }, region);
  void region.ready.then(() => region.querySelector('.documents-mark')?.scrollIntoView({ block: 'center' }));
}

/**
 * @param {string} id the source's
 * @param {string} name
 */
function download(id, name) {
  return button(t('documents.download'), { icon: 'download', small: true,
    onclick: () => api.download('/sources/{id}/documents/file', { path: { id }, query: { path: name } }) });
}

/**
 * @param {Block} block
 * @param {string[]} marks
 */
function blockView({ kind, text, rows }, marks) {
  if (kind === 'heading') return h('h3', null, marked(text, marks));
  if (!rows?.length) return h('p', { class: [kind === 'item' && 'documents-item'] }, marked(text, marks));
  const lines = text.split('\n');
  return h('div', { class: 'documents-table' }, h('table', null, h('tbody', null, rows.map((cells, at) =>
    h('tr', { class: [marks.includes(lines[at]) && 'documents-mark'] }, cells?.map(cell => h('td', null, cell)))))));
}
