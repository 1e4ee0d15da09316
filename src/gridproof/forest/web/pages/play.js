/** The play screen: it turns what the player does into moves, and shows what comes back. */

import { share } from "../shell/dialogs.js";
import { h, set } from "../shell/dom.js";
import { ARROW_KEYS } from "../shell/keys.js";
import { animate, beat, confetti, shake } from "../shell/motion.js";
import { recall, remember } from "../shell/preferences.js";
import { play } from "../shell/sound.js";
import { button } from "../shell/widgets.js";
import { StatusBar, ToolBar } from "./bars.js";
import { Board } from "./board.js";
import { isSame } from "./cells.js";
import { perform } from "./effects.js";
import { Guide } from "./guide.js";
import { Interludes } from "./interludes.js";
import { SOUNDS } from "./sounds.js";
import { INSTRUCTIONS, news, smallTalk, TOOL_REMARKS, whereYouAre, whyLost } from "./words.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Cell} Cell */
/** @typedef {import("./types.js").Happening} Happening */
/** @typedef {import("./bars.js").Tool} Tool */

/** A board this much wider than tall leaves no room for the owl beside it. */
const WIDE = 1.25;
/** Past this many cells a side, a touch screen scrolls the board rather than shrink it. */
const LARGE = 10;

export class PlayScreen {
  board = new Board({
    use: (cell) => this.#use(cell),
    flag: (cell) => this.#flag(cell),
    hold: (cell) => (this.board.sight(cell).isHidden ? this.#flag(cell) : this.#use(cell)),
    chord: (cell) => this.#onCell("chord", cell),
  });
  bar = new StatusBar();
  #guide = new Guide(this.board);
  #toolBar = new ToolBar({
    choose: (tool) => this.#choose(tool),
    hint: () => this.#askHint(),
    travel: () => this.#travel(),
  });
  element = h(
    "div",
    { class: "play" },
    this.bar.element,
    h("div", { class: "clearing" }, this.board.element),
    this.#guide.element,
    this.#toolBar.element,
  );
  shortcuts = {
    ...Object.fromEntries(
      Object.keys(ARROW_KEYS).map((key) => [key.toLowerCase(), () => this.board.focus()]),
    ),
    m: () => this.#choose("map"),
    p: () => this.#choose("pick"),
    f: () => this.#choose("flag"),
    h: () => this.#askHint(),
    e: () => this.#takeExit(),
    r: () => this.#travel(),
    escape: () => this.#tool && this.#choose(this.#tool),
  };
  #run;
  #interludes;
  /** @type {Tool | null} */
  #tool = null;
  /** @type {{advice: import("./types.js").Hint, explains: boolean} | null} */
  #hint = null;
  #hasReadLesson = false;
  #wantsCoaching = recall("forest.coaching", /** @type {boolean} */ (true));
  #turns = Promise.resolve(true);
  #lastMove = "";
  /** The cell of the latest move, if that was a dig. @type {Cell | null} */
  #dug = null;
  /** Why the level was lost, if it was. */
  #loss = "";

  /**
   * @param {import("./types.js").Run} run
   * @param {import("../shell/game.js").GamePage} page
   */
  constructor(run, page) {
    this.#run = run;
    this.#interludes = new Interludes(run, page, () => this.#loss);
    const look = /** @type {const} */ ({ icon: "link", bare: true, kind: "quiet" });
    this.tools = run.link ? [button("Share", () => this.#share(), look)] : [];
    run.onchange = (view, events) => this.#render(view, events);
  }

  async shown() {
    const { id, view } = this.#run.snapshot;
    await this.#render(view, []);
    if (view.status !== "playing" || recall("forest.flagging", "") !== id) return;
    this.#tool = "flag";
    this.#drawTools();
    this.#speak();
  }

  /** A campaign's link leads to the level that is being played. */
  #share() {
    const { link, view, snapshot } = this.#run;
    const address = new URL(link ?? "");
    if (!snapshot.place && view.level && view.level > 1)
      address.searchParams.set("level", `${view.level}`);
    share(address.href);
  }

  /**
   * @param {View} view
   * @param {Happening[]} events
   */
  async #render(view, events) {
    const wasPlaying = !this.#interludes.isOpen;
    const isNewBoard = this.#draw(view, events);
    const flood = perform(events, { board: this.board, bar: this.bar, screen: this.element });
    if (wasPlaying && events.length > 0 && view.status !== "playing")
      await this.#finale(view, flood);
    this.#interludes.show(view, events);
    if (view.status === "playing" && isNewBoard) {
      const [x, y] = view.finds.find(([, , thing]) => thing === "door") ?? view.start;
      // Before the first click or key, a browser would draw the focus ring for everyone.
      this.board.reveal([x, y], { focus: navigator.userActivation?.hasBeenActive });
    } else if (view.status === "playing" && !wasPlaying) {
      this.board.focus();
    }
  }

  /**
   * @param {View} view
   * @param {Happening[]} events
   */
  #draw(view, events) {
    set(this.element, { style: { "--columns": view.width, "--rows": view.height } });
    this.element.classList.toggle("wide", view.width > view.height * WIDE);
    this.element.classList.toggle("large", Math.max(view.width, view.height) > LARGE);
    const isNewBoard = this.board.draw(view);
    if (isNewBoard) {
      animate(this.board.element, { scale: [0.85, 1], opacity: [0, 1] }, { duration: 400 });
      if (events.length > 0) this.#take(null);
    }
    this.#hasReadLesson = !isNewBoard;
    if (events.some(({ kind }) => kind === "item_used")) this.#take(null);
    const advice = this.#run.snapshot.hint;
    this.#hint = advice && { advice, explains: advice.pointer === advice.explanation };
    this.#loss = view.status === "lost" ? whyLost(view, events, this.#lastMove === "chord") : "";
    this.bar.draw(view);
    this.#drawTools();
    this.#speak(events);
    return isNewBoard;
  }

  /**
   * @param {View} view
   * @param {Promise<void>} flood
   */
  async #finale(view, flood) {
    if (view.status === "lost") {
      await beat(900);
      return play("lose");
    }
    if (view.trail.length > 0) play(SOUNDS.steps);
    await Promise.all([flood, this.board.walk(view.trail)]);
    play("win");
    confetti();
    await beat(450);
  }

  #drawTools() {
    this.#toolBar.draw(this.#run.view, this.#tool);
    this.#toolBar.offerReason(this.#hint?.explains === false);
    this.bar.traps.classList.toggle("consulted", this.#hint?.advice.uses_total === true);
    this.board.showsArea = this.#tool === "map";
    this.board.aim(null);
  }

  /** @param {Happening[]} events */
  #speak(events = []) {
    const { view } = this.#run;
    const urgent = news(view, events);
    const coaching = this.#wantsCoaching ? view.coaching : null;
    if (this.#loss) {
      const action = button("Result", () => this.#interludes.reopen(), { kind: "small primary" });
      this.#guide.say("Oh dear", this.#loss, action);
    } else if (urgent) {
      this.#guide.say(...urgent);
    } else if (this.#hint) {
      const { advice, explains } = this.#hint;
      const after = explains ? "" : "Ask again for the reason.";
      const cell = this.#guide.advise(advice, { heading: "Hint", explains, after });
      if (cell) this.board.reveal(cell, { focus: this.board.grid.matches(":focus-within") });
    } else if (this.#tool && !(coaching && this.#tool === "flag")) {
      this.#guide.say(...TOOL_REMARKS[this.#tool]);
    } else if (coaching && this.#hasReadLesson) {
      const [heading, after] = [view.lesson?.title ?? "", INSTRUCTIONS[coaching.kind]];
      const action = button("Skip", () => this.#coach(false), { kind: "small" });
      this.#guide.advise(coaching, { heading, explains: true, after, action });
    } else if (view.coaching) {
      const action = button("Show me", () => this.#coach(true), { kind: "small primary" });
      this.#guide.say(...smallTalk(view), action);
    } else {
      this.#guide.say(...(whereYouAre(view) ?? smallTalk(view, Boolean(this.#run.snapshot.place))));
    }
  }

  /** @param {boolean} isWanted */
  #coach(isWanted) {
    remember("forest.coaching", isWanted);
    this.#wantsCoaching = isWanted;
    this.#hasReadLesson = true;
    this.#speak();
    const { coaching, start } = this.#run.view;
    this.board.reveal(coaching?.cell ?? start, { focus: true });
  }

  /** @param {Tool} tool */
  #choose(tool) {
    if (this.#loss) return this.#interludes.reopen();
    const { maps, picks, level } = this.#run.view;
    if ({ map: maps, pick: picks, flag: 1 }[tool] === 0) {
      const shop =
        level && !this.#run.snapshot.place ? " The shop after every fifth level sells more." : "";
      return this.#refuse(`No ${tool}`, `You have no ${tool} left.${shop}`);
    }
    play("tap");
    this.#take(tool === this.#tool ? null : tool);
    if (tool !== "flag") this.#hint = null;
    if (this.#tool && this.#toolBar.element.matches(":has(:focus-visible)")) this.board.focus();
    this.#drawTools();
    this.#speak();
  }

  /** Flag stays chosen over a reload, or the next tap would dig. @param {Tool | null} tool */
  #take(tool) {
    this.#tool = tool;
    remember("forest.flagging", tool === "flag" ? this.#run.snapshot.id : "");
  }

  async #askHint() {
    if (this.#loss) return this.#interludes.reopen();
    if (this.#hint) {
      this.#hint.explains = true;
    } else {
      const advice = this.#run.busy ? null : await this.#run.hint();
      if (!advice) return;
      this.#hint = { advice, explains: advice.pointer === advice.explanation };
      // Whoever follows a hint means to dig, and not to spend an item.
      if (this.#tool !== "flag") this.#tool = null;
    }
    play("hint");
    this.#drawTools();
    this.#speak();
  }

  #travel() {
    const kind = this.#run.view.in_room ? "leave" : "enter";
    this.#send({ kind }, () => this.#run.view.actions.includes(kind));
  }

  #takeExit() {
    const { exit, exit_unlocked: isUnlocked } = this.#run.view;
    if (this.#loss) return;
    if (isUnlocked) {
      this.#send({ kind: "exit" }, () => this.#run.view.actions.includes("exit"));
    } else if (exit) {
      shake(this.board.at(exit), 4);
      this.#refuse(
        "Locked",
        "Dig a path from the fox to the exit first. Diagonal steps do not count.",
      );
    }
  }

  /** @param {Cell} cell */
  #use(cell) {
    const { isHidden, thing } = this.board.sight(cell);
    const advice = this.#guide.shown;
    if (this.#loss) return;
    // The server has yet to show this cell's number, but the player is ahead of it.
    if (this.#run.busy && this.#dug && isSame(cell, this.#dug)) return this.#onCell("chord", cell);
    if (isHidden && advice && isSame(cell, advice.cell)) {
      return advice.kind === "safe" && !thing ? this.#onCell("dig", cell) : this.#flag(cell);
    }
    if (this.#tool === "map") return this.#useMap(cell);
    if (isHidden && this.#tool === "flag") return this.#flag(cell);
    if (isHidden && this.#tool === "pick") return this.#onCell("pick", cell);
    if (thing === "locked" || thing === "unlocked") return this.#takeExit();
    if (thing === "door" && !this.#isReady(cell)) return this.#travel();
    this.#onCell(isHidden ? "dig" : "chord", cell);
  }

  /** Whether a number has all its flags, and cells left to dig. @param {Cell} cell */
  #isReady(cell) {
    return this.#run.view.chords.some((ready) => isSame(ready, cell));
  }

  /** @param {Cell} cell */
  #useMap(cell) {
    if (this.board.area(cell).some((near) => near.matches(".covered"))) this.#onCell("map", cell);
    else this.#refuse("Nothing to open", "Choose a 3×3 with hidden cells in it.");
  }

  /** @param {Cell} cell */
  #flag(cell) {
    const { isHidden, thing } = this.board.sight(cell);
    if (!isHidden) return;
    this.#onCell(thing === "flag" ? "unflag" : "flag", cell);
  }

  /**
   * @param {"dig" | "flag" | "unflag" | "chord" | "map" | "pick"} kind
   * @param {Cell} cell
   */
  #onCell(kind, cell) {
    const [x, y] = cell;
    this.#dug = kind === "dig" ? cell : null;
    const { in_room: wasInRoom } = this.#run.view;
    this.#send({ kind, x, y }, () => {
      const { view, status, in_room: inRoom } = this.#run.view;
      if (status !== "playing" || inRoom !== wasInRoom) return false;
      if (kind === "chord") return this.#isReady(cell);
      if (kind === "map" || kind === "pick") return this.#tool === kind;
      return view[y][x] === (kind === "unflag" ? "F" : "?");
    });
  }

  /**
   * A quick player clicks ahead of the server. Each move waits its turn, and is dropped if it has
   * lost its point by then, or if a move before it failed.
   * @param {import("./types.js").Move} move
   * @param {() => boolean} hasPoint
   */
  #send(move, hasPoint) {
    const before = this.#run.busy ? this.#turns : Promise.resolve(true);
    this.#turns = before.then(async (isSound) => {
      if (!(isSound && hasPoint())) return isSound;
      this.#lastMove = move.kind;
      return (await this.#run.move(move, { queue: true })) !== null;
    });
  }

  /**
   * @param {string} heading
   * @param {string} text
   */
  #refuse(heading, text) {
    play("refuse");
    this.#guide.say(heading, text);
  }
}
