/** What stands on the map. Each piece is a holder that is placed, around a figure that is animated. */

import { art, s } from "../shell/dom.js";
import { HEROES, LANTERN, RELIC, SPARK, WARDEN } from "./art.js";
import { at, between, same, squareCentre, TILE, tileCentre } from "./geometry.js";

/** @typedef {import("./types.js").Pair} Pair */

/** Wardens that share a tile stand apart. @type {Pair[]} */
const HAUNTS = [
  [-35, 10],
  [75, 70],
  [-85, -80],
];

const shadow = () => s("ellipse", { class: "shadow", cy: 36, rx: 34, ry: 12 });

/**
 * @param {import("./types.js").Hero} hero
 * @param {boolean} isActing Whoever acts carries the lantern.
 */
export function drawHero({ name, square }, isActing) {
  const lantern = isActing && art(LANTERN, { transform: at([37, 20], 0.44) });
  const body = s("g", { transform: at([0, -16], 1.16) }, art(HEROES[name].art), lantern);
  return s(
    "g",
    { class: "hero", "data-hero": name, transform: at(squareCentre(square)) },
    isActing ? s("ellipse", { class: "ring", cy: 32, rx: 44, ry: 18 }) : shadow(),
    s("g", { class: `figure${isActing ? " acting" : ""}` }, body),
  );
}

/** @param {Pair} square */
export function drawRelic(square) {
  const sparks = [at([-38, -38], 0.4), at([40, 6], 0.3)].map((transform) =>
    s("g", { transform }, art(SPARK, { class: "twinkle" })),
  );
  const attributes = { class: "relic", "data-square": square, transform: at(squareCentre(square)) };
  const cup = art(RELIC, { transform: at([0, -10], 1.1) });
  return s("g", attributes, shadow(), s("g", { class: "figure" }, cup, sparks));
}

/** @type {(id: number, position: Pair) => Pair} */
export function haunt(id, position) {
  const [x, y] = tileCentre(position);
  const [across, down] = HAUNTS[(id + HAUNTS.length - 1) % HAUNTS.length];
  return [x + across, y + down];
}

/** @type {(id: number, position: Pair) => SVGGElement} */
export function drawWarden(id, position) {
  const figure = s("g", { class: "figure" }, art(WARDEN, { transform: at([0, 0], 1.55) }));
  return s("g", { class: "warden", "data-warden": id, transform: at(haunt(id, position)) }, figure);
}

/** A warden's next step: a frame round the tile, and arrows through the doorway. */
export function drawOmen(/** @type {import("./types.js").Warden} */ { position, next_step: next }) {
  const [from, to] = [tileCentre(position), tileCentre(next)];
  const size = TILE - 56;
  const frame = { x: to[0] - size / 2, y: to[1] - size / 2, width: size, height: size, rx: 26 };
  const turn = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
  const arrows = (same(position, next) ? [] : [0.38, 0.52, 0.66]).map((part, order) => {
    const transform = `${at(between(from, to, part))} rotate(${turn})`;
    const style = { "animation-delay": `${order * 0.18}s` };
    return s("path", { d: "M-22-36h22l28 36l-28 36h-22l26-36z", transform, style });
  });
  return s("g", { class: "omen", "data-next": next }, s("rect", frame), arrows);
}

/** A frame round the start tile, once it is time to go home. */
export function drawBeacon() {
  return s("rect", {
    class: "beacon",
    x: 70,
    y: 70,
    width: TILE - 140,
    height: TILE - 140,
    rx: 34,
  });
}

/** @param {Element} piece */
export function figureOf(piece) {
  return piece.querySelector(".figure") ?? piece;
}
