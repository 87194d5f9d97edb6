/** @type {Area} */
export default {
  role: 'admin',
  nav: [{ path: '/audit-log', label: 'auditlog.title', icon: 'eye', order: 315 }],
  routes: { '/audit-log': () => import('./page.js') },
};
