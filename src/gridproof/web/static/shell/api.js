/** Talking to the server. While it is away a request waits, and is sent again once it is back. */

import { capitalised } from "./dom.js";
import { showOffline, toast } from "./notices.js";
import { play } from "./sound.js";

/** @typedef {{mode: string, seed: number, options: Record<string, any>}} Origin */
/** @typedef {{link?: boolean, replay?: boolean, corpus?: string, row?: number}} Source */
/** @typedef {{id: string, origin: Origin, source: Source, title: string, updated: number}} Unfinished */
/** @typedef {{key: string, title: string, points: number, text: string}} Best */
/**
 * @typedef {object} Progress
 * @property {string} game
 * @property {string} about
 * @property {boolean} ready False while the game's kernels are being compiled.
 * @property {string} working How far a run that is being begun has come, if the game tells.
 * @property {string[]} options The names of the options that a run may have.
 * @property {number} daily_seed
 * @property {boolean} daily_done
 * @property {Unfinished[]} unfinished Latest first.
 * @property {Best[]} bests Latest first.
 */
/** @typedef {{name: string, data: string, options?: Record<string, string>}} Upload */

const RETRY_MS = 600;
const BUSY = '{"error":{"code":"busy"';
/** What a proxy answers while the server behind it is away. */
const AWAY = [502, 503, 504];
const MAX_UPLOAD_BYTES = 360 * 1024;

/** The server's refusal, or one made on its behalf. */
export class ApiError extends Error {
  /** @param {{error: {code: string, message: string, plain?: string}, run?: any}} body */
  constructor(body) {
    super(`${capitalised(body.error.plain ?? body.error.message).replace(/\.$/, "")}.`);
    this.code = body.error.code;
    this.run = body.run;
  }
}

/**
 * GET, or POST if there is a body. Sending twice is safe, since a change names its revision.
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal] Hangs up on a POST, which then throws the signal's reason.
 * @returns {Promise<any>}
 */
export async function request(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const init = body && { method: "POST", headers, body: JSON.stringify(body), signal };
  for (;;) {
    const answer = await exchange(path, init);
    signal?.throwIfAborted();
    showOffline(answer === null);
    if (answer && !answer.text.startsWith(BUSY)) return understood(answer);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/**
 * @param {string} path
 * @param {RequestInit} [init]
 */
async function exchange(path, init) {
  try {
    const response = await fetch(path, init);
    if (AWAY.includes(response.status)) return null;
    return { status: response.status, text: await response.text() };
  } catch {
    return null;
  }
}

/** @param {{status: number, text: string}} answer */
function understood({ status, text }) {
  if (status === 200) return JSON.parse(text);
  if (text.startsWith('{"error"')) throw new ApiError(JSON.parse(text));
  throw new ApiError({ error: { code: "failed", message: `the server failed (${status})` } });
}

/**
 * Show a refusal to the player. Any other error is a bug, and is thrown on.
 * @param {unknown} error
 * @returns {null}
 */
export function complain(error) {
  if (!(error instanceof ApiError)) throw error;
  play("refuse");
  toast(error.message, "bad");
  return null;
}

/**
 * @param {string} game
 * @returns {Promise<Progress>}
 */
export function progressOf(game) {
  return request(`/api/${game}/progress`);
}

/**
 * End a run for good. Its scores stay.
 * @param {string} game
 * @param {string} id
 * @returns {Promise<boolean>} False if the server refused, and the player is told why.
 */
export async function endRun(game, id) {
  try {
    await request(`/api/${game}/runs/${id}/end`, {});
  } catch (error) {
    // If it is gone already, another tab or a request whose answer was lost has ended it.
    if (!(error instanceof ApiError && error.code === "not_found")) return Boolean(complain(error));
  }
  return true;
}

/**
 * A file, or pasted text, as a request carries it. The server works out the encoding.
 * @param {File | string} source
 * @param {string} flags How to read it, as on the command line: `--format NAME`.
 * @returns {Promise<Upload>}
 */
export async function upload(source, flags = "") {
  const file = typeof source === "string" ? new File([source], "the text") : source;
  if (file.size > MAX_UPLOAD_BYTES) {
    const message = `a level may hold at most ${MAX_UPLOAD_BYTES / 1024} KiB`;
    throw new ApiError({ error: { code: "too_large", message } });
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { name: file.name, data, options: readFlags(flags) };
}

/** @param {string} flags */
function readFlags(flags) {
  const flag = /--(\w+)[\s=]+(?:'([^']*)'|"([^"]*)"|(\S+(?:(?<=,)\s+\d+)?))/g;
  if (flags.replace(flag, "").trim()) {
    const message = "write each option as the message gave it: two dashes, a name and a value";
    throw new ApiError({ error: { code: "bad_options", message } });
  }
  const found = Array.from(flags.matchAll(flag));
  return Object.fromEntries(found.map(([, name, ...values]) => [name, values.join("")]));
}
