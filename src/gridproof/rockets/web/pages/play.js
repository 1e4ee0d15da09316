/** The play screen: the player places arrows, presses Start and watches. */

import { dialog, share } from "../shell/dialogs.js";
import { art, counted, fill, h, s, set } from "../shell/dom.js";
import { addressOf, host } from "../shell/host.js";
import { icon } from "../shell/icons.js";
import { lettering } from "../shell/lettering.js";
import { pop, shake } from "../shell/motion.js";
import { announce } from "../shell/notices.js";
import { recall, remember } from "../shell/preferences.js";
import { play } from "../shell/sound.js";
import { star, stars } from "../shell/stars.js";
import { button, linkButton } from "../shell/widgets.js";
import { arrowArt, BURST } from "./art.js";
import { at, Board } from "./board.js";
import { editorAddress, linkTo, NOT_STORED } from "./links.js";
import { celebrate } from "./marks.js";
import { Placing } from "./placing.js";
import { Playback } from "./playback.js";
import { SOUNDS } from "./sounds.js";
import { describeLoss, placeName } from "./words.js";

/** @typedef {"placing" | "running" | "paused" | "over"} Phase */

const SPEEDS = [1, 2, 4];
/** @type {Record<Phase, [string, import("../shell/icons.js").IconName]>} */
const MAIN_BUTTON = {
  placing: ["Start", "play"],
  running: ["Pause", "pause"],
  paused: ["Resume", "play"],
  over: ["Try again", "reset"],
};

export class PlayScreen {
  shortcuts = {
    " ": () => this.#proceed(),
    f: () => this.#changeSpeed(),
    r: () => this.#reset(),
    h: () => this.#hint(),
    other: (/** @type {KeyboardEvent} */ event) => this.board.keyboard.offer(event),
  };
  /** @type {Phase} */
  #phase = "placing";
  /** @type {Playback | null} */
  #playback = null;
  #isStarting = false;
  #speed = recall("rockets.speed", /** @type {number} */ (1));
  #status = h("p", { class: "status", role: "status" });
  #earned = h("div", { class: "so-far" });
  #main = button("Start", () => this.#proceed(), { kind: "primary big main" });
  #faster = button("Speed", () => this.#changeSpeed(), { kind: "quiet", repeat: true, key: "F" });
  #resetter = button("Reset", () => this.#reset(), {
    icon: "reset",
    kind: "quiet compact",
    key: "R",
  });
  #hinter = button("Hint", () => this.#hint(), { icon: "hint", kind: "quiet compact", key: "H" });
  #price = h("span", { class: "price", "aria-hidden": true }, "\u22121", star(true));

  /**
   * @param {import("./types.js").Run} run
   * @param {import("../shell/game.js").GamePage} page
   */
  constructor(run, page) {
    this.run = run;
    this.page = page;
    this.board = new Board(run.view.level);
    this.placing = new Placing(this.board, (edit) => this.#edit(edit));
    run.onchange = (_, events) => this.#update(events[0]);

    this.#hinter.append(this.#price);

    const { heading, caption, level, stored } = run.view;
    this.draft = { level, solution: stored };
    const title = h(
      "div",
      { class: "title" },
      h("h2", {}, lettering(heading)),
      h("p", { class: "muted", dir: "auto" }, caption),
      this.#earned,
    );
    const controls = h(
      "div",
      { class: "controls" },
      this.#main,
      this.#faster,
      this.#resetter,
      this.#hinter,
      button("Solution", () => this.#reveal(), { icon: "eye", kind: "quiet compact" }),
    );
    const { draft } = run.snapshot.source;
    const { place } = run.snapshot;
    const isStored = draft && draft !== NOT_STORED;
    const editing = isStored ? editorAddress(draft) : linkTo(this.draft, "edit", place?.file);
    if (draft) this.back = { label: "Editor", href: editing };
    const pencil = /** @type {const} */ ({ icon: "edit", bare: true, kind: "quiet roomy" });
    this.tools = [
      ...(host.isMakers ? [] : [linkButton("Open in the editor", editing, pencil)]),
      button("Share", () => share(this.#link()), { icon: "link", bare: true, kind: "quiet" }),
    ];
    const parts = [title, this.board, this.#status, this.placing.tray, controls];
    this.element = h("div", { class: "play" }, parts);
  }

  shown() {
    this.#showSpeed();
    this.#rewind();
    const { marks, won_with: arrows } = this.run.view;
    const isDaily = this.run.snapshot.origin.mode === "daily";
    if (isDaily && marks && arrows !== null) this.#showWin(marks, arrows);
    else if (this.run.snapshot.hint) this.#hint();
  }

  #link() {
    return this.run.link ?? linkTo(this.draft, "play");
  }

  get #onward() {
    const { view, source } = this.run.snapshot;
    const go = () => this.page.begin({ ...view.next, link: source.link });
    return view.next ? { label: "Next puzzle", go } : this.page.onward;
  }

  /** @param {import("./types.js").Trace | undefined} trace */
  #update(trace) {
    if (this.#phase !== "placing") this.#rewind();
    fill(this.board.over);
    this.board.showArrows(this.run.view.arrows, { lively: true });
    this.#showTray();
    this.#say(this.run.view.tip);
    if (!trace) return;
    play(SOUNDS.start);
    this.#playback = new Playback(this.board, trace);
    this.#watch(this.#playback);
  }

  /** Put everyone back on their marks. The arrows stay. */
  #rewind() {
    const { view } = this.run;
    this.#playback?.pause();
    this.#playback = null;
    this.board.draw(view.level);
    this.board.showArrows(view.arrows);
    this.#showTray();
    this.#enter("placing");
    this.#say(view.tip);
    const next =
      this.#onward && button("Next", () => this.#goOn(), { icon: "next", kind: "small" });
    fill(
      this.#earned,
      view.marks && [stars(Object.values(view.marks).filter(Boolean).length), next],
    );
  }

  /** The arrows in hand, and what a hint would cost. */
  #showTray() {
    const { view } = this.run;
    this.placing.show(view);
    this.#showReset();
    this.#price.hidden = !view.unaided;
    this.#hinter.title = view.unaided ? "Hint (H). It costs the star for no help." : "Hint (H)";
  }

  /** @param {Phase} phase */
  #enter(phase) {
    this.#phase = phase;
    const [label, mark] = MAIN_BUTTON[phase];
    fill(set(this.#main, { title: `${label} (Space)` }), icon(mark), label);
    this.#showReset();
  }

  #showReset() {
    const isUndo = this.#phase === "placing" && this.run.view.can_restore;
    const label = isUndo ? "Undo" : "Reset";
    const face = [icon(isUndo ? "undo" : "reset"), h("span", { class: "label" }, label)];
    fill(set(this.#resetter, { title: `${label} (R)` }), face);
  }

  /**
   * @param {string} text
   * @param {"tip" | "hint" | "warning"} [tone]
   */
  #say(text, tone = "tip") {
    if (this.#status.textContent === text) return;
    set(this.#status, { class: `status ${tone}` });
    fill(this.#status, tone !== "tip" && icon(tone), h("span", { dir: "auto" }, text));
  }

  /** @param {import("./placing.js").Edit} edit */
  async #edit(edit) {
    if (this.#phase === "over") this.#rewind();
    if (this.#phase !== "placing") return this.#say("Reset first, to change the arrows.", "hint");
    const { x, y } = edit;
    const hasArrow = () => this.board.arrows.get(`${x},${y}`);
    if (edit.kind === "remove" && !hasArrow()) return;
    const objection = this.run.busy ? null : this.#objection(edit, Boolean(hasArrow()));
    if (objection) {
      play("refuse");
      shake(this.placing.tray, 5);
      return this.#say(objection, "warning");
    }
    if (!(await this.run.move(edit, { queue: true }))) return;
    const now = hasArrow();
    play(now ? "place" : "remove");
    const left = counted(this.run.view.left, "arrow");
    announce(
      `${now ? `Arrow ${now.direction}` : "No arrow"} at ${placeName([x, y])}. ${left} left.`,
    );
  }

  /**
   * Why the server's list of legal moves lacks this one.
   * @param {import("./placing.js").Edit} edit
   * @param {boolean} hasArrow
   */
  #objection({ x, y, direction }, hasArrow) {
    const { legal, left, stock } = this.run.view;
    if (direction ? legal[y][x].includes(direction[0]) : hasArrow || legal[y][x]) return null;
    if (left === 0 && !hasArrow) return "No arrows left. Take one back first.";
    if (direction && stock[direction] === 0) return `You have no ${direction} arrow left.`;
    return "An arrow cannot lie on a rocket or a hole.";
  }

  async #proceed() {
    if (this.#isStarting) return;
    if (this.#phase === "placing") {
      this.#isStarting = true;
      await this.run.move({ kind: "start" }, { queue: true });
      this.#isStarting = false;
    } else if (this.#phase === "running") {
      this.#playback?.pause();
      this.#enter("paused");
    } else if (this.#phase === "paused" && this.#playback) {
      this.#watch(this.#playback);
    } else {
      this.#rewind();
    }
  }

  /** @param {Playback} playback */
  async #watch(playback) {
    this.#enter("running");
    if (!(await playback.run(this.#speed))) return;
    this.#enter("over");
    const { trace } = playback;
    if (!trace.marks) {
      playback.showLoss();
      return this.#say(describeLoss(trace, this.run.view.level), "warning");
    }
    this.#say("Every mouse is aboard!");
    await playback.launch();
    if (this.#playback !== playback) return;
    await this.#showWin(trace.marks, this.run.view.arrows.length, trace.replay);
  }

  /**
   * @param {import("./types.js").Marks} marks
   * @param {number} arrows
   */
  async #showWin(marks, arrows, isWonAlready = false) {
    const isReplay = isWonAlready || this.run.snapshot.source.replay;
    const choice = await celebrate(
      { marks, arrows, isReplay },
      this.run.view.fewest,
      this.#onward?.label,
    );
    if (choice === "next") this.#goOn();
    else if (choice === "puzzles") host.go(addressOf("rockets"));
    else this.#rewind();
  }

  #goOn() {
    this.#playback?.pause();
    this.#onward?.go();
  }

  /** Stop a run. With none to stop, take every arrow back, or undo that. */
  async #reset() {
    if (this.#phase !== "placing") return this.#rewind();
    const { arrows, can_restore: isUndo } = this.run.view;
    if (!(isUndo || arrows.length > 0)) return;
    if (!(await this.run.move({ kind: isUndo ? "restore" : "clear" }))) return;
    play(isUndo ? "place" : "remove");
    announce(isUndo ? "Your arrows are back." : "All arrows taken back. R brings them back.");
  }

  #changeSpeed() {
    this.#speed = SPEEDS[(SPEEDS.indexOf(this.#speed) + 1) % SPEEDS.length];
    remember("rockets.speed", this.#speed);
    this.#showSpeed();
    if (this.#phase === "running" && this.#playback) this.#watch(this.#playback);
  }

  #showSpeed() {
    const name = h("span", { class: "label" }, "Speed ");
    fill(
      set(this.#faster, { class: "button quiet compact speed" }),
      icon("fast"),
      name,
      `${this.#speed}×`,
    );
  }

  async #hint() {
    if (this.run.busy) return;
    const wasUnaided = this.run.view.unaided;
    /** @type {{text: string, place?: import("./types.js").Directed, remove?: import("./types.js").Cell} | null} */
    const hint = await this.run.hint();
    if (!hint) return;
    play("hint");
    const price = wasUnaided && !this.run.view.unaided ? " This hint cost a star." : "";
    this.#say(hint.text + price, "hint");
    const cell = hint.place ?? hint.remove;
    if (!cell) return;
    const picture = hint.place
      ? art(arrowArt(hint.place[2]), { transform: "scale(0.6)" })
      : art(BURST);
    const ring = s("rect", { class: "beacon", x: -50, y: -50, width: 100, height: 100, rx: 22 });
    fill(this.board.over, at(cell, ring, picture));
    const [x, y, direction] = cell;
    this.placing.suggest({ kind: direction ? "place" : "remove", x, y, direction });
    this.board.keyboard.moveTo(x, y);
    pop(ring);
  }

  async #reveal() {
    const { closed } = dialog({
      title: "Give up?",
      body: h(
        "p",
        {},
        "The solution takes the place of your arrows, and costs the star for no help.",
      ),
      actions: [
        { label: "Keep trying" },
        { label: "Show solution", value: "show", icon: "eye", kind: "primary" },
      ],
    });
    if ((await closed) !== "show" || !(await this.run.move({ kind: "solution" }))) return;
    play("hint");
    const which = this.run.view.stored ? "the level's own" : "a shortest";
    this.#say(`This is ${which} solution. Press Start to watch it.`, "hint");
  }
}
