/** @type {Area} */
export default {
  role: 'admin',
  routes: { '/databases/new': () => import('./settings.js'), '/databases/{id}': () => import('./settings.js') },
};
