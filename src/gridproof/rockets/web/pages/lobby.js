/** The first screen: the campaign's chapters, and the other ways to play. */

import { request } from "../shell/api.js";
import { importLevel } from "../shell/dialogs.js";
import { h, sprite } from "../shell/dom.js";
import { lettering } from "../shell/lettering.js";
import { button, linkButton, stat } from "../shell/widgets.js";
import { arrowArt, CAT, CRACK, GAP, HOLE, MOUSE, portrait, ROCKET, STAR, WALL } from "./art.js";
import { stars } from "./marks.js";

/** @typedef {import("../shell/game.js").Begin} Begin */
/** @typedef {{key: string, title: string, about: string, numbers: number[]}} Chapter */

export const FORMATS =
  "Gridproof's JSON, a text drawing, or a level of ShokoRocket, ccr-ai or chuchusolver.";

/** @type {Record<string, string | undefined>} */
const EMBLEMS = {
  turns: WALL,
  holes: HOLE,
  cats: portrait(CAT),
  breaking: arrowArt("east") + CRACK,
  stocks: arrowArt("north"),
  gaps: GAP,
  traps: HOLE,
  finale: ROCKET,
};

/**
 * @param {import("../shell/api.js").Progress} progress
 * @param {Begin} begin
 */
export async function lobby(progress, begin) {
  const points = new Map(progress.bests.map((best) => [best.key, best.points]));
  const [{ cards, upNext, earned, most, open }, classic] = await Promise.all([
    campaign("voyage", "Puzzle", points, begin),
    campaign("campaign", "Classic puzzle", points, begin),
  ]);
  const stage = (points.get("endless") ?? 0) + 1;

  const ways = h(
    "div",
    { class: "bar ways" },
    upNext &&
      button(earned ? `Continue with puzzle ${upNext}` : "Start the campaign", () => open(upNext), {
        icon: "play",
        kind: "primary big",
      }),
    button(progress.daily_done ? "Daily done" : "Daily puzzle", () => begin({ mode: "daily" }), {
      icon: progress.daily_done ? "check" : "calendar",
    }),
    button(
      stage > 1 ? `Endless ${stage}` : "Endless",
      () => begin({ mode: "endless", options: { number: stage } }),
      {
        icon: "endless",
        kind: upNext ? "" : "primary big",
      },
    ),
    linkButton("Editor", "/rockets?editor", { icon: "edit" }),
    button("Import", () => importLevel(FORMATS, (file) => begin({ file })), {
      icon: "upload",
    }),
    stat("Stars", `${earned} / ${most}`, sprite(STAR, { class: "sprite star earned" })),
  );
  const older = h(
    "details",
    { class: "classic", open: classic.earned > earned },
    h("summary", {}, `Classic: the first campaign, ${classic.earned} / ${classic.most} stars`),
    classic.cards,
  );
  return { element: h("div", { class: "lobby" }, ways, cards, older) };
}

/**
 * A campaign's chapters, and how far the player has come in it.
 * @param {string} mode
 * @param {string} noun What a screen reader calls one of its puzzles.
 * @param {Map<string, number>} points
 * @param {Begin} begin
 */
async function campaign(mode, noun, points, begin) {
  /** @type {{chapters: Chapter[]}} */
  const { chapters } = await request(`/api/rockets/${mode}`);
  const open = (/** @type {number} */ number) =>
    begin({ mode, options: { number }, revisit: true });
  const starsOf = (/** @type {number} */ number) => points.get(`${mode}-${number}`) ?? 0;
  const numbers = chapters.flatMap((chapter) => chapter.numbers);
  const upNext = numbers.find((number) => starsOf(number) === 0);
  const earned = numbers.reduce((sum, number) => sum + starsOf(number), 0);
  const cards = chapters.map((chapter) => chapterCard(chapter, noun, starsOf, upNext, open));
  const most = numbers.length * 3;
  return { cards: h("div", { class: "chapters" }, cards), upNext, earned, most, open };
}

/**
 * @param {Chapter} chapter
 * @param {string} noun
 * @param {(number: number) => number} starsOf
 * @param {number | undefined} upNext
 * @param {(number: number) => unknown} openCampaign
 */
function chapterCard({ key, title, about, numbers }, noun, starsOf, upNext, openCampaign) {
  const tiles = numbers.map((number) => {
    const earned = starsOf(number);
    const tile = button(`${number}`, () => openCampaign(number), {
      kind: `tile ${earned ? "solved" : ""} ${number === upNext ? "primary" : ""}`,
      attributes: {
        "aria-label": `${noun} ${number}, ${earned ? `${earned} of 3 stars` : "not solved"}`,
      },
    });
    tile.append(stars(earned));
    return tile;
  });
  const words = h("div", {}, h("h2", {}, lettering(title)), h("p", { class: "muted" }, about));
  return h(
    "section",
    { class: `panel chapter ${key}` },
    h("header", {}, sprite(EMBLEMS[key] ?? portrait(MOUSE)), words),
    h("div", { class: "tiles" }, tiles),
  );
}
