import { button, copyButton, disclosure, failure, field, fill, formValues, h, icon, loading, note, t } from '../kit/index.js';

/** @typedef {Schema<'RegistryDatabaseKind'>} Kind */
/** @typedef {Schema<'RegistryConnection'>} Connection */

/**
 * A kind's form, or a URL, with a button that tests it. A stored connection is tested at once.
 * @param {{kinds: Kind[], access?: Schema<'RegistryDatabaseAccess'>, onkind: (kind?: Kind) => void,
 *   test: (body: {connection?: Connection}) => Promise<Schema<'RegistryTrial'>>,
 *   ontables: (tables: Schema<'SourceRemoteOffer'>[]) => void}} options
 */
export function connectionForm({ kinds, access, onkind, test, ontables }) {
  const stored = access?.connection;
  const inputs = h('div', { class: 'stack' });
  const outcome = h('div', { class: 'stack databases-outcome', 'aria-live': 'polite' });
  const options = [...kinds.map(kind => ({ value: kind.name, label: kind.title })),
    { value: 'url', label: t('databases.url.kind') }];
  const chooser = h('div', { class: 'databases-fields' },
    field({ name: 'kind', label: t('databases.kind'), options, value: stored?.kind ?? kinds[0].name, onchange: draw }));
  const kind = () => kinds.find(each => each.name === formValues(chooser).kind);
  const tester = button(t('databases.test'), { icon: 'play', submit: true });
  const element = h('form', { class: 'stack', onsubmit: event => {
    event.preventDefault();
    void run();
  } }, access?.fixed ? [h('code', { class: 'databases-address' }, access.address), note('info', t('databases.fixed'))]
    : [chooser, inputs], h('div', { class: 'row' }, tester), outcome);
  let [isChanged, runs] = [!access, 0];
  element.addEventListener('input', () => (isChanged = true));

  function draw() {
    const now = kind();
    const known = now && now.name === stored?.kind ? access : undefined;
    const all = now?.fields ?? [];
    const draws = (/** @type {boolean} */ advanced) =>
      all.filter(each => Boolean(each.advanced) === advanced).map(each => control(each, known));
    const isOpen = Boolean(stored?.tenant) || all.some(each => each.advanced && known?.connection?.values?.[each.name]);
    fill(inputs,
      now ? h('div', { class: 'databases-fields' }, draws(false))
        : field({ name: 'url', type: 'password', label: t('databases.url'), hint: t('databases.url.hint'), required: true,
          autocomplete: 'new-password' }),
      h('details', { class: 'disclosure', open: isOpen }, h('summary', null, icon('right'), t('databases.advanced')),
        h('div', { class: 'databases-fields' }, draws(true), field({ name: '_tenant', label: t('databases.tenant'),
          hint: t('databases.tenant.hint'), value: stored?.tenant, maxlength: 200 }))));
    fill(outcome);
    onkind(now);
  }

  /** @returns {Connection | undefined} */
  function value() {
    const { _tenant: tenant, ...values } = formValues(inputs);
    if (!isChanged) return undefined;
    return kind() ? { kind: kind()?.name, values, tenant: tenant.trim() } : { url: values.url.trim(), tenant: tenant.trim() };
  }

  async function run() {
    const own = ++runs;
    fill(outcome, loading());
    const result = await test({ connection: value() }).catch(error => ({ error }));
    if (own !== runs) return;
    if ('error' in result) return void fill(outcome, failure(result.error));
    fill(outcome, result.problem ? failure(result.problem) : found(result), grants(result.grants));
    if (!result.problem) ontables(result.tables);
  }

  draw();
  if (access) void run();
  return { element, value, isFilled: () => element.reportValidity() };
}

/**
 * @param {Kind['fields'][number]} spec
 * @param {Schema<'RegistryDatabaseAccess'>} [known]
 */
function control({ name, label, help, default: usual, choices, required, secret, long }, known) {
  const isStored = known?.secrets?.includes(name);
  const plain = secret ? 'password' : 'text';
  const whole = field({
    name, label, hint: isStored ? t('databases.stored') : help, required: required && !usual && !isStored,
    value: known?.connection?.values?.[name] ?? '', placeholder: usual, type: long ? 'textarea' : plain,
    options: choices?.length ? [{ value: '', label: usual ?? '' },
      ...choices.filter(each => each !== usual || each === known?.connection?.values?.[name])
        .map(each => ({ value: each, label: each }))] : undefined,
    autocomplete: secret ? 'new-password' : 'off', spellcheck: 'false', autocapitalize: 'off',
  });
  whole.classList.toggle('databases-long', Boolean(long));
  return whole;
}

/** @param {Schema<'RegistryTrial'>} trial */
function found({ server, tables }) {
  return [
    note('good', t('databases.test.found', { version: server?.version ?? '', count: tables.length }), ' ',
      t(server?.encrypted ? 'databases.test.encrypted' : 'databases.test.plain')),
    server?.may_write && note('warn', t('databases.test.writes')),
  ];
}

/** @param {string} script */
export function grants(script) {
  return disclosure(t('databases.grants'), () => h('div', { class: 'stack' },
    h('div', { class: 'row spread' }, h('span', { class: 'small muted' }, t('databases.grants.text')), copyButton(script)),
    h('pre', { class: 'databases-script' }, script)));
}
