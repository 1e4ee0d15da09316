/** Changes to the level in the editor. Each gives a new level, which makes undo a list. */

import { STEPS } from "../shell/keys.js";
import { DIRECTIONS } from "./gestures.js";

/** @typedef {import("./types.js").Level} Level */
/** @typedef {import("./types.js").Directed} Directed */
/** @typedef {import("./types.js").Direction} Direction */
/** @typedef {"walls" | "mice" | "cats" | "rockets" | "holes" | "erase"} Tool */
/** @typedef {readonly [number, number, ...unknown[]]} Placed */

const PIECES = /** @type {const} */ (["mice", "cats", "rockets", "holes"]);

/** @type {Level} */
export const FIRST_DRAFT = {
  format: "gridproof/1",
  game: "rockets",
  width: 7,
  height: 6,
  rules: "standard",
  walls: [],
  gaps: [],
  mice: [[0, 0, "east"]],
  cats: [],
  rockets: [[4, 3]],
  holes: [],
  arrows: 3,
};

/**
 * @param {Level} level
 * @param {(item: Placed) => boolean} isKept
 * @returns {Level}
 */
function keeping(level, isKept) {
  return {
    ...level,
    ...Object.fromEntries(PIECES.map((kind) => [kind, level[kind].filter(isKept)])),
  };
}

/**
 * Use a tool other than the wall on a tile. Used again, it turns a sprite and at last removes it.
 * @param {Level} level
 * @param {Exclude<Tool, "walls">} tool
 * @param {number} x
 * @param {number} y
 * @param {Direction | null} [heading]
 * @returns {Level}
 */
export function withPiece(level, tool, x, y, heading) {
  const isHere = (/** @type {Placed} */ item) => item[0] === x && item[1] === y;
  const cleared = keeping(level, (item) => !isHere(item));
  if (tool === "erase") {
    if (PIECES.some((kind) => level[kind].some(isHere))) return cleared;
    const sides = new Set(DIRECTIONS.map((side) => `${wallName(level, [x, y, side]).wall}`));
    return { ...level, walls: level.walls.filter((wall) => !sides.has(`${wall}`)) };
  }
  if (tool === "rockets" || tool === "holes") {
    return level[tool].some(isHere) ? cleared : { ...cleared, [tool]: [...cleared[tool], [x, y]] };
  }
  const was = level[tool].find(isHere)?.[2];
  const way = heading ?? DIRECTIONS[was ? DIRECTIONS.indexOf(was) + 1 : 0];
  return way ? { ...cleared, [tool]: [...cleared[tool], [x, y, way]] } : cleared;
}

/**
 * The one name that a level gives to a side of a tile. On the border it names a gap.
 * @param {Level} level
 * @param {Directed} side
 * @returns {{kind: "walls" | "gaps", wall: Directed}}
 */
function wallName({ width, height }, [x, y, side]) {
  const [toX, toY] = [x + STEPS[side][0], y + STEPS[side][1]];
  if (toX < 0 || toX === width) return { kind: "gaps", wall: [0, y, "west"] };
  if (toY < 0 || toY === height) return { kind: "gaps", wall: [x, 0, "north"] };
  return {
    kind: "walls",
    wall: [Math.min(x, toX), Math.min(y, toY), toX === x ? "south" : "east"],
  };
}

/**
 * Put up or take down the wall on a side of a tile.
 * @param {Level} level
 * @param {Directed} side
 * @returns {Level}
 */
export function withWallToggled(level, side) {
  const { kind, wall } = wallName(level, side);
  const others = level[kind].filter((other) => `${other}` !== `${wall}`);
  return { ...level, [kind]: others.length < level[kind].length ? others : [...others, wall] };
}

/**
 * @param {Level} level
 * @param {number} width
 * @param {number} height
 * @returns {Level}
 */
export function resized(level, width, height) {
  const fits = (/** @type {Placed} */ [x, y]) => x < width && y < height;
  const walls = level.walls.filter(([x, y, side]) =>
    fits([x + STEPS[side][0], y + STEPS[side][1]]),
  );
  return { ...keeping(level, fits), width, height, walls, gaps: level.gaps.filter(fits) };
}

/**
 * @param {Level} level
 * @returns {Level}
 */
export function emptied(level) {
  return { ...keeping(level, () => false), walls: [], gaps: [] };
}

/**
 * So many arrows by direction: first those that a solution needs, and then the scarcest.
 * @param {number} total
 * @param {Directed[]} solution
 */
export function stockOf(total, solution) {
  const stock = { north: 0, east: 0, south: 0, west: 0 };
  for (let index = 0; index < total; index++) {
    stock[
      solution[index]?.[2] ??
        DIRECTIONS.reduce((least, way) => (stock[way] < stock[least] ? way : least))
    ]++;
  }
  return stock;
}
