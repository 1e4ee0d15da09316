/** What a cell shows, read from the view, and how that is drawn and read out. */

import { counted, h, sprite } from "../shell/dom.js";
import { lettering } from "../shell/lettering.js";
import * as art from "./art.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Cell} Cell */
/** @typedef {keyof typeof THINGS} Thing */
/**
 * @typedef {object} Sight
 * @property {boolean} isHidden
 * @property {number | null} number
 * @property {Thing | null} thing
 */

/** Each thing's picture and its name. */
const THINGS = {
  flag: [art.FLAG, "flagged"],
  obstacle: [art.ROCK, "rock"],
  locked: [art.GATE_SHUT, "exit, locked"],
  unlocked: [art.GATE_OPEN, "exit, open"],
  trap: [art.TRAP, "sprung trap"],
  elite: [art.ELITE, "sprung elite trap"],
  disarmed: [art.DISARMED, "disarmed trap"],
  treasure: [art.TREASURE, "treasure"],
  chest: [art.CHEST, "chest"],
  gem: [art.GEM, "gem"],
  door: [art.DOOR, "door to a hidden room"],
  start: ["", "start"],
};

/**
 * @param {View} view
 * @returns {Sight[][]} Row by row.
 */
export function sightsOf(view) {
  /** @type {Record<string, Thing>} */
  const marks = { F: "flag", "#": "obstacle", E: view.exit_unlocked ? "unlocked" : "locked" };
  /** @type {Sight[][]} */
  const sights = view.view.map((row) =>
    [...row].map((mark) => ({
      isHidden: "?F".includes(mark),
      number: /\d/.test(mark) ? Number(mark) : null,
      thing: marks[mark] ?? null,
    })),
  );
  for (const [x, y, thing] of [...view.finds, ...view.sprung]) sights[y][x].thing = thing;
  for (const [x, y] of view.disarmed) sights[y][x].thing = "disarmed";
  sights[view.start[1]][view.start[0]].thing = "start";
  return sights;
}

/** A board without an exit is won by opening every safe cell. @param {View} view */
export function isClassic(view) {
  return !view.exit && !view.in_room;
}

/** @param {Cell} cell */
export function placeOf([x, y]) {
  return `column ${x + 1}, row ${y + 1}`;
}

/** @param {Sight} sight */
export function describe({ isHidden, number, thing }) {
  const near = number === 0 ? "clear" : number && `${counted(number, "trap")} near`;
  return [isHidden && "hidden", near, thing && THINGS[thing][1]].filter(Boolean).join(", ");
}

/** @param {Sight} sight */
export function pictures({ number, thing }) {
  const drawing = thing && THINGS[thing][0];
  const digit = number ? h("b", { class: `number n${number}` }, lettering(`${number}`)) : null;
  return [drawing ? sprite(drawing, { class: "thing" }) : null, digit];
}

/**
 * @param {Cell} one
 * @param {Cell | null | undefined} other
 */
export function isSame(one, other) {
  return one[0] === other?.[0] && one[1] === other[1];
}
