// What can be connected, and how. A path or a bucket is named only on the server's command line, so this shows the command.
import { button, copyButton, dialog, h, may, me, section, t } from '../kit/index.js';

/** @param {ReturnType<typeof import('../home/intake.js').intake>} bringer */
export function connectDialog(bringer) {
  const bind = (/** @type {string} */ address) =>
    command(`assay lake bind ${address} --tenant TENANT --organization ${me().organization.id}`);
  const start = (/** @type {() => unknown} */ work) => () => {
    whole.close();
    void work();
  };
  const choose = () => bringer.querySelector('input')?.click();
  const whole = dialog({ title: t('home.connect'), wide: true },
    section({ title: t('sources.connect.upload'), lead: t('home.drop.hint'),
      actions: button(t('sources.connect.choose'), { icon: 'upload', small: true, onclick: start(choose) }) }),
    section({ title: t('sources.connect.database'), lead: t('sources.connect.database.text'),
      actions: may({ role: 'admin' }) &&
        button(t('databases.add'), { icon: 'database', small: true, href: '/sources/database' }) }),
    section({ title: t('sources.kind.demo'), lead: t('home.demo.text'),
      actions: button(t('home.demo'), { icon: 'play', small: true, onclick: start(bringer.demo) }) }),
    section({ title: t('sources.kind.path'), lead: t('sources.connect.path') }, command('assay serve /data/sales')),
    section({ title: t('sources.connect.lake'), lead: t('sources.connect.lake.text') },
      bind('/data/lake'), bind('s3://BUCKET/FOLDER'), bind('azblob://CONTAINER/FOLDER')));
}

/** @param {string} text */
function command(text) {
  return h('div', { class: 'sources-command' }, h('code', null, text), copyButton(text));
}
