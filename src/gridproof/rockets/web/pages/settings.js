/** The editor's fields: a level's name, size, rules and arrows. */

import { capitalised, h } from "../shell/dom.js";
import { field, select } from "../shell/widgets.js";
import { resized } from "./draft.js";
import { DIRECTIONS } from "./placing.js";

/** @typedef {import("./types.js").Level} Level */

const [MIN_SIDE, MAX_SIDE, MAX_ARROWS, MAX_NAME] = [2, 32, 64, 200];
const ONE_EACH = { north: 1, east: 1, south: 1, west: 1 };

/**
 * A number field that reports only values within its limits.
 * @param {number} min
 * @param {number} max
 * @param {(value: number) => void} use
 */
function numberInput(min, max, use) {
  const onchange = () => use(Math.min(max, Math.max(min, Math.round(Number(input.value)))));
  const input = h("input", { type: "number", inputmode: "numeric", min, max, onchange });
  return input;
}

/**
 * @param {() => Level} current
 * @param {(level: Level) => void} change
 */
export function levelSettings(current, change) {
  const amend = (/** @type {Partial<Level>} */ fields) => change({ ...current(), ...fields });
  const stock = () => {
    const { arrows } = current();
    return typeof arrows === "number" ? ONE_EACH : arrows;
  };
  const name = h("input", { maxlength: MAX_NAME, placeholder: "Untitled" });
  name.addEventListener("change", () => amend({ name: name.value }));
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
  budget.addEventListener("change", () =>
    amend({ arrows: budget.value === "stock" ? ONE_EACH : 3 }),
  );
  const total = numberInput(0, MAX_ARROWS, (arrows) => amend({ arrows }));
  const counts = DIRECTIONS.map((way) =>
    numberInput(0, MAX_ARROWS, (count) => amend({ arrows: { ...stock(), [way]: count } })),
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
    if (isTotal) total.value = `${level.arrows}`;
    for (const [index, way] of DIRECTIONS.entries()) {
      stockFields[index].hidden = isTotal;
      counts[index].value = `${stock()[way]}`;
    }
  }
  return { element, show };
}
