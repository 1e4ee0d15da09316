/** The shapes of what the server sends. */

/** @typedef {[number, number]} Pair */
/** @typedef {import("../shell/keys.js").Direction} Direction */
/** @typedef {"wall" | "open" | "unexplored"} Edge */
/** @typedef {{tile_id: string, direction: Direction}} TileEdge */
/**
 * @typedef {object} Tile
 * @property {string} id
 * @property {string} tile_type
 * @property {Pair} position
 * @property {number} rotation
 * @property {Record<Direction, Edge>} edges
 * @property {Direction[]} rubble
 */
/** @typedef {{tile_type: string, exits: Direction[], relic: boolean}} Card */
/** @typedef {{name: string, title: string, square: Pair, ability: string | null, speed: number}} Hero */
/** @typedef {{id: number, position: Pair, next_step: Pair}} Warden */
/** @typedef {{square: Pair, path: Pair[], wins?: true, explores: boolean, danger: boolean, drain?: number}} Reach */
/**
 * @typedef {object} Fit
 * @property {number} rotation
 * @property {boolean} best
 * @property {boolean} distinct
 * @property {Tile} tile
 * @property {number} joins
 * @property {number} blocks
 * @property {Direction | null} gained
 */
/**
 * @typedef {object} View
 * @property {"first-steps" | "expedition"} scenario
 * @property {string} name
 * @property {"playing" | "won" | "lost"} status
 * @property {number} turn
 * @property {string} phase
 * @property {number} acting
 * @property {Hero[]} heroes
 * @property {Tile[]} tiles
 * @property {TileEdge[]} unexplored_edges
 * @property {number} deck_count
 * @property {number} deck_size
 * @property {Card | null} next_tile
 * @property {Card | null} set_aside
 * @property {number | null} oil
 * @property {number | null} full_oil
 * @property {number} spent
 * @property {Pair[]} relics
 * @property {number} carried
 * @property {number} relics_needed
 * @property {Warden[]} wardens
 * @property {Reach[]} reachable
 * @property {Direction[]} clearable
 * @property {TileEdge | null} exploring
 * @property {Fit[]} rotations
 * @property {boolean} can_swap
 * @property {string} title
 * @property {string} [tip] The maker's, before the first move of a campaign's level.
 * @property {number | null} par
 * @property {number} hints
 * @property {boolean} replay Whether the player has played this deck before.
 * @property {boolean} can_undo
 * @property {number} fatal_drain What wardens drained, if that is why the oil ran out.
 * @property {boolean} fair Whether following the hints from the first turn wins.
 */
/** @typedef {{path: string, colour: string, width: number}} Mark */
/** @typedef {{name: string, exits: Direction[], floor: string, marks: Mark[]}} Look */
/**
 * @typedef {object} Catalogue
 * @property {Record<string, Look>} tiles
 * @property {{name: string, title: string, ability: string, text: string}[]} heroes
 * @property {number} relics
 * @property {number} drain
 * @property {Pair} relic_spot
 */
/** @typedef {{kind: string, x?: number, y?: number, rotation?: number, direction?: Direction}} Move */
/** @typedef {{move: Move, text: string}} Advice */
/** @typedef {import("../shell/run.js").Run<View>} Run */

export {};
