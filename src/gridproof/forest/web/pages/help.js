/** How to play. */

import { sprite } from "../shell/dom.js";
import { BUSH, CHEST, FLAG, GATE_OPEN, MAP, TRAP } from "./art.js";

/** @type {[picture: string, text: string][]} */
const STEPS = [
  [BUSH, "Dig a cell. Its number counts the traps in the eight cells around it."],
  [TRAP, "A trap costs a life. You never have to guess: the numbers always prove some cell safe."],
  [
    FLAG,
    "Right-click or long-press to flag a trap. Click a number that has all its flags to dig around it.",
  ],
  [GATE_OPEN, "Dig a path from the fox to the exit to unlock it. Diagonal steps do not count."],
  [CHEST, "Stay to dig up coins, gems and hidden doors. Every fifth level leads to a shop."],
  [MAP, "A map safely opens a 3×3, and a pick one cell. A hint shows where to look, then why."],
];

/** @type {import("../shell/dialogs.js").Help} */
export const HELP = {
  steps: STEPS.map(([picture, text]) => ({ picture: () => sprite(picture), text })),
  keys: [
    ["Arrows", "Move over the grid"],
    ["Enter", "Dig, or use the chosen item"],
    ["F", "Flag"],
    ["H", "Hint"],
    ["M", "Map"],
    ["P", "Pick"],
    ["E", "Take the exit"],
    ["R", "Enter or leave the room"],
  ],
};
