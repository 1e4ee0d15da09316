/**
 * The workers that answer requests. They are all alike and hold nothing of their own, so any of
 * them may be ended or may die. Each lane has one request under way at a time, and one worker is
 * always left to the moves.
 */

import { saves } from "./saves.js";

/** @typedef {import("../shell/host.js").Answer} Answer */
/** @typedef {{path: string, body?: string, lane: string}} Request */
/** @typedef {Answer & {file?: Uint8Array, isUnreadable?: boolean}} Reply */
/** @typedef {{request: Request, tries: number, isWanted: boolean, finish: (answer: Answer | null) => void}} Job */

const MOST_TRIES = 3;
/** A search that ends within this time is cheaper to wait for than a new worker is to start. */
const GRACE_MS = 300;
/** A second worker would slow the first moves. It starts after this time, or with a long search. */
const HEAD_START_MS = 5000;
const LONG_MS = 1000;
const FAILED = { status: 500, text: "" };

/** @type {Job[]} */
const waiting = [];
/** @type {Python[]} */
const workers = [];
/** @type {(share: number | Error) => void} */
let tellOfStart = () => {};
let game = "";
let failedStarts = 0;
let hasStarted = false;
let wantsSpare = false;

class Python {
  isReady = false;
  /** @type {Job | null} */
  job = null;
  /** Its latest word on how far the job has come. */
  working = "";
  /** That of the saves which it has a copy of. @type {string | null} */
  #stamp = "";
  #thread = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {(reply: Reply | null) => void} */
  #hear = () => {};

  constructor() {
    this.#thread.onmessage = ({ data }) => {
      if (data.reply) this.#hear(data.reply);
      if (data.working) this.working = data.working;
      if (data.loaded && !hasStarted) tellOfStart(data.loaded);
      // The browser lets go of a worker's lock when the worker ends, and says so in no other way.
      if (data.lock) navigator.locks.request(data.lock, () => this.end());
      if (data.isDead) this.end();
      if (data.isReady) this.#ready();
    };
    this.#thread.onerror = () => this.end();
    this.prepare();
  }

  prepare() {
    this.#thread.postMessage({ game, isIdle: this.isReady && !this.job });
  }

  #ready() {
    this.isReady = hasStarted = true;
    failedStarts = 0;
    tellOfStart(1);
    dispatch();
    this.prepare();
  }

  end() {
    if (!workers.includes(this)) return;
    workers.splice(workers.indexOf(this), 1);
    this.#thread.terminate();
    this.#hear(null);
    if (!this.isReady) failedStarts++;
    dispatch();
  }

  /** @param {Job} job */
  async take(job) {
    this.job = job;
    const timer = setTimeout(() => isSlow(job) && addSpare(), LONG_MS);
    const answer = await this.#answer(job);
    clearTimeout(timer);
    this.job = null;
    this.working = "";
    if (answer || !job.isWanted) job.finish(answer);
    else if (++job.tries < MOST_TRIES) waiting.unshift(job);
    else job.finish(FAILED);
    dispatch();
  }

  /**
   * An answer is given only once the change that it made is stored. Null if the worker has ended.
   * @param {Job} job
   * @returns {Promise<Answer | null>}
   */
  async #answer(job) {
    for (let isAgain = false; ; isAgain = true) {
      await saves.refresh();
      const { stamp } = saves;
      if (!workers.includes(this)) return null;
      const file = stamp === this.#stamp ? undefined : saves.file;
      this.#thread.postMessage({ request: job.request, file, isAgain });
      /** @type {Reply | null} */
      const reply = await new Promise((resolve) => {
        this.#hear = resolve;
      });
      this.#stamp = null;
      if (!(reply && job.isWanted)) return null;
      if (reply.isUnreadable) saves.leaveAlone();
      else this.#stamp = reply.file ? await saves.commit(stamp, reply.file) : stamp;
      if (this.#stamp !== null) return { status: reply.status, text: reply.text };
    }
  }
}

/** @param {Job | null} job */
const isSlow = (job) => job && job.request.lane !== "moves" && job.request.lane !== "spare";

function dispatch() {
  for (const job of [...waiting]) {
    const { lane } = job.request;
    const idle = workers.filter((one) => one.isReady && !one.job);
    // Work that can wait leaves alone the first worker, whose game in play is already loaded.
    const worker = lane === "spare" ? idle[1] : idle[0];
    if (!worker || workers.some((one) => one.job?.request.lane === lane)) continue;
    waiting.splice(waiting.indexOf(job), 1);
    worker.take(job);
  }
  const searches = workers.filter((one) => isSlow(one.job)).length;
  const wanted = wantsSpare ? Math.max(2, searches + 1) : 1;
  if (failedStarts < MOST_TRIES && workers.length < wanted) workers.push(new Python());
  if (workers.length === 0) tellOfStart(new Error("no worker starts"));
}

function addSpare() {
  wantsSpare = true;
  dispatch();
}

/**
 * Resolves once requests can be answered.
 * @param {string} first The game to get ready.
 * @param {typeof tellOfStart} tell Hears which share of the start is done, or that it has failed.
 */
export async function startWorkers(first, tell) {
  game = first;
  await new Promise((resolve) => {
    tellOfStart = (share) => {
      tell(share);
      if (share === 1) resolve(null);
    };
    tellOfStart(0);
    dispatch();
  });
  setTimeout(addSpare, HEAD_START_MS);
}

export function isStarted() {
  return hasStarted;
}

/** Have every worker load a game's code before it is needed. @param {string} name */
export function prepare(name) {
  if (name === game) return;
  game = name;
  for (const worker of workers) worker.prepare();
}

/**
 * @param {Request} request
 * @param {(AbortSignal | undefined)[]} [signals] Any of them stops it, and then nothing is changed.
 * @returns {Promise<Answer | null>} Null if it was stopped.
 */
export function ask(request, signals = []) {
  return new Promise((finish) => {
    const job = { request, tries: 0, isWanted: true, finish };
    const stop = () => {
      job.isWanted = false;
      if (waiting.includes(job)) waiting.splice(waiting.indexOf(job), 1);
      setTimeout(() => workers.find((one) => one.job === job)?.end(), GRACE_MS);
      finish(null);
    };
    waiting.push(job);
    for (const signal of signals) signal?.addEventListener("abort", stop);
    if (signals.some((signal) => signal?.aborted)) stop();
    dispatch();
  });
}

/** @type {typeof import("../shell/host.js").host.news} */
export async function news() {
  const working = workers.find((one) => one.job?.isWanted && one.working)?.working ?? "";
  return { working, delay: workers.some((one) => one.isReady) ? "" : "Loading…" };
}
