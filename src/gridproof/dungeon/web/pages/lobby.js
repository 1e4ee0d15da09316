/** The choice of scenario and party. */

import { importLevel } from "../shell/dialogs.js";
import { capitalised, fill, h, set, sprite } from "../shell/dom.js";
import { addressOf } from "../shell/host.js";
import { lettering } from "../shell/lettering.js";
import { recall, remember } from "../shell/preferences.js";
import { play } from "../shell/sound.js";
import { button, linkButton } from "../shell/widgets.js";
import { HEROES, LANTERN } from "./art.js";
import { catalogue } from "./catalogue.js";
import { tilePicture } from "./tiles.js";
import { PROMISE } from "./words.js";

/** @typedef {import("../shell/game.js").Begin} Begin */
/** @typedef {import("../shell/api.js").Progress} Progress */

const USUAL = { party: "quinn", difficulty: "normal", tiles: "12" };
const DIFFICULTIES = ["easy", "normal", "hard"];
const SIZES = ["12", "20", "28", "40"];
const LINES_SHOWN = 3;

/** @param {string} text */
const heading = (text) => h("h2", {}, lettering(text));

/**
 * One of a few, as a row of radio buttons.
 * @type {(legend: string, name: string, values: string[], chosen: string) => HTMLElement}
 */
function choice(legend, name, values, chosen) {
  const options = values.map((value) => {
    const input = h("input", { type: "radio", name, value, checked: value === chosen });
    return h("label", {}, input, h("span", {}, capitalised(value)));
  });
  return h("fieldset", { class: "choice" }, h("legend", {}, legend), h("div", {}, options));
}

/**
 * Heroes take their turns in the order in which they were picked.
 * @param {string[]} party Changed in place.
 * @param {() => void} onchange
 */
function roster(party, onchange) {
  const cards = catalogue.heroes.map(({ name, title, text }) => {
    const order = h("span", { class: "order", "aria-hidden": true });
    const onclick = () => {
      const place = party.indexOf(name);
      if (place < 0) party.push(name);
      else party.splice(place, 1);
      play(place < 0 ? "place" : "remove");
      show();
    };
    const style = { "--hero": HEROES[name].colour };
    const face = [order, sprite(HEROES[name].art), h("b", {}, title), h("small", {}, text)];
    const card = h("button", { type: "button", class: "recruit", onclick, style }, face);
    return { name, order, card };
  });
  const show = () => {
    for (const { name, order, card } of cards) {
      set(card, { "aria-pressed": party.includes(name) });
      fill(order, party.includes(name) ? party.indexOf(name) + 1 : "+");
    }
    onchange();
  };
  show();
  const legend = h("legend", {}, `Party of 1 to ${cards.length}, at one screen`);
  const buttons = cards.map(({ card }) => card);
  return h("fieldset", {}, legend, h("div", { class: "roster" }, buttons));
}

/** @param {Begin} begin */
function expedition(begin) {
  const last = { ...USUAL, ...recall("dungeon.expedition", USUAL) };
  const party = `${last.party}`.split(",").filter((name) => Object.hasOwn(HEROES, name));
  const setOut = () => {
    const options = { ...Object.fromEntries(new FormData(form)), party: party.join(",") };
    remember("dungeon.expedition", options);
    begin({ mode: "expedition", options, fresh: true });
  };
  const go = button("Set out", setOut, { icon: "play", kind: "primary big" });
  const showReady = () => {
    go.disabled = party.length === 0;
    go.lastChild?.replaceWith(h("span", {}, party.length ? "Set out" : "Pick a hero"));
  };
  const about = `Find ${catalogue.relics} relics and get everyone back to the stairs before the lantern dies.`;
  /** @type {HTMLFormElement} */
  const form = h(
    "form",
    { class: "panel stack muster", "aria-label": "Expedition" },
    h("header", {}, heading("Expedition"), h("p", {}, about, " ", h("b", {}, PROMISE))),
    roster(party, showReady),
    h(
      "div",
      { class: "choices" },
      choice("Difficulty", "difficulty", DIFFICULTIES, last.difficulty),
      choice("Tiles", "tiles", SIZES, last.tiles),
    ),
    go,
  );
  form.addEventListener("submit", (event) => event.preventDefault());
  return form;
}

/** @type {(title: string, picture: Element, text: string, action: Element) => HTMLElement} */
function offer(title, picture, text, action) {
  const parts = [picture, heading(title), h("p", {}, text), action];
  return h("section", { class: "panel offer-card", "aria-label": title }, parts);
}

/** @param {Progress} progress */
function logbook({ unfinished, bests }) {
  const links = unfinished
    .slice(0, LINES_SHOWN)
    .map(({ id, title }) =>
      linkButton(title, addressOf("dungeon", { run: id }), { kind: "quiet small" }),
    );
  const others = unfinished.length - links.length;
  const more = others > 0 && h("p", {}, `${others} more under Unfinished, at the top.`);
  const rows = bests
    .slice(0, LINES_SHOWN)
    .map(({ title, text }) => h("div", {}, h("dt", {}, title), h("dd", {}, text)));
  const records = rows.length ? h("dl", {}, rows) : h("p", {}, "Your best wins are kept here.");
  return h(
    "section",
    { class: "logbook", "aria-label": "Logbook" },
    links.length > 0 && h("div", {}, h("h2", {}, "Continue"), links, more),
    h("div", {}, h("h2", {}, "Best scores"), records),
  );
}

/**
 * @param {Progress} progress
 * @param {Begin} begin
 */
export function lobby(progress, begin) {
  const isDone = progress.daily_done;
  const result = progress.bests.find(({ key }) => key === `daily-${progress.daily_seed}`);
  const firstSteps = offer(
    "First steps",
    tilePicture("start", { doors: "unexplored" }),
    "Quinn, eight tiles and no hurry.",
    button("Learn to explore", () => begin({ mode: "first-steps" }), { icon: "play" }),
  );
  const daily = offer(
    "Daily",
    sprite(LANTERN),
    result ? `Won today: ${result.text}.` : "One expedition for everyone.",
    button(isDone ? "Daily done" : "Daily puzzle", () => begin({ mode: "daily" }), {
      icon: isDone ? "check" : "calendar",
    }),
  );
  const side = h("div", { class: "stack" }, firstSteps, daily);
  const element = h("div", { class: "lobby" }, side, expedition(begin), logbook(progress));
  return { element, tools: [importButton(begin)] };
}

/** @param {Begin} begin */
function importButton(begin) {
  const about = "A Dungeon level as JSON, or a level of a JSONL or CSV corpus.";
  const ask = () => importLevel(about, (file) => begin({ file }));
  return button("Import", ask, { icon: "upload", kind: "quiet compact" });
}
