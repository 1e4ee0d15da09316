/** Placing arrows: by click, by a swipe across a tile, by dragging from the tray, or by keys. */

import { art, fill, h, set, sprite } from "../shell/dom.js";
import { ignoreSecondPress } from "../shell/presses.js";
import { play } from "../shell/sound.js";
import { button } from "../shell/widgets.js";
import { arrowArt } from "./art.js";
import { at } from "./board.js";
import { DIRECTIONS, directionKey, follow, swipe, watchGestures } from "./gestures.js";

/** @typedef {import("./types.js").Direction} Direction */
/** @typedef {{kind: "place" | "turn" | "remove", x: number, y: number, direction?: Direction}} Edit */

export class Placing {
  /** The arrow in hand, which a click then places. @type {Direction | null} */
  #held = null;
  /** What a click on the hinted tile does. @type {Edit | null} */
  #hinted = null;
  /** @type {string[][]} */
  #legal = [];
  #ghost = art("");
  #slots = DIRECTIONS.map((direction) => this.#slot(direction));
  #total = h("p", { class: "left" });
  tray = h(
    "div",
    { class: "tray", role: "group", "aria-label": "Your arrows" },
    this.#slots.map(({ control }) => control),
    this.#total,
  );

  /**
   * @param {import("./board.js").Board} board
   * @param {(edit: Edit) => unknown} edit
   */
  constructor(board, edit) {
    this.board = board;
    this.edit = edit;
    watchGestures(
      board,
      ({ x, y }, direction) =>
        direction ? edit({ kind: "place", x, y, direction }) : this.#tap({ x, y }),
      ({ x, y }, direction) => this.#preview(x, y, direction),
    );
    board.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      const { x, y } = board.locate(event);
      edit({ kind: "remove", x, y });
    });
    board.onkey = (x, y, event) => {
      const direction = directionKey(event);
      if (direction) edit({ kind: "place", x, y, direction });
      else if (event.key === "Enter") this.#tap({ x, y });
      else if (["Delete", "Backspace"].includes(event.key)) edit({ kind: "remove", x, y });
      else return false;
      return true;
    };
  }

  /** @param {import("./types.js").View} view */
  show({ stock, left, level, legal }) {
    this.#legal = legal;
    this.#hinted = null;
    if (this.#held && stock[this.#held] === 0) this.#hold(null);
    for (const { direction, control, count } of this.#slots) {
      set(control, { "aria-label": `${direction} arrow, ${stock[direction]} left` });
      control.classList.toggle("spent", stock[direction] === 0);
      fill(count, stock[direction]).hidden = typeof level.arrows === "number";
    }
    fill(this.#total, h("b", {}, left), " left");
  }

  /** Until the next view, a click on this edit's tile makes it. @param {Edit} edit */
  suggest(edit) {
    this.#hold(null);
    this.#hinted = edit;
  }

  /** @param {Direction} direction */
  #slot(direction) {
    const count = h("b", { class: "count" });
    const toggle = () => this.#hold(this.#held === direction ? null : direction);
    const control = button(direction, toggle, {
      icon: sprite(arrowArt(direction)),
      bare: true,
      kind: "slot",
      attributes: { "aria-pressed": false, title: null },
    });
    control.addEventListener("pointerdown", (event) => this.#drag(event, direction));
    control.append(count);
    return { direction, control, count };
  }

  /** @param {Direction | null} direction */
  #hold(direction) {
    if (direction) play("tap");
    this.#held = direction;
    for (const slot of this.#slots)
      set(slot.control, { "aria-pressed": slot.direction === direction });
  }

  /** @param {{x: number, y: number}} tile */
  #tap({ x, y }) {
    const [direction, hinted] = [this.#held, this.#hinted];
    const present = this.board.arrows.get(`${x},${y}`)?.direction;
    const isHinted = hinted?.x === x && hinted.y === y;
    // Only turning is done by quick clicks. Any other second click would spoil the first.
    const isLastTurn = present && this.#legal[y][x].endsWith(present[0]);
    if (direction || isHinted || isLastTurn) ignoreSecondPress(this.board);
    if (direction)
      this.edit(
        direction === present ? { kind: "remove", x, y } : { kind: "place", x, y, direction },
      );
    else this.edit(isHinted ? hinted : { kind: "turn", x, y });
  }

  /**
   * @param {PointerEvent} start
   * @param {Direction} direction
   */
  #drag(start, direction) {
    const carried = sprite(arrowArt(direction), { class: "carried" });
    const move = (/** @type {PointerEvent} */ event) => {
      if (swipe(start, event)) document.body.append(carried);
      carried.style.translate = `${event.clientX}px ${event.clientY}px`;
      const { x, y, inside } = this.board.locate(event);
      this.#preview(x, y, inside ? direction : null);
    };
    follow(start, move, (end) => {
      carried.remove();
      this.#ghost.remove();
      const tile = end && this.board.locate(end);
      if (tile?.inside) this.edit({ kind: "place", x: tile.x, y: tile.y, direction });
    });
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {Direction | null} direction
   */
  #preview(x, y, direction) {
    this.#ghost.remove();
    if (!direction) return;
    this.#ghost = at([x, y], art(arrowArt(direction), { class: "ghost" }));
    this.board.over.append(this.#ghost);
  }
}
