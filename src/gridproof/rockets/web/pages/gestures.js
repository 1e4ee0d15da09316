/** Taps, swipes and keys on a board, which mean the same in play and in the editor. */

import { ARROW_KEYS, cellOf } from "../shell/keys.js";
import { directionOf } from "./board.js";

/** @typedef {import("./types.js").Direction} Direction */
/** @typedef {{x: number, y: number, dx: number, dy: number}} Spot A tile, and the offset in it. */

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

/**
 * @param {import("./board.js").Board} board
 * @param {(spot: Spot, swiped: Direction | null) => void} act For a swipe, or else a tap.
 * @param {(spot: Spot, swiped: Direction | null) => void} [preview] While a swipe is under way.
 */
export function watchGestures(board, act, preview = () => {}) {
  /** Where the latest press began, until it proves to be a swipe. @type {Spot | null} */
  let pressed = null;
  let wasOnBoard = false;
  board.addEventListener("pointerdown", (start) => {
    if (start.button !== 0) return;
    const spot = board.locate(start);
    pressed = spot;
    const lift = (/** @type {PointerEvent | null} */ end) => {
      preview(spot, null);
      const swiped = end && swipe(start, end);
      if (swiped || !end) pressed = null;
      if (swiped) act(spot, swiped);
    };
    follow(start, (event) => preview(spot, swipe(start, event)), lift);
  });
  board.addEventListener("click", (event) => {
    const tile = cellOf(event);
    // A screen reader clicks without any pointer.
    const spot =
      event.detail === 0 && !event.pointerType ? tile && { ...tile, dx: 0, dy: 0 } : pressed;
    // The first half of this double click fell on a button or a page that has gone.
    const isStray = event.detail > 1 && !wasOnBoard;
    if (spot && !isStray) act(spot, null);
  });
  addEventListener("click", (event) => {
    wasOnBoard = event.composedPath().includes(board);
    pressed = null;
  });
}
