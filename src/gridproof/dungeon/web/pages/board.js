/** The map: its layers, drawn afresh from each view. */

import { art, fill, s, set } from "../shell/dom.js";
import { Camera } from "./camera.js";
import * as place from "./geometry.js";
import { drawBeacon, drawHero, drawOmen, drawRelic, drawWarden } from "./pieces.js";
import { Signposts } from "./signposts.js";
import { drawSquares } from "./squares.js";
import { drawTile } from "./tiles.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Tile} Tile */
/** @typedef {import("./types.js").Pair} Pair */

/** Room round the tiles for their question marks. */
const MARGIN = place.TILE / 2 + 125;

const LAMPLIGHT = `<radialGradient id="lamplight">
  <stop offset="0" stop-color="#ffd98a" stop-opacity=".3"/>
  <stop offset="1" stop-color="#ffb24a" stop-opacity="0"/>
</radialGradient>`;
const JOINS = '<circle class="joins" r="27"/><path d="M-12 1l9 9l15-18"/>';
const BLOCKS = '<circle class="blocks" r="27"/><path d="M-10-10l20 20M10-10l-20 20"/>';

/** @param {string} name */
const layer = (name) => s("g", { class: name, "aria-hidden": true });

/**
 * @param {Tile} tile
 * @param {{relic?: boolean}} [extras]
 */
function laid(tile, extras) {
  const attributes = { "data-tile": tile.id, transform: place.at(place.tileCentre(tile.position)) };
  return s("g", attributes, drawTile(tile, extras));
}

export class Board {
  tiles = layer("tiles");
  glow = s("circle", { class: "glow", r: 420, fill: "url(#lamplight)" });
  squares = s("g", { class: "squares" });
  drawn = layer("drawn");
  omens = layer("omens");
  trail = layer("way");
  pieces = layer("pieces");
  marks = layer("marks-above");
  effects = layer("effects");
  svg = s(
    "svg",
    { class: "board", role: "application", "aria-label": "Dungeon map" },
    [art(LAMPLIGHT), this.tiles, this.drawn, this.glow, this.squares, this.omens, this.trail],
    [this.pieces, this.marks, this.effects],
  );
  camera = new Camera(this.svg);
  signposts = new Signposts(this.camera);
  /** What each tile's element shows, so that the question marks of the others bob on undisturbed. */
  #shown = new WeakMap();

  /** @param {View} view */
  render(view) {
    this.showTiles(view.tiles);
    drawSquares(this.squares, view);
    const rearFirst = view.heroes.toSorted((a, b) => a.square[1] - b.square[1]);
    fill(
      this.pieces,
      view.wardens.map(({ id, position }) => drawWarden(id, position)),
      view.relics.map(drawRelic),
      rearFirst.map((hero) => drawHero(hero, hero === view.heroes[view.acting])),
    );
    const isHomeward = view.carried > 0 && view.carried === view.relics_needed;
    fill(this.omens, isHomeward && drawBeacon(), view.wardens.map(drawOmen));
    set(this.glow, { transform: place.at(place.squareCentre(view.heroes[view.acting].square)) });
    this.signposts.render(view);
    this.frame(view);
  }

  /** Tell the camera how far the dungeon reaches. @param {View} view */
  frame(view) {
    const tiles = [...view.tiles, ...view.rotations.map((fit) => fit.tile)];
    const centres = tiles.map((tile) => place.tileCentre(tile.position));
    this.camera.world = place.boxAround(centres, MARGIN);
  }

  /** @param {Tile[]} tiles */
  showTiles(tiles) {
    for (const [index, tile] of tiles.entries()) {
      const [old, data] = [this.tiles.children[index], JSON.stringify(tile)];
      if (old && this.#shown.get(old) === data) continue;
      const element = laid(tile);
      this.#shown.set(element, data);
      if (old) old.replaceWith(element);
      else this.tiles.append(element);
    }
    for (const gone of [...this.tiles.children].slice(tiles.length)) gone.remove();
  }

  /**
   * Hold a tile over its place, or take it away.
   * @param {Tile | null} tile
   * @param {{relic?: boolean}} [extras]
   */
  hold(tile, extras) {
    fill(this.drawn, tile && laid(tile, extras));
  }

  get held() {
    return this.drawn.querySelector(".tile");
  }

  /**
   * A tick wherever a held tile would join a neighbour, and a cross wherever rubble would fall.
   * @param {Tile} tile
   * @param {Tile[]} tiles
   */
  verdicts(tile, tiles) {
    return place.DIRECTIONS.flatMap((side, turn) => {
      const beyond = place.towards(tile.position, side, 1);
      const other = tiles.find(({ position }) => place.same(position, beyond));
      const facing = other?.edges[place.DIRECTIONS[(turn + 2) % 4]];
      if (facing !== "unexplored" && !tile.rubble.includes(side)) return [];
      const point = place.towards(place.edgeCentre(tile.position, side), side, -22);
      const badge = tile.edges[side] === "open" ? JOINS : BLOCKS;
      return art(badge, { class: "verdict", transform: place.at(point) });
    });
  }

  /** @param {string} selector */
  find(selector) {
    return /** @type {SVGGElement} */ (this.svg.querySelector(selector));
  }
}

/** Where the play is: at the drawn tile, or else with the acting hero. @param {View} view */
export function focusOf(view) {
  const hero = place.squareCentre(view.heroes[view.acting].square);
  const [fit] = view.rotations;
  return fit ? place.between(hero, place.tileCentre(fit.tile.position), 0.6) : hero;
}
