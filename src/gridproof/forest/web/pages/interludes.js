/** What comes between levels: the rewards, the shop and game over. */

import { endRun } from "../shell/api.js";
import { confirmed, dialog } from "../shell/dialogs.js";
import { counted, h, sprite } from "../shell/dom.js";
import { addressOf } from "../shell/host.js";
import { lettering } from "../shell/lettering.js";
import { pop } from "../shell/motion.js";
import { toast } from "../shell/notices.js";
import { stars } from "../shell/stars.js";
import { button, linkButton } from "../shell/widgets.js";
import { COIN, GEM, HEART, MAP, MEDALS, PICK, TRAP } from "./art.js";
import { minutes } from "./bars.js";
import { FOX_DAZED } from "./cast.js";
import { isClassic } from "./cells.js";
import { earnContinue, price } from "./rest.js";
import { Shop } from "./shop.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("../shell/dialogs.js").Content} Content */

/** @type {[import("./types.js").Medal, string][]} */
const MEDAL_NAMES = [
  ["no_trap", "No trap"],
  ["no_hint", "No hint"],
  ["full_clear", "Full clear"],
];

/** Keeps the dialog that goes with the run's status open, so a reload returns to it. */
export class Interludes {
  #run;
  #page;
  #whyLost;
  /** @type {{status: string, close: () => void} | null} */
  #open = null;
  /** @type {Shop | null} */
  #shop = null;

  /**
   * @param {import("./types.js").Run} run
   * @param {import("../shell/game.js").GamePage} page
   * @param {() => string} whyLost
   */
  constructor(run, page, whyLost) {
    this.#whyLost = whyLost;
    this.#run = run;
    this.#page = page;
  }

  get isOpen() {
    return this.#open !== null;
  }

  /**
   * @param {View} view
   * @param {import("./types.js").Happening[]} events
   */
  show(view, events) {
    if (view.status !== this.#open?.status) {
      this.#close();
      if (view.status !== "playing") this.#raise(view);
    }
    this.#shop?.draw(view, events);
  }

  /** Return to game over from a look at the board. */
  reopen() {
    this.show(this.#run.view, []);
  }

  #close() {
    this.#open?.close();
    this.#open = this.#shop = null;
  }

  /** @param {View} view */
  #raise(view) {
    const { status } = view;
    if (status === "shopping") this.#shop = new Shop((kind) => this.#run.move({ kind }));
    const content = this.#shop
      ? {
          title: "Toad's shop",
          body: this.#shop.element,
          buttons: [this.#onward() ?? this.#next("Next level")],
          kind: "market",
        }
      : status === "won"
        ? this.#rewards(view)
        : this.#gameOver(view);
    const { element, close, closed } = dialog({
      ...content,
      kind: `interlude ${content.kind ?? ""}`,
      dismissible: false,
    });
    const open = { status, close };
    this.#open = open;
    const look = /** @type {const} */ ({ icon: "back", bare: true, kind: "small leave" });
    const back = this.#run.snapshot.place ? "Back to the levels" : "Back to Forest";
    element.append(linkButton(back, addressOf("forest"), look));
    // The shop cannot be visited again, so Enter must not leave it unasked.
    /** @type {HTMLElement | null} */ (element.querySelector(".shop, .primary"))?.focus({
      preventScroll: true,
    });
    // A browser may close any dialog on a second Escape, and the run would then be stranded.
    closed.then(() => open === this.#open && this.#raise(this.#run.view));
  }

  /** @param {string} label */
  #next(label) {
    return button(label, () => this.#run.move({ kind: "next" }), {
      icon: "next",
      kind: "primary big",
    });
  }

  /** The way on from a level of a campaign or a corpus. */
  #onward() {
    const { onward } = this.#page;
    const go = async () => {
      this.#close();
      if ((await onward?.go()) === false) this.reopen();
    };
    return onward && button(onward.label, go, { icon: "next", kind: "primary big" });
  }

  /**
   * A new board if the server chose the seed; else the same one again.
   * @param {string} kind
   */
  #again(kind) {
    const { origin, source, finished, place } = this.#run.snapshot;
    const { mode, seed, options } = origin;
    if (mode === "imported" && !place) return null;
    /** @type {Record<string, string | undefined>} */
    const labels = { campaign: "Start over", daily: "Play again", imported: "Try again" };
    const label = labels[mode] ?? "New board";
    const link = mode === "campaign" && source.link;
    const start = place
      ? { campaign: place.key, number: place.number, fresh: true }
      : { mode, options, link, fresh: true, seed: mode === "daily" ? seed : undefined };
    const restart = async () => {
      const warning = "This run ends for good, and a new one begins. Your best score is kept.";
      const isLost = this.#run.view.status === "lost";
      if (isLost && !place && !(await confirmed(`${label}?`, warning, label))) return;
      this.#close();
      // The old run goes last, so that a refusal leaves the player with it.
      if (!(await this.#page.begin(start))) this.#raise(this.#run.view);
      else if (!finished) await endRun("forest", this.#run.snapshot);
    };
    return button(label, restart, { icon: "reset", kind });
  }

  /** Decline to continue. */
  async #end() {
    const { view } = this.#run;
    if (!(await this.#run.end())) return;
    this.#close();
    await this.#page.leave({ replace: true });
    toast(`The run has ended with ${counted(view.score, "point")}.`);
  }

  /**
   * @param {View} view
   * @returns {Content}
   */
  #rewards(view) {
    const { coins, gems, medals, item, points } = /** @type {import("./types.js").Rewards} */ (
      view.rewards
    );
    const badges = MEDAL_NAMES.map(([medal, name], index) => {
      const isWon = medals.includes(medal);
      const badge = h(
        "li",
        { class: isWon ? "won" : "missed" },
        sprite(MEDALS[medal]),
        h("b", {}, name),
        h("small", {}, isWon ? "Earned" : "Missed"),
      );
      if (isWon) pop(badge.children[0], 250 + index * 180);
      return badge;
    });
    const haul = [
      (view.exit || coins > 0) && entry(COIN, counted(coins, "coin")),
      gems > 0 && entry(GEM, counted(gems, "gem")),
      view.level !== null && entry(HEART, "Lives restored"),
      item && entry({ map: MAP, pick: PICK }[item], `A gift: one ${item}`),
    ];
    const caption = view.clock
      ? `points in ${minutes(view.clock.seconds)}`
      : `points, ${view.score.toLocaleString("en")} in all`;
    const buttons = view.actions.includes("next")
      ? [this.#next(view.shop_next ? "Visit the shop" : "Next level")]
      : [this.#again(this.#page.onward ? "" : "primary"), this.#onward() ?? toMenu()];
    const earned = 1 + medals.filter((medal) => medal !== "full_clear").length;
    const body = [
      this.#run.snapshot.place && h("p", { class: "earned-stars" }, stars(earned)),
      h("ul", { class: "medals", "aria-label": "Medals" }, badges),
      haul.some(Boolean) && h("ul", { class: "haul", "aria-label": "Rewards" }, haul),
      tally(points, caption),
    ];
    return { title: view.level ? `Level ${view.level} clear!` : "You made it!", body, buttons };
  }

  /**
   * @param {View} view
   * @returns {Content}
   */
  #gameOver(view) {
    const canContinue = view.actions.includes("continue");
    const goOn = async () => {
      if ((await earnContinue(view)) && this.#run.view.actions.includes("continue")) {
        await this.#run.move({ kind: "continue" });
      }
    };
    const look = () => {
      this.#close();
      /** @type {HTMLElement | null} */ (document.querySelector(".offer .button"))?.focus();
    };
    const haul = [
      view.level !== null && entry(MEDALS.full_clear, counted(view.levels_cleared, "level")),
      (!isClassic(view) || view.coins > 0) && entry(COIN, counted(view.coins_gathered, "coin")),
      (!isClassic(view) || view.gems > 0) && entry(GEM, counted(view.gems_gathered, "gem")),
    ];
    const time = view.clock ? `, in ${minutes(view.clock.seconds)}` : "";
    const opened = view.view.join("").replace(/\D/g, "").length;
    const safe = opened + view.view.join("").replace(/[^?F*]/g, "").length - view.traps;
    const body = [
      h("div", { class: "scene" }, sprite(FOX_DAZED), sprite(TRAP)),
      h("p", {}, this.#whyLost()),
      isClassic(view)
        ? tally(opened, `of ${safe} safe cells open${time}`)
        : tally(view.score, `total score${time}`),
      haul.some(Boolean) && h("ul", { class: "haul", "aria-label": "Gathered" }, haul),
      canContinue
        ? h("p", { class: "muted price" }, price, " to go on with full lives.")
        : h("p", { class: "muted" }, "You have already continued on this level."),
    ];
    const buttons = [
      canContinue ? button("Continue", goOn, { icon: sprite(HEART), kind: "primary" }) : null,
      button("Look at the board", look, { icon: "eye" }),
      this.#again(canContinue ? "" : "primary"),
      canContinue ? button("End run", () => this.#end(), { icon: "close" }) : toMenu(),
    ];
    return { title: "Game over", body, buttons, kind: "beaten" };
  }
}

function toMenu() {
  return linkButton("Menu", addressOf(""), { icon: "home" });
}

/**
 * @param {string} picture
 * @param {string} text
 */
function entry(picture, text) {
  return h("li", {}, sprite(picture), text);
}

/**
 * @param {number} points
 * @param {string} caption
 */
function tally(points, caption) {
  return h(
    "p",
    { class: "tally" },
    lettering(points.toLocaleString("en")),
    " ",
    h("span", {}, caption),
  );
}
