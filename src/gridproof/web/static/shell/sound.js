/** Short sounds, synthesised on the spot. */

import { recall, remember } from "./preferences.js";

/**
 * @typedef {object} Note
 * @property {number} pitch In hertz. For noise, the middle of its band.
 * @property {number} [to] The pitch that it glides to.
 * @property {number} [at] Seconds from now.
 * @property {number} [length] In seconds.
 * @property {OscillatorType | "noise"} [wave]
 * @property {number} [volume] From 0 to 1.
 */

/**
 * Notes one after another.
 * @param {number[]} pitches
 * @param {number} gap
 * @param {Partial<Note>} [voice]
 * @returns {Note[]}
 */
export function tune(pitches, gap, voice = {}) {
  return pitches.map((pitch, index) => ({ length: gap * 2, ...voice, pitch, at: index * gap }));
}

/** @satisfies {Record<string, Note[]>} */
export const SOUNDS = {
  tap: [{ pitch: 520, to: 620, length: 0.05, volume: 0.35 }],
  place: [{ pitch: 330, to: 660, length: 0.09 }],
  remove: [{ pitch: 480, to: 240, length: 0.1 }],
  refuse: tune([190, 150], 0.07, { wave: "square", volume: 0.2, length: 0.07 }),
  hint: tune([880, 1175, 1568], 0.06, { wave: "sine", volume: 0.4 }),
  coin: tune([988, 1319], 0.06, { wave: "square", volume: 0.18, length: 0.16 }),
  thud: [
    { pitch: 150, to: 40, length: 0.3, wave: "sine", volume: 1 },
    { pitch: 700, to: 120, length: 0.25, wave: "noise" },
  ],
  win: tune([523, 659, 784, 1047, 784, 1047, 1319], 0.09),
  lose: tune([392, 370, 349, 262], 0.16),
};

let muted = recall("muted", /** @type {boolean} */ (false));
/** @type {AudioContext | undefined} */
let audio;

export function isMuted() {
  return muted;
}

/** @param {boolean} value */
export function setMuted(value) {
  muted = value;
  remember("muted", value);
}

/** @param {keyof typeof SOUNDS | Note[]} sound */
export function play(sound) {
  // A browser refuses sound until the player has touched the page.
  if (muted || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume();
  for (const note of typeof sound === "string" ? SOUNDS[sound] : sound) strike(audio, note);
}

/**
 * @param {AudioContext} context
 * @param {Note} note
 */
function strike(context, { pitch, to, at = 0, length = 0.12, wave = "triangle", volume = 0.6 }) {
  const start = context.currentTime + at;
  const { source, voice } = wave === "noise" ? hiss(context, length) : tone(context, wave);
  voice.frequency.setValueAtTime(pitch, start);
  if (to) voice.frequency.exponentialRampToValueAtTime(to, start + length);
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume * 0.3, start + 0.008);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + length);
  voice.connect(envelope).connect(context.destination);
  source.start(start);
  source.stop(start + length);
}

/**
 * @param {AudioContext} context
 * @param {OscillatorType} type
 */
function tone(context, type) {
  const oscillator = new OscillatorNode(context, { type });
  return { source: oscillator, voice: oscillator };
}

/**
 * @param {AudioContext} context
 * @param {number} seconds
 */
function hiss(context, seconds) {
  const { sampleRate } = context;
  const buffer = new AudioBuffer({ length: Math.ceil(sampleRate * seconds), sampleRate });
  const samples = buffer.getChannelData(0);
  for (let index = 0; index < samples.length; index++) samples[index] = Math.random() * 2 - 1;
  const source = new AudioBufferSourceNode(context, { buffer });
  const voice = new BiquadFilterNode(context, { type: "bandpass" });
  source.connect(voice);
  return { source, voice };
}
