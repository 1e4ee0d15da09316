/** `<gp-rockets-board>`: a level drawn in SVG. Tile [x, y] is centred on (100x, 100y). */

import { art, fill, s, set } from "../shell/dom.js";
import { keyboardGrid, STEPS } from "../shell/keys.js";
import { animate, pop, SPRING } from "../shell/motion.js";
import { ANGLES, ARROW, CAT, HEADING, HOLE, MOUSE, PAD, ROCKET } from "./art.js";
import { describeTiles } from "./words.js";

/** @typedef {import("./types.js").Level} Level */
/** @typedef {import("./types.js").Directed} Directed */
/** @typedef {import("./types.js").Direction} Direction */

export const TILE = 100;
const MARGIN = 30;
const FACE_LEAD = 6;

/**
 * A group at a tile. What is inside it can be scaled or turned about the tile's centre.
 * @param {readonly [number, number, ...unknown[]]} cell
 * @param {...Element} children
 */
export function at([x, y], ...children) {
  return s("g", { transform: `translate(${x * TILE} ${y * TILE})` }, children);
}

/** A mouse or a cat. */
class Runner {
  #angle = 0;

  /**
   * @param {{body: string, face: string}} kind
   * @param {Directed} start
   */
  constructor({ body, face }, [x, y, heading]) {
    this.body = s("g", { class: "turning" }, art(body));
    this.pointer = art(HEADING, { class: "heading", transform: `rotate(${ANGLES[heading]})` });
    this.face = s("g", { class: "turning" }, art(face, { class: "face" }));
    this.figure = s("g", {}, s("ellipse", { class: "shadow", cy: 14, rx: 32, ry: 22 }));
    this.figure.append(this.body, this.face, this.pointer);
    this.element = s("g", { class: "runner" }, this.figure);
    this.#angle = ANGLES[heading];
    this.pose(x, y, heading);
  }

  /**
   * @param {number} x In tiles, with fractions.
   * @param {number} y
   * @param {Direction} heading
   */
  pose(x, y, heading) {
    this.element.setAttribute("transform", `translate(${x * TILE} ${y * TILE})`);
    // The angle adds up, so that a turn from west to north goes the short way round.
    this.#angle += ((((ANGLES[heading] - this.#angle) % 360) + 540) % 360) - 180;
    this.body.style.rotate = `${this.#angle}deg`;
    this.face.style.translate = STEPS[heading].map((step) => `${step * FACE_LEAD}px`).join(" ");
  }
}

export class Board extends HTMLElement {
  /** @type {(x: number, y: number, event: KeyboardEvent) => unknown} */
  onkey = () => false;
  /** @type {Record<"mice" | "cats", Runner[]>} */
  runners = { mice: [], cats: [] };
  /** By "x,y". @type {Map<string, SVGGElement>} */
  rockets = new Map();
  /** By "x,y". @type {Map<string, {direction: Direction, element: SVGGElement}>} */
  arrows = new Map();
  /** Trails, which lie under the sprites. */
  under = s("g");
  /** Hints, previews and the mark of a loss. */
  over = s("g");

  #floor = s("g");
  #plates = s("g");
  #pieces = s("g");
  #sprites = s("svg");
  #walls = s("g");
  #badges = s("g", { class: "badges" });
  #tiles = s("g", { role: "grid", "aria-label": "Board" });
  #svg = s("svg", { role: "none" });
  keyboard = keyboardGrid(this.#tiles, (x, y, event) => this.onkey(x, y, event));

  /** @param {Level} level */
  constructor(level) {
    super();
    const layers = [this.#floor, this.#plates, this.under, this.#walls, this.#pieces];
    const picture = s("g", { "aria-hidden": true }, layers, this.#sprites, this.#badges, this.over);
    this.append(fill(this.#svg, picture, this.#tiles));
    this.level = level;
    this.draw(level);
  }

  /**
   * Draw a level as it is before Start, without arrows.
   * @param {Level} level
   */
  draw(level) {
    this.level = level;
    const [width, height] = [level.width * TILE, level.height * TILE];
    const [corner, across, down] = [-TILE / 2 - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN];
    const viewBox = `${corner} ${corner} ${across} ${down}`;
    set(this.#svg, { viewBox });
    // An inner picture clips the sprites that leave through a gap.
    set(this.#sprites, { viewBox, x: corner, y: corner, width: across, height: down });
    set(this, { class: null, style: { "--ratio": across / down, "--columns": level.width } });
    fill(this.#floor, floor(level));
    fill(this.#walls, walls(level));
    this.rockets = new Map(
      level.rockets.map((cell) => [`${cell}`, art(ROCKET, { class: "rocket" })]),
    );
    fill(
      this.#pieces,
      level.holes.map((cell) => at(cell, art(HOLE))),
      level.rockets.map((cell) => at(cell, art(PAD), this.rockets.get(`${cell}`) ?? s("g"))),
    );
    this.runners = {
      mice: level.mice.map((start) => new Runner(MOUSE, start)),
      cats: level.cats.map((start) => new Runner(CAT, start)),
    };
    const everyone = [...this.runners.mice, ...this.runners.cats];
    fill(
      this.#sprites,
      everyone.map((runner) => runner.element),
    );
    for (const layer of [this.under, this.over, this.#plates]) fill(layer);
    this.arrows.clear();
    this.#layTiles();
    this.showArrows([]);
  }

  /**
   * @param {Directed[]} arrows
   * @param {{lively?: boolean}} [how] Whether new arrows pop in and changed ones turn.
   */
  showArrows(arrows, { lively = false } = {}) {
    const before = this.arrows;
    this.arrows = new Map();
    const plates = arrows.map(([x, y, direction]) => {
      const angle = ANGLES[direction];
      const element = art(ARROW, { class: "arrow", style: { rotate: `${angle}deg` } });
      this.arrows.set(`${x},${y}`, { direction, element });
      const was = before.get(`${x},${y}`)?.direction;
      if (lively && !was) pop(element);
      if (lively && was && was !== direction) {
        const rotate = [`${angle - ((angle - ANGLES[was] + 360) % 360)}deg`, `${angle}deg`];
        animate(element, { rotate }, { easing: SPRING });
      }
      return at([x, y], element);
    });
    fill(this.#plates, plates);
    fill(this.#badges, arrows.filter((arrow) => this.#isCovered(arrow)).map(badge));
    const labels = describeTiles(this.level, arrows);
    for (const [index, tile] of this.#tiles.querySelectorAll("rect").entries()) {
      tile.setAttribute("aria-label", labels[index]);
    }
  }

  /**
   * Where a pointer is: the nearest tile, which may be off the board, and the offset from its centre.
   * @param {{clientX: number, clientY: number}} pointer
   */
  locate({ clientX, clientY }) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(
      this.#svg.getScreenCTM()?.inverse(),
    );
    const [across, down] = [point.x / TILE, point.y / TILE];
    const clamp = (/** @type {number} */ value, /** @type {number} */ size) =>
      Math.min(size - 1, Math.max(0, Math.round(value)));
    const [x, y] = [clamp(across, this.level.width), clamp(down, this.level.height)];
    const [dx, dy] = [across - x, down - y];
    return { x, y, dx, dy, inside: Math.max(Math.abs(dx), Math.abs(dy)) <= 0.5 + MARGIN / TILE };
  }

  /** @param {Directed} arrow */
  #isCovered([x, y]) {
    return [...this.level.mice, ...this.level.cats].some((one) => one[0] === x && one[1] === y);
  }

  /** The invisible tiles that take the focus. They stay while the size does, and so does the focus. */
  #layTiles() {
    const { width, height } = this.level;
    const rows = this.#tiles.children;
    if (rows.length === height && rows[0].children.length === width) return;
    const tile = (/** @type {number} */ x, /** @type {number} */ y) => {
      const place = { x: x * TILE - 46, y: y * TILE - 46, width: 92, height: 92, rx: 16 };
      return s("rect", { role: "gridcell", tabindex: -1, "data-x": x, "data-y": y, ...place });
    };
    const row = (/** @type {number} */ y) => Array.from({ length: width }, (_, x) => tile(x, y));
    fill(
      this.#tiles,
      Array.from({ length: height }, (_, y) => s("g", { role: "row" }, row(y))),
    );
    this.keyboard.refresh();
  }
}
customElements.define("gp-rockets-board", Board);

/**
 * The way that an offset mostly points.
 * @param {number} dx
 * @param {number} dy
 * @returns {Direction}
 */
export function directionOf(dx, dy) {
  if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? "east" : "west";
  return dy > 0 ? "south" : "north";
}

/** A small copy of an arrow that a sprite stands on. @param {Directed} arrow */
function badge(arrow) {
  const transform = `translate(30 30) scale(0.4) rotate(${ANGLES[arrow[2]]})`;
  return at(arrow, art(ARROW, { transform }));
}

/** @param {Level} level */
function floor({ width, height }) {
  const box = (/** @type {number} */ grown) => ({
    x: -TILE / 2 - grown,
    y: -TILE / 2 - grown,
    width: width * TILE + 2 * grown,
    height: height * TILE + 2 * grown,
  });
  let chequers = "";
  for (let y = 0; y < height; y++) {
    for (let x = y % 2; x < width; x += 2)
      chequers += `M${x * TILE - 50} ${y * TILE - 50}h100v100h-100z`;
  }
  return [
    s("rect", { class: "deck", ...box(MARGIN - 2), rx: 30 }),
    s("rect", { class: "light", ...box(0) }),
    s("path", { class: "dark", d: chequers }),
  ];
}

/**
 * One side of a tile, as a path.
 * @param {Directed} wall
 */
export function sideOf([x, y, side]) {
  const [dx, dy] = STEPS[side];
  const [middleX, middleY] = [(x + dx / 2) * TILE, (y + dy / 2) * TILE];
  return dx ? `M${middleX} ${middleY - 50}v100` : `M${middleX - 50} ${middleY}h100`;
}

/** @param {Level} level */
function walls({ width, height, walls: inner, gaps }) {
  const open = new Set(gaps.map(String));
  /** @type {Directed[][]} */
  const ends = [];
  for (let x = 0; x < width; x++)
    ends.push([
      [x, 0, "north"],
      [x, height - 1, "south"],
    ]);
  for (let y = 0; y < height; y++)
    ends.push([
      [0, y, "west"],
      [width - 1, y, "east"],
    ]);
  const border = ends.filter(([first]) => !open.has(`${first}`)).flat();
  const doors = ends.filter(([first]) => open.has(`${first}`)).flat();
  const d = [...inner, ...border].map(sideOf).join("");
  const door = (/** @type {Directed} */ end) => {
    const transform = `rotate(${ANGLES[end[2]]})`;
    const [mat, sign] = ["M-50-49v-27h100v27z", "M-13-56L0-68l13 12"];
    return at(
      end,
      s("g", { class: "door", transform }, s("path", { d: mat }), s("path", { d: sign })),
    );
  };
  return [
    ...doors.map(door),
    ...["shade", "edge", "top"].map((part) => s("path", { class: `wall ${part}`, d })),
  ];
}
