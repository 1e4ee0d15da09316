/** @typedef {import("../shell/sound.js").Note[]} Sound */

import { tune } from "../shell/sound.js";

/** By the kind of a trace's event, and a few more. @type {Record<string, Sound>} */
export const SOUNDS = {
  start: tune([392, 523, 784], 0.06, { wave: "square", volume: 0.16 }),
  saved: [
    { pitch: 1100, to: 1700, length: 0.07, wave: "sine" },
    { pitch: 1500, to: 2200, length: 0.09, wave: "sine", at: 0.07 },
  ],
  hole: [{ pitch: 1200, to: 120, length: 0.55, wave: "sine" }],
  cat_in_hole: [{ pitch: 600, to: 80, length: 0.45, wave: "sawtooth", volume: 0.25 }],
  cat_in_rocket: [{ pitch: 500, to: 300, length: 0.3, wave: "sawtooth", volume: 0.25 }],
  eaten: [
    { pitch: 900, to: 200, length: 0.12, wave: "noise", volume: 1 },
    { pitch: 180, to: 60, length: 0.2, wave: "square", volume: 0.4, at: 0.05 },
  ],
  hit: [{ pitch: 220, to: 140, length: 0.08, wave: "square", volume: 0.3 }],
  broken: [{ pitch: 3000, to: 600, length: 0.25, wave: "noise", volume: 0.9 }],
  launch: [
    { pitch: 150, to: 1600, length: 1, wave: "noise", volume: 1 },
    { pitch: 90, to: 420, length: 0.9, wave: "sawtooth", volume: 0.2 },
  ],
};
