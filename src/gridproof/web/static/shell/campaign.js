/** A campaign's chapters with the player's stars: as a game's first screen, or as part of one. */

import { ApiError, request } from "./api.js";
import { dialog } from "./dialogs.js";
import { counted, h, set } from "./dom.js";
import { host } from "./host.js";
import { icon } from "./icons.js";
import { lettering } from "./lettering.js";
import { star, stars } from "./stars.js";
import { button, stat } from "./widgets.js";

/** @typedef {import("./game.js").Begin} Begin */
/** @typedef {{background?: string, accent?: string}} Colours */
/** @typedef {{number: number, name: string, stars: number}} Level */
/** @typedef {{title: string, about: string, emblem: string, levels: Level[]}} Chapter */
/** @typedef {(name: string) => Element} Emblem */
/**
 * @typedef {object} Campaign
 * @property {string} key
 * @property {string} title
 * @property {string} author
 * @property {string} about
 * @property {string} ending
 * @property {Colours} colours
 * @property {boolean} has_cover
 * @property {Chapter[]} chapters
 */
/**
 * @typedef {object} Place Where a run's level stands in its campaign.
 * @property {string} key
 * @property {boolean} is_opened Whether the campaign is a game of its own.
 * @property {string} title
 * @property {Colours} colours
 * @property {number} number
 * @property {number} count
 * @property {string[]} hints The maker's, as far as they have been asked for.
 * @property {number} hints_left
 * @property {string} file
 * @property {boolean} is_edited
 */

/** A maker's text may run from right to left. */
const OWN = { dir: "auto" };

/**
 * @param {string} game
 * @returns {Promise<Campaign[]>}
 */
export async function campaignsOf(game) {
  return (await request(`/api/${game}/campaigns`)).campaigns;
}

/** Give the page a campaign's name and colours. @param {{title: string, colours: Colours}} campaign */
export function dress({ title, colours: { background, accent } }) {
  document.title = title;
  const dusk = `color-mix(in srgb, ${background} 88%, white)`;
  const night = background && { "--night": background, "--dusk": dusk, "--mist": "#e9e7f2" };
  set(document.documentElement, { style: { ...night, ...(accent && { "--accent": accent }) } });
}

/**
 * The first screen of a campaign that is a game of its own. A mistake in its file is shown here.
 * @param {string} game
 * @param {Begin} begin
 * @param {Emblem} [emblem]
 */
export async function campaignScreen(game, begin, emblem) {
  const found = await campaignsOf(game).catch((error) => {
    if (!(error instanceof ApiError)) throw error;
    return error;
  });
  if (found instanceof ApiError) {
    const advice = h("p", {}, "Mend the file, and reload this page.");
    return h("div", { class: "panel mistake", role: "alert" }, h("p", {}, found.cause), advice);
  }
  const [campaign] = found;
  const { title, author, about, has_cover: hasCover } = campaign;
  const { start, tally, chapters } = partsOf(campaign, begin, emblem);
  dress(campaign);
  const words = h(
    "div",
    { class: "stack" },
    h("h2", OWN, lettering(title)),
    author && h("p", { class: "muted" }, "by ", h("bdi", {}, author)),
    about && h("p", OWN, about),
    h("div", { class: "bar" }, start, tally),
  );
  const cover = hasCover && h("img", { src: host.cover(game), alt: "" });
  const front = h("div", { class: "front" }, cover, words);
  return h(
    "div",
    { class: "campaign" },
    front,
    chapters,
    h("div", { class: "bar foot" }, host.tools()),
  );
}

/**
 * @param {Campaign} campaign
 * @param {Begin} begin
 * @param {Emblem} [emblem]
 */
export function partsOf({ key, title, ending, chapters }, begin, emblem) {
  const open = (/** @type {Level} */ { number }) => begin({ campaign: key, number });
  const levels = chapters.flatMap((chapter) => chapter.levels);
  const upNext = levels.find((level) => level.stars === 0);
  const earned = levels.reduce((sum, level) => sum + level.stars, 0);
  const most = 3 * levels.length;
  const label = earned ? `Continue with level ${upNext?.number}` : "Start the campaign";
  const end = h(
    "section",
    { class: "panel ending" },
    icon("trophy"),
    h("h3", {}, lettering("The end")),
    ending && h("p", OWN, ending),
    h(
      "p",
      { class: "muted" },
      `You have won ${counted(levels.length, "level")}, with ${earned} of ${most} stars.`,
    ),
  );
  const tile = (/** @type {Level} */ level) => {
    const result = level.stars ? `${level.stars} of 3 stars` : "not solved";
    const name = [`${title} ${level.number}`, level.name, result].filter(Boolean).join(", ");
    const control = button(`${level.number}`, () => open(level), {
      kind: `level ${level.stars ? "solved" : ""} ${level === upNext ? "primary" : ""}`,
      attributes: { "aria-label": name, title: level.name || null },
    });
    control.append(stars(level.stars));
    return control;
  };
  const cards = chapters.map((chapter) => {
    const about = chapter.about && h("p", { class: "muted", ...OWN }, chapter.about);
    const words = h("div", {}, h("h3", OWN, lettering(chapter.title)), about);
    return h(
      "section",
      { class: "panel chapter" },
      h("header", {}, emblem?.(chapter.emblem), words),
      h("div", { class: "levels" }, chapter.levels.map(tile)),
    );
  });
  return {
    earned,
    start: upNext && button(label, () => open(upNext), { icon: "play", kind: "primary big" }),
    tally: stat("Stars", `${earned} / ${most}`, set(star(true), { class: "sprite star earned" })),
    chapters: h("div", { class: "chapters" }, !upNext && end, cards),
  };
}

/** On a phone the cover and the title may fill the screen above it. */
export async function showEnding() {
  await Promise.allSettled(Array.from(document.images, (cover) => cover.decode()));
  document.querySelector(".ending")?.scrollIntoView({ block: "nearest" });
}

/**
 * Show the maker's hints that have been asked for so far.
 * @param {Place} place
 * @returns {Promise<boolean>} Whether the player wants another.
 */
export async function showHints({ hints, hints_left: left }) {
  const items = hints.map((hint) => h("li", OWN, hint));
  const actions = [
    { label: left ? "Another hint" : "Show me a move", value: "more" },
    { label: "Got it", kind: "primary" },
  ];
  const body = h("ol", { class: "makers-hints" }, items);
  return (await dialog({ title: "Hint", body, actions }).closed) === "more";
}
