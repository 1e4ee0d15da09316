/** The board and its outcomes in words, for the status line and for screen readers. */

import { STEPS } from "../shell/keys.js";

/** @typedef {import("./types.js").Directed} Directed */

const OPPOSITE = { north: "south", east: "west", south: "north", west: "east" };

/** Players count from 1. @param {readonly [number, number, ...unknown[]]} cell */
export function placeName([x, y]) {
  return `column ${x + 1}, row ${y + 1}`;
}

/**
 * A label for every tile, in reading order.
 * @param {import("./types.js").Level} level
 * @param {Directed[]} arrows
 */
export function describeTiles(level, arrows) {
  const { width, height } = level;
  /** @type {string[][]} */
  const things = Array.from({ length: width * height }, () => []);
  const note = (/** @type {number} */ x, /** @type {number} */ y, /** @type {string} */ text) =>
    things[((y + height) % height) * width + ((x + width) % width)].push(text);
  const onBothSides = (/** @type {string} */ what, /** @type {Directed} */ [x, y, side]) => {
    note(x, y, `${what} to the ${side}`);
    note(x + STEPS[side][0], y + STEPS[side][1], `${what} to the ${OPPOSITE[side]}`);
  };
  for (const [x, y, way] of level.mice) note(x, y, `mouse heading ${way}`);
  for (const [x, y, way] of level.cats) note(x, y, `cat heading ${way}`);
  for (const [x, y] of level.rockets) note(x, y, "rocket");
  for (const [x, y] of level.holes) note(x, y, "hole");
  for (const [x, y, way] of arrows) note(x, y, `arrow ${way}`);
  for (const wall of level.walls) onBothSides("wall", wall);
  for (const gap of level.gaps) onBothSides("gap", gap);
  return things.map(
    (found, index) =>
      `${found.join(", ") || "empty"}; ${placeName([index % width, Math.floor(index / width)])}`,
  );
}

/**
 * The numbers of the mice that reach no rocket.
 * @param {import("./types.js").Trace} trace
 */
export function strandedMice({ paths, events }) {
  const saved = new Set(events.map(({ kind, mouse }) => kind === "saved" && mouse));
  return [...paths.mice.keys()].filter((mouse) => !saved.has(mouse));
}

/**
 * Why a run was lost, and where.
 * @param {import("./types.js").Trace} trace
 * @param {import("./types.js").Level} level
 */
export function describeLoss(trace, level) {
  const broken = trace.events.findLast(({ kind }) => kind === "broken");
  const breakage = broken ? ` Cats had broken the arrow at ${placeName(broken.cell)}.` : "";
  return describeEnd(trace, level) + breakage;
}

/** @type {(trace: import("./types.js").Trace, level: import("./types.js").Level) => string} */
function describeEnd(trace, { mice }) {
  const { outcome, cause } = trace;
  if (!cause) {
    const stranded = strandedMice(trace);
    const start = placeName(mice[stranded[0]]);
    if (stranded.length === 1) return `The mouse from ${start} would never reach a rocket.`;
    return `${stranded.length} mice would never reach a rocket, such as the one from ${start}.`;
  }
  const where = placeName(cause.cell);
  if (outcome === "eaten") return `A cat caught a mouse at ${where}.`;
  if (outcome === "hole") return `A mouse fell into the hole at ${where}.`;
  return `A cat got into the rocket at ${where}, which loses under arcade rules.`;
}
