/** The forest's own sounds. */

import { tune } from "../shell/sound.js";

/** @typedef {import("../shell/sound.js").Note} Note */

const PENTATONIC = [392, 440, 523, 587, 659, 784, 880, 1047];

/** @satisfies {Record<string, Note[]>} */
export const SOUNDS = {
  dig: [
    { pitch: 1400, to: 500, length: 0.08, wave: "noise", volume: 0.7 },
    { pitch: 260, to: 340, length: 0.06, volume: 0.4 },
  ],
  chest: tune([784, 988, 1319, 988, 1319, 1568], 0.06, { wave: "square", volume: 0.16 }),
  gem: tune([1319, 1760, 2093, 2637], 0.07, { wave: "sine", volume: 0.45, length: 0.35 }),
  door: tune([294, 370, 440, 622], 0.1, { volume: 0.5 }),
  snap: [
    { pitch: 3000, to: 900, length: 0.07, wave: "noise", volume: 1 },
    { pitch: 220, to: 70, length: 0.22, wave: "sawtooth", volume: 0.4 },
  ],
  disarmed: [{ pitch: 660, to: 220, length: 0.35, wave: "sine" }],
  unlocked: tune([523, 784, 1047], 0.11, { length: 0.4 }),
  steps: tune([330, 392, 330, 440, 392, 523], 0.11, { length: 0.06, volume: 0.35 }),
  rested: tune([392, 494, 587, 784], 0.13, { wave: "sine", length: 0.45 }),
  crackle: [0, 0.31, 0.38, 0.72].map((at) => ({
    pitch: 2600 - at * 1500,
    at,
    length: 0.03,
    wave: "noise",
  })),
};

/**
 * A note for each ring of a flood, rising as it spreads.
 * @param {number} rings
 * @param {number} gap In seconds.
 */
export function ripple(rings, gap) {
  return tune(PENTATONIC.slice(0, rings), gap, { wave: "sine", volume: 0.35, length: 0.14 });
}

/**
 * @param {Note[]} notes
 * @param {number} seconds
 */
export function delayed(notes, seconds) {
  return notes.map((note) => ({ ...note, at: (note.at ?? 0) + seconds }));
}
