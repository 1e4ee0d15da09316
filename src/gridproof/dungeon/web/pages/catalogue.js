/** What is the same in every game, as the rules give it. */

import { request } from "../shell/api.js";

/** @type {import("./types.js").Catalogue} */
export const catalogue = await request("/api/dungeon/catalogue");

/** @param {string} name */
export function abilityText(name) {
  return catalogue.heroes.find((hero) => hero.name === name)?.text ?? "";
}

/** @param {{tile_type: string}} tile */
export function nameOf(tile) {
  return catalogue.tiles[tile.tile_type].name;
}
