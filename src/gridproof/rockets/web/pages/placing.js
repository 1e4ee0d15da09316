/** Placing arrows: by click, by a swipe across a tile, by dragging from the tray, or by keys. */

import { art, fill, h, set, sprite } from "../shell/dom.js";
import { ARROW_KEYS, cellOf } from "../shell/keys.js";
import { play } from "../shell/sound.js";
import { button } from "../shell/widgets.js";
import { arrowArt } from "./art.js";
import { at, directionOf } from "./board.js";

/** @typedef {import("./types.js").Direction} Direction */
/** @typedef {{kind: "place" | "turn" | "remove", x: number, y: number, direction?: Direction}} Edit */

/** @type {Direction[]} */
export const DIRECTIONS = ["north", "east", "south", "west"];
/** @type {Record<string, Direction | undefined>} */
const LETTERS = { KeyW: "north", KeyD: "east", KeyS: "south", KeyA: "west" };
const SWIPE_PIXELS = 14;

/**
 * The direction that W, A, S, D or Shift with an arrow key stands for.
 * @param {KeyboardEvent} event
 */
export function directionKey(event) {
  return LETTERS[event.code] ?? (event.shiftKey ? ARROW_KEYS[event.key] : undefined);
}

/**
 * Follow a pointer until it is lifted. `end` gets null if the browser took the gesture over.
 * @param {PointerEvent} start
 * @param {(event: PointerEvent) => void} move
 * @param {(event: PointerEvent | null) => void} end
 */
export function follow(start, move, end) {
  const done = new AbortController();
  const listen = (/** @type {"pointermove" | "pointerup" | "pointercancel"} */ type) => {
    const hear = (/** @type {PointerEvent} */ event) => {
      if (event.pointerId !== start.pointerId) return;
      if (type === "pointermove") return move(event);
      done.abort();
      end(type === "pointerup" ? event : null);
    };
    addEventListener(type, hear, { signal: done.signal });
  };
  listen("pointermove");
  listen("pointerup");
  listen("pointercancel");
}

/**
 * The way that a pointer has gone, once it has gone far enough to mean it.
 * @param {PointerEvent} from
 * @param {PointerEvent} to
 */
export function swipe(from, to) {
  const [dx, dy] = [to.clientX - from.clientX, to.clientY - from.clientY];
  return Math.hypot(dx, dy) < SWIPE_PIXELS ? null : directionOf(dx, dy);
}

export class Placing {
  /** The arrow in hand, which a click then places. @type {Direction | null} */
  #held = null;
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
    board.addEventListener("pointerdown", (event) => event.button === 0 && this.#press(event));
    board.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      const { x, y } = board.locate(event);
      edit({ kind: "remove", x, y });
    });
    // A screen reader clicks without any pointer.
    board.addEventListener("click", (event) => {
      const tile = cellOf(event);
      if (tile && event.detail === 0 && !event.pointerType) this.#tap(tile);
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
  show({ stock, left, level }) {
    if (this.#held && stock[this.#held] === 0) this.#hold(null);
    for (const { direction, control, count } of this.#slots) {
      set(control, { "aria-label": `${direction} arrow, ${stock[direction]} left` });
      control.classList.toggle("spent", stock[direction] === 0);
      fill(count, stock[direction]).hidden = typeof level.arrows === "number";
    }
    fill(this.#total, h("b", {}, left), " left");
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
    const direction = this.#held;
    const isThere = this.board.arrows.get(`${x},${y}`)?.direction === direction;
    if (direction && !isThere) this.edit({ kind: "place", x, y, direction });
    else this.edit({ kind: direction ? "remove" : "turn", x, y });
  }

  /** @param {PointerEvent} start */
  #press(start) {
    const { x, y } = this.board.locate(start);
    const move = (/** @type {PointerEvent} */ event) => this.#preview(x, y, swipe(start, event));
    follow(start, move, (end) => {
      this.#ghost.remove();
      const direction = end && swipe(start, end);
      if (direction) this.edit({ kind: "place", x, y, direction });
      else if (end) this.#tap({ x, y });
    });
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
