import { intake } from '../home/intake.js';
import { api, badge, button, empty, list, listItem, may, navigate, page, paged, t, time } from '../kit/index.js';
import { connectDialog } from './connect.js';
import { sourceMenu, summary } from './manage.js';

/** @type {Page} */
export default function sourcesPage({ query, signal }) {
  const mayAdd = may({ role: 'member' });
  const bringer = intake({ signal, onready: ({ id }) => navigate(`/sources/${id}`) });
  const sources = paged({
    fetch: after => api.get('/sources', { query: { after }, signal }),
    draw: items => list(items.map(item)),
    empty: () => empty({ title: t('sources.none'), text: t(mayAdd ? 'sources.none.text' : 'home.nothing.text'),
      action: mayAdd && button(t('home.demo'), { icon: 'play', onclick: bringer.demo }) }),
  });

  /**
   * @param {Schema<'RegistrySource'>} source
   * @returns {Child}
   */
  function item(source) {
    return listItem({
      title: source.name, href: `/sources/${source.id}`, icon: source.kind === 'upload' ? 'file' : 'database',
      detail: [summary(source), ' · ', time(source.updated_at)],
      aside: [
        source.state !== 'ready' && badge(t(`home.state.${source.state}`), source.state === 'failed' ? 'bad' : 'warn'),
        source.governed ? badge(t(source.limited ? 'access.partial' : 'access.governed'), 'accent')
          : source.everyone && badge(t('sources.everyone'), 'accent'),
        sourceMenu(source, { onchange: sources.reload, ondelete: sources.reload }),
      ],
    });
  }

  // The dialog waits for the page, whose first showing replaces all that the body holds.
  if (mayAdd && query.has('connect')) setTimeout(() => connectDialog(bringer));
  return page({
    title: t('sources.title'), lead: t('sources.lead'), width: 'narrow',
    actions: mayAdd && [
      may({ role: 'admin' }) && button(t('sources.reviews'), { icon: 'flag', href: '/sources/reviews' }),
      button(t('home.connect'), { kind: 'primary', icon: 'plus', onclick: () => connectDialog(bringer) }),
    ],
  }, mayAdd && bringer, sources);
}
