/** A game's page: its lobby, or the run that the address asks for. Every game starts it alike. */

import { progressOf } from "./api.js";
import { capitalised } from "./dom.js";
import { mountFrame } from "./frame.js";
import { shortcuts } from "./keys.js";
import { toast } from "./notices.js";
import { recall } from "./preferences.js";
import { openRun, setAddress, startInAddress } from "./run.js";
import { unfinishedButton } from "./unfinished.js";

const REPLAY =
  "You have played this board before, so it earns nothing for going without hints. A day's first result stands.";

/** @typedef {import("./run.js").Start} Start */
/** @typedef {(start: Start) => Promise<boolean>} Begin False if the server refused. */
/**
 * @typedef {object} Screen
 * @property {Element} element
 * @property {Element[]} [tools] Its buttons in the header.
 * @property {Parameters<typeof shortcuts>[0]} [shortcuts]
 * @property {() => unknown} [shown] Called once the element is on the page.
 */
/**
 * @typedef {object} Game
 * @property {import("./dialogs.js").Help} help
 * @property {(progress: import("./api.js").Progress, begin: Begin) => Screen | Promise<Screen>} lobby
 * @property {new (run: import("./run.js").Run<any>, page: GamePage) => Screen} PlayScreen
 * @property {string} [lobbyName] For the link back to the lobby. By default, the game's name.
 */

export class GamePage {
  #name;
  #game;
  #frame;

  /**
   * @param {string} name The game, as addresses name it.
   * @param {Game} game
   */
  constructor(name, game) {
    this.#name = name;
    this.#game = game;
    this.#frame = mountFrame(capitalised(name), game.help);
  }

  /** Show the first screen. @param {Start} [asked] By default, what the address asks for. */
  async open(asked) {
    const start = asked ?? (await startInAddress(this.#name));
    if (!(start && (await this.begin(start)))) await this.showLobby();
  }

  /**
   * Begin or resume a run, and show it.
   * @type {Begin}
   */
  begin = async (start) => {
    const run = await openRun(this.#name, start);
    if (!run) return false;
    const { source, finished } = run.snapshot;
    if (source.replay && !finished) toast(REPLAY);
    await this.show(new this.#game.PlayScreen(run, this), aroundRow(source));
    return true;
  };

  async showLobby() {
    const progress = await progressOf(this.#name);
    const lobby = await this.#game.lobby(progress, this.begin);
    const tools = [unfinishedButton(progress, () => this.showLobby()), ...(lobby.tools ?? [])];
    await this.show({ ...lobby, tools }, { back: { label: "Menu", href: "/" } });
  }

  /** Go from a run to the lobby. @param {{replace?: boolean}} [how] */
  leave(how) {
    setAddress(`/${this.#name}`, how);
    return this.showLobby();
  }

  /**
   * @param {Screen} screen
   * @param {import("./frame.js").Around} [around]
   */
  async show(screen, around = {}) {
    const back = { label: this.#game.lobbyName ?? capitalised(this.#name), href: `/${this.#name}` };
    this.#frame.show(screen.element, { back, ...around, tools: screen.tools });
    shortcuts(screen.shortcuts ?? {});
    await screen.shown?.();
  }
}

/**
 * A corpus's row is played under its number, and leads back to its place in the list.
 * @param {import("./api.js").Source} source
 */
function aroundRow({ row }) {
  if (row === undefined) return {};
  const query = new URLSearchParams({ ...recall("corpus.filters", {}), row: `${row}` });
  return { title: `Row ${row}`, back: { label: "Corpus", href: `/corpus?${query}` } };
}
