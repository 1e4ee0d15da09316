/** Talking to the host. While a server is away a request waits, and is sent again once it is back. */

import { capitalised } from "./dom.js";
import { host, repeat, whileHere } from "./host.js";
import { showOffline, toast } from "./notices.js";
import { play } from "./sound.js";

/** @typedef {{mode: string, seed: number, options: Record<string, any>}} Origin */
/** @typedef {{link?: boolean, replay?: boolean, draft?: string, corpus?: string, row?: number, campaign?: string}} Source */
/** @typedef {{id: string, revision: number, origin: Origin, source: Source, title: string, updated: number}} Unfinished */
/** @typedef {{key: string, title: string, points: number, text: string}} Best */
/**
 * @typedef {object} Progress
 * @property {string} game
 * @property {string} about
 * @property {boolean} ready False while the game's kernels are being compiled.
 * @property {string} working How far slow work has come, if the game tells.
 * @property {string[]} options The names of the options that a run may have.
 * @property {number} daily_seed
 * @property {boolean} daily_done
 * @property {number} daily_seconds Until the next day's puzzle.
 * @property {Unfinished[]} unfinished Latest first.
 * @property {Best[]} bests Latest first.
 * @property {string | null} campaign The key of the campaign that takes the lobby's place.
 */
/** @typedef {{name: string, data: string, options?: Record<string, string>}} Upload */

const RETRY_MS = 600;
/** These refusals pass in a moment. */
const BUSY = /^\{"error":\{"code":"(busy|too_many_moves)"/;
const MAX_UPLOAD_BYTES = 360 * 1024;

// Back may restore a page as it was before the player's latest moves.
addEventListener("pageshow", (event) => event.persisted && location.reload());

/** The server's refusal, or one made on its behalf. */
export class ApiError extends Error {
  /** @param {{error: {code: string, message: string, plain?: string}, run?: any}} body */
  constructor(body) {
    super(`${capitalised(body.error.plain ?? body.error.message).replace(/\.$/, "")}.`);
    /** The message as the server wrote it, which may begin with a file's name. */
    this.cause = body.error.message;
    this.code = body.error.code;
    this.run = body.run;
    /** Whether an earlier copy of the request may have arrived, and its answer been lost. */
    this.wasResent = false;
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
  for (let wasResent = false; ; ) {
    const answer = await whileHere(host.exchange(path, body && JSON.stringify(body), signal));
    wasResent ||= answer === null;
    signal?.throwIfAborted();
    showOffline(answer === null);
    if (answer && !BUSY.test(answer.text)) return understood(answer, wasResent);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** @type {(answer: import("./host.js").Answer, wasResent: boolean) => any} */
function understood({ status, text }, wasResent) {
  if (status === 200) return JSON.parse(text);
  if (text.startsWith('{"error"'))
    throw Object.assign(new ApiError(JSON.parse(text)), { wasResent });
  throw new ApiError({
    error: { code: "failed", message: `something went wrong (${status}), and nothing was changed` },
  });
}

/**
 * Show a refusal to the player. Any other error is a bug, and is thrown on.
 * @param {unknown} error
 * @returns {null}
 */
export function complain(error) {
  if (!(error instanceof ApiError)) throw error;
  if (error.code === "stopped") return null;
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
 * Act once the host's day is over. A timer would stand still while the device sleeps.
 * @param {Progress} progress
 * @param {() => unknown} act
 */
export function whenDayEnds({ daily_seconds: seconds }, act) {
  const end = Date.now() + seconds * 1000;
  const watch = repeat(() => {
    if (Date.now() < end) return;
    clearInterval(watch);
    act();
  }, 1000);
}

/**
 * End a run for good, unless it has been played on since. Its scores stay.
 * @param {string} game
 * @param {{id: string, revision: number}} run As the player last saw it.
 * @returns {Promise<boolean>} False if the server refused, and the player is told why.
 */
export async function endRun(game, { id, revision }) {
  try {
    await request(`/api/${game}/runs/${id}/end`, { revision });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.code === "stale")
      error.message = "That game has been played on elsewhere, so it was not ended.";
    // If it is gone already, another tab or a request whose answer was lost has ended it.
    if (error.code !== "not_found") return Boolean(complain(error));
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
  return { name: file.name, data: base64(await file.arrayBuffer()), options: readFlags(flags) };
}

/** @param {ArrayBuffer | Uint8Array} bytes */
export function base64(bytes) {
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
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
