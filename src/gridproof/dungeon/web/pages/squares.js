/** The squares of the floor: where the hero may go, and the way there. */

import { art, fill, s } from "../shell/dom.js";
import { DANGER, POINTER } from "./art.js";
import { at, SIDE, SQUARE, squareCentre } from "./geometry.js";
import { squareWords } from "./words.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Pair} Pair */
/** @typedef {import("./types.js").Reach} Reach */

const SPOTS = Array.from({ length: SIDE * SIDE }, (_, n) => [n % SIDE, Math.floor(n / SIDE)]);

/** @type {(inset: number) => Record<string, number>} */
function box(inset) {
  const size = SQUARE - 2 * inset;
  return { x: -size / 2, y: -size / 2, width: size, height: size, rx: inset && 16 };
}

/** Each kind of square has a shape of its own as well as a colour. @param {Reach} reach */
function markOf({ explores, danger }) {
  if (danger) return art(DANGER, { transform: "scale(0.9)" });
  return explores ? s("path", { d: "M0-19l19 19l-19 19l-19-19z" }) : s("circle", { r: 10 });
}

/**
 * @param {Pair} square
 * @param {string} label
 * @param {Reach} [reach]
 */
function drawSquare(square, label, reach) {
  const kinds = [reach && "reachable", reach?.explores && "explores", reach?.danger && "danger"];
  const attributes = {
    class: ["square", ...kinds].filter(Boolean).join(" "),
    transform: at(squareCentre(square)),
    role: "button",
    tabindex: -1,
    "aria-label": label,
    "data-x": square[0],
    "data-y": square[1],
  };
  const offer = reach && s("g", { class: "offer" }, markOf(reach));
  return s("g", attributes, s("rect", { class: "target", ...box(0) }), offer);
}

/**
 * @param {SVGGElement} layer
 * @param {View} view
 */
export function drawSquares(layer, view) {
  const reaches = new Map(view.reachable.map((reach) => [`${reach.square}`, reach]));
  const squares = view.tiles.flatMap((tile) =>
    SPOTS.map(([x, y]) => {
      /** @type {Pair} */
      const square = [tile.position[0] * SIDE + x, tile.position[1] * SIDE + y];
      return drawSquare(square, squareWords(view, tile, square), reaches.get(`${square}`));
    }),
  );
  fill(layer, squares);
}

/**
 * The way to a square, which ends in its number of steps.
 * @param {Pair} start
 * @param {Reach} reach
 */
export function drawTrail(start, { square, path, danger }) {
  const points = [start, ...path].map(squareCentre).join(" ");
  const end = s("g", { transform: at(squareCentre(square)) }, s("rect", box(6)));
  if (path.length) end.append(s("circle", { r: 25 }), s("text", { y: 13 }, path.length));
  const lines = ["under", "over"].map((name) => s("polyline", { class: name, points }));
  return s("g", { class: `trail${danger ? " danger" : ""}` }, lines, end);
}

/** @param {Pair} square */
export function drawPointer(square) {
  const [x, y] = squareCentre(square);
  return s("g", { transform: at([x, y - 52]) }, art(POINTER, { class: "pointer" }));
}
