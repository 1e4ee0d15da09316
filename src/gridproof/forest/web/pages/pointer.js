/** Clicks, taps, right clicks and long presses on the grid. */

import { cellOf } from "../shell/keys.js";
import { isSame } from "./cells.js";

/** @typedef {import("./types.js").Cell} Cell */

const LONG_PRESS_MS = 400;
const SLIP_PIXELS = 12;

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

/**
 * @param {HTMLElement} grid
 * @param {Record<"use" | "flag", (cell: Cell) => void> & {aim: (cell: Cell | null) => void}} on
 */
export function watchPointer(grid, on) {
  let press = { x: 0, y: 0, timer: 0, hasFlagged: false };

  const release = () => clearTimeout(press.timer);

  // Some phones send a context menu for a long press too, and one press must make one flag.
  const flagOnce = (/** @type {Cell | null} */ cell) => {
    release();
    if (cell && !press.hasFlagged) on.flag(cell);
    press.hasFlagged = true;
  };

  grid.addEventListener("pointerdown", (event) => {
    release();
    const cell = cellAt(event);
    const timer = event.button === 0 ? setTimeout(() => flagOnce(cell), LONG_PRESS_MS) : 0;
    press = { x: event.clientX, y: event.clientY, timer, hasFlagged: false };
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
    flagOnce(cellAt(event));
  });
  grid.addEventListener("click", (event) => {
    const cell = cellAt(event);
    // A screen reader's click has no press before it, and a detail of 0.
    if (!cell || (press.hasFlagged && event.detail > 0)) return;
    // A double click acts once, also if its first half fell on a button that has now gone.
    if (event.detail < 2 || (lastClicked && !isSame(cell, lastClicked))) on.use(cell);
  });
}
