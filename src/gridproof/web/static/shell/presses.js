/**
 * One press does one thing. A press often changes what lies under the finger or has the focus, and
 * then a held key or a second press would do something that the player never chose.
 */

/** As long as a slow double click. */
const SECOND_PRESS_MS = 500;
const SAME_PLACE_PIXELS = 24;

/** @typedef {{key: string, x: number, y: number}} Press A click has no key, and a key no place. */

/** @type {Press | null} */
let last = null;
/** @type {{within: Element, until: number} | null} */
let guard = null;

/**
 * Call this when a press has given an element's controls a new meaning. For a moment, the same key
 * or a click in the same place then does nothing there. Any other input ends that moment.
 * @param {Element} within
 */
export function ignoreSecondPress(within) {
  guard = { within, until: performance.now() + SECOND_PRESS_MS };
}

/** @type {(press: Press, target: Element) => boolean} */
function isSecond(press, target) {
  const isSame =
    press.key === last?.key && Math.hypot(press.x - last.x, press.y - last.y) < SAME_PLACE_PIXELS;
  last = press;
  if (!isSame) guard = null;
  if (!guard || target.closest("[data-repeat], input, textarea, select")) return false;
  return performance.now() < guard.until && guard.within.contains(target);
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, repeat, target } = event;
  if (!(target instanceof Element)) return;
  const isUnmeant = repeat
    ? target.matches("button, a, [data-x]")
    : isSecond({ key, x: 0, y: 0 }, target);
  if (isUnmeant && (key === "Enter" || key === " ")) drop(event);
}

/** @param {MouseEvent} event */
function onClick(event) {
  const { detail, clientX: x, clientY: y, target } = event;
  // A click that comes from a key or a screen reader has a detail of 0.
  if (detail > 0 && target instanceof Element && isSecond({ key: "", x, y }, target)) drop(event);
}

addEventListener("keydown", onKey, { capture: true });
addEventListener("click", onClick, { capture: true });
