/** The editor: draw a level, and see at once what the solver makes of it. */

import { complain, request } from "../shell/api.js";
import { dialog, importLevel, share } from "../shell/dialogs.js";
import { fill, h, s, set, sprite } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { announce, toast } from "../shell/notices.js";
import { recall, remember } from "../shell/preferences.js";
import { patiently } from "../shell/run.js";
import { play } from "../shell/sound.js";
import { button } from "../shell/widgets.js";
import { CAT, ERASER, HOLE, MOUSE, portrait, ROCKET, WALL } from "./art.js";
import { Board, directionOf, sideOf } from "./board.js";
import { emptied, FIRST_DRAFT, withPiece, withWallToggled } from "./draft.js";
import { linkTo } from "./links.js";
import { FORMATS } from "./lobby.js";
import { directionKey, follow, swipe } from "./placing.js";
import { levelSettings } from "./settings.js";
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
const UNDO_STEPS = 200;
const ASKING = "Asking the solver…";

/**
 * @param {import("../shell/game.js").GamePage} page
 * @param {import("../shell/api.js").Upload | null} file A level from a link.
 */
export async function showEditor(page, file) {
  const editor = new Editor(recall("rockets.draft", FIRST_DRAFT), page.begin);
  await page.show(editor);
  if (file) await editor.load(file).catch(complain);
}

class Editor {
  /** @type {Tool} */
  #tool = "walls";
  /** @type {import("./workshop.js").Draft[]} */
  #history = [];
  /** The solution that came with the level. @type {import("./types.js").Directed[] | null} */
  #intended = null;
  /** Null while the solver is at work. @type {Verdict | null} */
  #verdict = null;
  /** @type {Promise<void> | null} */
  #checking = null;
  #showsSolution = false;
  #status = h("p", { class: "status", role: "status" }, ASKING);
  #advice = h("p", { class: "muted advice" });
  #cursor = s("path", { class: "wall-cursor" });
  #settings = levelSettings(
    () => this.level,
    (level) => this.#change(level),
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

  /**
   * @param {Level} level
   * @param {import("../shell/game.js").Begin} begin
   */
  constructor(level, begin) {
    this.level = level;
    this.board = new Board(level);
    this.workshop = new Workshop(this.board, {
      current: () => ({ level: this.level, solution: this.#intended }),
      adopt: ({ level, solution }) => this.#change(level, solution),
      undo: () => this.#undo(),
    });
    this.board.addEventListener("pointerdown", (event) => event.button === 0 && this.#press(event));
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
    this.shortcuts = { ...Object.fromEntries(toolKeys), u: () => this.#undo() };
  }

  /** @param {import("../shell/game.js").Begin} begin */
  #side(begin) {
    const small = (/** @type {import("../shell/icons.js").IconName} */ name) => ({
      icon: name,
      kind: "small",
    });
    const actions = h(
      "div",
      { class: "files" },
      button("Undo", () => this.#undo(), { ...small("undo"), repeat: true, key: "U" }),
      button("Clear", () => this.#change(emptied(this.level), null), small("trash")),
      this.#peek,
      button("Import", () => importLevel(FORMATS, (file) => this.load(file)), small("upload")),
      button(
        "Export",
        () => this.#whenComplete((verdict) => this.#export(verdict)),
        small("download"),
      ),
      button(
        "Share",
        () => this.#whenComplete(() => share(linkTo(this.level, "play"))),
        small("link"),
      ),
    );
    const tryOut = () => this.#whenComplete(() => begin({ level: this.level, fresh: true }));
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
    this.#show(this.level);
    // The first verdict may have to wait for the solver to compile, which deserves a word.
    if (this.#checking) patiently("rockets", this.#checking, ASKING);
  }

  /** @param {import("../shell/api.js").Upload} file */
  async load(file) {
    const { level, solution = null } = await request("/api/rockets/read", file);
    this.#change(level, solution);
    return true;
  }

  /** @param {Tool} chosen */
  #choose(chosen) {
    this.#tool = chosen;
    for (const [index, [tool, , , advice]] of TOOLS.entries()) {
      set(this.#tools[index], { "aria-pressed": tool === chosen });
      if (tool === chosen) fill(this.#advice, advice);
    }
  }

  /** @param {PointerEvent} start */
  #press(start) {
    const { x, y, dx, dy } = this.board.locate(start);
    const lift = (/** @type {PointerEvent | null} */ end) => {
      if (!end) return;
      const side = this.#tool === "walls" ? directionOf(dx, dy) : null;
      this.#use(this.#tool, x, y, side ?? swipe(start, end));
    };
    follow(start, () => {}, lift);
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
  #change(level, intended = this.#intended) {
    const before = { level: this.level, solution: this.#intended };
    this.#history = [...this.#history.slice(-UNDO_STEPS), before];
    this.#intended = intended;
    this.#show(level);
  }

  #undo() {
    const before = this.#history.pop();
    if (!before) return;
    this.#intended = before.solution;
    this.#show(before.level);
  }

  /** @param {Level} level */
  #show(level) {
    this.level = level;
    this.#verdict = null;
    remember("rockets.draft", level);
    this.workshop.close();
    this.board.draw(level);
    this.#settings.show(level);
    set(this.#status, { "aria-busy": true });
    this.#checking ??= this.#check();
  }

  /** One request at a time, however fast the edits come. The last is for the level as it then is. */
  async #check() {
    /** @type {Verdict} */
    let verdict;
    let asked;
    do {
      asked = this.level;
      verdict = await request("/api/rockets/check", { level: asked }).catch((error) => ({
        status: "incomplete",
        text: error.message,
      }));
    } while (asked !== this.level);
    this.#checking = null;
    this.#verdict = verdict;
    set(this.#status, { class: `status ${verdict.status}`, "aria-busy": false });
    fill(this.#status, icon(VERDICT_ICONS[verdict.status]), h("span", {}, verdict.text));
    this.#drawSolution();
  }

  #toggleSolution() {
    this.#showsSolution = !this.#showsSolution;
    set(this.#peek, { "aria-pressed": this.#showsSolution });
    this.#drawSolution();
  }

  #drawSolution() {
    this.board.showArrows((this.#showsSolution && this.#verdict?.solution) || []);
  }

  /** @param {(verdict: Verdict) => unknown} act */
  async #whenComplete(act) {
    await this.#checking;
    if (this.#verdict?.status === "incomplete") toast(this.#verdict.text, "bad");
    else if (this.#verdict) act(this.#verdict);
  }

  /** @param {Verdict} verdict */
  async #export({ status, solution, drawing }) {
    const proved = status === "solved" ? { ...this.level, solution } : this.level;
    const files = { json: `${JSON.stringify(proved)}\n`, txt: drawing ?? "" };
    const choice = await dialog({
      title: "Export",
      body: h(
        "p",
        {},
        "Both files hold the solution, if there is one, and every Gridproof command reads them.",
      ),
      actions: [
        { label: "Text drawing", value: "txt", icon: "download" },
        { label: "JSON", value: "json", icon: "download", kind: "primary" },
      ],
    }).closed;
    if (choice !== "json" && choice !== "txt") return;
    const href = URL.createObjectURL(new Blob([files[choice]]));
    const name = (this.level.name ?? "").replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
    h("a", { href, download: `${name.slice(0, 60) || "level"}.${choice}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 10_000);
  }
}
