/** The editor: draw a level, and see at once what the solver makes of it. */

import { complain, request } from "../shell/api.js";
import { importLevel, share } from "../shell/dialogs.js";
import { fill, h, s, set, sprite } from "../shell/dom.js";
import { host } from "../shell/host.js";
import { icon } from "../shell/icons.js";
import { announce, toast } from "../shell/notices.js";
import { setAddress } from "../shell/run.js";
import { play } from "../shell/sound.js";
import { patiently } from "../shell/waiting.js";
import { button } from "../shell/widgets.js";
import { CAT, ERASER, HOLE, MOUSE, portrait, ROCKET, WALL } from "./art.js";
import { Board, directionOf, sideOf } from "./board.js";
import { emptied, withPiece, withWallToggled } from "./draft.js";
import { exportLevel, showLevels } from "./files.js";
import { directionKey, watchGestures } from "./gestures.js";
import { documentOf, editorAddress, linkTo, NOT_STORED } from "./links.js";
import { FORMATS } from "./lobby.js";
import { levelSettings } from "./settings.js";
import { KeptLevel } from "./storage.js";
import { describeTiles } from "./words.js";
import { Workshop } from "./workshop.js";

/** @typedef {import("./types.js").Level} Level */
/** @typedef {import("./draft.js").Tool} Tool */
/**
 * @typedef {object} Verdict
 * @property {"solved" | "unsolvable" | "gave_up" | "incomplete"} status
 * @property {string} text
 * @property {import("./types.js").Directed[] | null} solution
 * @property {string | null} drawing
 */

/** @type {[Tool, string, string, string][]} */
const TOOLS = [
  ["walls", "Wall", WALL, "Click an edge, or press W, A, S or D. On the border this opens a gap."],
  [
    "mice",
    "Mouse",
    portrait(MOUSE),
    "Click again to turn it, or swipe the way that it should face.",
  ],
  ["cats", "Cat", portrait(CAT), "Click again to turn it, or swipe the way that it should face."],
  ["rockets", "Rocket", ROCKET, "Click a tile to place a rocket, and again to remove it."],
  ["holes", "Hole", HOLE, "Click a tile to dig a hole, and again to fill it."],
  ["erase", "Erase", ERASER, "Click a piece to remove it, or a bare tile to remove its walls."],
];
const VERDICT_ICONS = /** @type {const} */ ({
  solved: "check",
  unsolvable: "close",
  gave_up: "help",
  incomplete: "warning",
});
const ASKING = "Asking the solver…";
const UNSAVED = "This browser cannot store the level. Export it, or delete others under My levels.";

/**
 * @param {import("../shell/game.js").GamePage} page
 * @param {import("../shell/api.js").Upload | null} file A level from a link.
 */
export async function showEditor(page, file) {
  const linked = file && (await keep(file).catch(complain));
  const asked = new URLSearchParams(location.search);
  if (linked && asked.get("file")) linked.file = asked.get("file") ?? "";
  await page.show(new Editor(linked ?? KeptLevel.open(asked.get("editor")), page.begin));
}

/** @param {import("../shell/api.js").Upload} file */
async function keep(file) {
  const { level, solution = null } = await request("/api/rockets/read", file);
  return KeptLevel.add({ level, solution });
}

class Editor {
  /** @type {Tool} */
  #tool = "walls";
  #kept;
  /** Null while the solver is at work. @type {Verdict | null} */
  #verdict = null;
  /** @type {Promise<void> | null} */
  #checking = null;
  #asking = new AbortController();
  #showsSolution = false;
  #noting = Promise.resolve();
  #status = h("p", { class: "status", role: "status" }, ASKING);
  #advice = h("p", { class: "muted advice" });
  #cursor = s("path", { class: "wall-cursor" });
  #settings = levelSettings(
    () => this.level,
    (level) => this.#change(level),
    () => this.#verdict?.solution ?? [],
  );
  #tools = TOOLS.map(([tool, label, picture], index) =>
    button(label, () => this.#choose(tool), {
      icon: sprite(picture),
      kind: "tool",
      key: `${index + 1}`,
    }),
  );
  #peek = button("Solution", () => this.#toggleSolution(), {
    icon: "eye",
    kind: "small",
    attributes: { "aria-pressed": false },
  });

  tools = [button("My levels", () => this.#showLevels(), { icon: "list", kind: "quiet compact" })];

  /**
   * @param {KeptLevel} kept
   * @param {import("../shell/game.js").Begin} begin
   */
  constructor(kept, begin) {
    this.#kept = kept;
    this.board = new Board(this.level);
    this.workshop = new Workshop(this.board, {
      current: () => this.#kept.draft,
      adopt: ({ level, solution }) => {
        // The name may have been typed while the server was at work.
        this.#settings.commit();
        this.#change({ ...level, name: this.level.name }, solution);
      },
      reveal: () => this.#noteHelp(),
      undo: () => this.#undo(),
    });
    watchGestures(this.board, ({ x, y, dx, dy }, swiped) =>
      this.#use(this.#tool, x, y, this.#tool === "walls" ? directionOf(dx, dy) : swiped),
    );
    this.board.addEventListener("pointermove", (event) => this.#hover(event));
    this.board.addEventListener("pointerleave", () => this.#cursor.remove());
    this.board.onkey = (x, y, event) => {
      const direction = directionKey(event) ?? null;
      if (direction || event.key === "Enter") this.#use(this.#tool, x, y, direction);
      else if (["Delete", "Backspace"].includes(event.key)) this.#use("erase", x, y, null);
      else return false;
      return true;
    };
    this.element = h("div", { class: "editor" }, this.board, this.#side(begin));
    const toolKeys = TOOLS.map(([tool], index) => [index + 1, () => this.#choose(tool)]);
    // The arrow keys scroll a review.
    const other = (/** @type {KeyboardEvent} */ event) =>
      this.workshop.element.querySelector(".panel:focus-within") ||
      this.board.keyboard.offer(event);
    this.shortcuts = { ...Object.fromEntries(toolKeys), u: () => this.#undo(), other };
    const signal = host.visit;
    addEventListener("pointerdown", (event) => this.#finishTyping(event), {
      capture: true,
      signal,
    });
    addEventListener("pagehide", () => this.#settings.commit(), { signal });
    signal.addEventListener("abort", () => this.#settings.commit());
    addEventListener("storage", () => this.#catchUp(), { signal });
  }

  get level() {
    return this.#kept.draft.level;
  }

  /** @param {import("../shell/game.js").Begin} begin */
  #side(begin) {
    const small = (/** @type {import("../shell/icons.js").IconName} */ name) => ({
      icon: name,
      kind: "small",
    });
    const load = async (/** @type {import("../shell/api.js").Upload} */ file) => {
      this.#open(await keep(file));
      return true;
    };
    const actions = h(
      "div",
      { class: "files" },
      button("Undo", () => this.#undo(), { ...small("undo"), repeat: true, key: "U" }),
      button("Clear", () => this.#change(emptied(this.level), null), small("trash")),
      this.#peek,
      button("Import", () => importLevel(FORMATS, load), small("upload")),
      button(
        "Export",
        () =>
          this.#whenComplete(({ solution, drawing }) =>
            exportLevel({ level: this.level, solution }, drawing ?? "", this.#kept.file),
          ),
        small("download"),
      ),
      button(
        "Share",
        () => this.#whenComplete(() => share(linkTo(this.#forPlay(), "play"))),
        small("link"),
      ),
    );
    const tryOut = () =>
      this.#whenComplete(async () => {
        const draft = this.#kept.save() ? this.#kept.id : NOT_STORED;
        await this.#noting;
        begin({ level: documentOf(this.#forPlay()), fresh: true, draft });
      });
    return h(
      "div",
      { class: "side stack" },
      this.#status,
      this.workshop.element,
      h("div", { class: "toolbox", role: "group", "aria-label": "Tools" }, this.#tools),
      this.#advice,
      this.#settings.element,
      actions,
      button("Play it", tryOut, { icon: "play", kind: "primary big" }),
    );
  }

  shown() {
    this.#choose(this.#tool);
    this.#open(this.#kept);
    // The first verdict may have to wait for the solver to compile, which deserves a word.
    const wait = async (/** @type {AbortSignal} */ signal) => {
      signal.onabort = () => this.#asking.abort(signal.reason);
      await this.#checking;
    };
    patiently("rockets", wait, ASKING);
  }

  /** @param {KeptLevel} kept */
  #open(kept) {
    this.#kept = kept;
    setAddress(editorAddress(kept.id), { replace: true });
    this.#show();
  }

  async #showLevels() {
    if (await showLevels(this.#kept.id)) this.#open(KeptLevel.open(null));
  }

  #catchUp() {
    if (!(this.element.isConnected && this.#kept.catchUp())) return;
    this.#show();
    toast("This level was changed in another tab. You are up to date now.");
  }

  /** A touch elsewhere need not take the focus from a field. @param {PointerEvent} event */
  #finishTyping(event) {
    if (event.target === document.activeElement) return;
    const { width, height } = this.level;
    this.#settings.commit();
    // After a change of size, the tile that was meant is no longer under the finger.
    if (width !== this.level.width || height !== this.level.height) event.stopPropagation();
  }

  /** @param {Tool} chosen */
  #choose(chosen) {
    this.#tool = chosen;
    for (const [index, [tool, , , advice]] of TOOLS.entries()) {
      set(this.#tools[index], { "aria-pressed": tool === chosen });
      if (tool === chosen) fill(this.#advice, advice);
    }
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    if (this.#tool !== "walls" || event.pointerType === "touch") return;
    const { x, y, dx, dy } = this.board.locate(event);
    this.board.over.append(set(this.#cursor, { d: sideOf([x, y, directionOf(dx, dy)]) }));
  }

  /**
   * @param {Tool} tool
   * @param {number} x
   * @param {number} y
   * @param {import("./types.js").Direction | null} direction
   */
  #use(tool, x, y, direction) {
    if (tool !== "walls") this.#change(withPiece(this.level, tool, x, y, direction));
    else if (direction) this.#change(withWallToggled(this.level, [x, y, direction]));
    else return announce("Press W, A, S or D for the side of the tile.");
    play(tool === "erase" ? "remove" : "place");
    announce(describeTiles(this.level, [])[y * this.level.width + x]);
  }

  /** @param {Level} level */
  #change(level, solution = this.#kept.draft.solution) {
    const unnamed = () => JSON.stringify({ ...this.level, name: undefined });
    const before = unnamed();
    if (this.#kept.change({ level, solution })) this.#show({ isRenamed: unnamed() === before });
  }

  #undo() {
    this.#kept.undo();
    this.#show();
  }

  /** A new name outdates nothing that the workshop has found. */
  #show({ isRenamed = false } = {}) {
    this.#verdict = null;
    if (this.#kept.isUnsaved) toast(UNSAVED, "bad");
    if (!isRenamed) {
      this.workshop.close();
      this.board.draw(this.level);
    }
    this.#settings.show(this.level);
    set(this.#status, { "aria-busy": true });
    this.#checking ??= this.#check();
  }

  /** One request at a time, however fast the edits come. The last is for the level as it then is. */
  async #check() {
    /** @type {Verdict} */
    let verdict;
    let asked;
    do {
      asked = this.#kept.draft;
      this.#asking = new AbortController();
      verdict = await request("/api/rockets/check", asked, this.#asking.signal).catch((error) => ({
        status: "incomplete",
        text: error.message,
      }));
    } while (asked !== this.#kept.draft);
    this.#checking = null;
    this.#verdict = verdict;
    const status = verdict.solution ? "solved" : verdict.status;
    set(this.#status, { class: `status ${status}`, "aria-busy": false });
    fill(this.#status, icon(VERDICT_ICONS[status]), h("span", {}, verdict.text));
    this.#drawSolution();
  }

  #toggleSolution() {
    this.#showsSolution = !this.#showsSolution;
    set(this.#peek, { "aria-pressed": this.#showsSolution });
    this.#drawSolution();
  }

  #drawSolution() {
    const arrows = (this.#showsSolution && this.#verdict?.solution) || [];
    this.board.showArrows(arrows);
    if (arrows.length > 0) this.#noteHelp();
  }

  /** Whoever has seen a level's arrows earns no star for winning it with no help. */
  #noteHelp() {
    this.#noting = request("/api/rockets/helped", { level: this.level }).catch(complain);
  }

  /** A solution goes with the level only if the solver cannot find one again. */
  #forPlay() {
    const solution = this.#verdict?.status === "gave_up" ? this.#verdict.solution : null;
    return { level: this.level, solution };
  }

  /** @param {(verdict: Verdict) => unknown} act */
  async #whenComplete(act) {
    await this.#checking;
    if (this.#verdict?.status === "incomplete") toast(this.#verdict.text, "bad");
    else if (this.#verdict) act(this.#verdict);
  }
}
