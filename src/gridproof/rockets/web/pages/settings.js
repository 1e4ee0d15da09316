/** The editor's fields: a level's name, size, rules and arrows. */

import { capitalised, h } from "../shell/dom.js";
import { toast } from "../shell/notices.js";
import { field, select } from "../shell/widgets.js";
import { resized, stockOf } from "./draft.js";
import { DIRECTIONS } from "./gestures.js";

/** @typedef {import("./types.js").Level} Level */
/** @typedef {import("./types.js").Stock} Stock */

const [MIN_SIDE, MAX_SIDE, MAX_ARROWS, MAX_NAME] = [2, 32, 64, 200];

/** @param {Stock} stock */
function totalOf(stock) {
  return Math.min(
    MAX_ARROWS,
    Object.values(stock).reduce((sum, count) => sum + count),
  );
}

/**
 * @param {() => Level} current
 * @param {(level: Level) => void} change
 * @param {() => import("./types.js").Directed[]} solution The level's, as far as it is known.
 */
export function levelSettings(current, change, solution) {
  const amend = (/** @type {Partial<Level>} */ fields) => change({ ...current(), ...fields });
  /** The latest budget by direction, which a switch there and back restores. */
  let stock = stockOf(0, []);
  /** Uses what is being typed. @type {(() => void) | null} */
  let typed = null;

  function commit() {
    const use = typed;
    typed = null;
    use?.();
  }

  /** @type {(attributes: object, use: (text: string) => void) => HTMLInputElement} */
  function typedInput(attributes, use) {
    const oninput = () => {
      typed = () => use(input.value);
    };
    const input = h("input", { ...attributes, oninput, onchange: commit, onblur: commit });
    return input;
  }

  /** @type {(min: number, max: number, use: (value: number) => void) => HTMLInputElement} */
  function numberInput(min, max, use) {
    return typedInput({ type: "number", inputmode: "numeric", min, max }, (text) => {
      const value = text === "" ? Number.NaN : Number(text);
      if (Number.isInteger(value) && min <= value && value <= max) return use(value);
      toast(`That takes a whole number from ${min} to ${max}, so it stays as it was.`, "bad");
      show(current());
    });
  }

  const name = typedInput({ maxlength: MAX_NAME, placeholder: "Untitled" }, (name) =>
    amend({ name }),
  );
  const width = numberInput(MIN_SIDE, MAX_SIDE, (side) =>
    change(resized(current(), side, current().height)),
  );
  const height = numberInput(MIN_SIDE, MAX_SIDE, (side) =>
    change(resized(current(), current().width, side)),
  );
  const rules = select(
    [
      ["standard", "Standard"],
      ["arcade", "Arcade"],
    ],
    "standard",
    {
      title: "Under arcade rules, a cat in a rocket loses too",
    },
  );
  rules.addEventListener("change", () => amend({ rules: rules.value }));
  const budget = select(
    [
      ["total", "Any direction"],
      ["stock", "By direction"],
    ],
    "total",
  );
  budget.addEventListener("change", () => {
    const { arrows } = current();
    if (typeof arrows !== "number") amend({ arrows: totalOf(arrows) });
    else amend({ arrows: totalOf(stock) === arrows ? stock : stockOf(arrows, solution()) });
  });
  const total = numberInput(0, MAX_ARROWS, (arrows) => amend({ arrows }));
  const counts = DIRECTIONS.map((way) =>
    numberInput(0, MAX_ARROWS, (count) => amend({ arrows: { ...stock, [way]: count } })),
  );
  const totalField = field("Arrows", total);
  const stockFields = DIRECTIONS.map((way, index) => field(capitalised(way), counts[index]));
  const wide = [field("Name", name), field("Rules", rules), field("Budget", budget), totalField];
  for (const one of wide) one.classList.add("wide");
  const sides = [field("Width", width), field("Height", height)];
  const element = h("div", { class: "settings" }, wide[0], sides, wide.slice(1), stockFields);

  /** @param {Level} level */
  function show(level) {
    const isTotal = typeof level.arrows === "number";
    name.value = level.name ?? "";
    width.value = `${level.width}`;
    height.value = `${level.height}`;
    rules.value = level.rules;
    budget.value = isTotal ? "total" : "stock";
    element.classList.toggle("total", isTotal);
    totalField.hidden = !isTotal;
    if (typeof level.arrows === "number") total.value = `${level.arrows}`;
    else stock = level.arrows;
    for (const [index, way] of DIRECTIONS.entries()) {
      stockFields[index].hidden = isTotal;
      counts[index].value = `${stock[way]}`;
    }
  }
  return { element, show, commit };
}
