/** @type {Area} */
export default {
  nav: [{ path: '/sources', label: 'sources.title', icon: 'database', order: 310 }],
  routes: {
    '/sources': () => import('./list.js'),
    '/sources/reviews': () => import('./reviews.js'),
    '/sources/database': () => import('../databases/settings.js'),
    '/sources/{id}': () => import('./source.js'),
    '/sources/{id}/database': () => import('../databases/settings.js'),
  },
};
