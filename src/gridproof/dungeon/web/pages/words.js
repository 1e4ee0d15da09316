/** The game in sentences, for the prompt and for screen readers. */

import { capitalised, counted } from "../shell/dom.js";
import { catalogue, nameOf } from "./catalogue.js";
import { DIRECTIONS, positionOf, same, towards } from "./geometry.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Pair} Pair */
/** @typedef {import("./types.js").Tile} Tile */

const LIST = new Intl.ListFormat("en-GB");

/** @param {(string | false | null | undefined)[]} sentences */
export const joined = (...sentences) => sentences.filter(Boolean).join(" ");

export const PROMISE = "Follow the hints from the first turn and you will win.";

/** @param {string} phase */
export const phaseName = (phase) => `${capitalised(phase)} Phase`;

/** @param {import("./types.js").Hero} hero */
export function abilityName({ ability, speed }) {
  /** @type {Record<string, string | undefined>} */
  const names = { swap: "Swaps tiles", clear: "Clears rubble", run: `Runs ${speed} squares` };
  return names[ability ?? ""] ?? `Walks ${speed} squares`;
}

/** @param {import("./types.js").Card} card */
export function cardWords(card) {
  const doorways = counted(card.exits.length, "doorway");
  return `${nameOf(card)}, ${doorways}${card.relic ? ", with a relic" : ""}`;
}

/** Where a tile lies, as seen from the stairs. @param {Pair} position */
function bearing([x, y]) {
  const parts = [
    y !== 0 && `${Math.abs(y)} ${y < 0 ? "north" : "south"}`,
    x !== 0 && `${Math.abs(x)} ${x < 0 ? "west" : "east"}`,
  ].filter(Boolean);
  return parts.length ? `the tile ${parts.join(" and ")} of the stairs` : "the stairs";
}

/** @param {import("./types.js").Warden} warden */
export function wardenWords({ position, next_step: next }) {
  const way = DIRECTIONS.find((side) => same(towards(position, side, 1), next));
  return `A warden is on ${bearing(position)}, and will ${way ? `step ${way}` : "stay"} next.`;
}

/** @param {Tile} tile */
function doorwayWords({ edges, rubble }) {
  const ways = DIRECTIONS.flatMap((side) => {
    if (rubble.includes(side)) return `rubble to the ${side}`;
    return edges[side] === "wall" ? [] : `${edges[side]} to the ${side}`;
  });
  return LIST.format(ways);
}

/** What would come of ending a move on a square. @type {(view: View, square: Pair) => string} */
export function walkWords(view, square) {
  const hero = view.heroes[view.acting];
  const reach = view.reachable.find((other) => same(other.square, square));
  const holder = view.heroes.find((other) => same(other.square, square));
  if (!reach) return holder ? `${holder.title} stands there.` : `Out of ${hero.title}'s reach.`;
  return joined(
    reach.path.length ? `${counted(reach.path.length, "step")}.` : "Stay here, and end the turn.",
    reach.wins && "Wins the game.",
    reach.explores && "Explores a new tile.",
    view.relics.some((relic) => same(relic, square)) && "Takes the relic.",
    !!reach.drain && `${wardens(reach.drain)} would drain ${reach.drain} oil.`,
  );
}

/** @type {(view: View, tile: Tile, square: Pair) => string} */
export function squareWords(view, tile, square) {
  const hero = view.heroes.find((other) => same(other.square, square));
  const here = positionOf(square);
  return joined(
    hero && `${hero.title}.`,
    view.relics.some((relic) => same(relic, square)) && "Relic.",
    view.reachable.length > 0 && walkWords(view, square),
    view.wardens.some(({ position }) => same(position, here)) && "A warden is on this tile.",
    view.wardens.some(({ next_step: next }) => same(next, here)) && "A warden steps here next.",
    `Square ${square[0]}, ${square[1]}, ${nameOf(tile)}: ${doorwayWords(tile)}.`,
  );
}

/** @param {import("./types.js").Fit} fit */
export function fitWords({ tile, best, joins, blocks, gained }) {
  return joined(
    `${nameOf(tile)}${best ? ", best fit" : ""}:`,
    `joins ${counted(joins, "doorway")}${blocks ? ` and blocks ${blocks}` : ""}.`,
    gained && `It gains a doorway to the ${gained}, so that the dungeon can grow.`,
  );
}

/** @param {import("./types.js").Fit} fit */
export function fitAloud(fit) {
  return `${fitWords(fit)} It would be ${doorwayWords(fit.tile)}.`;
}

/** Who drains so much oil. @param {number} drain */
function wardens(drain) {
  return drain > catalogue.drain ? "Wardens" : "A warden";
}

/** @param {View} view */
export function lastOilWords({ fatal_drain: drain, heroes, acting }) {
  const { title } = heroes[acting];
  return drain
    ? `${wardens(drain)} caught ${title} and drained ${drain} oil, which put the lantern out.`
    : `${title}'s turn burned the last oil.`;
}

/** @param {View} view */
export function strandedWords({ heroes }) {
  const away = heroes.filter(({ square }) => !same(positionOf(square), [0, 0]));
  const names = LIST.format(away.map(({ title }) => title));
  return names && `${names} ${away.length > 1 ? "were" : "was"} not back at the stairs.`;
}

/** What to aim for now. @param {View} view */
export function goalWords(view) {
  const { title } = view.heroes[view.acting];
  if (view.status === "lost") return joined(lastOilWords(view), strandedWords(view));
  if (view.scenario === "first-steps") {
    if (view.status === "won") return "Every tile is placed.";
    return `Walk ${title} into a doorway marked “?” to reveal a tile.`;
  }
  if (view.status === "won") return "The relics are home.";
  if (view.carried === view.relics_needed) {
    return `Bring ${view.heroes.length > 1 ? "everyone" : title} back to the stairs.`;
  }
  if (view.fair && view.turn === 1) return `Explore a doorway marked “?”. ${PROMISE}`;
  if (view.relics.length === 0) return `Explore a doorway marked “?” to search for relics.`;
  const isLast = view.carried + view.relics.length === view.relics_needed;
  return `End a move on a relic to take it${isLast ? "" : ", or explore on"}.`;
}

/** What stood out in a move. @type {(events: any[]) => string} */
export function newsWords(events) {
  /** @type {Record<string, ((event: any) => string) | undefined>} */
  const tellers = {
    tile_swapped: () => "Swapped.",
    relic_found: () => "A relic!",
    relic_taken: ({ hero }) => `${capitalised(hero)} has a relic.`,
    rubble_fell: () => "Rubble falls.",
    rubble_cleared: () => "The way is clear.",
    warden_woke: () => "A warden wakes.",
    warden_struck: ({ drained }) => `A warden drains ${drained} oil.`,
    undone: () => "Taken back.",
  };
  return joined(...new Set(events.map((event) => tellers[event.kind]?.(event))));
}

/** All that a screen reader should hear after a move. @type {(view: View, events: any[]) => string} */
export function turnAloud(view, events) {
  const placed = events.find(({ kind }) => kind === "tile_placed")?.tile;
  return joined(
    placed && `Placed ${nameOf(placed)}: ${doorwayWords(placed)}.`,
    placed && `${counted(view.deck_count, "tile")} left.`,
    newsWords(events),
    ...view.wardens.map(wardenWords),
    `Turn ${view.turn}, ${view.heroes[view.acting].title}, ${phaseName(view.phase)}.`,
    view.oil !== null && `${view.oil} oil.`,
    view.rotations.length ? fitAloud(view.rotations[0]) : goalWords(view),
  );
}
