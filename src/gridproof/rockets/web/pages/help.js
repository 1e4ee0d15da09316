/** How to play. */

import { sprite } from "../shell/dom.js";
import { star } from "../shell/stars.js";
import { arrowArt, CAT, MOUSE, portrait, ROCKET } from "./art.js";

const step = (/** @type {string} */ markup, /** @type {string} */ text) => ({
  picture: () => sprite(markup),
  text,
});

/** @type {import("../shell/dialogs.js").Help} */
export const HELP = {
  steps: [
    step(
      ROCKET,
      "Get every mouse into a rocket. Place your arrows first, then press Start and watch.",
    ),
    step(
      portrait(MOUSE),
      "Mice run straight on. At a wall they turn right if they can, else left, else back.",
    ),
    step(
      arrowArt("east"),
      "Click a tile to place an arrow, and again to turn or remove it. Or swipe across a tile, or drag an arrow from the tray.",
    ),
    step(
      portrait(CAT),
      "Keep mice from holes and cats. Cats are slower and obey arrows too, but two head-on hits break an arrow. A cat that enters a rocket does no harm, except under arcade rules.",
    ),
    {
      picture: () => star(true),
      text: "A win earns a star, and the fewest arrows a second. A hint or the solution costs the third. Trying is free.",
    },
  ],
  keys: [
    ["Arrow keys", "Move about the board"],
    ["W A S D", "Place an arrow"],
    ["Enter", "Place, turn or remove"],
    ["Delete", "Remove an arrow"],
    ["Space", "Start or pause"],
    ["R F H", "Reset, speed, hint"],
  ],
};
