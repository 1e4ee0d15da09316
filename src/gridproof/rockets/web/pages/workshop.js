/** The editor's Review and Complete: long work that can be cancelled, and what it offers. */

import { complain, request } from "../shell/api.js";
import { dialog } from "../shell/dialogs.js";
import { art, fill, h, s, set } from "../shell/dom.js";
import { STEPS } from "../shell/keys.js";
import { announce } from "../shell/notices.js";
import { play } from "../shell/sound.js";
import { progressLine } from "../shell/waiting.js";
import { button, field, select } from "../shell/widgets.js";
import { ANGLES, ARROW } from "./art.js";
import { at, Board, sideOf } from "./board.js";

/** @typedef {import("./types.js").Directed} Directed */
/** @typedef {import("./types.js").Draft} Draft */
/**
 * @typedef {object} Note A finding or a suggestion.
 * @property {string} kind
 * @property {string} text
 * @property {import("./types.js").Cell[]} cells
 * @property {Directed[]} sides
 * @property {Directed[]} arrows
 * @property {Draft | null} edited
 */
/**
 * @typedef {object} Review
 * @property {string} summary
 * @property {Note[]} findings
 * @property {Note[]} suggestions
 * @property {string} footnote
 * @property {Record<"name" | "value" | "meaning", string>[]} measures
 */
/** @typedef {{completions: (Draft & {text: string})[], obstacle: string | null}} Completions */
/**
 * @typedef {object} Drafts
 * @property {() => Draft} current
 * @property {(draft: Draft) => void} adopt
 * @property {() => void} undo
 * @property {() => void} reveal Called when arrows that win the draft are shown.
 */

const COMPLETIONS = 3;

export class Workshop {
  #board;
  #drafts;
  /** @type {AbortController | null} */
  #work = null;
  #marks = s("g", { class: "notes" });
  #panel = h("section", { class: "panel", tabindex: -1, hidden: true });
  #review = button("Review", () => this.#startReview(), { icon: "target", kind: "small" });
  #complete = button("Complete", () => this.#startCompleting(), { icon: "star", kind: "small" });
  #idea = select([["", "Any idea"]], "");
  #seed = 0;
  /** The button that opened the panel, which gets the focus back. */
  #opener = this.#review;
  element = h(
    "div",
    { class: "workshop" },
    this.#review,
    this.#complete,
    field("Complete around", this.#idea),
    this.#panel,
  );

  /**
   * @param {import("./board.js").Board} board
   * @param {Drafts} drafts
   */
  constructor(board, drafts) {
    this.#board = board;
    this.#drafts = drafts;
    this.#panel.addEventListener("keydown", (event) => event.key === "Escape" && this.close());
    board.addEventListener("pointerdown", (event) => this.#pointAtNote(event), { capture: true });
    request("/api/rockets/ideas").then((/** @type {Record<string, string>} */ ideas) => {
      const options = Object.entries(ideas).map(([value, text]) => h("option", { value }, text));
      this.#idea.append(...options);
    }, complain);
  }

  /** A press on a mark leads to its note, and does not edit the level. @param {PointerEvent} event */
  #pointAtNote(event) {
    const under = document.elementsFromPoint(event.clientX, event.clientY);
    const marks = under.map((element) => element.closest(".notes > g")).find(Boolean);
    if (!marks) return;
    event.stopPropagation();
    const item = this.#panel.querySelectorAll("li")[[...this.#marks.children].indexOf(marks)];
    addEventListener("click", () => item.focus(), { once: true });
  }

  /** Stop any work, and take away what was found. Every edit does this, since it outdates both. */
  close() {
    this.#work?.abort();
    this.#marks.remove();
    if (this.#panel.contains(document.activeElement)) this.#opener.focus({ preventScroll: true });
    fill(this.#panel).hidden = true;
  }

  async #startReview() {
    /** @type {Review | null} */
    const review = await this.#ask(this.#review, "review", this.#drafts.current(), "Reviewing…");
    if (!review) return;
    fill(this.#marks);
    this.#board.over.append(this.#marks);
    const { summary, findings, suggestions, footnote, measures } = review;
    if (findings.some(({ arrows }) => arrows.length > 0)) this.#drafts.reveal();
    const terms = measures.flatMap(({ name, value, meaning }) => [
      h("dt", {}, `${name} ${value}`),
      h("dd", {}, meaning),
    ]);
    const items = [...findings, ...suggestions].map((note, index) =>
      this.#item(note, index + 1, index < findings.length ? "finding" : "suggestion"),
    );
    const list = (/** @type {string} */ title, /** @type {Element[]} */ some) =>
      some.length > 0 ? [h("h3", {}, title), h("ul", { "aria-label": title }, some)] : [];
    this.#open("Review", [
      h("p", { class: "summary" }, summary, findings.length === 0 && " No fault was found."),
      ...list("Findings", items.slice(0, findings.length)),
      ...list("Suggestions", items.slice(findings.length)),
      h("p", { class: "footnote" }, footnote),
      h("details", { class: "measures" }, h("summary", {}, "Measures"), h("dl", {}, terms)),
    ]);
  }

  /** One at a time, so that the maker sees how far it is, and can stop with what it has. */
  async #startCompleting() {
    const wish = { level: this.#drafts.current().level, idea: this.#idea.value, count: 1 };
    /** @type {Completions["completions"]} */
    const found = [];
    let isEnough = false;
    const enough = () => {
      isEnough = true;
      this.close();
    };
    for (let tried = 0; tried < COMPLETIONS; tried++) {
      const text = `Looking for completion ${tried + 1} of ${COMPLETIONS}…`;
      const stop = found.length > 0 && button("Stop and choose", enough, { kind: "small" });
      const sketch = { ...wish, seed: this.#seed++ };
      /** @type {Completions | null} */
      const answer = await this.#ask(this.#complete, "complete", sketch, text, stop);
      if (!answer && !isEnough) return;
      if (answer?.obstacle && found.length === 0) {
        return this.#open("Complete", [h("p", {}, answer.obstacle)]);
      }
      if (!answer || answer.obstacle) break;
      const known = found.map((one) => JSON.stringify(one));
      found.push(...answer.completions.filter((one) => !known.includes(JSON.stringify(one))));
    }
    this.close();
    const cards = found.map(({ level, text }, index) => {
      const about = h("p", { id: `completion-${index}` }, text);
      const look = { kind: "small", attributes: { "aria-describedby": about.id } };
      const use = button(`Use number ${index + 1}`, () => choice.close(`${index}`), look);
      return h("li", {}, set(new Board(level), { inert: true }), about, use);
    });
    const choice = dialog({
      title: "Complete",
      body: h("ul", { class: "completions" }, cards),
      actions: [{ label: "Find others", value: "others", icon: "dice" }],
      kind: "widest",
      holdsWork: true,
    });
    const chosen = await choice.closed;
    if (chosen === "others") await this.#startCompleting();
    else if (chosen) this.#adopt(found[Number(chosen)], "Completed.");
  }

  /**
   * A note in the list, and its marks on the board, which stand alone while it is pointed at.
   * @param {Note} note
   * @param {number} number
   * @param {"finding" | "suggestion"} role
   */
  #item(note, number, role) {
    const marks = s("g", { class: role }, marksOf(note, number));
    this.#marks.append(marks);
    const light = (/** @type {boolean} */ isLit) => () =>
      marks.classList.toggle("lit", isLit && marks.hasChildNodes());
    const [on, off] = [light(true), light(false)];
    const listeners = { onpointerenter: on, onpointerleave: off, onfocusin: on, onfocusout: off };
    const { edited } = note;
    const text = h("span", { id: `note-${number}` }, note.text);
    const look = { kind: "small", attributes: { "aria-describedby": text.id } };
    return h(
      "li",
      { class: role, tabindex: 0, ...listeners },
      h("b", { "aria-hidden": true }, number),
      text,
      edited &&
        button(
          role === "finding" ? "Remove" : "Apply",
          () => this.#adopt(edited, "Applied."),
          look,
        ),
    );
  }

  /**
   * @param {Draft} draft
   * @param {string} text
   */
  #adopt(draft, text) {
    this.#drafts.adopt(draft);
    play("place");
    const undo = button("Undo it", () => this.#drafts.undo(), { icon: "undo", kind: "small" });
    this.#open(text, [h("div", { class: "line" }, h("p", {}, text), undo)]);
  }

  /**
   * The server's answer, or null if it refuses or the work is cancelled.
   * @param {HTMLButtonElement} opener
   * @param {string} route
   * @param {object} body
   * @param {string} text
   * @param {Element | false} more Another button to show meanwhile.
   */
  async #ask(opener, route, body, text, more = false) {
    this.close();
    this.#opener = opener;
    const work = new AbortController();
    this.#work = work;
    const stop = () => {
      this.close();
      announce("Cancelled.");
    };
    const cancel = button("Cancel", stop, { kind: "small" });
    const waiting = h("div", { class: "line" }, progressLine("rockets", text), cancel);
    this.#open(text, more ? [waiting, more] : [waiting], false);
    try {
      return await request(`/api/rockets/${route}`, body, work.signal);
    } catch (error) {
      if (work.signal.aborted) return null;
      this.close();
      return complain(error);
    }
  }

  /**
   * Show the panel. It takes the focus, so that it is read out, unless the maker is busy elsewhere.
   * @param {string} name
   * @param {Element[]} content
   */
  #open(name, content, isClosable = true) {
    const focused = document.activeElement;
    const isWatching = focused === document.body || this.element.contains(focused);
    const look = { icon: /** @type {const} */ ("close"), bare: true, kind: "small shut" };
    fill(this.#panel, content, isClosable && button("Close", () => this.close(), look));
    this.#panel.setAttribute("aria-label", name);
    this.#panel.hidden = false;
    if (isWatching) this.#panel.focus({ preventScroll: true });
    else announce(content[0].textContent ?? "");
  }
}

/**
 * @param {Note} note
 * @param {number} number
 */
function marksOf({ cells, sides, arrows }, number) {
  const badge = (/** @type {number} */ x, /** @type {number} */ y) =>
    s(
      "g",
      { class: "number", transform: `translate(${x} ${y})` },
      s("circle", { r: 19 }),
      s("text", {}, number),
    );
  const frame = () => s("rect", { x: -43, y: -43, width: 86, height: 86, rx: 18 });
  const arrow = (/** @type {Directed} */ [, , way]) =>
    art(ARROW, { transform: `translate(14 14) scale(0.62) rotate(${ANGLES[way]})` });
  const middle = (/** @type {Directed} */ [, , side]) =>
    /** @type {[number, number]} */ (STEPS[side].map((step) => step * 50));
  return [
    ...arrows.map((one) => at(one, arrow(one), badge(34, -24))),
    ...cells.map((cell) => at(cell, frame(), badge(-32, -32))),
    ...sides.flatMap((side) => [
      s("path", { class: "side", d: sideOf(side) }),
      at(side, badge(...middle(side))),
    ]),
  ];
}
