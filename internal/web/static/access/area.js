/** @type {Area} */
export default {
  role: 'admin',
  routes: { '/policies/{id}': () => import('./editor.js') },
};
