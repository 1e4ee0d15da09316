/** The first screen: the adventure, today's puzzle, free play and the best scores. */

import { confirmed, importLevel } from "../shell/dialogs.js";
import { h, set, sprite } from "../shell/dom.js";
import { addressOf } from "../shell/host.js";
import { lettering } from "../shell/lettering.js";
import { recall, remember } from "../shell/preferences.js";
import { button, field, linkButton, select } from "../shell/widgets.js";
import { MEDALS } from "./art.js";

/** @typedef {import("../shell/api.js").Progress} Progress */
/** @typedef {import("../shell/game.js").Begin} Begin */

const MAX_SIDE = 64;
const BESTS_SHOWN = 4;
const FORMATS =
  "A Gridproof level, a grid of text or emoji, an MBF or Metasweeper file, or an ID, link or save of Simon Tatham's Mines.";
const PRESETS = {
  Beginner: { width: 9, height: 9, traps: 10 },
  Skilled: { width: 16, height: 16, traps: 40 },
  Expert: { width: 30, height: 16, traps: 99 },
};
/** @type {[string, string][]} */
const KINDS = [
  ["false", "Forest"],
  ["true", "Classic"],
];
/** @type {[string, string][]} */
const TIERS = [
  ["0", "Any tier"],
  ["1", "1: one number"],
  ["2", "2: two numbers"],
  ["3", "3: three or more"],
];

/**
 * @param {Progress} progress
 * @param {Begin} begin
 */
export function lobby(progress, begin) {
  const side = h("div", { class: "stack" }, freePlay(progress, begin), bests(progress));
  return { element: h("div", { class: "lobby" }, adventure(progress, begin), side) };
}

/**
 * A campaign that a link began does not take the place of the player's own.
 * @param {import("../shell/api.js").Unfinished} run
 */
function isAdventure({ origin, source }) {
  return origin.mode === "campaign" && !origin.options.level && !source.link;
}

/**
 * @param {Progress} progress
 * @param {Begin} begin
 */
function adventure({ unfinished, daily_done: isDone }, begin) {
  const saved = unfinished.find(isAdventure);
  const setOut = () => begin({ mode: "campaign", fresh: true });
  const startOver = async () => {
    const text = "You start again from level 1. This adventure waits under Unfinished.";
    if (await confirmed("New adventure", text, "Start again")) setOut();
  };
  const big = /** @type {const} */ ({ icon: "play", kind: "primary big" });
  const daily = button(isDone ? "Daily done" : "Daily puzzle", () => begin({ mode: "daily" }), {
    icon: isDone ? "check" : "calendar",
  });
  return h(
    "section",
    { class: "adventure panel", "aria-label": "Adventure" },
    h("img", { src: new URL("cover.svg", import.meta.url), alt: "", width: 400, height: 260 }),
    h("h2", {}, lettering("Adventure")),
    h("p", {}, "Lead the fox ever deeper into the woods. Every trap can be found without a guess."),
    saved
      ? button(`Continue: ${saved.title}`, () => begin({ run: saved.id }), big)
      : button("Start the adventure", setOut, big),
    h(
      "div",
      { class: "pair" },
      daily,
      saved && button("New adventure", startOver, { icon: "reset" }),
    ),
  );
}

/**
 * @param {Progress} progress
 * @param {Begin} begin
 */
function freePlay({ unfinished }, begin) {
  const last = { ...PRESETS.Beginner, classic: "false", tier: "0", ...recall("forest.free", {}) };
  /** @type {(name: "width" | "height" | "traps", min: number, max: number) => HTMLInputElement} */
  const amount = (name, min, max) =>
    h("input", { type: "number", name, min, max, required: true, value: last[name] });
  const inputs = {
    width: amount("width", 3, MAX_SIDE),
    height: amount("height", 3, MAX_SIDE),
    traps: amount("traps", 1, MAX_SIDE ** 2),
  };
  const names = /** @type {const} */ (["width", "height", "traps"]);
  const presets = Object.entries(PRESETS).map(([label, sizes]) => {
    const choose = () => {
      for (const name of names) inputs[name].value = `${sizes[name]}`;
      showChosen();
    };
    return button(label, choose, { kind: "small" });
  });
  const showChosen = () =>
    Object.values(PRESETS).forEach((sizes, index) => {
      const isChosen = names.every((name) => inputs[name].valueAsNumber === sizes[name]);
      set(presets[index], { "aria-pressed": isChosen });
    });
  showChosen();

  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const options = Object.fromEntries(new FormData(form));
    remember("forest.free", options);
    begin({ mode: "free", options, fresh: true });
  };
  const bring = () => importLevel(FORMATS, (file) => begin({ file }));
  const saved = unfinished.find(({ origin }) => ["free", "imported"].includes(origin.mode));
  /** @type {HTMLFormElement} */
  const form = h(
    "form",
    { class: "free panel stack", "aria-label": "Free play", onsubmit, oninput: showChosen },
    h("h2", {}, lettering("Free play")),
    h("div", { class: "pair" }, presets),
    h(
      "div",
      { class: "pair" },
      field("Width", inputs.width),
      field("Height", inputs.height),
      field("Traps", inputs.traps),
    ),
    h(
      "div",
      { class: "pair" },
      field("Board", select(KINDS, last.classic, { name: "classic" })),
      field("Hardest step", select(TIERS, last.tier, { name: "tier" })),
    ),
    h(
      "div",
      { class: "pair" },
      button("Import", bring, { icon: "upload" }),
      button("Play", () => {}, { icon: "play", kind: "primary", attributes: { type: "submit" } }),
    ),
    saved &&
      linkButton(`Continue: ${saved.title}`, addressOf("forest", { run: saved.id }), {
        kind: "small resume",
      }),
  );
  return form;
}

/** @param {Progress} progress */
function bests({ bests: all }) {
  const first = all.filter(({ key }) => key === "campaign");
  const shown = [...first, ...all.filter((best) => !first.includes(best))].slice(0, BESTS_SHOWN);
  const rows = shown.map(({ title, text }) => h("div", {}, h("dt", {}, title), h("dd", {}, text)));
  return h(
    "section",
    { class: "bests panel", "aria-label": "Best scores" },
    sprite(MEDALS.full_clear),
    h(
      "div",
      {},
      h("h2", {}, "Best scores"),
      rows.length
        ? h("dl", {}, rows)
        : h("p", { class: "muted" }, "Win a level to set your first."),
    ),
  );
}
