// A source's documents, with those that could not be read.
import { badge, button, h, list, listItem, t } from '../kit/index.js';
import { openDocument } from './viewer.js';

/** @typedef {ApiReply<'/sources/{id}/documents'>['documents'][number]} Listed */

/** @param {Listed[]} documents */
export function documentList(documents) {
  const unreadFirst = documents.toSorted((a, b) => Number(!a.problem) - Number(!b.problem));
  return list(unreadFirst.map(each => {
    const { source, name, problem, scanned } = each;
    return listItem({ title: name, icon: problem ? 'alert' : 'file', detail: documentState(each), aside: [
      problem && badge(t('documents.unread'), 'bad'), !!scanned?.length && badge(t('documents.partly'), 'warn'),
      !problem && button(t('documents.read'), { small: true, onclick: () => openDocument({ source, path: name }) }),
    ] });
  }));
}

/** @param {Listed} listed */
function documentState({ problem, pages, passages, scanned }) {
  if (problem) return h('span', { class: 'documents-state' }, problem.cause, ' ', problem.remediation);
  return h('span', { class: 'documents-state' },
    t('documents.pages', { count: pages }), ' · ', t('documents.indexed', { count: passages }),
    !!scanned?.length && [' · ', t('documents.scanned', { count: scanned.length, pages: scanned.slice(0, 12).join(', ') })]);
}
