/** Where things lie on the map. A square is 100 units wide, like a sprite. */

import { STEPS } from "../shell/keys.js";

/** @typedef {import("./types.js").Pair} Pair */
/** @typedef {import("./types.js").Direction} Direction */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

export const SQUARE = 100;
export const SIDE = 4;
export const TILE = SIDE * SQUARE;

/** Clockwise from the top. @type {Direction[]} */
export const DIRECTIONS = ["north", "east", "south", "west"];

/** @type {(square: Pair) => Pair} */
export const squareCentre = ([x, y]) => [(x + 0.5) * SQUARE, (y + 0.5) * SQUARE];

/** @type {(position: Pair) => Pair} */
export const tileCentre = ([x, y]) => [(x + 0.5) * TILE, (y + 0.5) * TILE];

/** The position of the tile that holds a square. @type {(square: Pair) => Pair} */
export const positionOf = ([x, y]) => [Math.floor(x / SIDE), Math.floor(y / SIDE)];

/** @type {(a: Pair, b: Pair) => boolean} */
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @type {(a: Pair, b: Pair) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(a: Pair, b: Pair, part: number) => Pair} */
export const between = (a, b, part) => [a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part];

/** @type {(point: Pair, side: Direction, length: number) => Pair} */
export const towards = ([x, y], side, length) => [
  x + STEPS[side][0] * length,
  y + STEPS[side][1] * length,
];

/** @type {(position: Pair, side: Direction) => Pair} */
export const edgeCentre = (position, side) => towards(tileCentre(position), side, TILE / 2);

/** A `transform` attribute. @type {(point: Pair, scale?: number) => string} */
export const at = ([x, y], scale = 1) => `translate(${x} ${y}) scale(${scale})`;

/** @type {(points: Pair[], margin: number) => Box} */
export function boxAround(points, margin) {
  const xs = points.map(([x]) => x);
  const ys = points.map(([, y]) => y);
  return {
    left: Math.min(...xs) - margin,
    top: Math.min(...ys) - margin,
    right: Math.max(...xs) + margin,
    bottom: Math.max(...ys) + margin,
  };
}
