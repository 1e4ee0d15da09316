/** Who lives in the forest: the fox who crosses it, the owl who guides and the toad who trades. */

import { inked, line, oval, paired, patch, placed, shaded, shape, stick } from "./art.js";

const INK = "#1d1838";
const PAPER = "#fff6e2";
const GOLD = "#ffc94a";
const FUR = "#ff9548";

const OPEN_EYES = paired(patch(oval(15, -9, 4.2, 5.4), INK), patch(oval(16, -11, 1.5), "white"));

/** @param {string} face */
const fox = (face) =>
  inked(
    shaded(
      "M14 38C36 46 52 28 45 6 38 14 24 14 14 26z",
      FUR,
      patch("M45 6c3 9 2 16-1 22q-9-4-11-14 7-2 12-8z", PAPER),
    ),
    shaded("M-17 12Q-25 34-18 44h36Q25 34 17 12z", FUR, patch(oval(0, 34, 9, 10), PAPER)),
    line("M0 39v5", INK, 3),
    shape("M-20 12h40Q16 24 0 30-16 24-20 12z", "#6cc5ff"),
    paired(shape("M8-30L31-48Q38-32 32-16z", FUR), patch("M19-29l10-9q2 8 0 15z", "#8a3d3a")),
    shaded(
      "M0-33C22-33 32-22 40-2 30 12 14 18 0 18S-30 12-40-2C-32-22-22-33 0-33z",
      FUR,
      patch("M-40-2Q-14-6 0 6 14-6 40-2C30 12 14 18 0 18S-30 12-40-2z", PAPER),
    ),
    patch(oval(0, 5, 5.5, 4), INK),
    face,
  );

export const FOX = fox(OPEN_EYES);
export const FOX_GLAD = fox(paired(line("M9-7q6-9 12 0")));
export const FOX_ASLEEP = fox(paired(line("M9-10q6 7 13 0")));
export const FOX_DAZED = fox(paired(line("M11-15l9 9M20-15l-9 9", INK, 3.5)));

export const OWL = inked(
  paired(shape("M26-4C46 2 47 24 36 35 28 28 24 12 26-4z", "#8a6fe0")),
  shaded(
    "M-33-44Q-22-36-14-36q14-4 28 0 8 0 19-8 4 12 2 22C42 20 28 42 0 42S-42 20-35-22q-2-10 2-22z",
    "#b9a2ff",
    patch(oval(0, 24, 22, 17), PAPER),
  ),
  line("M-13 19q4 5 8 0M5 19q4 5 8 0M-4 29q4 5 8 0", "#8a6fe0", 3),
  paired(shape(oval(15, -13, 15), "white"), stick("M9 43h8", GOLD, 2)),
  `<g class="eyes">${paired(patch(oval(13, -12, 7), INK))}${patch(oval(-11, -15, 2.4) + oval(15, -15, 2.4), "white")}</g>`,
  shape("M-6-1Q0-6 6-1L0 9z", GOLD),
);

export const TOAD = inked(
  shaded(
    "M-18-24Q-26-16-32-6C-48 10-48 44-30 46h60C48 44 48 10 32-6Q26-16 18-26z",
    "#7fd36b",
    patch("M-26 46C-26 18 26 18 26 46z", PAPER),
  ),
  paired(
    shape(oval(20, -9, 12), "#7fd36b"),
    patch(oval(19, -9, 7.5), "white"),
    patch(oval(18, -8, 4), INK),
  ),
  line("M-22 11Q0 25 22 11"),
  paired(patch(oval(31, 12, 5, 3.5), "#ff9f8e")),
  placed(
    "rotate(-7)",
    shaded(
      "M-33-24C-28-56 32-56 37-24Q2-15-33-24z",
      "#ff7d6b",
      patch(oval(-14, -32, 6, 4.5) + oval(5, -40, 5, 3.5) + oval(20, -29, 6, 4.5), PAPER),
    ),
  ),
);
