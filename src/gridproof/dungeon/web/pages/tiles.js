/**
 * A tile, drawn from its data about its own centre. The floor turns with the tile's rotation, and
 * each side is drawn from the state of that edge alone.
 */

import { art, s } from "../shell/dom.js";
import { QUESTION, RELIC, STAIRS } from "./art.js";
import { catalogue } from "./catalogue.js";
import { at, DIRECTIONS, SIDE, SQUARE, squareCentre, TILE } from "./geometry.js";

/** @typedef {import("./types.js").Tile} Tile */
/** @typedef {import("./types.js").Direction} Direction */

const HALF = TILE / 2;

/** A rounded rectangle about a centre. @type {(...sizes: number[]) => string} */
function slab(x, y, width, height, r) {
  const [across, down] = [width - 2 * r, height - 2 * r];
  const corners = `h${across}q${r} 0 ${r} ${r}v${down}q0 ${r} ${-r} ${r}h${-across}q${-r} 0 ${-r} ${-r}`;
  return `M${x - across / 2} ${y - height / 2}${corners}v${-down}q0 ${-r} ${r} ${-r}z`;
}

/** Stones along the north edge. @type {(xs: number[], length: number) => string} */
function stones(xs, length) {
  const row = xs.map((x) => slab(x, -HALF, length, 32, 8)).join("");
  const shadow = xs.map((x) => slab(x, -HALF + 19, length, 22, 0)).join("");
  const glints = xs.map((x) => `M${x - length / 2 + 11} ${-HALF - 4}h${length / 4}`).join("");
  return `<path class="shadow" d="${shadow}"/><path class="stone" d="${row}"/><path class="glint" d="${glints}"/>`;
}

/** @type {(...sizes: number[]) => string} */
function boulder(x, y, size, turn) {
  const shape = "M-21-9l14-13l21 4l9 18l-10 19l-24 2l-13-13z";
  const faces = `<path class="rock" d="${shape}"/><path class="glint" d="M-12-7l7-6l10 2"/>`;
  return `<g transform="translate(${x} ${y - HALF}) rotate(${turn}) scale(${size})">${faces}</g>`;
}

const JAMBS = stones([-142, 142], 84);
const WALL = stones([-66.6, 0, 66.6], 66.6);
const RUBBLE = [
  [-78, 12, 1.15, 20],
  [76, 13, 1.2, -30],
  [-34, 12, 1.4, -15],
  [36, 10, 1.3, 40],
  [0, 34, 1.15, 0],
  [-56, 44, 0.7, 60],
  [52, 43, 0.75, 10],
]
  .map((sizes) => boulder(...sizes))
  .join("");
const PORCH = `M-92 ${-HALF}v-30q0-74 92-74t92 74v30`;
const SILL = `<path class="sill" d="M-100 ${-HALF}h200"/>`;
const CORNERS = [-HALF, HALF].flatMap((x) => [-HALF, HALF].map((y) => [x, y]));
const PILLARS = `
  <path class="pillar" d="${CORNERS.map(([x, y]) => slab(x, y, 54, 54, 12)).join("")}"/>
  <path class="cap" d="${CORNERS.map(([x, y]) => slab(x, y, 24, 24, 6)).join("")}"/>`;

/** @param {number} parity */
function flagstones(parity) {
  const spots = Array.from({ length: SIDE * SIDE }, (_, n) => [n % SIDE, Math.floor(n / SIDE)]);
  return spots
    .filter(([x, y]) => (x + y) % 2 === parity)
    .map(([x, y]) => slab((x + 0.5) * SQUARE - HALF, (y + 0.5) * SQUARE - HALF, 93, 93, 12))
    .join("");
}
const FLAGS = `<path class="flags" d="${flagstones(0)}"/><path class="flags pale" d="${flagstones(1)}"/>`;

/** @param {import("./types.js").Mark} mark */
function drawMark({ path, colour, width }) {
  const paint = width ? { fill: "none", stroke: colour, "stroke-width": width } : { fill: colour };
  return s("path", { d: path, ...paint });
}

/** @param {Tile} tile */
function drawFloor({ tile_type: type, rotation }) {
  const { floor, marks } = catalogue.tiles[type];
  const transform = `rotate(${rotation}) ${at([-HALF, -HALF], SQUARE)}`;
  return s(
    "g",
    { class: "floor" },
    s("rect", { x: -HALF, y: -HALF, width: TILE, height: TILE, style: { "--floor": floor } }),
    art(FLAGS),
    s("g", { class: "marks", transform }, marks.map(drawMark)),
    type === "start" && art(STAIRS, { class: "stairs", transform: "scale(2.2)" }),
  );
}

/** The arch beyond an unexplored doorway. Its question mark stays upright. @param {number} turn */
function drawPorch(turn) {
  const transform = `${at([0, -HALF - 52], 0.95)} rotate(${-turn})`;
  const question = s("g", { transform }, art(QUESTION, { class: "question" }));
  return s("g", { class: "porch" }, s("path", { class: "arch", d: PORCH }), question);
}

/**
 * @param {Tile} tile
 * @param {Direction} side
 */
function drawSide(tile, side) {
  const turn = DIRECTIONS.indexOf(side) * 90;
  const state = tile.rubble.includes(side) ? "rubble" : tile.edges[side];
  const middle = {
    wall: () => art(WALL, { class: "wall" }),
    rubble: () => art(RUBBLE, { class: "rubble" }),
    open: () => art(SILL),
    unexplored: () => drawPorch(turn),
  }[state]();
  const attributes = { "data-side": side, "data-edge": state, transform: `rotate(${turn})` };
  return s("g", attributes, middle, art(JAMBS, { class: "wall" }));
}

/**
 * @param {Tile} tile
 * @param {{relic?: boolean}} [extras] A relic is part of a tile only until the tile is placed.
 */
export function drawTile(tile, { relic = false } = {}) {
  const [x, y] = squareCentre(catalogue.relic_spot);
  return s(
    "g",
    { class: "tile" },
    drawFloor(tile),
    DIRECTIONS.map((side) => drawSide(tile, side)),
    art(PILLARS),
    relic && art(RELIC, { class: "relic", transform: at([x - HALF, y - HALF]) }),
  );
}

/**
 * A picture of a tile that is not on the map.
 * @param {string} type
 * @param {{relic?: boolean, doors?: import("./types.js").Edge}} [extras]
 */
export function tilePicture(type, { relic = false, doors = "open" } = {}) {
  const { exits } = catalogue.tiles[type];
  const sides = DIRECTIONS.map((side) => [side, exits.includes(side) ? doors : "wall"]);
  const edges = Object.fromEntries(sides);
  /** @type {Tile} */
  const tile = { id: "", tile_type: type, position: [0, 0], rotation: 0, edges, rubble: [] };
  const reach = HALF + (doors === "open" ? 30 : 110);
  const viewBox = `${-reach} ${-reach} ${2 * reach} ${2 * reach}`;
  return s("svg", { class: "picture", viewBox, "aria-hidden": true }, drawTile(tile, { relic }));
}
