/** The end of a game. */

import { dialog } from "../shell/dialogs.js";
import { counted, h, sprite } from "../shell/dom.js";
import { beat, confetti, pop } from "../shell/motion.js";
import { play } from "../shell/sound.js";
import { DARK_LANTERN, HEROES, STAR, WARDEN } from "./art.js";
import { joined, lastOilWords, strandedWords } from "./words.js";

/** @typedef {import("./types.js").View} View */

/** @param {View} view */
function whyLost(view) {
  const { turn, carried, relics_needed: needed } = view;
  return joined(
    `The oil ran out on turn ${turn}, with ${carried} of ${needed} relics in hand.`,
    lastOilWords(view),
    strandedWords(view),
    !view.can_undo && "There is no Undo, because the last move placed a tile.",
  );
}

/** @param {View} view */
function howWon({ scenario, spent, turn, oil, par, deck_size }) {
  const against = par === null ? "" : ` Par is ${par}.`;
  if (scenario === "first-steps") {
    return `Quinn placed all ${deck_size} tiles in ${counted(turn, "turn")}.${against}`;
  }
  return `You used ${spent} oil and had ${oil || "none"} to spare.${against}`;
}

/** @param {View} view */
function stars({ spent, par, hints, replay }) {
  /** @type {[string, boolean][]} */
  const feats = [
    ["Won", true],
    [replay ? "First try" : "No hints", hints === 0 && !replay],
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
 * @param {string} next What the way on is called.
 * @returns {Promise<string>} `undo`, `restart`, `next`, or "" to look at the map.
 */
function showResult(view, next) {
  const isWon = view.status === "won";
  const cast = isWon ? view.heroes.map(({ name }) => HEROES[name].art) : [DARK_LANTERN, WARDEN];
  const figures = cast.map((markup) => sprite(markup));
  const scene = h("div", { class: `curtain ${view.status}` }, figures);
  /** @type {import("../shell/dialogs.js").Action[]} */
  const actions = [
    { label: "Try again", value: "restart", icon: "reset", kind: isWon ? "" : "primary" },
    { label: next, value: "next", icon: "play", kind: isWon ? "primary" : "" },
  ];
  if (!isWon) actions.unshift({ label: "Look at the map", value: "", icon: "eye" });
  if (view.can_undo) actions.unshift({ label: "Undo", value: "undo", icon: "undo" });
  const victory = view.scenario === "first-steps" ? "All explored!" : "Home safe!";
  const body = [scene, isWon && stars(view), h("p", {}, isWon ? howWon(view) : whyLost(view))];
  return dialog({ title: isWon ? victory : "Lights out", body, actions, kind: "result" }).closed;
}

/**
 * Show the result, and do what the player then chooses.
 * @param {import("./types.js").Run} run
 * @param {import("../shell/game.js").GamePage} page
 * @param {{isFresh?: boolean}} [how] Fresh if the game has only just ended.
 */
export async function finish(run, page, { isFresh = false } = {}) {
  if (isFresh) {
    play(run.view.status === "won" ? "win" : "lose");
    if (run.view.status === "won") confetti();
    await beat(900);
  }
  if (run.view.status === "playing" || document.querySelector("dialog.result")) return;
  const onward = run.view.status === "won" ? page.onward : null;
  const otherwise = run.snapshot.place ? "All levels" : "New expedition";
  const wish = await showResult(run.view, onward?.label ?? otherwise);
  const { mode, options } = run.snapshot.origin;
  if (wish === "undo" || wish === "restart") await run.move({ kind: wish }, { queue: true });
  else if (wish === "next" && onward) await onward.go();
  else if (wish === "next" && mode === "expedition")
    await page.begin({ mode, options, fresh: true });
  else if (wish === "next") await page.leave();
}
