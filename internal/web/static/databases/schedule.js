import { field, formValues, h, note, t } from '../kit/index.js';

const [hour, day] = [60, 24 * 60];
const intervals = [15, hour, 6 * hour, day, 7 * day];

/** @param {number} minutes */
export function every(minutes) {
  if (minutes % day === 0) return t('databases.every.days', { count: minutes / day });
  if (minutes % hour === 0) return t('databases.every.hours', { count: minutes / hour });
  return t('databases.every.minutes', { count: minutes });
}

/**
 * Whether a copy is kept, and when it is renewed.
 * @param {Schema<'SourceRemoteKeep'> | undefined} kept
 * @param {(isCopying: boolean) => void} onchange
 */
export function scheduleFields(kept, onchange) {
  const minutes = kept?.every_minutes ?? hour;
  const moment = kept?.at ? new Date(kept.at) : new Date();
  const options = [...new Set([...intervals, minutes])].sort((a, b) => a - b)
    .map(each => ({ value: String(each), label: every(each) }));
  const at = field({ name: 'at', type: 'time', label: t('databases.copy.at'),
    value: kept?.at ? moment.toTimeString().slice(0, 5) : '02:00' });
  const billed = note('warn', t('databases.copy.billed'));
  const details = h('div', { class: 'stack' }, h('div', { class: 'databases-fields' },
    field({ name: 'every', label: t('databases.copy.every'), options, value: String(minutes) }), at), billed);
  const element = h('div', { class: 'stack', onchange: show },
    field({ name: 'keep', type: 'checkbox', label: t('databases.copy.keep'), value: Boolean(kept) }), details);

  function show() {
    const now = formValues(element);
    [details.hidden, at.hidden] = [!now.keep, now.every < day];
    onchange(now.keep);
  }

  function value() {
    const now = formValues(element);
    if (!now.keep) return undefined;
    if (at.hidden || !now.at) return { every_minutes: Number(now.every), at: at.hidden ? kept?.at : undefined };
    const [hours, past] = now.at.split(':').map(Number);
    moment.setHours(hours, past, 0, 0);
    return { every_minutes: Number(now.every), at: moment.toISOString() };
  }

  show();
  return { element, value, setBilled: (/** @type {boolean} */ isBilled) => void (billed.hidden = !isBilled) };
}
