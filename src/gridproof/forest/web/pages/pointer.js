/** Clicks of any button, taps and long presses on the grid. */

import { cellOf } from "../shell/keys.js";
import { isSame } from "./cells.js";

/** @typedef {import("./types.js").Cell} Cell */

const LONG_PRESS_MS = 400;
const SLIP_PIXELS = 12;
/** Left and right together, or the middle one. */
const CHORDING_BUTTONS = [3, 4];

/** @returns {Cell | null} */
function cellAt(/** @type {Event} */ event) {
  const cell = cellOf(event);
  return cell && [cell.x, cell.y];
}

/** @type {Cell | null} */
let lastClicked = null;
addEventListener("click", (event) => {
  lastClicked = cellAt(event);
});

/** @typedef {Record<"use" | "flag" | "hold" | "chord", (cell: Cell) => void>} Acts */

/**
 * @param {HTMLElement} grid
 * @param {Acts & {aim: (cell: Cell | null) => void}} on
 */
export function watchPointer(grid, on) {
  let press = { x: 0, y: 0, timer: 0, isTouch: false, hasActed: false };

  const release = () => clearTimeout(press.timer);

  // A long press or a second button is followed by a click or a context menu, which must not count.
  const once = (/** @type {(cell: Cell) => void} */ act, /** @type {Cell | null} */ cell) => {
    release();
    if (cell && !press.hasActed) act(cell);
    press.hasActed = true;
  };

  grid.addEventListener("pointerdown", (event) => {
    release();
    const cell = cellAt(event);
    const timer = event.button === 0 ? setTimeout(() => once(on.hold, cell), LONG_PRESS_MS) : 0;
    const isTouch = event.pointerType === "touch";
    press = { x: event.clientX, y: event.clientY, timer, isTouch, hasActed: false };
  });
  // A second button makes no pointer event of its own.
  grid.addEventListener("mousedown", (event) => {
    if (!CHORDING_BUTTONS.includes(event.buttons)) return;
    event.preventDefault();
    press.hasActed = false;
    once(on.chord, cellAt(event));
  });
  grid.addEventListener("pointermove", (event) => {
    if (Math.hypot(event.clientX - press.x, event.clientY - press.y) > SLIP_PIXELS) release();
    on.aim(cellAt(event));
  });
  grid.addEventListener("pointerup", release);
  grid.addEventListener("pointercancel", release);
  grid.addEventListener("pointerleave", () => {
    release();
    on.aim(null);
  });
  grid.addEventListener("focusin", (event) => on.aim(cellAt(event)));
  grid.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    once(press.isTouch ? on.hold : on.flag, cellAt(event));
  });
  grid.addEventListener("click", (event) => {
    const cell = cellAt(event);
    // A screen reader's click has no press before it, and a detail of 0.
    if (!cell || (press.hasActed && event.detail > 0)) return;
    // A double click digs and then chords. If its first half fell on a button, it does nothing.
    if (event.detail < 2 || (lastClicked && !isSame(cell, lastClicked))) on.use(cell);
    else if (lastClicked) on.chord(cell);
  });
}
