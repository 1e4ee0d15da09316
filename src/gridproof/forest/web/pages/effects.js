/** What a move's events look and sound like, and how they are read out. */

import { counted, h, set, sprite } from "../shell/dom.js";
import { lettering } from "../shell/lettering.js";
import { animate, beat, isCalm, pop, SPRING, shake } from "../shell/motion.js";
import { announce } from "../shell/notices.js";
import { play } from "../shell/sound.js";
import { COIN, GEM, HEART, PADLOCK } from "./art.js";
import { describe } from "./cells.js";
import { delayed, ripple, SOUNDS } from "./sounds.js";

/** @typedef {import("./types.js").Happening} Happening */
/** @typedef {import("./board.js").Board} Board */
/** @typedef {{board: Board, bar: import("./bars.js").StatusBar, screen: Element}} Stage */

const RING_MS = 65;
const LONGEST_FLOOD_MS = 900;
const MOST_FLIGHTS = 12;

/**
 * The board already shows the outcome. The promise ends when the flood has run out.
 * @param {Happening[]} events
 * @param {Stage} stage
 */
export function perform(events, stage) {
  const opened = events.filter(({ kind }) => kind === "opened");
  const rings = Math.max(0, ...opened.map(({ distance }) => distance));
  const gap = Math.min(RING_MS, LONGEST_FLOOD_MS / (rings + 1));
  for (const { cell, distance } of opened) uproot(stage.board.at(cell), distance * gap);
  if (opened.length > 0) play([...SOUNDS.dig, ...(rings ? ripple(rings + 1, gap / 1000) : [])]);

  const finds = events.filter(({ kind }) => kind in FINDS).slice(0, MOST_FLIGHTS);
  for (const event of finds) beat(event.distance * gap).then(() => collect(event, stage));
  for (const event of events) EFFECTS[event.kind]?.(event, stage, rings * gap);
  if (events.length > 0) announce(narrated(events, stage.board));
  return beat(rings * gap + 450);
}

/**
 * @param {HTMLElement} cell
 * @param {number} delay
 */
function uproot(cell, delay) {
  if (isCalm()) return;
  set(cell, { style: { "--delay": `${delay}ms` }, onanimationend: settle }).classList.add(
    "opening",
  );
}

/** @param {AnimationEvent} event */
function settle({ target, animationName }) {
  if (animationName === "uproot" && target instanceof Element) target.classList.remove("opening");
}

/** @type {Record<string, [picture: string, counter: "coins" | "gems", sound: Parameters<typeof play>[0]]>} */
const FINDS = {
  treasure: [COIN, "coins", "coin"],
  chest: [COIN, "coins", SOUNDS.chest],
  gem: [GEM, "gems", SOUNDS.gem],
};

/**
 * A find leaps out of its cell and flies to its counter.
 * @param {Happening} event
 * @param {Stage} stage
 */
async function collect({ kind, cell, value }, { board, bar }) {
  const [picture, name, sound] = FINDS[kind];
  play(sound);
  const from = centreOf(board.at(cell));
  const to = centreOf(bar[name]);
  const end = `${to.x - from.x}px ${to.y - from.y}px`;
  float(from, h("span", {}, sprite(picture), lettering(`${value}`)), 950, [
    { scale: 0.2, translate: "0 0", easing: "ease-out" },
    { scale: 1.15, translate: "0 -2.2rem", offset: 0.25 },
    { scale: 1, translate: "0 -2.4rem", offset: 0.55, easing: "ease-in" },
    { scale: 0.5, translate: end },
  ]);
  await beat(950);
  animate(bar[name], { scale: [1.25, 1] }, { easing: SPRING });
}

/** @type {Record<string, ((event: Happening, stage: Stage, floodMs: number) => void) | undefined>} */
const EFFECTS = {
  trap({ cell, value }, { board, bar, screen }) {
    play(SOUNDS.snap);
    play("thud");
    shake(screen, 6 + 6 * value);
    leap(board.at(cell), 2.2);
    drop(bar.lives, HEART);
    navigator.vibrate?.(80);
  },
  disarmed({ cell }, { board }) {
    play(SOUNDS.disarmed);
    leap(board.at(cell), 1.5);
  },
  flagged({ cell }, { board }) {
    play("place");
    pop(board.at(cell).children[0]);
  },
  unflagged: () => play("remove"),
  door({ cell }, { board }, floodMs) {
    play(delayed(SOUNDS.door, floodMs / 1000));
    leap(board.at(cell), 1.8);
  },
  entered: () => play(SOUNDS.door),
  left: () => play(SOUNDS.steps),
  exit_unlocked({ cell }, { board }, floodMs) {
    play(delayed(SOUNDS.unlocked, floodMs / 1000 + 0.2));
    leap(board.at(cell), 1.6);
    drop(board.at(cell), PADLOCK);
  },
  continued(_, { bar }) {
    play(SOUNDS.rested);
    pop(bar.lives);
  },
};

/**
 * @param {HTMLElement} cell
 * @param {number} size
 */
function leap(cell, size) {
  animate(cell, { zIndex: [6, 6] }, { duration: 550 });
  animate(cell.children[0], { scale: [0.3, size, 1] }, { duration: 550, easing: "ease-out" });
}

/**
 * Something comes loose from an element, and falls.
 * @param {Element} element
 * @param {string} picture
 */
function drop(element, picture) {
  float(centreOf(element), sprite(picture), 900, [
    { translate: "0 0", easing: "ease-out" },
    { translate: "1rem -1.8rem", scale: 1.7, opacity: 1, offset: 0.35, easing: "ease-in" },
    { translate: "2.6rem 5rem", scale: 1.4, rotate: "80deg", opacity: 0 },
  ]);
}

/**
 * @param {{x: number, y: number}} at
 * @param {Element} content
 * @param {number} duration
 * @param {Keyframe[]} keyframes
 */
async function float({ x, y }, content, duration, keyframes) {
  if (isCalm()) return;
  const style = { left: `${x}px`, top: `${y}px` };
  const floater = h("div", { class: "floater", "aria-hidden": true, style }, content);
  document.body.append(floater);
  await animate(floater, keyframes, { duration, easing: "linear" });
  floater.remove();
}

/** @param {Element} element */
function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** @type {Record<string, ((event: Happening) => string) | undefined>} */
const NEWS = {
  treasure: ({ value }) => `Treasure: ${counted(value, "coin")}.`,
  chest: ({ value }) => `A chest: ${counted(value, "coin")}.`,
  gem: () => "A gem.",
  door: () => "A hidden door.",
  trap: ({ value }) => `A trap! You lose ${counted(value, "life", "lives")}.`,
  disarmed: () => "A trap is disarmed.",
  flagged: () => "Flagged.",
  unflagged: () => "Flag removed.",
  exit_unlocked: () => "The exit is open.",
  entered: () => "You are in the hidden room.",
  left: () => "You are back in the forest.",
  continued: () => "Your lives are restored.",
};

/**
 * @param {Happening[]} events
 * @param {Board} board
 */
function narrated(events, board) {
  const opened = events.filter(({ kind }) => kind === "opened");
  const dug =
    opened.length === 1
      ? `Dug: ${describe(board.sight(opened[0].cell))}.`
      : opened.length > 1 && `${opened.length} cells opened.`;
  return [dug, ...events.map((event) => NEWS[event.kind]?.(event))].filter(Boolean).join(" ");
}
