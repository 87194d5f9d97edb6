// Adding a database, and changing one: its connection, its tables and its local copy.
import { api, button, failure, field, fill, formValues, h, navigate, note, page, section, t } from '../kit/index.js';
import { connectionForm } from './connection.js';
import { scheduleFields } from './schedule.js';
import { tablePicker } from './tables.js';

/** @type {AsyncPage} */
export default async function settingsPage({ params: { id }, signal }) {
  const path = { id };
  const [{ kinds }, source] = await Promise.all([
    api.get('/databases/kinds', { signal }), id ? api.get('/sources/{id}', { path, signal }) : undefined]);
  const access = source?.database?.access;
  const tables = tablePicker(access);
  const schedule = scheduleFields(access?.copy, tables.setCopying);
  const connection = connectionForm({
    kinds, access, onkind: kind => schedule.setBilled(Boolean(kind?.billed)), ontables: tables.offer,
    test: body => id ? api.post('/sources/{id}/database/test', { path, body, signal })
      : api.post('/databases/test', { body, signal }),
  });
  const naming = h('div', { class: 'databases-fields' },
    !id && field({ name: 'title', label: t('databases.name'), hint: t('databases.name.hint'), maxlength: 100 }));
  const trouble = h('div', { class: 'trouble' });

  async function save() {
    const [chosen, kept] = [tables.chosen(), schedule.value()];
    fill(trouble, !chosen && note('warn', t('databases.tables.none')));
    if (!chosen || !connection.isFilled()) return;
    const body = { connection: connection.value(), tables: chosen, copy: kept && { ...kept, incremental: tables.markers() } };
    try {
      const saved = id ? await api.put('/sources/{id}/database', { path, body })
        : await api.post('/sources/database', { body: { ...body, name: formValues(naming).title.trim() } });
      navigate(`/sources/${saved.id}`);
    } catch (error) {
      fill(trouble, failure(error));
    }
  }

  const back = source ? { href: `/sources/${id}`, label: source.name } : { href: '/sources', label: t('sources.title') };
  return page({ title: t(id ? 'databases.edit' : 'databases.add'), lead: t('databases.add.lead'), width: 'narrow', back },
    section({ title: t('databases.connection') }, connection.element),
    section({ title: t('databases.copy'), lead: t('databases.copy.text') }, schedule.element),
    section({ title: t('databases.tables') }, tables.element),
    h('div', { class: 'stack' }, !id && naming, trouble, h('div', { class: 'row' },
      button(t(id ? 'kit.save' : 'databases.add.submit'), { kind: 'primary', onclick: save }),
      button(t('kit.cancel'), { href: back.href }))));
}
