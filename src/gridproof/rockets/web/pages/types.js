/** What the server sends for Rockets. */

/** @typedef {import("../shell/keys.js").Direction} Direction */
/** @typedef {[x: number, y: number]} Cell */
/** @typedef {[x: number, y: number, direction: Direction]} Directed */
/** @typedef {Record<Direction, number>} Stock */
/**
 * @typedef {object} Level
 * @property {string} format
 * @property {string} game
 * @property {string} [name]
 * @property {number} width
 * @property {number} height
 * @property {string} rules
 * @property {Directed[]} walls Each as the east or south side of a tile.
 * @property {Directed[]} gaps Each as the north side of the top row or the west of the left column.
 * @property {Directed[]} mice
 * @property {Directed[]} cats
 * @property {Cell[]} rockets
 * @property {Cell[]} holes
 * @property {number | Stock} arrows
 */
/** @typedef {{level: Level, solution: Directed[] | null}} Draft With the solution that came with it. */
/** @typedef {{won: boolean, fewest: boolean, unaided: boolean}} Marks */
/**
 * @typedef {object} View
 * @property {Level} level
 * @property {string} heading
 * @property {string} caption
 * @property {string} tip
 * @property {Directed[]} arrows
 * @property {boolean} can_restore Whether arrows have just been taken back all at once.
 * @property {number} left
 * @property {Stock} stock
 * @property {string[][]} legal For each tile, the initials of the arrows that it can take.
 * @property {number | null} fewest Null unless the solver has proved it.
 * @property {Directed[] | null} stored The level's own solution, where the solver gave up.
 * @property {boolean} unaided Whether the star for using no help can still be earned.
 * @property {Marks | null} marks Those of the best win so far.
 * @property {number | null} won_with How many arrows that win took.
 * @property {{mode: string, options: {number: number, pool?: number}} | null} next
 */
/** @typedef {[tick: number, x: number, y: number, heading: Direction, moving: boolean]} Leg */
/** @typedef {{tick: number, kind: string, cell: Cell, mouse?: number, cat?: number}} Happening */
/**
 * @typedef {object} Trace
 * @property {"won" | "eaten" | "hole" | "cat_in_rocket" | "loop"} outcome
 * @property {number} tick
 * @property {Record<"mice" | "cats", Leg[][]>} paths
 * @property {Record<"mice" | "cats", number>} ticks_per_tile
 * @property {Happening[]} events
 * @property {Happening | null} cause
 * @property {Marks | null} marks
 * @property {boolean} replay True once a daily puzzle has been won.
 */
/** @typedef {import("../shell/run.js").Run<View>} Run */

export {};
