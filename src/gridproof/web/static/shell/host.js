/** What the pages need of whatever hosts them. These are a server's ways; a published site sets its own. */

/** @typedef {{status: number, text: string}} Answer */

/** What a proxy answers while the server behind it is away. */
const AWAY = [502, 503, 504];
const WARMING_UP = "Warming up the solver. Only the first start takes long…";

export const host = {
  /** Whether this is one maker's game, with nothing of ours around it. */
  isMakers: false,
  /** Whether hanging up on a search ends it and leaves no trace. */
  canStop: false,
  /** Aborts when the player goes to another page. Here the browser ends everything by itself. */
  visit: new AbortController().signal,

  /**
   * GET, or POST if there is a body. Null if no answer came.
   * @type {(path: string, body?: string, signal?: AbortSignal) => Promise<Answer | null>}
   */
  async exchange(path, body, signal) {
    const headers = { "Content-Type": "application/json" };
    try {
      const response = await fetch(path, body ? { method: "POST", headers, body, signal } : {});
      if (AWAY.includes(response.status)) return null;
      return { status: response.status, text: await response.text() };
    } catch {
      return null;
    }
  },

  /**
   * How far a game's slow work has come, or else what it is waiting for.
   * @type {(game: string) => Promise<{working: string, delay: string}>}
   */
  async news(game) {
    const answer = await host.exchange(`/api/${game}/progress`);
    const { ready = true, working = "" } = answer?.status === 200 ? JSON.parse(answer.text) : {};
    return { working, delay: ready || working ? "" : WARMING_UP };
  },

  /** @type {(game: string, query: string) => string} */
  address: (game, query) => `/${game}${query && `?${query}`}`,
  /** @type {(game: string) => string} */
  cover: (game) => `/api/${game}/cover`,
  /** @type {(address: string) => void} */
  go: (address) => location.assign(address),
  /** Show the page that the address has come to name. */
  reload: () => location.reload(),
  /** Buttons for the foot of the first screen. @type {() => Element[]} */
  tools: () => [],
};

/**
 * The address of a game's page, or with "" of the first screen.
 * @param {string} game
 * @param {string | Record<string, string>} [query]
 */
export function addressOf(game, query = "") {
  return host.address(game, typeof query === "string" ? query : `${new URLSearchParams(query)}`);
}

/**
 * The same, for someone else to open.
 * @type {typeof addressOf}
 */
export function linkOf(game, query) {
  return new URL(addressOf(game, query), location.href).href;
}

/**
 * It never settles once the player has left the page, so what awaits it ends as in a page load.
 * @template T
 * @param {Promise<T>} work
 * @returns {Promise<T>}
 */
export function whileHere(work) {
  const { visit } = host;
  return work.finally(() => visit.aborted && new Promise(() => {}));
}

/**
 * `setInterval`, until the player leaves the page.
 * @param {() => unknown} act
 * @param {number} milliseconds
 */
export function repeat(act, milliseconds) {
  const { visit } = host;
  const timer = setInterval(() => (visit.aborted ? clearInterval(timer) : act()), milliseconds);
  return timer;
}
