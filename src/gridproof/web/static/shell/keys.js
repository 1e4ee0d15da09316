/** Playing by keyboard. */

/** @typedef {"north" | "east" | "south" | "west"} Direction */

/** @type {Record<Direction, [number, number]>} */
export const STEPS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

/** @type {Record<string, Direction | undefined>} */
export const ARROW_KEYS = {
  ArrowUp: "north",
  ArrowRight: "east",
  ArrowDown: "south",
  ArrowLeft: "west",
};

/** @type {Record<string, (event: KeyboardEvent) => unknown>} */
let bound = {};

/**
 * The screen's shortcuts, by `event.key` in lower case. They replace those of the screen before,
 * and rest while a dialog is open or a field has the focus. `other` is offered every other key.
 * @param {typeof bound} bindings
 */
export function shortcuts(bindings) {
  bound = bindings;
}

addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("input,textarea,select");
  const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
  if (isTyping || isTaken || event.repeat || document.querySelector("dialog[open]")) return;
  const isOnButton = event.target instanceof Element && event.target.matches("button,a");
  if (isOnButton && [" ", "Enter"].includes(event.key)) return;
  const act = bound[event.key.toLowerCase()];
  if (act) {
    event.preventDefault();
    act(event);
  } else {
    bound.other?.(event);
  }
});

// A button of the game takes no focus from a click, or the next Space or Enter would press it again.
addEventListener("mousedown", (event) => {
  if (event.target instanceof Element && event.target.closest(".play button"))
    event.preventDefault();
});

/**
 * The cell, an element with `data-x` and `data-y`, in which an event happened.
 * @param {Event} event
 */
export function cellOf({ target }) {
  const element = target instanceof Element ? target.closest("[data-x][data-y]") : null;
  if (!element) return null;
  return { x: Number(element.getAttribute("data-x")), y: Number(element.getAttribute("data-y")) };
}

/**
 * Make a grid, HTML or SVG, one tab stop within which the arrow keys, Home and End move the focus.
 * Its cells have `data-x` and `data-y`. Call `refresh` once they are drawn, and whenever they are
 * replaced.
 * @param {Element} grid
 * @param {(x: number, y: number, event: KeyboardEvent) => unknown} [onKey] Sees each key first,
 *   and returns true if it has used it.
 */
export function keyboardGrid(grid, onKey) {
  let at = { x: 0, y: 0 };
  let hasFocus = false;
  /** @returns {HTMLElement | null} */
  const find = (x = at.x, y = at.y) => grid.querySelector(`[data-x="${x}"][data-y="${y}"]`);

  function refresh() {
    const cell = find() ?? /** @type {HTMLElement | null} */ (grid.querySelector("[data-x]"));
    for (const old of grid.querySelectorAll('[data-x][tabindex="0"]')) {
      old.setAttribute("tabindex", "-1");
    }
    cell?.setAttribute("tabindex", "0");
    if (hasFocus && document.activeElement === document.body) cell?.focus({ preventScroll: true });
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  function moveTo(x, y, { focus = true } = {}) {
    if (!find(x, y)) return;
    at = { x, y };
    refresh();
    if (focus) find()?.focus();
  }

  // Chromium makes a tab stop of any SVG element that listens for the focus.
  if (!grid.hasAttribute("tabindex")) grid.setAttribute("tabindex", "-1");
  grid.addEventListener("focusin", (event) => {
    hasFocus = true;
    const cell = cellOf(event);
    if (cell) moveTo(cell.x, cell.y, { focus: false });
  });
  grid.addEventListener("focusout", ({ target }) => {
    // A cell that is being replaced loses the focus too, and its successor should have it.
    queueMicrotask(() => {
      if (target instanceof Node && target.isConnected) hasFocus = grid.matches(":focus-within");
    });
  });
  grid.addEventListener("keydown", (event) => {
    const cell = cellOf(event);
    if (!(cell && event instanceof KeyboardEvent)) return;
    if (!(event.ctrlKey || event.metaKey || event.altKey)) press(cell, event);
  });

  /**
   * Take a key that was pressed while the focus was elsewhere, as if it were on the cursor's cell.
   * Enter only brings the focus, since it may be a second press on a button that has gone.
   * @param {KeyboardEvent} event
   */
  function offer(event) {
    if (!find()) at = { x: 0, y: 0 };
    if (event.key === "Enter") event.preventDefault();
    else press(at, event);
    if (event.defaultPrevented) find()?.focus();
  }

  /** @type {(cell: {x: number, y: number}, event: KeyboardEvent) => void} */
  function press({ x, y }, event) {
    if (onKey?.(x, y, event) === true) return event.preventDefault();
    const direction = ARROW_KEYS[event.key];
    const row = grid.querySelectorAll(`[data-x][data-y="${y}"]`);
    const end = { Home: row[0], End: row[row.length - 1] }[event.key];
    if (direction) moveTo(x + STEPS[direction][0], y + STEPS[direction][1]);
    if (end) moveTo(Number(end.getAttribute("data-x")), y);
    if (direction || end) event.preventDefault();
  }
  return { refresh, moveTo, offer };
}
