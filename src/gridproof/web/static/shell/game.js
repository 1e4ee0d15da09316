/** A game's page: its lobby, or the run that the address asks for. Every game starts it alike. */

import { progressOf, request, whenDayEnds } from "./api.js";
import { campaignScreen, dress, showEnding } from "./campaign.js";
import { capitalised } from "./dom.js";
import { mountFrame } from "./frame.js";
import { addressOf, host } from "./host.js";
import { shortcuts } from "./keys.js";
import { toast } from "./notices.js";
import { recall } from "./preferences.js";
import { openRun, setAddress, startInAddress } from "./run.js";
import { unfinishedButton } from "./unfinished.js";

const REPLAY = "You know this board already, so it earns nothing for going without hints.";
const SETTLED = "Your first win of that day stands.";
/** A longer one does not fit in the header. */
const LONGEST_TITLE = 24;

/** @typedef {import("./run.js").Start} Start */
/** @typedef {(start: Start) => Promise<boolean>} Begin False if the server refused. */
/**
 * @typedef {object} Screen
 * @property {Element} element
 * @property {Element[]} [tools] Its buttons in the header.
 * @property {{label: string, href: string}} [back] Where it leads back to, if not to the lobby.
 * @property {Parameters<typeof shortcuts>[0]} [shortcuts]
 * @property {() => unknown} [shown] Called once the element is on the page.
 */
/**
 * @typedef {object} Game
 * @property {import("./dialogs.js").Help} help
 * @property {(progress: import("./api.js").Progress, begin: Begin) => Screen | Promise<Screen>} lobby
 * @property {new (run: import("./run.js").Run<any>, page: GamePage) => Screen} PlayScreen
 * @property {string} [lobbyName] For the link back to the lobby. By default, the game's name.
 * @property {import("./campaign.js").Emblem} [emblem] The picture of a campaign's chapter.
 * @property {boolean} [revisits] Whether a campaign's level that is won opens as it was left.
 */

export class GamePage {
  #name;
  #game;
  #frame;
  #isBeginning = false;
  /**
   * Where a win of the run on the screen leads, if it is of a campaign or a corpus.
   * @type {{label: string, go: () => unknown} | null}
   */
  onward = null;

  /**
   * @param {string} name The game, as addresses name it.
   * @param {Game} game
   */
  constructor(name, game) {
    this.#name = name;
    this.#game = game;
    this.#frame = mountFrame(host.isMakers ? "" : capitalised(name), game.help);
  }

  /** Show the first screen. @param {Start} [asked] By default, what the address asks for. */
  async open(asked) {
    const start = asked ?? (await startInAddress(this.#name));
    if (!(start && (await this.begin(start)))) await this.showLobby();
  }

  /**
   * Begin or resume a run, and show it. While one is on its way, no other is begun.
   * @type {Begin}
   */
  begin = async (start) => {
    if (this.#isBeginning) return false;
    this.#isBeginning = true;
    const revisit = start.campaign && this.#game.revisits ? { revisit: true } : {};
    const run = await openRun(this.#name, { ...revisit, ...start }).finally(() => {
      this.#isBeginning = false;
    });
    if (!run) return false;
    const { source, finished, origin, place } = run.snapshot;
    if (host.isMakers && (!place || place.is_edited)) {
      toast("That level is not in this version of the game.");
      await this.leave({ replace: true });
      return true;
    }
    if (place?.is_edited) return this.begin({ campaign: place.key, number: place.number });
    if (place?.is_opened) dress(place);
    if (source.replay && !finished) this.#tellOfReplay(origin);
    this.onward = await this.#onwardFrom(run.snapshot);
    await this.show(new this.#game.PlayScreen(run, this), around(this.#name, run.snapshot));
    return true;
  };

  /** @param {import("./run.js").Snapshot<any>} snapshot */
  async #onwardFrom({ place, source }) {
    if (place) {
      const next = { campaign: place.key, number: place.number + 1 };
      return place.number < place.count
        ? { label: "Next level", go: () => this.begin(next) }
        : { label: "Finish", go: () => this.leave().then(showEnding) };
    }
    if (source.row === undefined) return null;
    const query = corpusQuery(source.row);
    // A server that was started without the corpus has no next row.
    const { row, game } = await request(`/api/corpus/next?${query}`).catch(() => ({}));
    return game
      ? { label: "Next row", go: () => location.assign(`/${game}?row=${row}`) }
      : { label: "Back to the list", go: () => location.assign(`/corpus?${query}`) };
  }

  /** @param {import("./api.js").Origin} origin */
  async #tellOfReplay({ mode, seed }) {
    const bests = mode === "daily" ? (await progressOf(this.#name)).bests : [];
    toast(bests.some(({ key }) => key === `daily-${seed}`) ? `${REPLAY} ${SETTLED}` : REPLAY);
  }

  async showLobby() {
    const progress = await progressOf(this.#name);
    if (progress.campaign) return this.#showCampaign();
    const lobby = await this.#game.lobby(progress, this.begin);
    const tools = [unfinishedButton(progress, () => this.showLobby()), ...(lobby.tools ?? [])];
    await this.show({ ...lobby, tools }, { back: { label: "Menu", href: addressOf("") } });
    if (progress.daily_done)
      whenDayEnds(progress, () => lobby.element.isConnected && this.showLobby());
  }

  async #showCampaign() {
    const element = await campaignScreen(this.#name, this.begin, this.#game.emblem);
    await this.show({ element }, { back: null, title: document.title, shows: "never" });
  }

  /** Go from a run to the lobby. @param {{replace?: boolean}} [how] */
  leave(how) {
    setAddress(addressOf(this.#name), how);
    return this.showLobby();
  }

  /**
   * @param {Screen} screen
   * @param {import("./frame.js").Around} [around]
   */
  async show(screen, around = {}) {
    const back = screen.back ?? {
      label: this.#game.lobbyName ?? capitalised(this.#name),
      href: addressOf(this.#name),
    };
    this.#frame.show(screen.element, { back, ...around, tools: screen.tools });
    shortcuts(screen.shortcuts ?? {});
    await screen.shown?.();
  }
}

/**
 * A corpus's row is played under its number, and leads back to its place in the list.
 * @param {string} game
 * @param {import("./run.js").Snapshot<any>} snapshot
 * @returns {import("./frame.js").Around}
 */
function around(game, { source: { row }, place }) {
  if (place?.is_opened) {
    const shows = place.title.length > LONGEST_TITLE ? "never" : "if-wide";
    return { title: place.title, shows, back: { label: "Levels", href: addressOf(game) } };
  }
  if (row === undefined) return {};
  return { title: `Row ${row}`, back: { label: "Corpus", href: `/corpus?${corpusQuery(row)}` } };
}

/** @param {number} row */
function corpusQuery(row) {
  return new URLSearchParams({ ...recall("corpus.filters", {}), row: `${row}` });
}
