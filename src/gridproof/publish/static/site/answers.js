/**
 * Requests. The first screens only list things, and their answers are kept, so that such a screen
 * need not wait for Python to start.
 */

import { host } from "../shell/host.js";
import { recall, remember } from "../shell/preferences.js";
import { saves } from "./saves.js";
import { settings } from "./settings.js";
import { ask, isStarted, prepare } from "./workers.js";

/** @typedef {import("../shell/host.js").Answer} Answer */
/** @typedef {{version: string, stamp: string, day: string, text: string}} Kept */

const VERSION = new URL(import.meta.url).pathname;
const KEY = `site.${settings.id}.`;
const REST_MS = 300;
/** The other answers of `settings` are the same for every player. */
const LISTINGS = Object.keys(settings.answers).filter((path) =>
  /\/(menu|progress|campaigns)$/.test(path),
);

/** The visit in which the player last asked for a change. @type {AbortSignal | null} */
let actedIn = null;
let resting = 0;

/** @type {typeof host.exchange} */
export async function exchange(path, body, signal) {
  const [, , game] = path.split("/");
  if (LISTINGS.includes(path)) return listing(path, game);
  if (path in settings.answers)
    return { status: 200, text: JSON.stringify(settings.answers[path]) };
  actedIn = host.visit;
  const lane = settings.lanes[path.replace(/\/runs\/[^/]+/, "/runs/{run_id}")] ?? "moves";
  const left = lane === "moves" ? [] : [host.visit, signal];
  const answer = await ask({ path, body, lane }, left);
  clearTimeout(resting);
  resting = setTimeout(keepListings, REST_MS);
  return answer;
}

/** @type {(path: string, game: string) => Promise<Answer | null>} */
async function listing(path, game) {
  const { visit } = host;
  prepare(game);
  await saves.refresh();
  const kept = keptFor(path);
  const early = { status: 200, text: untilMidnight(kept.text) };
  if (isCurrent(kept)) return early;
  const answer = askAndKeep(path, "moves");
  // Another version's answer may not fit these pages, and a new player's would show no progress.
  if (isStarted() || kept.version !== VERSION) return answer;
  answer.then((late) => {
    const isIdle = !(visit.aborted || actedIn === visit || document.querySelector("dialog[open]"));
    if (isIdle && late && undated(late.text) !== undated(kept.text)) host.reload();
  });
  return early;
}

/** The last answer, or else a new player's. @type {(path: string) => Kept} */
function keptFor(path) {
  const kept = recall(KEY + path, /** @type {Kept | null} */ (null));
  if (saves.stamp && kept) return kept;
  return {
    version: VERSION,
    stamp: "",
    day: today(),
    text: JSON.stringify(settings.answers[path]),
  };
}

/** @param {Kept} kept */
function isCurrent({ version, stamp, day }) {
  return version === VERSION && stamp === saves.stamp && day === today();
}

/** @type {(path: string, lane: string) => Promise<Answer | null>} */
async function askAndKeep(path, lane) {
  const { stamp } = saves;
  const day = today();
  const answer = await ask({ path, lane });
  if (answer?.status === 200)
    remember(KEY + path, { version: VERSION, stamp, day, text: answer.text });
  return answer;
}

/** The next visit may begin on any of them. */
async function keepListings() {
  const timer = resting;
  for (const path of LISTINGS) {
    const isShown = path !== "/api/menu" || !settings.campaign;
    if (timer === resting && isShown && !isCurrent(keptFor(path))) await askAndKeep(path, "spare");
  }
}

function today() {
  return new Date().toDateString();
}

/** @param {string} text */
function untilMidnight(text) {
  const seconds = (new Date().setHours(24, 0, 0, 0) - Date.now()) / 1000;
  return text.replace(/"daily_seconds":[^,]+/g, `"daily_seconds":${seconds}`);
}

/** As far as it changes what a screen shows. @param {string} text */
function undated(text) {
  return JSON.stringify(JSON.parse(text), (key, value) => (/^daily_se/.test(key) ? 0 : value));
}
