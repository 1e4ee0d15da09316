/** A run of a game, as a page holds it: the latest view, and the way to make a move. */

import { ApiError, complain, endRun, progressOf, request } from "./api.js";
import { showHints } from "./campaign.js";
import { confirmed } from "./dialogs.js";
import { addressOf, host, linkOf } from "./host.js";
import { toast } from "./notices.js";
import { patiently } from "./waiting.js";

export const DAMAGED = "This link is damaged or cut short.";

/**
 * @typedef {object} Start
 * @property {string} [run] The id of a saved run. Nothing else is then needed.
 * @property {string} [mode]
 * @property {number | string} [seed]
 * @property {Record<string, any>} [options]
 * @property {object} [level]
 * @property {import("./api.js").Upload} [file]
 * @property {number | string} [row]
 * @property {string} [campaign]
 * @property {number | string} [number] The campaign's level.
 * @property {boolean} [fresh] Begin anew even if there is a run to resume.
 * @property {boolean} [revisit] If such a run is finished, show it and begin no other.
 * @property {string} [draft] The editor's level, of which this is a trial.
 * @property {boolean} [link] Keep the run and its scores apart from the player's own.
 */
/**
 * @template View
 * @typedef {object} Snapshot
 * @property {string} id
 * @property {number} revision
 * @property {import("./api.js").Origin} origin
 * @property {import("./api.js").Source} source
 * @property {import("./campaign.js").Place | null} place
 * @property {string} title
 * @property {boolean} finished
 * @property {View} view
 * @property {any} hint The latest hint, until the next move.
 */

/**
 * The run that the address asks for, if any. Keys that are neither ours nor the game's options are
 * passed over, since sites add their own to a link that is shared.
 * @param {string} game
 * @returns {Promise<Start | null>}
 */
export async function startInAddress(game) {
  const pairs = [...new URLSearchParams(location.search)].filter(([, value]) => value);
  const { run, mode, seed, row, campaign, game: _, ...others } = Object.fromEntries(pairs);
  if (run) return { run };
  if (campaign) return { campaign, number: others.number, link: true };
  if (host.isMakers) return null;
  const known = Object.keys(others).length > 0 ? (await progressOf(game)).options : [];
  const options = pairs.filter(([key]) => known.includes(key));
  if (!(mode || seed || row || options.length > 0)) return null;
  return { mode, seed, row, options: Object.fromEntries(options), link: true };
}

/**
 * Make the address name the screen, so that a reload returns to it. Back and Forward load theirs.
 * @param {string} address
 * @param {{replace?: boolean}} [how]
 */
export function setAddress(address, { replace = false } = {}) {
  if (new URL(address, location.href).href === location.href) return;
  if (replace) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
}
addEventListener("popstate", () => host.reload());

/**
 * Begin or resume a run, and put it in the address. Null if refused, and the player is told why.
 * @template View
 * @param {string} game
 * @param {Start} start
 * @returns {Promise<Run<View> | null>}
 */
export async function openRun(game, { run: id, ...start }) {
  const runs = `/api/${game}/runs`;
  const body = { revisit: start.mode === "daily", ...start };
  const replace = (start.link && !start.file) || new URLSearchParams(location.search).has("run");
  try {
    const ask = () =>
      patiently(game, (signal) =>
        request(id ? `${runs}/${encodeURIComponent(id)}` : runs, id ? undefined : body, signal),
      );
    const run = new Run(game, await ask().catch((error) => makeRoom(error).then(ask)));
    setAddress(addressOf(game, { run: run.snapshot.id }), { replace });
    return run;
  } catch (error) {
    // The fields of a level mean something to whoever imports its file, but not in a link.
    const isBad = error instanceof ApiError && error.code === "bad_input";
    if (isBad && start.link && start.file) error.message = DAMAGED;
    return complain(error);
  }
}

/**
 * If a visitor has too many runs, offer to delete those that are over. Else throw the error on.
 * @param {unknown} error
 */
async function makeRoom(error) {
  const isFull = error instanceof ApiError && error.code === "too_many_runs";
  const offer =
    "You have as many games as this server keeps for one player. Delete those that are finished? Your scores and unfinished games stay.";
  if (!(isFull && (await confirmed("No room", offer, "Delete finished games")))) throw error;
  await request("/api/visitor/tidy", {});
}

/** @template View */
export class Run {
  /**
   * Called with every new view, after a move, a hint or a change made in another tab. Only a move
   * has events. Later moves wait for a promise that it returns.
   * @type {(view: View, events: any[]) => unknown}
   */
  onchange = () => {};
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;
  #setbacks = 0;

  /**
   * @param {string} game
   * @param {Snapshot<View>} snapshot
   */
  constructor(game, snapshot) {
    this.game = game;
    this.snapshot = snapshot;
  }

  get view() {
    return this.snapshot.view;
  }

  get busy() {
    return this.#waiting > 0;
  }

  /** An address that begins the same level for anyone. Null for an imported level. */
  get link() {
    const { origin, place } = this.snapshot;
    const { mode, seed, options } = origin;
    if (place) return linkOf(this.game, { campaign: place.key, number: `${place.number}` });
    return mode === "imported" ? null : linkOf(this.game, { mode, seed: `${seed}`, ...options });
  }

  /**
   * Make a move. While another is under way it is dropped, unless `queue` lets it wait its turn.
   * @param {object} move
   * @param {{queue?: boolean}} [how]
   * @returns {Promise<any[] | null>} Its events. Null if it was dropped, stale or refused.
   */
  async move(move, { queue = false } = {}) {
    if (this.busy && !queue) return null;
    return (await this.#send("moves", { move }))?.events ?? null;
  }

  /**
   * A maker's hints come first, and are shown here.
   * @returns {Promise<any>} The game's advice. Null if the request was stale or refused, or if the
   *   player was content with the maker's.
   */
  async hint() {
    if (this.snapshot.hint && !this.busy) return this.snapshot.hint;
    const answer = await patiently(
      this.game,
      (signal) => this.#send("hint", {}, signal),
      "Thinking…",
    );
    if (!answer || answer.hint) return answer?.hint ?? null;
    return (await showHints(answer.place)) ? this.hint() : null;
  }

  /** End it for good. If it has moved on elsewhere it stays, and is shown as it now is. */
  async end() {
    if (await endRun(this.game, this.snapshot)) return true;
    const now = await request(`/api/${this.game}/runs/${this.snapshot.id}`).catch(complain);
    this.snapshot = now ?? this.snapshot;
    await this.onchange(this.view, []);
    return false;
  }

  /**
   * @param {string} action
   * @param {object} body
   * @param {AbortSignal} [signal]
   */
  #send(action, body, signal) {
    const setbacks = this.#setbacks;
    this.#waiting++;
    const turn = this.#queue
      // A move that was chosen on a view which proved stale is not made.
      .then(() => (setbacks === this.#setbacks ? this.#post(action, body, signal) : null))
      .finally(() => this.#waiting--);
    this.#queue = turn.catch(() => {});
    return turn;
  }

  /**
   * @param {string} action
   * @param {object} body
   * @param {AbortSignal} [signal]
   */
  async #post(action, body, signal) {
    const { id, revision } = this.snapshot;
    let answer = null;
    try {
      answer = await request(
        `/api/${this.game}/runs/${id}/${action}`,
        { revision, ...body },
        signal,
      );
      this.snapshot = answer;
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "stale")) return complain(error);
      this.#setbacks++;
      this.snapshot = error.run;
      const cause = error.wasResent
        ? "The connection was lost for a moment."
        : "This game had moved on, perhaps in another tab.";
      toast(`${cause} You are up to date now.`);
    }
    await this.onchange(this.view, answer?.events ?? []);
    return answer;
  }
}
