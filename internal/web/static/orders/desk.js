// The state of one order's review, which every part of the page draws from.
import { api, isAbort, report } from '../kit/index.js';

/** @typedef {import('./parts.js').Order} Order */
/** @typedef {import('./parts.js').Result} Result */
/** @typedef {Omit<ApiBody<'/orders/{id}', 'patch'>, 'version'>} Change */
/** @typedef {ReturnType<typeof openDesk>} Desk */

// A slow ERP must not hold up the checks that do not ask it.
const batches = /** @type {Result['check'][][]} */ ([['credit', 'past_prices', 'stock'], ['our_pricing']]);

/**
 * @param {Order} first
 * @param {AbortSignal} signal
 */
export function openDesk(first, signal) {
  const path = { id: first.id };
  /** @type {(() => void)[]} */
  const listeners = [];
  /** @type {Promise<boolean>} whether the changes so far were saved */
  let queue = Promise.resolve(true);
  let round = new AbortController();
  const desk = {
    order: first, path, signal,
    /** @type {Partial<Record<Result['check'], Result>>} */
    results: {},
    /** @type {Set<Result['check']>} the checks whose result is for an earlier version, or not there yet */
    waiting: new Set(),
    /** @type {ApiReply<'/orders/{id}/suggestions'> | undefined} */
    suggestions: undefined,
    checked: Promise.resolve(),

    /** @param {() => void} draw is called now, and after every change */
    watch(draw) {
      listeners.push(draw);
      draw();
    },

    /** @param {Change} change */
    edit: change => desk.act(version => api.patch('/orders/{id}', { path, body: { version, ...change } })),

    /**
     * Runs changes one after another, each on the version that the one before made.
     * @param {(version: number) => Promise<Order>} send
     */
    act(send) {
      queue = queue.then(async () => {
        try {
          show(await send(desk.order.version));
          return true;
        } catch (error) {
          await refresh();
          report(error);
          return false;
        }
      });
      return queue;
    },

    /** Waits for the changes and the checks under way, and reports whether the changes were saved. */
    async settle() {
      const saved = await queue;
      queue = queue.then(() => true);
      await desk.checked;
      return saved;
    },

    recheck: () => show(desk.order),
  };

  function draw() {
    listeners.forEach(listener => listener());
  }

  async function refresh() {
    await api.get('/orders/{id}', { path, signal }).then(show, draw);
  }

  /** @param {Order} order */
  function show(order) {
    round.abort();
    round = new AbortController();
    const until = AbortSignal.any([signal, round.signal]);
    // Results are by line, so they are of no use once lines have come or gone.
    if (order.lines.length !== desk.order.lines.length) Object.assign(desk, { results: {}, suggestions: undefined });
    const due = order.lines.length ? batches : [];
    Object.assign(desk, { order, waiting: new Set(due.flat()) });
    desk.checked = Promise.all(due.map(only => check(only, until))).then(() => undefined);
    if (order.can_edit && (!order.customer || order.unmatched)) {
      api.get('/orders/{id}/suggestions', { path, signal: until }).then(found => {
        desk.suggestions = found;
        draw();
      }, report);
    }
    draw();
  }

  /** @type {(only: Result['check'][], until: AbortSignal) => Promise<void>} */
  async function check(only, until) {
    try {
      const { version, results } = await api.get('/orders/{id}/checks', { path, query: { only }, signal: until });
      // Someone else changed the order, so these rows may be about other lines.
      if (version !== desk.order.version) return await refresh();
      results.forEach(result => (desk.results[result.check] = result));
    } catch (/** @type {any} */ error) {
      if (isAbort(error)) return;
      for (const name of only) {
        desk.results[name] = { check: name, question: '', status: 'failed', text: '', warnings: [], rows: [],
          error: error.explanation };
      }
    }
    only.forEach(name => desk.waiting.delete(name));
    draw();
  }

  show(first);
  return desk;
}
