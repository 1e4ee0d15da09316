/** The bars above and below the grid. */

import { fill, h, set, sprite } from "../shell/dom.js";
import { repeat } from "../shell/host.js";
import { lettering } from "../shell/lettering.js";
import { button, stat } from "../shell/widgets.js";
import { COIN, DOOR, FLAG, GEM, HEART, LADDER, LANTERN, MAP, NO_HEART, PICK, TRAP } from "./art.js";
import { isClassic } from "./cells.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {"map" | "pick" | "flag"} Tool */

const LONGEST_LETTERED = 14;

/**
 * `1:05`.
 * @param {number} seconds
 */
export function minutes(seconds) {
  return `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;
}

/**
 * @param {Element} holder
 * @param {string | number} value
 */
function show(holder, value) {
  fill(/** @type {Element} */ (holder.lastElementChild), value.toLocaleString("en"));
}

export class StatusBar {
  #title = h("h2");
  lives = h("span", { class: "stat lives", role: "img" });
  coins = stat("Coins", 0, sprite(COIN));
  gems = stat("Gems", 0, sprite(GEM));
  traps = stat("Traps left", 0, sprite(TRAP));
  #score = stat("Score", 0);
  #clock = stat("Time", "0:00");
  #ticking = 0;
  element = h(
    "div",
    { class: "status" },
    h("div", { class: "bar" }, this.#title, this.#score, this.#clock),
    h("div", { class: "bar" }, this.lives, this.coins, this.gems, this.traps),
  );

  /** @param {View} view */
  draw(view) {
    const title = view.in_room ? "Hidden room" : view.title;
    fill(
      this.#title,
      title.length > LONGEST_LETTERED ? h("span", { title }, title) : lettering(title),
    );
    const hearts = Array.from({ length: view.max_lives }, (_, index) =>
      sprite(index < view.lives ? HEART : NO_HEART),
    );
    set(fill(this.lives, hearts), { "aria-label": `${view.lives} of ${view.max_lives} lives` });
    show(this.coins, view.coins);
    show(this.gems, view.gems);
    show(this.traps, view.traps_left);
    show(this.#score, view.score);
    this.coins.hidden = isClassic(view) && view.coins === 0;
    this.gems.hidden = isClassic(view) && view.gems === 0;
    this.#score.hidden = view.clock !== null;
    this.#runClock(view);
  }

  /** @param {View} view */
  #runClock({ clock }) {
    clearInterval(this.#ticking);
    this.#clock.hidden = clock === null;
    if (!clock) return;
    const since = performance.now();
    const tick = () => {
      const passed = Math.min((performance.now() - since) / 1000, clock.runs_for);
      show(this.#clock, minutes(clock.seconds + passed));
    };
    tick();
    if (clock.runs_for > 0) this.#ticking = repeat(tick, 250);
  }
}

export class ToolBar {
  #counts = { map: h("b", { class: "count" }), pick: h("b", { class: "count" }) };
  #buttons;
  element;

  /** @param {{choose: (tool: Tool) => void, hint: () => void, travel: () => void}} on */
  constructor(on) {
    /** @type {(label: string, picture: string, key: string, act: () => void) => HTMLButtonElement} */
    const tool = (label, picture, key, act) =>
      button(label, act, {
        icon: sprite(picture),
        kind: "tool",
        key,
        repeat: label !== "Hint" && key !== "R",
      });
    this.#buttons = {
      map: tool("Map", MAP, "M", () => on.choose("map")),
      pick: tool("Pick", PICK, "P", () => on.choose("pick")),
      flag: tool("Flag", FLAG, "F", () => on.choose("flag")),
      hint: tool("Hint", LANTERN, "H", on.hint),
      enter: tool("Room", DOOR, "R", on.travel),
      leave: tool("Leave", LADDER, "R", on.travel),
    };
    this.#buttons.map.append(this.#counts.map);
    this.#buttons.pick.append(this.#counts.pick);
    this.element = h(
      "div",
      { class: "toolbar", role: "group", "aria-label": "Tools" },
      Object.values(this.#buttons),
    );
  }

  /**
   * @param {View} view
   * @param {Tool | null} chosen
   */
  draw(view, chosen) {
    const buttons = this.#buttons;
    for (const [item, count] of /** @type {const} */ ([
      ["map", view.maps],
      ["pick", view.picks],
    ])) {
      fill(this.#counts[item], `×${count}`);
      buttons[item].hidden = count === 0 && view.level === null;
      buttons[item].classList.toggle("spent", count === 0);
      buttons[item].classList.toggle(
        "taught",
        count > 0 && !chosen && view.lesson?.idea === "items",
      );
    }
    for (const tool of /** @type {const} */ (["map", "pick", "flag"])) {
      set(buttons[tool], { "aria-pressed": tool === chosen });
    }
    buttons.enter.hidden = !view.door_found || view.in_room;
    buttons.leave.hidden = !view.in_room;
  }

  /** @param {boolean} isHalfway Whether a hint's first step is showing. */
  offerReason(isHalfway) {
    show(this.#buttons.hint, isHalfway ? "Explain" : "Hint");
    this.#buttons.hint.classList.toggle("primary", isHalfway);
  }
}
