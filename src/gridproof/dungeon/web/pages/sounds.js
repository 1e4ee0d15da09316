/** The dungeon's own sounds. */

import { tune } from "../shell/sound.js";

/** @satisfies {Record<string, import("../shell/sound.js").Note[]>} */
export const SOUNDS = {
  step: [{ pitch: 900, to: 500, length: 0.04, wave: "noise", volume: 0.5 }],
  slide: [{ pitch: 300, to: 1400, length: 0.3, wave: "noise", volume: 0.45 }],
  turn: tune([300, 400], 0.04, { length: 0.05, volume: 0.4 }),
  settle: [
    { pitch: 170, to: 60, length: 0.18, wave: "sine", volume: 0.9 },
    { pitch: 500, to: 200, length: 0.08, wave: "noise", volume: 0.5 },
  ],
  rubble: tune([420, 260, 340, 180], 0.06, { wave: "noise", volume: 0.9 }),
  pick: tune([1800, 1500], 0.12, { wave: "square", length: 0.05, volume: 0.15 }),
  relic: tune([659, 831, 988, 1319, 1661], 0.07, { wave: "sine", length: 0.3 }),
  wake: [
    { pitch: 180, to: 330, length: 0.6, wave: "sine" },
    { pitch: 190, to: 311, length: 0.7, wave: "sine" },
  ],
  drift: [{ pitch: 260, to: 200, length: 0.25, wave: "sine", volume: 0.3 }],
  drain: [{ pitch: 700, to: 90, length: 0.45, wave: "sawtooth", volume: 0.3 }],
};
