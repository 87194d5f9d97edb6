// Renaming, sharing and deleting a source, from the list or from its own page.
import { api, bytes, confirm, field, formDialog, menu, shareDialog, t, toast } from '../kit/index.js';

/** @param {Schema<'RegistrySource'>} source */
export function summary({ kind, file_count: count, bytes: size, limited }) {
  if (limited && kind === 'upload') return t('sources.tab.files');
  return kind === 'upload' ? `${t('sources.files.count', { count })} · ${bytes(size)}` : t(`sources.kind.${kind}`);
}

/**
 * @param {Schema<'RegistrySource'>} source
 * @param {{onchange: () => unknown, ondelete: () => unknown}} after
 */
export function sourceMenu({ id, name, kind, can_change: canChange, can_share: canShare }, { onchange, ondelete }) {
  const path = { id };
  const rename = () => formDialog(
    { title: t('sources.rename'), submit: t('kit.save'),
      onsubmit: ({ title }) => api.patch('/sources/{id}', { path, body: { name: title } }) },
    field({ name: 'title', label: t('sources.field.name'), value: name, required: true, maxlength: 100 }));
  const remove = () => confirm({
    title: t('sources.delete'), action: t('kit.delete'), onconfirm: () => api.delete('/sources/{id}', { path }),
    text: `${t('sources.delete.text', { name })} ${kind === 'path' ? t('sources.delete.path') : ''}`,
  });
  return canChange && menu(t('settings.manage', { name }), [
    { label: t('kit.rename'), icon: 'edit', onclick: async () => await rename() && onchange() },
    canShare && { label: t('kit.share'), icon: 'share', onclick: () => shareSource(id, onchange) },
    kind !== 'lake' && { label: t('kit.delete'), icon: 'trash', danger: true, onclick: async () => await remove() && ondelete() },
  ]);
}

/**
 * @param {string} id
 * @param {() => unknown} onshare
 */
export async function shareSource(id, onshare) {
  const path = { id };
  const { everyone, members } = await api.get('/sources/{id}', { path });
  const isSaved = await shareDialog({ title: t('sources.share'), text: t('sources.share.text'), everyone, members,
    onsave: body => api.put('/sources/{id}/sharing', { path, body }) });
  if (!isSaved) return;
  toast(t('sources.shared'));
  onshare();
}
