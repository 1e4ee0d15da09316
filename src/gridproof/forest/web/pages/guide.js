/** The owl, who gives lessons and hints. The cells that it names get letters on the board. */

import { fill, h, sprite } from "../shell/dom.js";
import { animate, SPRING } from "../shell/motion.js";
import { OWL } from "./cast.js";
import { isSame, placeOf } from "./cells.js";

/** @typedef {import("./types.js").Cell} Cell */
/** @typedef {import("./types.js").Hint} Hint */
/** @typedef {import("./board.js").Marker} Marker */
/** @typedef {import("../shell/dom.js").Child} Child */

const CELL_IN_TEXT = /(\[\d+, \d+\])/;
const LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ";

export class Guide {
  #owl = sprite(OWL, { class: "owl" });
  #bubble = h("div", {
    class: "words",
    role: "status",
    "aria-label": "The owl says",
    tabindex: 0,
  });
  #action = h("div", { class: "offer" });
  element = h(
    "div",
    { class: "guide" },
    this.#owl,
    h("div", { class: "bubble" }, this.#bubble, this.#action),
  );
  #board;
  /** The advice whose cell is marked on the board. @type {Hint | null} */
  shown = null;

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.#board = board;
  }

  /**
   * @param {string} heading
   * @param {string} text
   * @param {Element} [action]
   */
  say(heading, text, action) {
    this.shown = null;
    this.#board.mark([]);
    this.#show(heading, [text], action);
  }

  /**
   * A hint's first step lights up its clues. Its second names the cell, and says why.
   * @param {Hint} hint
   * @param {{heading: string, explains: boolean, after?: string, action?: Element}} how
   */
  advise(hint, { heading, explains, after = "", action }) {
    /** @type {Marker[]} */
    const markers = [];
    /** @type {(cell: Cell, role: Marker["role"]) => Marker} */
    const markerOf = (cell, role) => {
      const known = markers.find((marker) => isSame(marker.cell, cell));
      return (
        known ?? markers[markers.push({ cell, role, letter: LETTERS[markers.length] ?? "" }) - 1]
      );
    };
    for (const clue of hint.clues) markerOf(clue, "clue");
    for (const trap of hint.traps ?? []) markerOf(trap, "danger");
    if (explains && hint.cell) markerOf(hint.cell, hint.kind === "trap" ? "danger" : "safe");
    const parts = (explains ? hint.explanation : hint.pointer)
      .split(CELL_IN_TEXT)
      .map((part, index) => (index % 2 ? chip(markerOf(JSON.parse(part), "named")) : part));
    this.shown = explains ? hint : null;
    this.#board.mark(markers);
    this.#show(heading, [...parts, after && ` ${after}`], action);
    return (explains && hint.cell) || hint.clues.at(0);
  }

  /**
   * The same words are left alone, so that a screen reader does not repeat them after every move.
   * @param {string} heading
   * @param {Child[]} parts
   * @param {Element} [action]
   */
  #show(heading, parts, action) {
    const words = h("p", { dir: "auto" }, h("strong", {}, heading), " ", h("bdi", {}, parts));
    fill(this.#action, action);
    if (words.textContent === this.#bubble.textContent) return;
    fill(this.#bubble, words).scrollTop = 0;
    animate(words, { opacity: [0, 1] });
    animate(this.#owl, { rotate: ["-9deg", "0deg"] }, { easing: SPRING, duration: 450 });
  }
}

/** @param {Marker} marker */
function chip({ cell, letter, role }) {
  if (!letter) return placeOf(cell);
  const place = h("span", { class: "unseen" }, ` (${placeOf(cell)})`);
  return h("span", { class: `chip ${role}` }, letter, place);
}
