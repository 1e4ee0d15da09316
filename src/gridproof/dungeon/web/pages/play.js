/** The play screen: what the player is about to choose, and the moves that go to the server. */

import { share } from "../shell/dialogs.js";
import { fill, h, set } from "../shell/dom.js";
import { animate } from "../shell/motion.js";
import { announce } from "../shell/notices.js";
import { ignoreSecondPress } from "../shell/presses.js";
import { play } from "../shell/sound.js";
import { button } from "../shell/widgets.js";
import { Board, focusOf } from "./board.js";
import { abilityText } from "./catalogue.js";
import { Controls } from "./controls.js";
import { perform } from "./director.js";
import { Dock } from "./dock.js";
import { same, squareCentre, tileCentre } from "./geometry.js";
import { Hud } from "./hud.js";
import { finish } from "./result.js";
import { SOUNDS } from "./sounds.js";
import { drawPointer, drawTrail } from "./squares.js";
import * as words from "./words.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Pair} Pair */
/** @typedef {import("./types.js").Fit} Fit */

export class PlayScreen {
  board = new Board();
  /** The square picked by a tap, a key or a hint. @type {Pair | null} */
  chosen = null;
  /** The square under the mouse. @type {Pair | null} */
  #hovered = null;
  /** The way that the drawn tile is turned. @type {Fit | undefined} */
  #fit;
  /** @type {import("./types.js").Advice | null} */
  #advice = null;
  #news = "";
  #wardensSeen = 0;

  /**
   * @param {import("./types.js").Run} run
   * @param {import("../shell/game.js").GamePage} page
   */
  constructor(run, page) {
    this.run = run;
    /** The view on the screen, which trails the run's while a move is acted out. */
    this.view = run.view;
    this.page = page;
    this.hud = new Hud(run.view, (index) => this.#lookAtHero(index));
    this.dock = new Dock(this);
    this.controls = new Controls(this);
    const { hud, dock } = this;
    const pane = h("div", { class: "pane" }, this.board.svg, this.board.signposts.element);
    const map = h("div", { class: "map" }, pane, dock.lens);
    const parts = [hud.banner, hud.supplies, map, dock.element, hud.party];
    this.element = h("div", { class: `play ${run.view.scenario}` }, parts);
    const { link } = run;
    const look = /** @type {const} */ ({ icon: "link", kind: "quiet compact" });
    this.tools = link ? [button("Share", () => share(link), look)] : [];
    this.shortcuts = this.controls.shortcuts;
    run.onchange = (view, events) => this.#change(view, events);
    this.#render();
  }

  shown() {
    if (this.view.status !== "playing") finish(this.run, this.page);
    else if (this.run.snapshot.hint) this.hint();
  }

  get hero() {
    return this.view.heroes[this.view.acting];
  }

  /** @param {Pair | null} square */
  reachOf(square) {
    return square ? this.view.reachable.find((reach) => same(reach.square, square)) : undefined;
  }

  /** @param {Pair | null} square */
  hover(square) {
    if (`${square}` === `${this.#hovered}`) return;
    this.#hovered = square;
    if (!this.run.busy) this.#showChoice();
  }

  /** @param {Pair | null} square */
  choose(square) {
    [this.chosen, this.#hovered] = [square, null];
    if (!this.element.classList.contains("acting-out")) this.#showChoice();
  }

  /** @param {import("./types.js").Move} move */
  send(move) {
    return this.run.move(move);
  }

  /** @param {Pair} square */
  walk(square) {
    if (this.run.busy || this.view.reachable.length === 0) return;
    if (this.reachOf(square)) return this.send({ kind: "walk", x: square[0], y: square[1] });
    play("refuse");
    this.choose(square);
    announce(words.walkWords(this.view, square));
  }

  /** Do what the main button says. */
  confirm() {
    if (this.run.busy) return;
    if (this.view.status !== "playing") finish(this.run, this.page);
    else if (this.#fit) this.send({ kind: "place", rotation: this.#fit.rotation });
    else this.walk(this.reachOf(this.chosen)?.square ?? this.hero.square);
  }

  /** @param {1 | -1} way Clockwise, or against. */
  turn(way) {
    const from = this.#fit;
    if (!from || this.run.busy) return;
    const angle = (/** @type {Fit} */ fit) => (way * (fit.rotation - from.rotation) + 360) % 360;
    const others = this.view.rotations.filter((fit) => fit.distinct && fit !== from);
    const [next] = others.sort((a, b) => angle(a) - angle(b));
    if (next) this.#turnTo(next, way * angle(next));
  }

  undo() {
    if (this.view.can_undo) this.send({ kind: "undo" });
  }

  swap() {
    if (this.view.can_swap) this.send({ kind: "swap" });
  }

  /** With several heaps at hand, the player picks one of their buttons. */
  clear() {
    const [direction, another] = this.view.clearable;
    if (another) this.dock.focusAbility("button");
    else if (direction) this.send({ kind: "clear", direction });
  }

  async hint() {
    if (this.run.busy || this.view.status !== "playing") return;
    const advice = this.#advice ?? (await this.run.hint());
    if (!advice) return;
    this.#advice = advice;
    const { kind, x, y, rotation } = advice.move;
    const fit = this.view.rotations.find((other) => other.rotation === rotation);
    play("hint");
    this.dock.render(this.view, advice.move);
    if (fit && this.#fit) this.#turnTo(fit, fit.rotation - this.#fit.rotation);
    // The focus goes to wherever Enter follows the advice.
    this.controls.point(kind === "walk" ? [x, y] : this.hero.square);
    this.dock.focusAbility(".advised");
    announce(advice.text);
  }

  recentre() {
    this.board.camera.recentre(focusOf(this.view));
  }

  lookAtWarden() {
    const { wardens } = this.view;
    const warden = wardens[this.#wardensSeen++ % wardens.length];
    if (warden) this.#lookAt(tileCentre(warden.position), words.wardenWords(warden));
  }

  /** @param {number} index */
  #lookAtHero(index) {
    const { name, title, square, ability, speed } = this.view.heroes[index];
    const text = ability ? abilityText(name) : `Moves up to ${speed} squares.`;
    this.#lookAt(squareCentre(square), `${title}: ${text}`);
  }

  /** @type {(point: Pair, text: string) => void} */
  #lookAt(point, text) {
    this.board.camera.follow(point);
    this.dock.say(text);
    announce(text);
  }

  /** @type {(fit: Fit, degrees: number) => void} */
  #turnTo(fit, degrees) {
    this.#fit = fit;
    this.#hold();
    this.#showChoice();
    announce(words.fitAloud(fit));
    if (!(degrees && this.board.held)) return;
    play(SOUNDS.turn);
    animate(this.board.held, { rotate: [`${-degrees}deg`, "0deg"], scale: [1, 0.86, 1] });
  }

  #hold() {
    this.board.hold(this.#fit?.tile ?? null, { relic: this.view.next_tile?.relic });
  }

  /**
   * @param {View} view
   * @param {any[]} events
   */
  async #change(view, events) {
    // A hint changes only the count of hints, and must not undo a turn of the drawn tile.
    const sansHints = (/** @type {View} */ seen) =>
      JSON.stringify({ ...seen, hints: 0, replay: false });
    if (events.length === 0 && sansHints(view) === sansHints(this.view)) {
      this.view.hints = view.hints;
      return this.#stamp();
    }
    this.element.classList.add("acting-out");
    try {
      await perform({ board: this.board, hud: this.hud, view }, events);
    } finally {
      this.element.classList.remove("acting-out");
      this.view = view;
      this.#news = words.newsWords(events);
      this.#render();
      ignoreSecondPress(this.element);
    }
    announce(words.turnAloud(view, events));
    if (view.status !== "playing") finish(this.run, this.page, { isFresh: true });
  }

  #render() {
    const { view, board } = this;
    [this.chosen, this.#hovered, this.#advice] = [null, null, null];
    [this.#fit] = view.rotations;
    this.controls.redraw(() => {
      board.render(view);
      this.dock.render(view);
    });
    this.hud.render(view);
    this.#hold();
    this.#showChoice();
    this.#stamp();
    if (view.status === "won") board.camera.showAll();
    else board.camera.follow(focusOf(view));
  }

  /** Say on the element which state of the game it shows. */
  #stamp() {
    set(this.element, {
      "data-status": this.view.status,
      "data-revision": this.run.snapshot.revision,
    });
  }

  /**
   * Whether the player is weighing this move and no other, so that words about it are in place.
   * @param {import("./types.js").Move} move
   */
  #isOn({ kind, x, y, rotation }) {
    if (kind === "place") return this.#fit?.rotation === rotation;
    const aimed = this.view.reachable.length > 0 && (this.#hovered ?? this.chosen);
    const [ownX, ownY] = this.hero.square;
    return same(aimed || this.hero.square, [x ?? ownX, y ?? ownY]);
  }

  /** Draw the path or the fit that the player is weighing, and put it in words. */
  #showChoice() {
    const { view, board, dock } = this;
    const aimed = view.reachable.length ? (this.#hovered ?? this.chosen) : null;
    const reach = this.reachOf(aimed);
    const { x, y } = this.#advice?.move ?? {};
    fill(board.trail, reach && drawTrail(this.hero.square, reach));
    fill(
      board.marks,
      this.#fit && board.verdicts(this.#fit.tile, view.tiles),
      x !== undefined && y !== undefined && drawPointer([x, y]),
    );
    if (view.status !== "playing") dock.offer("Result");
    else if (this.#fit) dock.offer("Place");
    else dock.offer(this.reachOf(this.chosen)?.path.length ? "Walk here" : "Stay");
    if (this.#advice && this.#isOn(this.#advice.move))
      dock.say(this.#advice.text, { isAdvice: true });
    else if (aimed) dock.say(words.walkWords(view, aimed));
    else if (this.#fit) dock.say(words.joined(this.#news, words.fitWords(this.#fit)));
    else dock.say(words.joined(this.#news, view.tip || words.goalWords(view)));
  }
}
