// The whole catalog as text, to edit here or in a file.
import { api, button, dropZone, field, fill, form, h, note, saveFile, t, toast } from '../kit/index.js';
import { isConflict } from './editor.js';

/**
 * @param {import('./source.js').Source} source
 * @param {AbortSignal} signal
 */
export async function yamlTab({ id, can_change: canChange }, signal) {
  const path = { id };
  const read = () => api.get('/sources/{id}/catalog/yaml', { path, signal });
  let held = await read();
  const editor = field({ name: 'yaml', type: 'textarea', label: t('sources.yaml'), hint: t('sources.yaml.hint'), value: held.yaml,
    rows: 22, class: 'sources-code', spellcheck: 'false', wrap: 'off', readonly: !canChange });
  const text = /** @type {HTMLTextAreaElement} */ (editor.querySelector('textarea'));
  const download = button(t('kit.download'),
    { icon: 'download', onclick: () => saveFile('catalog.yaml', new Blob([text.value])) });
  if (!canChange) return [editor, h('div', { class: 'row' }, download)];

  const conflict = h('div', { class: 'trouble' });
  const carried = h('div', { role: 'status' });
  async function takeLatest() {
    held = await read();
    text.value = held.yaml;
    fill(conflict);
  }
  /** @param {number} version */
  async function save(version) {
    try {
      await api.put('/sources/{id}/catalog/yaml', { path, body: { version, yaml: text.value } });
    } catch (error) {
      if (!isConflict(error)) throw error;
      const theirs = await read();
      fill(conflict, note('bad', h('strong', null, t('sources.conflict')), h('p', null, t('sources.conflict.yaml')),
        h('div', { class: 'row' }, button(t('sources.conflict.theirs'), { small: true, onclick: takeLatest }),
          button(t('sources.conflict.mine'), { small: true, kind: 'danger', onclick: () => save(theirs.version) }))));
      return;
    }
    await takeLatest();
    toast(t('sources.saved'));
  }
  return [
    form({ submit: t('kit.save'), actions: download, onsubmit: () => save(held.version) }, editor, conflict),
    dropZone({ label: t('sources.model.drop'), hint: t('sources.model.drop.hint'), accept: '.yaml,.yml,.json', multiple: false,
      async onfiles([file]) {
        const { left_out: leftOut, notes, ...counts } = await api.post('/sources/{id}/catalog/import',
          { path, body: { text: await file.text() } });
        await takeLatest();
        fill(carried, note(leftOut.length ? 'warn' : 'good', h('strong', null, t('sources.model.carried', counts)),
          h('ul', null, [...leftOut, ...notes].map((line) => h('li', null, line)))));
      } }),
    carried,
    dropZone({ label: t('sources.yaml.drop'), hint: t('sources.yaml.drop.hint'), accept: '.yaml,.yml', multiple: false,
      async onfiles([file]) {
        text.value = await file.text();
        text.focus();
      } }),
  ];
}
