// The passages that an answer cites. The first is open, and a press on any opens its page.
import { h, icon, t } from '../kit/index.js';
import { marked, openDocument } from './viewer.js';

/** @typedef {NonNullable<import('../answer/answer.js').Answer['citations']>[number]} Citation */

/** @param {Citation} citation */
function open({ source = '', path = '', page, marks }) {
  openDocument({ source, path, page, marks: marks ?? [] });
}

/** @param {import('../answer/answer.js').Answer} answer */
export function citationList({ citations, tables }) {
  return !!citations?.length && h('div', { class: 'documents-citations' },
    h('h3', { class: 'eyebrow' }, t('documents.passages')),
    h('ol', null, citations.map((citation, at) => {
      const { document, page, pages = 1, heading, passage, quote } = citation;
      const isWhole = at === 0 && !tables?.length && passage;
      return h('li', null,
        h('button', { type: 'button', class: 'documents-place', onclick: () => open(citation) },
          h('span', { class: 'documents-number' }, at + 1), icon('file'),
          h('span', null, pages > 1 ? t('documents.place', { document, page }) : document,
            heading && h('span', { class: 'muted' }, ` · ${heading}`))),
        h('blockquote', { class: [!isWhole && 'documents-brief'] }, isWhole ? marked(passage, citation.marks ?? []) : quote));
    })));
}

/**
 * Makes each marker in a text, such as [2], a button that opens its passage.
 * @param {string} text
 * @param {Citation[]} citations
 */
export function withMarkers(text, citations) {
  return text.split(/(\[\d\])/).map((part, at) => {
    const citation = at % 2 === 1 && citations[Number(part[1]) - 1];
    return citation ? h('button', { type: 'button', class: 'documents-number', onclick: () => open(citation),
      'aria-label': t('documents.open', { document: citation.document }) }, part[1]) : part;
  });
}
