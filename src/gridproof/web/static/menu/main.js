/** The menu: a card for each game, with the player's progress in it. */

import { request, whenDayEnds } from "../shell/api.js";
import { dialog } from "../shell/dialogs.js";
import { capitalised, fill, h } from "../shell/dom.js";
import { muteSwitch } from "../shell/frame.js";
import { addressOf, host } from "../shell/host.js";
import { lettering } from "../shell/lettering.js";
import { button, linkButton } from "../shell/widgets.js";
import { moveProgress } from "./devices.js";

/** @typedef {import("../shell/api.js").Progress} Progress */

const RECORDS_SHOWN = 100;

/** @param {Progress} progress */
function showRecords({ game, bests }) {
  const rows = bests
    .slice(0, RECORDS_SHOWN)
    .map(({ title, text }) => h("div", {}, h("dt", {}, title), h("dd", {}, text)));
  const body = rows.length
    ? h("dl", { class: "records" }, rows)
    : h("p", {}, "Nothing yet. Win a level, and your best result is kept here.");
  dialog({ title: `${capitalised(game)} records`, body });
}

/** @param {Progress} progress */
function card(progress) {
  const { game, about, daily_done: isDone, unfinished } = progress;
  const name = capitalised(game);
  const latest = unfinished.find(({ source }) => !source.link);
  const daily = linkButton(
    isDone ? "Daily done" : "Daily puzzle",
    addressOf(game, { mode: "daily" }),
    {
      icon: isDone ? "check" : "calendar",
    },
  );
  const records = button(`${name} records`, () => showRecords(progress), {
    icon: "trophy",
    bare: true,
  });
  return h(
    "section",
    { class: "card panel", "aria-label": name },
    h("img", {
      src: new URL(`../${game}/cover.svg`, import.meta.url),
      alt: "",
      width: 400,
      height: 260,
    }),
    h("h2", {}, lettering(name)),
    h("p", {}, about),
    latest &&
      h(
        "a",
        { class: "resume", href: addressOf(game, { run: latest.id }) },
        `Continue: ${latest.title}`,
      ),
    linkButton(`Play ${name}`, addressOf(game), { icon: "play", kind: "primary big play" }),
    h("div", { class: "more" }, daily, records),
  );
}

/** @type {{games: Progress[], corpus: string | null, visitors: boolean}} */
const { games, corpus, visitors } = await request("/api/menu");
const cards = h("div", { class: "cards" }, games.map(card));
document.body.prepend(
  h(
    "main",
    { class: "menu" },
    h("div", { class: "corner" }, muteSwitch()),
    h("h1", { "aria-label": "Gridproof" }, lettering("Grid"), lettering("proof")),
    h("p", { class: "motto" }, "Every level comes with proof that it can be won."),
    cards,
    h(
      "div",
      { class: "bar" },
      corpus && linkButton(`Browse ${corpus}`, "/corpus", { icon: "grid", kind: "quiet" }),
      visitors && button("Play on another device", moveProgress, { icon: "lock", kind: "quiet" }),
      host.tools(),
    ),
  ),
);
whenDayEnds(games[0], async function refresh() {
  /** @type {{games: Progress[]}} */
  const { games } = await request("/api/menu");
  fill(cards, games.map(card));
  whenDayEnds(games[0], refresh);
});
