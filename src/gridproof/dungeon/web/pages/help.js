/** How to play, on one screen. */

import { sprite } from "../shell/dom.js";
import { HEROES, LANTERN, RELIC, WARDEN } from "./art.js";
import { catalogue } from "./catalogue.js";
import { tilePicture } from "./tiles.js";

/** @type {import("../shell/dialogs.js").Help} */
export const HELP = {
  steps: [
    {
      picture: () => sprite(HEROES.quinn.art),
      text: "Heroes take turns. Click a marked square to walk there, or tap it twice. Drag the map to look around.",
    },
    {
      picture: () => tilePicture("tile-3exit-a", { doors: "unexplored" }),
      text: "End a move in a doorway marked “?” to draw a tile. On an expedition, you choose how to turn it. A doorway that meets a wall becomes rubble.",
    },
    {
      picture: () => sprite(RELIC),
      text: `Find ${catalogue.relics} relics, and end a move on each to take it. Then bring every hero back to the tile with the stairs.`,
    },
    {
      picture: () => sprite(LANTERN),
      text: "Every turn burns 1 oil, and when it runs out you lose. Par is the oil that a known win takes, and can be beaten.",
    },
    {
      picture: () => sprite(WARDEN),
      text: `Each relic wakes a warden, whose next step is shown. End a turn on a square marked “!” and it drains ${catalogue.drain} oil.`,
    },
  ],
  keys: [
    ["Arrows", "Choose a square"],
    ["Enter", "Walk, or place the tile"],
    ["N", "Next doorway or relic"],
    ["W", "Stay"],
    ["R", "Rotate the tile"],
    ["S, C", "Swap a tile, clear rubble"],
    ["H, U", "Hint, undo"],
    ["+, -, M, F", "Zoom, whole map, follow"],
  ],
};
