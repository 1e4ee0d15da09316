/** What the server sends. docs/playing-forest.md describes it. */

/** @typedef {[x: number, y: number]} Cell */
/** @typedef {"map" | "pick"} Item */
/** @typedef {"no_trap" | "no_hint" | "full_clear"} Medal */
/** @typedef {{kind: string, x?: number, y?: number}} Move */
/** @typedef {{kind: string, cell: Cell, value: number, distance: number, name: string}} Happening */
/** @typedef {{coins: number, gems: number, medals: Medal[], item: Item | null, points: number}} Rewards */
/**
 * @typedef {object} Hint
 * @property {string} kind
 * @property {Cell | null} cell
 * @property {Cell[]} clues
 * @property {Cell[]} [traps] Traps that the explanation finds on its way.
 * @property {boolean} uses_total
 * @property {string} pointer
 * @property {string} explanation
 */
/**
 * @typedef {object} View
 * @property {"playing" | "won" | "shopping" | "lost"} status
 * @property {string} title
 * @property {string} name
 * @property {boolean} proved False for an imported board that may need a guess.
 * @property {number | null} level Null outside the campaign.
 * @property {number} width
 * @property {number} height
 * @property {string[]} view Rows of digits, `?` hidden, `F` flag, `*` known trap, `#` and `E`.
 * @property {number} traps
 * @property {number} traps_left
 * @property {Cell} start
 * @property {Cell | null} exit
 * @property {boolean} exit_unlocked
 * @property {Cell[]} trail From the start to the exit, once that is unlocked.
 * @property {[number, number, "treasure" | "chest" | "gem" | "door"][]} finds
 * @property {[number, number, "trap" | "elite"][]} sprung
 * @property {[number, number, string][]} disarmed
 * @property {Cell[]} chords The numbers that may be clicked.
 * @property {string[]} actions The legal moves that name no cell.
 * @property {boolean} in_room
 * @property {boolean} door_found
 * @property {boolean} room_cleared
 * @property {boolean} cleared Whether every safe cell of this grid is open.
 * @property {number} lives
 * @property {number} max_lives
 * @property {number} maps
 * @property {number} picks
 * @property {number} coins
 * @property {number} gems
 * @property {number} score
 * @property {number} levels_cleared
 * @property {number} coins_gathered
 * @property {number} gems_gathered
 * @property {number} medals
 * @property {{seconds: number, runs_for: number} | null} clock It runs on for so many seconds.
 * @property {{idea: string, title: string, text: string} | null} lesson
 * @property {Hint | null} coaching The tutorial's next step.
 * @property {Rewards | null} rewards
 * @property {boolean} shop_next
 * @property {Record<Item | "gem", number>} prices
 */
/** @typedef {import("../shell/run.js").Run<View>} Run */

export {};
