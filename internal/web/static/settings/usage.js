import {
  api, count, dataTable, date, field, form, h, language, load, note, progress, section, stats, t, toast,
} from '../kit/index.js';

/** @typedef {Schema<'BudgetUsage'>} Usage */

/** @param {AbortSignal} signal */
export function usageTab(signal) {
  let month = '';
  const region = load(async () => {
    const usage = await api.get('/model/usage', { query: { month: month || undefined }, signal });
    const months = usage.months.map(value => ({ value, label: monthName(value) }));
    const actions = months.length > 1 && field({ name: 'month', label: t('settings.usage.month'), value: usage.month,
      options: months,
      onchange: event => {
        month = event.target.value;
        void region.reload();
      } });
    return h('div', { class: 'settings-tab' },
      section({ title: t('settings.usage'), lead: t('settings.usage.lead'), actions }, totals(usage),
        usage.month === usage.months[0] && limits(usage), usage.models.length ? tables(usage) : note('info',
          t('settings.usage.none'))),
      budgetForm(usage, () => region.reload()));
  });
  return region;
}

/** @param {string} month */
function monthName(month) {
  return new Date(month).toLocaleDateString(language(), { month: 'long', year: 'numeric', timeZone: 'UTC' });
}

/** @param {Usage} usage */
function totals({ used, budget, models, month }) {
  return stats([
    { label: t('settings.usage.tokens'), value: count(used), detail: monthName(month) },
    { label: t('settings.usage.calls'), value: count(models.reduce((sum, { calls }) => sum + calls, 0)) },
    { label: t('settings.usage.budget'), value: budget === null ? t('settings.usage.unlimited') : count(budget) },
  ]);
}

/** @param {Usage} usage */
function limits({ used, budget, used_of_server: ofServer, allowance }) {
  /** @type {(key: string, taken: number, limit: number | null) => Child} */
  function bar(key, taken, limit) {
    if (limit === null) return undefined;
    const whole = progress(t(key, { used: taken, limit }));
    whole.set(limit ? Math.min(taken / limit, 1) : 1);
    return [whole, taken >= limit && note('warn', t(`${key}.spent`))];
  }
  return [bar('settings.usage.of_budget', used, budget), bar('settings.usage.of_allowance', ofServer, allowance)];
}

/** @param {Usage} usage */
function tables({ models, days }) {
  const calls = { label: t('settings.usage.calls'), numeric: true,
    cell: (/** @type {{calls: number}} */ row) => count(row.calls) };
  const estimated = models.reduce((sum, line) => sum + line.estimated, 0);
  return [
    dataTable({ label: t('settings.model'), rows: models, columns: [
      { label: t('settings.model'), wrap: true, cell: line => line.model },
      { label: t('settings.usage.purpose'), cell: line => t(`settings.usage.purpose.${line.purpose}`) },
      calls,
      { label: t('settings.usage.input'), numeric: true, cell: line => count(line.input) },
      { label: t('settings.usage.output'), numeric: true, cell: line => count(line.output) },
    ] }),
    estimated > 0 && h('p', { class: 'small muted' }, t('settings.usage.estimated', { count: estimated })),
    dataTable({ label: t('settings.usage.day'), rows: days, columns: [
      { label: t('settings.usage.day'), cell: ({ day }) => date(day) },
      calls,
      { label: t('settings.usage.tokens'), numeric: true, cell: ({ tokens }) => count(tokens) },
    ] }),
  ];
}

/**
 * @param {Usage} usage
 * @param {() => unknown} refresh
 */
function budgetForm({ budget }, refresh) {
  return section({ title: t('settings.usage.budget'), lead: t('settings.usage.budget.lead') }, form({
    submit: t('kit.save'),
    async onsubmit({ tokens = null }) {
      await api.put('/model/budget', { body: { tokens } });
      await refresh();
      toast(t('settings.saved'));
    },
  }, field({ name: 'tokens', type: 'number', min: 0, step: 1, value: budget ?? '', label: t('settings.usage.budget.tokens'),
    hint: t('settings.usage.budget.hint') })));
}
