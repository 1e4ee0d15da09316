/** The corpus that `play --corpus` opened: filter it, page through it, and play any row. */

import { ApiError, request } from "../shell/api.js";
import { counted, fill, h, set } from "../shell/dom.js";
import { mountFrame } from "../shell/frame.js";
import { toast } from "../shell/notices.js";
import { remember } from "../shell/preferences.js";
import { setAddress } from "../shell/run.js";
import { button, field, select } from "../shell/widgets.js";

/** @typedef {"rating" | "label" | "length" | "size" | "split"} Facet */
/** @typedef {{row: number, game: string, pictured: boolean} & Record<Facet | "seed", string | null>} Row */
/**
 * @typedef {object} Found
 * @property {string} name
 * @property {boolean} reading True while the server is still going through the file.
 * @property {number} total
 * @property {number} unreadable
 * @property {string | null} problem
 * @property {Record<Facet, string[]>} choices
 * @property {Partial<Record<Facet, [number, number][]>>} ranges
 * @property {number} found
 * @property {number} page
 * @property {number} pages
 * @property {Row[]} rows
 */

const POLL_MS = 700;
/** @type {[Facet, string][]} */
const FACETS = [
  ["rating", "Rating"],
  ["length", "Solution length"],
  ["size", "Size"],
  ["split", "Split"],
  ["label", "Label"],
];

const FILTERS = [...FACETS.map(([facet]) => facet), "seed", "order"];
const COUNT = /^\d{1,9}$/;

/** What the address asks for. Keys that are not ours, and counts that are none, are passed over. */
const wanted = new URLSearchParams(
  [...new URLSearchParams(location.search)].filter(([key, value]) =>
    FILTERS.includes(key) ? value : ["page", "row"].includes(key) && COUNT.test(value),
  ),
);
const menus = FACETS.map(([facet]) => select([], "", { onchange: filterBy(facet) }));
const order = select(
  [
    ["", "Easiest first"],
    ["file", "As in the file"],
  ],
  wanted.get("order") ?? "",
  { onchange: filterBy("order") },
);
const seed = h("input", {
  inputmode: "numeric",
  maxlength: 10,
  placeholder: "Any",
  value: wanted.get("seed"),
  oninput: filterBy("seed"),
});
const rowNumber = h("input", { type: "number", min: 0, max: 999_999_999, required: true });
const jump = h(
  "form",
  { class: "jump", onsubmit: goToRow },
  field("Go to row", rowNumber),
  button("Go", () => {}, { attributes: { type: "submit" } }),
);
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
const fields = FACETS.map(([, label], index) => field(label, menus[index]));
const filters = h(
  "div",
  { class: "panel filters" },
  field("Order", order),
  fields,
  field("Seed", seed),
  jump,
);
let searches = 0;

const currentPage = () => Number(wanted.get("page") ?? 0);

/** @param {string} key */
function filterBy(key) {
  return (/** @type {{target: HTMLInputElement}} */ { target }) => {
    if (target.value.trim()) wanted.set(key, target.value.trim());
    else wanted.delete(key);
    wanted.delete("page");
    wanted.delete("row");
    search();
  };
}

/** @param {Event} event */
function goToRow(event) {
  event.preventDefault();
  wanted.set("row", `${rowNumber.valueAsNumber}`);
  search();
}

/** @param {number} step */
function turnPage(step) {
  wanted.set("page", `${Math.max(0, currentPage() + step)}`);
  wanted.delete("row");
  scrollTo(0, 0);
  search();
}

/** @returns {Promise<void>} */
async function search() {
  const mine = ++searches;
  const filtered = [...wanted].filter(([key]) => FILTERS.includes(key));
  remember("corpus.filters", Object.fromEntries(filtered));
  try {
    /** @type {Found} */
    const found = await request(`/api/corpus?${wanted}`);
    if (mine !== searches) return;
    const lastPage = Math.max(found.pages - 1, 0);
    const isPastTheEnd = found.page > lastPage && !found.reading;
    wanted.set("page", `${isPastTheEnd ? lastPage : found.page}`);
    if (currentPage() === 0) wanted.delete("page");
    if (isPastTheEnd) return search();
    show(found);
    if (wanted.has("row")) pointAt(Number(wanted.get("row")), found);
    setAddress(`/corpus${wanted.size > 0 ? `?${wanted}` : ""}`, { replace: true });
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

/**
 * Put the focus on a row. One that is not there yet may still be read.
 * @param {number} row
 * @param {Found} found
 */
function pointAt(row, { rows, reading, found, total }) {
  const link = list.querySelectorAll("a")[rows.findIndex((one) => one.row === row)];
  if (!link && reading) return;
  wanted.delete("row");
  for (const other of list.querySelectorAll("a")) set(other, { "aria-current": other === link });
  if (link) link.focus();
  else
    toast(found < total ? `Row ${row} is not among those that match.` : `There is no row ${row}.`);
}

/**
 * A facet's choices, each as its value and its label. One that the address names is always there.
 * @param {Facet} facet
 * @param {Found} found
 */
function choicesOf(facet, { choices, ranges }) {
  const values = ranges[facet]?.map((ends) => ends.join("-")) ?? choices[facet];
  const label = (/** @type {string} */ value) =>
    facet in ranges ? [...new Set(value.split("-"))].join(" to ") : value;
  const all = new Set(["", ...values, wanted.get(facet) ?? ""]);
  return [...all].map((value) => [value, label(value) || "Any"]);
}

/** @param {Found} answer */
function show(answer) {
  const { name, reading, total, unreadable, problem, found, pages, rows } = answer;
  for (const [index, [facet]] of FACETS.entries()) {
    const choices = choicesOf(facet, answer);
    refill(menus[index], choices, () =>
      choices.map(([value, text]) => h("option", { value }, text)),
    );
    menus[index].value = wanted.get(facet) ?? "";
    fields[index].hidden = choices.length < 2;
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
function card({ row, game, pictured, rating, length, size, seed }) {
  const src = pictured ? `/api/corpus/${row}/picture` : `/static/${game}/cover.svg`;
  const facts = [size, rating && length && `length ${length}`, seed && `seed ${seed}`];
  const hardness = rating ? `Rating ${rating}` : length && `Length ${length}`;
  const link = h(
    "a",
    { class: "panel", href: `/${game}?row=${row}` },
    h("img", { src, alt: "", class: !pictured && "cover" }),
    h("b", {}, `Row ${row}`, hardness && ` · ${hardness}`),
    h("span", { class: "muted" }, facts.filter(Boolean).join(", ")),
  );
  return h("li", {}, link);
}

mountFrame("Corpus").show(h("div", { class: "corpus stack" }, filters, summary, list, pager));
await search();
