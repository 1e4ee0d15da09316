/** The end of a game. */

import { dialog } from "../shell/dialogs.js";
import { counted, h, sprite } from "../shell/dom.js";
import { pop } from "../shell/motion.js";
import { DARK_LANTERN, HEROES, STAR, WARDEN } from "./art.js";

/** @typedef {import("./types.js").View} View */

/** @param {View} view */
function summary({ status, scenario, spent, turn, oil, par, carried, relics_needed, deck_size }) {
  if (status === "lost") {
    return `The oil ran out on turn ${turn}, with ${carried} of ${relics_needed} relics in hand.`;
  }
  const against = par === null ? "" : ` Par is ${par}.`;
  if (scenario === "first-steps") {
    return `Quinn placed all ${deck_size} tiles in ${counted(turn, "turn")}.${against}`;
  }
  return `You used ${spent} oil and had ${oil || "none"} to spare.${against}`;
}

/** @param {View} view */
function stars({ spent, par, hints }) {
  /** @type {[string, boolean][]} */
  const feats = [
    ["Won", true],
    ["No hints", hints === 0],
    [par !== null && spent < par ? "Beat par" : "Made par", par === null || spent <= par],
  ];
  const items = feats.map(([feat, isEarned], order) => {
    const star = sprite(STAR, { class: `sprite ${isEarned ? "earned" : "missing"}` });
    pop(star, 250 + order * 180);
    return h("li", {}, star, h("span", { class: "unseen" }, isEarned ? "Yes: " : "No: "), feat);
  });
  return h("ul", { class: "stars" }, items);
}

/**
 * @param {View} view
 * @returns {Promise<string>} `undo`, `restart`, `next`, or "" to look at the map.
 */
export function showResult(view) {
  const isWon = view.status === "won";
  const cast = isWon ? view.heroes.map(({ name }) => HEROES[name].art) : [DARK_LANTERN, WARDEN];
  const figures = cast.map((markup) => sprite(markup));
  const scene = h("div", { class: `curtain ${view.status}` }, figures);
  /** @type {import("../shell/dialogs.js").Action[]} */
  const actions = [
    { label: "Try again", value: "restart", icon: "reset", kind: isWon ? "" : "primary" },
    { label: "New expedition", value: "next", icon: "play", kind: isWon ? "primary" : "" },
  ];
  if (view.can_undo) actions.unshift({ label: "Undo", value: "undo", icon: "undo" });
  const victory = view.scenario === "first-steps" ? "All explored!" : "Home safe!";
  const body = [scene, isWon && stars(view), h("p", {}, summary(view))];
  return dialog({ title: isWon ? victory : "Lights out", body, actions, kind: "result" }).closed;
}
