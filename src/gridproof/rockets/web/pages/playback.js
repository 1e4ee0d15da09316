/** Showing the server's trace of a run. Nothing here decides anything. */

import { art, fill, s } from "../shell/dom.js";
import { STEPS } from "../shell/keys.js";
import { animate, isCalm, pop, shake, tween } from "../shell/motion.js";
import { play } from "../shell/sound.js";
import { BURST, CRACK } from "./art.js";
import { at, TILE } from "./board.js";
import { SOUNDS } from "./sounds.js";
import { strandedMice } from "./words.js";

/** @typedef {import("./types.js").Leg} Leg */
/** @typedef {"mice" | "cats"} Kind */

const TICK_MS = 26;
/** @type {Kind[]} */
const KINDS = ["mice", "cats"];

export class Playback {
  tick = 0;
  #shown = 0;
  #stop = new AbortController();

  /**
   * @param {import("./board.js").Board} board
   * @param {import("./types.js").Trace} trace
   */
  constructor(board, trace) {
    this.board = board;
    this.trace = trace;
  }

  /**
   * Run on from the present tick.
   * @param {number} speed
   * @returns {Promise<boolean>} False if it was paused before the end.
   */
  async run(speed) {
    this.pause();
    this.#stop = new AbortController();
    const { signal } = this.#stop;
    const [from, ticks] = [this.tick, this.trace.tick - this.tick];
    this.board.className = "started running";
    await tween(
      (ticks * TICK_MS) / speed,
      (done) => this.#draw(done < 1 ? from + done * ticks : this.trace.tick),
      signal,
    );
    if (signal.aborted) return false;
    this.pause();
    return true;
  }

  pause() {
    this.#stop.abort();
    this.board.classList.remove("running");
  }

  /** Mark where it went wrong, and draw the way there. */
  showLoss() {
    const { cause, paths } = this.trace;
    const culprits = { mice: cause ? [cause.mouse] : strandedMice(this.trace), cats: [cause?.cat] };
    this.#drawTrails((kind, index) => culprits[kind].includes(index));
    play("lose");
    const placeOf = (/** @type {number} */ mouse) =>
      this.#place("mice", paths.mice[mouse], this.tick);
    const ring = () => s("circle", { class: "alarm", r: 58 });
    if (!cause) {
      fill(
        this.board.over,
        strandedMice(this.trace).map((mouse) => at(placeOf(mouse), ring())),
      );
      return;
    }
    const place = cause.mouse === undefined ? cause.cell : placeOf(cause.mouse);
    const burst = art(BURST);
    fill(
      this.board.over,
      at(place, ring(), s("g", { transform: "translate(38 -38) scale(0.8)" }, burst)),
    );
    pop(burst);
    shake(this.board, 6);
  }

  async launch() {
    // Without motion nobody saw the run, so its paths tell the story.
    if (isCalm()) return this.#drawTrails((kind) => kind === "mice");
    play(SOUNDS.launch);
    this.board.classList.add("launched");
    const flights = [...this.board.rockets.values()].map((rocket, index) => {
      const keyframes = [
        { translate: "0 0", scale: "1", opacity: 1 },
        { translate: "0 8px", scale: "1.2 0.85", offset: 0.25, easing: "cubic-bezier(.6,0,1,.6)" },
        { translate: `0 ${-(this.board.level.height + 5) * TILE}px`, scale: "1.5 1.8", opacity: 1 },
      ];
      return animate(rocket, keyframes, {
        duration: 1100,
        delay: Math.min(index, 5) * 90,
        easing: "linear",
        fill: "both",
      });
    });
    await Promise.all(flights);
  }

  /** @param {number} tick */
  #draw(tick) {
    this.tick = tick;
    const { paths, events } = this.trace;
    for (const kind of KINDS) {
      for (const [index, path] of paths[kind].entries()) {
        this.board.runners[kind][index].pose(...this.#place(kind, path, tick));
      }
    }
    const sounds = new Set();
    while (this.#shown < events.length && events[this.#shown].tick <= tick) {
      const event = events[this.#shown++];
      sounds.add(SOUNDS[event.kind]);
      this.#show(event);
    }
    for (const sound of sounds) play(sound);
  }

  /**
   * @param {Kind} kind
   * @param {Leg[]} path
   * @param {number} tick
   * @returns {import("./types.js").Directed}
   */
  #place(kind, path, tick) {
    const [since, x, y, heading, moving] = path.findLast(([start]) => start <= tick) ?? path[0];
    const gone = moving ? (tick - since) / this.trace.ticks_per_tile[kind] : 0;
    const { width, height } = this.board.level;
    const [dx, dy] = STEPS[heading];
    return [wrapped(x + dx * gone, width), wrapped(y + dy * gone, height), heading];
  }

  /** @param {import("./types.js").Happening} event */
  #show({ kind, cell, mouse, cat }) {
    const arrow = this.board.arrows.get(`${cell}`)?.element;
    if (kind === "hit" && arrow) {
      arrow.append(art(CRACK));
      shake(arrow, 7);
    } else if (kind === "broken" && arrow) {
      arrow.classList.add("broken");
    } else if (kind !== "eaten") {
      const { mice, cats } = this.board.runners;
      const { figure } = mouse === undefined ? cats[cat ?? 0] : mice[mouse];
      const falls = kind.endsWith("hole");
      figure.style.scale = kind === "hole" ? "0.5" : "0";
      const from = { scale: 1, rotate: falls ? "-540deg" : "0deg", offset: 0 };
      animate(figure, [from], { duration: falls ? 600 : 260 });
      const rocket = this.board.rockets.get(`${cell}`);
      if (rocket)
        animate(rocket, { scale: ["1", "1.25 0.85", "0.95 1.1", "1"] }, { duration: 350 });
    }
  }

  /** @param {(kind: Kind, index: number) => boolean} isWanted */
  #drawTrails(isWanted) {
    const trails = KINDS.flatMap((kind) =>
      this.trace.paths[kind]
        .filter((_, index) => isWanted(kind, index))
        .map((path) => s("path", { class: `trail ${kind}`, d: this.#trail(kind, path) })),
    );
    fill(this.board.under, trails);
    animate(this.board.under, { opacity: [0, 1] });
  }

  /**
   * Each stretch is drawn once, however often it was run, so that the dots stay apart.
   * @param {Kind} kind
   * @param {Leg[]} path
   */
  #trail(kind, path) {
    const { width, height } = this.board.level;
    const stretches = new Set();
    for (const [tick, x, y, heading, moving] of path) {
      const share = Math.min(1, (this.trace.tick - tick) / this.trace.ticks_per_tile[kind]);
      if (!moving || share <= 0) continue;
      const [dx, dy] = STEPS[heading];
      const line = (/** @type {number} */ a, /** @type {number} */ b, /** @type {number} */ far) =>
        stretches.add(`M${a * TILE} ${b * TILE}l${dx * far * TILE} ${dy * far * TILE}`);
      const [toX, toY] = [wrapped(x + dx, width), wrapped(y + dy, height)];
      const wraps = toX !== x + dx || toY !== y + dy;
      line(x, y, wraps ? Math.min(share, 0.6) : share);
      if (wraps && share > 0.4) line(toX - dx * 0.6, toY - dy * 0.6, share - 0.4);
    }
    return [...stretches].join("");
  }
}

/**
 * A coordinate past the border comes in at the far side.
 * @param {number} value
 * @param {number} size
 */
function wrapped(value, size) {
  return ((value + 0.5 + size) % size) - 0.5;
}
