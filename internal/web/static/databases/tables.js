import { button, count, field, fill, h, searchBox, t } from '../kit/index.js';

/** @typedef {Schema<'SourceRemoteOffer'>} Offer */

// A schema may have thousands of tables. Only so many are drawn, and the buttons act on all that a search finds.
const mostDrawn = 100;

/**
 * Chooses tables, and the column that each is copied by. What is stored stays as it is written until it is changed here.
 * @param {Schema<'RegistryDatabaseAccess'>} [access]
 */
export function tablePicker(access) {
  /** @type {Offer[]} */
  let offers = [];
  let [isAll, isCopying, isRechosen, isRemarked, search] = [!access?.tables?.length, false, false, false, ''];
  const element = h('div', { class: 'stack' }, h('p', { class: 'muted' }, t('databases.tables.untested')));
  const [tools, rows, tally] = [h('div', { class: 'stack' }), h('div'), h('span', { class: 'small muted', role: 'status' })];
  const mayChoose = () => !isAll && !access?.fixed;
  const isRead = (/** @type {Offer} */ table) => isAll || table.chosen;
  const found = () => offers.filter(table => table.name.toLowerCase().includes(search));

  /**
   * @param {Offer[]} tables
   * @param {boolean} isChosen
   */
  function choose(tables, isChosen) {
    for (const table of tables) table.chosen = isChosen;
    isRechosen = true;
    drawTools();
  }

  /**
   * @param {Offer[]} tables
   * @param {(table: Offer) => string | undefined} column
   */
  function mark(tables, column) {
    for (const table of tables) table.marker = column(table);
    isRemarked = true;
    drawTools();
  }

  /** @param {Offer} table */
  function row(table) {
    const { name, markers } = table;
    const size = table.rows > 0 ? t('databases.tables.rows', { count: table.rows }) : '';
    const box = h('input', { type: 'checkbox', checked: isRead(table), disabled: !mayChoose(),
      onchange: () => choose([table], box.checked) });
    const columns = [...new Set([...markers ?? [], ...table.marker ? [table.marker] : []])];
    const by = h('select', { 'aria-label': t('databases.marker', { table: name }), value: table.marker ?? '',
      onchange: () => mark([table], () => by.value) },
    h('option', { value: '' }, t('databases.marker.whole')),
    columns.map(column => h('option', { value: column }, t('databases.marker.by', { column }))));
    return h('li', null, h('label', { class: 'choice' }, box, name),
      h('span', { class: 'small muted' }, table.form === 'view' ? t('databases.tables.view') : size),
      isCopying && columns.length > 0 && by);
  }

  function drawTools() {
    const proposed = offers.filter(table => isRead(table) && table.proposed && !table.marker);
    const act = (/** @type {string} */ label, /** @type {() => void} */ work) => button(label, { small: true, onclick: () => {
      work();
      draw();
    } });
    fill(tally, t('databases.tables.chosen', { chosen: count(offers.filter(isRead).length), total: count(offers.length) }));
    fill(tools, isCopying && h('p', { class: 'small muted' }, t('databases.marker.text')), h('div', { class: 'row' },
      mayChoose() && [act(t('databases.tables.choose'), () => choose(found(), true)),
        act(t('databases.tables.clear'), () => choose(found(), false))],
      isCopying && proposed.length > 0
        && act(t('databases.marker.propose', { count: proposed.length }), () => mark(proposed, table => table.proposed)),
      tally));
  }

  function draw() {
    const all = found();
    drawTools();
    fill(rows, h('ul', { class: 'databases-tables' }, all.slice(0, mostDrawn).map(row),
      all.length > mostDrawn && h('li', { class: 'muted' }, t('databases.tables.more', { count: all.length - mostDrawn })),
      !all.length && h('li', { class: 'muted' }, t('databases.tables.unmatched'))));
  }

  return {
    element,
    /** @param {Offer[]} tables those that a test found */
    offer(tables) {
      const earlier = new Map(offers.map(({ name, chosen, marker }) => [name, { chosen, marker }]));
      [offers, search] = [tables.map(table => ({ ...table, ...earlier.get(table.name) })), ''];
      fill(element,
        !access?.fixed && field({ name: 'all', type: 'checkbox', label: t('databases.tables.all'), value: isAll, onchange: () => {
          [isAll, isRechosen] = [!isAll, true];
          draw();
        } }),
        searchBox({ label: t('databases.tables.search'), onsearch: text => {
          search = text.toLowerCase();
          draw();
        } }), tools, rows);
      draw();
    },
    /** @param {boolean} is */
    setCopying(is) {
      isCopying = is;
      draw();
    },
    /** Empty means all, and undefined that none is chosen. */
    chosen() {
      if (!mayChoose()) return [];
      const names = isRechosen ? offers.filter(isRead).map(table => table.name) : access?.tables;
      return names?.length ? names : undefined;
    },
    markers: () => isRemarked
      ? Object.fromEntries(offers.flatMap(table => isRead(table) && table.marker ? [[table.name, table.marker]] : []))
      : access?.copy?.incremental,
  };
}
