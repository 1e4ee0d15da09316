/** The toad's stall. */

import { counted, fill, h, set, sprite } from "../shell/dom.js";
import { animate, SPRING } from "../shell/motion.js";
import { play } from "../shell/sound.js";
import { button, stat } from "../shell/widgets.js";
import { COIN, GEM, MAP, PICK } from "./art.js";
import { TOAD } from "./cast.js";
import { SOUNDS } from "./sounds.js";

const WARES = /** @type {const} */ ([
  {
    name: "map",
    stock: "maps",
    move: "buy_map",
    picture: MAP,
    verb: "Buy",
    about: "Opens a 3×3.",
  },
  {
    name: "pick",
    stock: "picks",
    move: "buy_pick",
    picture: PICK,
    verb: "Buy",
    about: "Digs one cell.",
  },
  {
    name: "gem",
    stock: "gems",
    move: "sell_gem",
    picture: GEM,
    verb: "Sell",
    about: "Costs no score.",
  },
]);

export class Shop {
  #patter = h("p", { class: "patter", role: "status" });
  #purse = h("div", { class: "purse" });
  #rows;
  element;

  /** @param {(move: string) => unknown} trade */
  constructor(trade) {
    this.#rows = WARES.map((ware) => {
      // A disabled button would drop the keyboard's focus, so it only says that it is.
      const act = () => deal.ariaDisabled === "true" || trade(ware.move);
      const deal = button(ware.verb, act);
      const [picture, owned, price] = [sprite(ware.picture), h("small"), h("b")];
      const unseen = (/** @type {string} */ text) => h("span", { class: "unseen" }, text);
      deal.append(unseen(` a ${ware.name} for `), sprite(COIN), price, unseen(" coins"));
      const words = h("div", {}, h("b", {}, ware.name), owned, h("p", {}, ware.about));
      return { ware, deal, picture, owned, price, row: h("li", {}, picture, words, deal) };
    });
    this.element = h(
      "div",
      { class: "shop", tabindex: -1 },
      h("div", { class: "stall" }, sprite(TOAD), this.#patter),
      this.#purse,
      h(
        "ul",
        { class: "wares" },
        this.#rows.map(({ row }) => row),
      ),
    );
  }

  /**
   * @param {import("./types.js").View} view
   * @param {import("./types.js").Happening[]} events
   */
  draw(view, events) {
    const done = events.find(({ kind }) => kind === "bought" || kind === "sold");
    for (const { ware, deal, picture, owned, price } of this.#rows) {
      fill(price, view.prices[ware.name]);
      fill(owned, `You have ${view[ware.stock]}`);

      set(deal, { "aria-disabled": !view.actions.includes(ware.move) });
      if (done?.name === ware.name) animate(picture, { scale: [1.6, 1] }, { easing: SPRING });
    }
    fill(this.#purse, stat("Coins", view.coins, sprite(COIN)));
    const thanks = done?.kind === "sold" ? "What a sparkle!" : `One ${done?.name}, a fine choice!`;
    const greeting = view.actions.includes("buy_map")
      ? "Evening, traveller! What will it be?"
      : "A light purse? Dig up every treasure on your way.";
    fill(
      this.#patter,
      done ? `${thanks} That leaves you ${counted(view.coins, "coin")}.` : greeting,
    );
    if (done) play(done.kind === "sold" ? SOUNDS.gem : "coin");
  }
}
