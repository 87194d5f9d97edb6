// What surrounds a page: the navigation for a member, or just the name for a stranger.
import areas from '../areas.js';
import {
  api, button, fill, h, icon, language, languages, mascot, may, me, menu, refreshSession, reload, report, t,
} from '../kit/index.js';
import { isSignedIn } from '../kit/session.js';
import { loadLanguage } from '../kit/text.js';

const main = h('main', { tabindex: -1 });
/** @type {Map<Area, HTMLElement>} */
const widgets = new Map();
let drawnFor = '';
let lastPath = '';

/**
 * @param {Node} content
 * @param {boolean} isOpen
 */
export function show(content, isOpen) {
  const state = JSON.stringify([language(), isOpen || me(), document.documentElement.dataset.theme]);
  if (state !== drawnFor) fill(document.body, isOpen ? openFrame() : memberFrame());
  drawnFor = state;
  fill(main, !isOpen && viewingBar(), content);
  document.title = [main.querySelector('h1')?.textContent, 'Assay'].filter(Boolean).join(' · ');
  document.querySelector('.side')?.classList.remove('open');
  markPlace();
  if (location.pathname !== lastPath) scrollTo(0, 0);
  lastPath = location.pathname;
  // On a phone, a focused field would open the keyboard over the page.
  const first = matchMedia('(pointer: coarse)').matches ? null : main.querySelector('[autofocus]');
  (first instanceof HTMLElement ? first : main).focus({ preventScroll: true });
}

/** Marks the entry of the navigation that the address falls under. */
export function markPlace() {
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll('.side nav a'))) {
    link.ariaCurrent = link.pathname.split('/')[1] === location.pathname.split('/')[1] ? 'page' : null;
  }
}

function viewingBar() {
  const { viewing } = me();
  return viewing && h('div', { class: 'access-viewing', role: 'status' }, icon('eye'),
    t('access.viewing', { name: viewing.name }),
    button(t('access.viewing.end'), { small: true, onclick: async () => {
      await api.delete('/me/view');
      location.assign('/settings/access');
    } }));
}

function brand() {
  return h('a', { class: 'brand', href: '/' }, mascot(), 'Assay');
}

function openFrame() {
  return h('div', { class: 'open-frame' }, brand(), main,
    menu(t('shell.preferences'), preferences(), { kind: 'quiet', icon: 'settings', small: true }));
}

function memberFrame() {
  const allowed = areas.filter(may);
  const entries = allowed.flatMap(area => area.nav ?? []).filter(may).sort((a, b) => a.order - b.order);
  const toggle = button(t('shell.menu'), { icon: 'menu', bare: true, kind: 'quiet', onclick: () => {
    toggle.ariaExpanded = String(side.classList.toggle('open'));
  } });
  toggle.classList.add('side-toggle');
  const side = h('aside', { class: 'side' },
    h('div', { class: 'side-head' }, brand(), allowed.map(widget), toggle),
    h('nav', { 'aria-label': t('shell.menu') }, entries.map(({ path, label, icon: sign, order }, i) =>
      // Entries whose orders share a hundred stand together.
      h('a', { href: path, class: [i > 0 && Math.floor(order / 100) !== Math.floor(entries[i - 1].order / 100) && 'apart'] },
        icon(sign), t(label)))),
    h('div', { class: 'side-foot' },
      menu(me().name, [...preferences(), me().email, { label: t('shell.sign_out'), icon: 'signout', onclick: signOut }],
        { kind: 'quiet', icon: 'person' })));
  return h('div', { class: 'frame' },
    h('button', { type: 'button', class: 'button skip', onclick: () => main.focus() }, t('shell.skip')), side, main);
}

/** @param {Area} area */
function widget(area) {
  if (area.widget && !widgets.has(area)) {
    const place = h('span');
    widgets.set(area, place);
    area.widget().then(module => fill(place, module.default())).catch(report);
  }
  return widgets.get(area);
}

function preferences() {
  const { dataset } = document.documentElement;
  const themes = ['system', 'light', 'dark'].map(theme => ({
    label: t(`shell.theme.${theme}`), checked: dataset.theme === theme,
    onclick() {
      localStorage.setItem('assay.theme', dataset.theme = theme);
      reload();
    },
  }));
  const spoken = Object.entries(languages).map(([code, label]) => ({
    label, checked: language() === code, onclick: () => chooseLanguage(code),
  }));
  return [t('shell.theme'), ...themes, t('shell.language'), ...spoken];
}

/** @param {string} code */
async function chooseLanguage(code) {
  if (isSignedIn()) await api.patch('/me', { body: { language: /** @type {keyof typeof languages} */ (code) } });
  await loadLanguage(code);
  await refreshSession();
  reload();
}

async function signOut() {
  await api.post('/sign-out');
  location.assign('/sign-in');
}
