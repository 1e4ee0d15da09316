/** The corpus that `play --corpus` opened: filter it, page through it, and play any row. */

import { ApiError, request } from "../shell/api.js";
import { capitalised, counted, fill, h } from "../shell/dom.js";
import { mountFrame } from "../shell/frame.js";
import { setAddress } from "../shell/run.js";
import { button, field, select } from "../shell/widgets.js";

/** @typedef {"label" | "length" | "size" | "split"} Facet */
/** @typedef {{row: number, game: string, pictured: boolean} & Record<Facet | "seed", string | null>} Row */
/**
 * @typedef {object} Found
 * @property {string} name
 * @property {boolean} reading True while the server is still going through the file.
 * @property {number} total
 * @property {number} unreadable
 * @property {string | null} problem
 * @property {Record<Facet, string[]>} choices
 * @property {number} found
 * @property {number} pages
 * @property {Row[]} rows
 */

const POLL_MS = 700;
/** @type {[Facet, string][]} */
const FACETS = [
  ["label", "Label"],
  ["length", "Solution length"],
  ["size", "Size"],
  ["split", "Split"],
];

const wanted = new URLSearchParams(location.search);
const menus = FACETS.map(([facet]) => select([], "", { onchange: filterBy(facet) }));
const seed = h("input", {
  inputmode: "numeric",
  maxlength: 10,
  placeholder: "Any",
  value: wanted.get("seed"),
  oninput: filterBy("seed"),
});
const summary = h("p", { class: "summary", role: "status" });
const list = h("ul", { class: "rows" });
const previous = button("Previous", () => turnPage(-1), {
  icon: "back",
  kind: "quiet",
  repeat: true,
});
const next = button("Next", () => turnPage(1), { icon: "next", kind: "quiet", repeat: true });
const place = h("span");
const pager = h("nav", { class: "bar", "aria-label": "Pages" }, previous, place, next);
const filters = h(
  "div",
  { class: "panel filters" },
  FACETS.map(([, label], index) => field(label, menus[index])),
  field("Seed", seed),
);
let searches = 0;

const currentPage = () => Number(wanted.get("page") ?? 0);

/** @param {string} key */
function filterBy(key) {
  return (/** @type {{target: HTMLInputElement}} */ { target }) => {
    if (target.value.trim()) wanted.set(key, target.value.trim());
    else wanted.delete(key);
    wanted.delete("page");
    search();
  };
}

/** @param {number} step */
function turnPage(step) {
  wanted.set("page", `${Math.max(0, currentPage() + step)}`);
  scrollTo(0, 0);
  search();
}

async function search() {
  const mine = ++searches;
  const query = wanted.size > 0 ? `?${wanted}` : "";
  setAddress(`/corpus${query}`, { replace: true });
  try {
    /** @type {Found} */
    const found = await request(`/api/corpus${query}`);
    if (mine !== searches) return;
    show(found);
    if (found.reading) setTimeout(() => mine === searches && search(), POLL_MS);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    fill(summary, error.message);
    filters.hidden = pager.hidden = true;
  }
}

/**
 * Fill an element only if its data has changed, so that polling disturbs neither focus nor menus.
 * @param {HTMLElement} element
 * @param {unknown} data
 * @param {() => Element[]} children
 */
function refill(element, data, children) {
  const key = JSON.stringify(data);
  if (element.dataset.shown !== key) fill(element, children());
  element.dataset.shown = key;
}

/** @param {Found} found */
function show({ name, reading, total, unreadable, problem, choices, found, pages, rows }) {
  for (const [index, [facet]] of FACETS.entries()) {
    const options = () =>
      ["", ...choices[facet]].map((value) => h("option", { value }, value || "Any"));
    refill(menus[index], choices[facet], options);
    menus[index].value = wanted.get(facet) ?? "";
  }
  fill(
    summary,
    h("b", {}, name),
    `: ${found.toLocaleString("en")} of ${counted(total, "row")}${reading ? ", still reading…" : ""}`,
    unreadable > 0 && h("small", {}, `${counted(unreadable, "row")} could not be read. ${problem}`),
  );
  refill(list, rows, () => rows.map(card));
  pager.hidden = pages < 2 && currentPage() === 0;
  previous.disabled = currentPage() === 0;
  next.disabled = currentPage() + 1 >= pages;
  fill(place, `${currentPage() + 1} / ${pages.toLocaleString("en")}`);
}

/** @param {Row} row */
function card({ row, game, pictured, label, length, size, seed }) {
  const src = pictured ? `/api/corpus/${row}/picture` : `/static/${game}/cover.svg`;
  const facts = [size, length && `length ${length}`, seed && `seed ${seed}`].filter(Boolean);
  const link = h(
    "a",
    { class: "panel", href: `/${game}?row=${row}` },
    h("img", { src, alt: "", class: !pictured && "cover" }),
    h("b", {}, `Row ${row}`, label && ` · ${capitalised(label)}`),
    h("span", { class: "muted" }, facts.join(", ")),
  );
  return h("li", {}, link);
}

mountFrame("Corpus").show(h("div", { class: "corpus stack" }, filters, summary, list, pager));
await search();
