/** The player's buttons, and the line of text above them. */

import { fill, h, set, sprite } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { button } from "../shell/widgets.js";
import { PICK, SWAP, WARDEN } from "./art.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Move} Move */

/**
 * A disabled button would drop the keyboard's focus, so these only say that they are.
 * @type {(element: Element, isOn: boolean) => void}
 */
const enable = (element, isOn) => set(element, { "aria-disabled": !isOn });

export class Dock {
  #prompt = h("p", { class: "prompt" });
  /** The buttons of the acting hero's ability. They lie over the map where it is large. */
  abilities = h("div", { class: "abilities" });

  /** @param {import("./play.js").PlayScreen} screen */
  constructor(screen) {
    const { camera } = screen.board;
    const kind = "quiet compact";
    this.screen = screen;
    this.undo = button("Undo", () => screen.undo(), { icon: "undo", kind, key: "U", repeat: true });
    this.hint = button("Hint", () => screen.hint(), { icon: "hint", kind, key: "H" });
    this.rotate = button("Rotate", () => screen.turn(1), {
      icon: "rotate",
      key: "R",
      repeat: true,
    });
    this.confirm = button("Stay", () => screen.confirm());
    const buttons = [this.undo, this.hint, this.rotate, this.confirm];
    this.element = h(
      "section",
      { class: "dock", "aria-label": "Actions" },
      this.abilities,
      this.#prompt,
      h("div", { class: "buttons" }, buttons),
    );
    const look = { kind: "quiet small", bare: true, repeat: true };
    const zoom = { ...look, kind: "quiet small zoom" };
    const spy = { ...look, icon: sprite(WARDEN), key: "V" };
    this.wardens = button("Show a warden", () => screen.lookAtWarden(), spy);
    this.lens = h(
      "div",
      { class: "lens" },
      button("Zoom in", () => camera.zoomBy(1.3), { ...zoom, icon: "plus", key: "+" }),
      button("Zoom out", () => camera.zoomBy(1 / 1.3), { ...zoom, icon: "minus", key: "-" }),
      button("Whole map", () => camera.showAll(), { ...look, icon: "grid", key: "M" }),
      button("Follow the hero", () => screen.recentre(), { ...look, icon: "target", key: "F" }),
      this.wardens,
    );
  }

  /**
   * @param {View} view
   * @param {Move} [advised]
   */
  render(view, advised) {
    this.#prompt.style.minHeight = "";
    enable(this.undo, view.can_undo);
    enable(this.hint, view.status === "playing");
    enable(this.rotate, view.rotations.filter((fit) => fit.distinct).length > 1);
    this.rotate.hidden = view.rotations.length === 0;
    this.wardens.hidden = view.wardens.length === 0;
    /** @type {(label: string, picture: string, key: string, move: Move) => HTMLElement} */
    const ability = (label, picture, key, move) => {
      const isAdvised = advised?.kind === move.kind && advised.direction === move.direction;
      const look = { icon: sprite(picture), key, kind: isAdvised ? "advised" : "" };
      return button(label, () => this.screen.send(move), look);
    };
    fill(
      this.abilities,
      view.can_swap && ability("Swap tile", SWAP, "S", { kind: "swap" }),
      view.clearable.map((direction) =>
        ability(`Clear ${direction}`, PICK, "C", { kind: "clear", direction }),
      ),
    );
  }

  /** @param {string} selector */
  focusAbility(selector) {
    /** @type {HTMLElement | null} */ (this.abilities.querySelector(selector))?.focus();
  }

  /** @param {"Stay" | "Walk here" | "Place" | "Result"} label */
  offer(label) {
    const icons = /** @type {const} */ ({ Stay: "pause", Result: "trophy", Place: "check" });
    const mark = icon(label === "Walk here" ? "next" : icons[label]);
    if (this.confirm.textContent === label && this.confirm.querySelector(".icon")) return;
    fill(this.confirm, mark, h("span", { class: "label" }, label));
    this.confirm.classList.toggle("primary", label !== "Stay");
  }

  /** @param {string} text */
  say(text, { isAdvice = false } = {}) {
    fill(this.#prompt, isAdvice && icon("hint"), h("span", { dir: "auto" }, text));
    this.#prompt.classList.toggle("advice", isAdvice);
    // Were it to shrink again during the turn, the map would shift under the pointer.
    if (isAdvice) this.#prompt.style.minHeight = `${this.#prompt.offsetHeight}px`;
  }
}
