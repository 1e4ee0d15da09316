/** The first screen: the campaigns, and the other ways to play. */

import { campaignsOf, partsOf } from "../shell/campaign.js";
import { importLevel } from "../shell/dialogs.js";
import { h, sprite } from "../shell/dom.js";
import { addressOf } from "../shell/host.js";
import { button, linkButton } from "../shell/widgets.js";
import { arrowArt, CAT, CRACK, GAP, HOLE, MOUSE, portrait, ROCKET, WALL } from "./art.js";

/** @typedef {import("../shell/game.js").Begin} Begin */

export const FORMATS =
  "Gridproof's JSON, a text drawing, a Tiled map, or a level of ShokoRocket, ccr-ai or chuchusolver.";

/** @type {Record<string, string | undefined>} */
const EMBLEMS = {
  wall: WALL,
  hole: HOLE,
  cat: portrait(CAT),
  crack: arrowArt("east") + CRACK,
  arrow: arrowArt("north"),
  gap: GAP,
  rocket: ROCKET,
};

/** @param {string} name */
export function emblem(name) {
  return sprite(EMBLEMS[name] ?? portrait(MOUSE));
}

/**
 * @param {import("../shell/api.js").Progress} progress
 * @param {Begin} begin
 */
export async function lobby(progress, begin) {
  const campaigns = (await campaignsOf("rockets")).map((campaign) => ({
    ...campaign,
    ...partsOf(campaign, begin, emblem),
  }));
  const latest = progress.bests.find(({ key }) => key.startsWith("level-"));
  const begun = campaigns.filter(({ earned }) => earned > 0);
  const current =
    begun.find(({ title }) => latest?.title.startsWith(`${title}:`)) ?? begun[0] ?? campaigns[0];
  const start = current.start ?? campaigns.find((campaign) => campaign.start)?.start;
  const stage = (progress.bests.find(({ key }) => key === "endless")?.points ?? 0) + 1;

  const ways = h(
    "div",
    { class: "bar ways" },
    start,
    button(progress.daily_done ? "Daily done" : "Daily puzzle", () => begin({ mode: "daily" }), {
      icon: progress.daily_done ? "check" : "calendar",
    }),
    button(
      stage > 1 ? `Endless ${stage}` : "Endless",
      () => begin({ mode: "endless", options: { number: stage } }),
      {
        icon: "endless",
        kind: start ? "" : "primary big",
      },
    ),
    linkButton("Editor", addressOf("rockets", "editor"), { icon: "edit" }),
    button("Import", () => importLevel(FORMATS, (file) => begin({ file })), {
      icon: "upload",
    }),
  );
  const shelves = campaigns.map((campaign) => {
    const { title, about, tally, chapters } = campaign;
    const summary = h(
      "summary",
      {},
      h("h2", {}, title),
      tally,
      h("span", { class: "muted" }, about),
    );
    const open = campaign === current || (start && campaign.start === start);
    return h("details", { class: "shelf", open }, summary, chapters);
  });
  return { element: h("div", { class: "lobby" }, ways, shelves) };
}
