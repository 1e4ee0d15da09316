/** The grid. It draws a view, and reports what the player does to which cell. */

import { capitalised, fill, h, s, set, sprite } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { keyboardGrid } from "../shell/keys.js";
import { animate, SPRING } from "../shell/motion.js";
import { TRAP } from "./art.js";
import { FOX, FOX_DAZED, FOX_GLAD } from "./cast.js";
import { describe, pictures, placeOf, sightsOf } from "./cells.js";
import { watchPointer } from "./pointer.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Cell} Cell */
/** @typedef {{cell: Cell, letter: string, role: "clue" | "safe" | "danger" | "named"}} Marker */

const GROWTHS = ["tuft", "clover", "bare", "tuft", "bare"];
const LONGEST_WALK_MS = 1400;
/** @type {Record<string, (() => Element) | undefined>} */
const VERDICTS = { safe: () => icon("check"), danger: () => sprite(TRAP) };

export class Board {
  grid = h("div", { class: "grid", role: "grid" });
  #trail = s("svg", { class: "trail", "aria-hidden": true });
  #fox = h("div", { class: "fox" });
  #field = h("div", { class: "field-of-play" }, this.grid, this.#trail, this.#fox);
  element = h("div", { class: "board" }, this.#field);
  /** @type {HTMLElement[][]} */
  #cells = [];
  /** @type {import("./cells.js").Sight[][]} */
  #sights = [];
  #layout = "";
  #wasUnlocked = false;
  #keys;
  /** Whether pointing at a cell outlines the 3×3 that a map would open. */
  showsArea = false;

  /** @param {import("./pointer.js").Acts} on */
  constructor(on) {
    watchPointer(this.grid, { ...on, aim: (cell) => this.aim(cell) });
    this.#keys = keyboardGrid(this.grid, (x, y, { key, repeat }) => {
      const act = { enter: on.use, " ": on.use, f: on.flag }[key.toLowerCase()];
      if (!repeat) act?.([x, y]);
      return act !== undefined;
    });
  }

  /** @param {Cell} cell */
  at([x, y]) {
    return this.#cells[y][x];
  }

  /** @param {Cell} cell */
  sight([x, y]) {
    return this.#sights[y][x];
  }

  /**
   * A cell and its neighbours.
   * @param {Cell} cell
   */
  area([x, y]) {
    const rows = this.#cells.slice(Math.max(y - 1, 0), y + 2);
    return rows.flatMap((row) => row.slice(Math.max(x - 1, 0), x + 2));
  }

  /**
   * Only cells that changed are drawn again, which keeps 64×64 quick.
   * @param {View} view
   */
  draw(view) {
    const layout = [view.level, view.in_room, view.width, view.height].join();
    const isNew = layout !== this.#layout;
    if (isNew) this.#lay(view);
    this.#layout = layout;
    const before = isNew ? null : this.#sights;
    this.#sights = sightsOf(view);
    this.#sights.forEach((row, y) => {
      row.forEach((sight, x) => {
        if (!before || describe(before[y][x]) !== describe(sight)) this.#paint([x, y]);
      });
    });
    this.#light(
      "ready",
      view.chords.map((cell) => this.at(cell)),
    );
    // The way is shown as it opens, and then makes room for a player who stays to dig.
    const showsTrail = view.cleared || view.status === "won" || !this.#wasUnlocked;
    this.#wasUnlocked = view.exit_unlocked || (view.in_room && this.#wasUnlocked);
    this.#drawTrail(showsTrail ? view.trail : []);
    fill(this.#fox, sprite(view.lives === 0 ? FOX_DAZED : FOX));
    if (isNew) this.#keys.moveTo(...view.start, { focus: false });
    return isNew;
  }

  /** @param {View} view */
  #lay({ width, height, start, in_room: inRoom }) {
    const cell = (/** @type {number} */ x, /** @type {number} */ y) => {
      const growth = GROWTHS[(x * x + 3 * y + x * y) % GROWTHS.length];
      const kind = `cell ${growth} ${(x + y) % 2 ? "odd" : "even"}`;
      return h("div", { class: kind, role: "gridcell", tabindex: -1, "data-x": x, "data-y": y });
    };
    this.#cells = Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => cell(x, y)),
    );
    fill(
      this.grid,
      this.#cells.map((row) => h("div", { role: "row" }, row)),
    );
    set(this.grid, { "aria-label": `${inRoom ? "Hidden room" : "Forest"}, ${width} by ${height}` });
    set(this.#trail, { viewBox: `-.5 -.5 ${width} ${height}` });
    set(this.#fox, { style: { translate: offset(start) } });
    this.element.classList.toggle("room", inRoom);
  }

  /** @param {Cell} cell */
  #paint(cell) {
    const [element, sight] = [this.at(cell), this.sight(cell)];
    element.classList.toggle("covered", sight.isHidden);
    set(element, { "data-thing": sight.thing, "aria-label": this.#label(cell) });
    fill(element, pictures(sight));
  }

  /** @param {Cell} cell */
  #label(cell) {
    return `${capitalised(describe(this.sight(cell)))}, ${placeOf(cell)}`;
  }

  /**
   * Arrows on the edges between cells, where they hide no number.
   * @param {Cell[]} trail
   */
  #drawTrail(trail) {
    const isNew = !this.#trail.hasChildNodes();
    const arrows = trail.slice(1).map(([x, y], index) => {
      const [fromX, fromY] = trail[index];
      const turn = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
      const transform = `translate(${(x + fromX) / 2} ${(y + fromY) / 2}) rotate(${turn})`;
      return s("g", { transform }, s("path", { d: "M-.08-.11L.1 0-.08.11-.04 0z" }));
    });
    fill(this.#trail, arrows);
    if (!isNew) return;
    arrows.forEach((arrow, index) => {
      animate(
        arrow.children[0],
        { scale: [0, 1] },
        { easing: SPRING, delay: (index / arrows.length) * 600 },
      );
    });
  }

  /**
   * Give a class to these cells and no others.
   * @param {string} name
   * @param {Element[]} cells
   */
  #light(name, cells) {
    for (const old of this.grid.querySelectorAll(`.${name}`)) old.classList.remove(name);
    for (const cell of cells) cell.classList.add(name);
  }

  /** @param {Cell | null} cell */
  aim(cell) {
    this.#light("aimed", cell && this.showsArea ? this.area(cell) : []);
  }

  /**
   * Ring and letter the cells that the owl speaks of.
   * @param {Marker[]} markers
   */
  mark(markers) {
    // A cell that was drawn again has lost its marker already, but not its description.
    for (const old of this.grid.querySelectorAll("[aria-description]")) {
      old.removeAttribute("aria-description");
      old.querySelector(".marker")?.remove();
    }
    for (const { cell, letter, role } of markers) {
      set(this.at(cell), { "aria-description": `Marked ${letter}` });
      const isBare = this.sight(cell).thing === null;
      const verdict = isBare && VERDICTS[role]?.();
      this.at(cell).append(
        h("i", { class: `marker ${role}` }, verdict, letter && h("b", {}, letter)),
      );
    }
    const clues = markers.filter(({ role }) => role === "clue");
    this.#light(
      "beside",
      clues.flatMap(({ cell }) => this.area(cell)),
    );
  }

  /** @param {Cell} cell */
  reveal(cell, { focus = false } = {}) {
    this.#keys.moveTo(...cell, { focus });
    this.at(cell).scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  focus() {
    /** @type {HTMLElement | null} */ (this.grid.querySelector('[tabindex="0"]'))?.focus();
  }

  /**
   * The fox hops along a trail.
   * @param {Cell[]} trail
   */
  async walk(trail) {
    fill(this.#fox, sprite(FOX_GLAD));
    if (trail.length === 0) return;
    const translate = trail.map(offset);
    const duration = Math.min(trail.length * 100, LONGEST_WALK_MS);
    set(this.#fox, { style: { translate: translate.at(-1) } });
    const hops = { duration: 200, iterations: Math.round(duration / 200), easing: "ease-in-out" };
    animate(this.#fox.children[0], { translate: ["0 0", "0 -22%", "0 0"] }, hops);
    await animate(this.#fox, { translate }, { duration, easing: "linear" });
  }
}

/** @param {Cell} cell */
function offset([x, y]) {
  return `${x * 100}% ${y * 100}%`;
}
