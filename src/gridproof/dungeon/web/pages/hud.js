/** Around the map: the banner with turn, hero, phase and deck, the supplies, and the party. */

import { capitalised, counted, fill, h, set, sprite } from "../shell/dom.js";
import { pop } from "../shell/motion.js";
import { ABILITIES, DARK_LANTERN, DECK, HEROES, LANTERN, RELIC } from "./art.js";
import { nameOf } from "./catalogue.js";
import { tilePicture } from "./tiles.js";
import { abilityName, cardWords, phaseName } from "./words.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Hero} Hero */

const PHASES = ["hero", "exploration", "warden"];
/** With this much oil or less, the lantern gutters. */
const LOW_OIL = 5;

/** @param {string} text */
const caption = (text) => h("span", { class: "caption" }, text);

/** @param {View} view */
function gauge({ oil, full_oil: full, spent, par }) {
  if (oil === null || full === null) return [];
  const share = (/** @type {number} */ units) => `${(100 * units) / full}%`;
  const parMark = par !== null && h("i", { class: "par", style: { left: share(full - par) } });
  const level = h("i", { class: "level", style: { width: share(oil) } });
  const tally = h(
    "span",
    { class: "tally" },
    par === null ? "No win known" : `Used ${spent} · Par ${par}`,
  );
  return [
    sprite(oil ? LANTERN : DARK_LANTERN),
    h("span", { class: "amount" }, h("b", {}, oil), " oil", oil && oil <= LOW_OIL ? "!" : ""),
    h("span", { class: "gauge", "aria-hidden": true }, level, parMark),
    tally,
  ];
}

/** @param {View} view */
function nextTile({ next_tile: card, set_aside: aside, exploring }) {
  if (!card) return [h("span", { class: "slot" }), h("p", {}, caption("Next tile"), "None left")];
  const words = [
    caption(exploring ? "Drawn tile" : "Next tile"),
    h("b", { "aria-hidden": true }, nameOf(card)),
    h("span", { class: "unseen" }, cardWords(card)),
    card.relic && h("span", { class: "tag", "aria-hidden": true }, "Relic!"),
    aside &&
      h("span", { class: "aside" }, `Then ${nameOf(aside)}`, aside.relic && ", with a relic"),
  ];
  return [tilePicture(card.tile_type, { relic: card.relic }), h("p", {}, words)];
}

/** First steps has no supplies, and shows the tiles found so far instead. @param {View} view */
function album({ tiles, deck_size: size }) {
  const found = tiles.slice(1);
  const slots = Array.from({ length: size }, (_, index) => {
    const tile = found[index];
    if (!tile) return h("li", { "aria-hidden": true }, h("span", { class: "slot" }, "?"));
    return h("li", {}, tilePicture(tile.tile_type), nameOf(tile));
  });
  return [caption(`Found ${found.length} of ${size}`), h("ol", {}, slots)];
}

export class Hud {
  #portrait = h("span", { class: "portrait" });
  #turn = h("h2", { class: "turn" });
  #phase = h("p", { class: "phase" });
  #title = h("p", { class: "title", dir: "auto" });
  #deck = h("b");
  #lantern = h("div", { class: "lantern" });
  #relics = h("div", { class: "relics", role: "img" });
  #next = h("div", { class: "next" });
  #album = h("div", { class: "album" });
  #phases = PHASES;
  banner = h(
    "section",
    { class: "banner panel", "aria-label": "Turn" },
    this.#portrait,
    h("div", { class: "when" }, this.#turn, this.#phase),
    this.#title,
    h("p", { class: "deck", title: "Tiles left in the deck" }, sprite(DECK), this.#deck),
  );
  supplies = h("section", { class: "supplies", "aria-label": "Supplies" });
  party = h("section", { class: "party", "aria-label": "Party" });

  /**
   * @param {View} view
   * @param {(index: number) => void} lookAt Called with a hero's place in the party.
   */
  constructor(view, lookAt) {
    const isExpedition = view.scenario === "expedition";
    if (!isExpedition) this.#phases = PHASES.slice(0, 2);
    fill(this.supplies, isExpedition ? [this.#lantern, this.#relics, this.#next] : this.#album);
    const members = view.heroes.map((hero, index) => member(hero, () => lookAt(index)));
    fill(this.party, members);
    fill(this.#title, view.title);
  }

  /** @param {View} view */
  render(view) {
    this.showTurn({ ...view, hero: view.heroes[view.acting].name });
    if (view.status !== "playing") fill(this.#phase, `Game ${view.status}`);
    this.showDeck(view.deck_count);
    for (const [index, element] of [...this.party.children].entries()) {
      set(element, { "aria-current": index === view.acting });
    }
    if (view.oil === null) return void fill(this.#album, album(view));
    fill(this.#lantern, gauge(view)).classList.toggle("low", view.oil <= LOW_OIL);
    fill(this.#next, nextTile(view));
    this.showRelics(view);
  }

  /** @param {{turn: number, hero: string, phase: string}} moment */
  showTurn({ turn, hero, phase }) {
    fill(this.#portrait, sprite(HEROES[hero].art));
    fill(this.#turn, `Turn ${turn} – ${capitalised(hero)}'s Turn`);
    const pips = this.#phases.map((name) => h("i", { class: name === phase && "now" }));
    fill(this.#phase, h("span", { class: "pips" }, pips), phaseName(phase));
  }

  /** @param {number} count */
  showDeck(count) {
    const text = counted(count, "tile");
    if (this.#deck.textContent && this.#deck.textContent !== text) pop(this.#deck);
    fill(this.#deck, text);
  }

  /** @param {View} view */
  showRelics({ carried, relics_needed: needed }) {
    const before = this.#relics.querySelectorAll(".carried").length;
    const cups = Array.from({ length: needed }, (_, index) =>
      sprite(RELIC, { class: `sprite ${index < carried ? "carried" : "missing"}` }),
    );
    const label = `${carried} of ${needed} relics`;
    fill(set(this.#relics, { "aria-label": label }), cups, h("b", {}, `${carried}/${needed}`));
    for (const cup of cups.slice(before, carried)) pop(cup);
  }
}

/** @type {(hero: Hero, onclick: () => void) => HTMLElement} */
function member(hero, onclick) {
  const badge = ABILITIES[hero.ability ?? ""];
  return h(
    "button",
    { type: "button", class: "member", onclick },
    sprite(HEROES[hero.name].art),
    h("span", { class: "who" }, h("b", {}, hero.title), " ", h("span", {}, abilityName(hero))),
    badge && sprite(badge, { class: "sprite badge" }),
  );
}
