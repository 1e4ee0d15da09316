/** A game's page: its lobby, or the run that the address asks for. Every game starts it alike. */

import { progressOf } from "./api.js";
import { capitalised } from "./dom.js";
import { mountFrame } from "./frame.js";
import { shortcuts } from "./keys.js";
import { openRun, startInAddress } from "./run.js";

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

  /** Show the first screen. */
  async open(start = startInAddress()) {
    if (!(start && (await this.#enter(start)))) await this.showLobby();
  }

  /**
   * Begin or resume a run, and show it. One that names no seed is of its mode's newest kind.
   * @type {Begin}
   */
  begin = async (start) => {
    if (!start.mode || start.seed !== undefined) return this.#enter(start);
    const { newest } = await progressOf(this.#name);
    return this.#enter({ ...start, options: { ...start.options, ...newest[start.mode] } });
  };

  /** Show just the run that is asked for, as a link must. @param {Start} start */
  async #enter(start) {
    const run = await openRun(this.#name, start);
    if (run) await this.show(new this.#game.PlayScreen(run, this));
    return run !== null;
  }

  async showLobby() {
    const lobby = await this.#game.lobby(await progressOf(this.#name), this.begin);
    await this.show(lobby, { label: "Menu", href: "/" });
  }

  /** @param {Screen} screen */
  async show(screen, back = this.#backToLobby()) {
    this.#frame.show(screen.element, { back, tools: screen.tools });
    shortcuts(screen.shortcuts ?? {});
    await screen.shown?.();
  }

  #backToLobby() {
    return { label: this.#game.lobbyName ?? capitalised(this.#name), href: `/${this.#name}` };
  }
}
