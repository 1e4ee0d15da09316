/** Buttons, counters and form fields. */

import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @typedef {object} Look
 * @property {import("./icons.js").IconName | Element} [icon]
 * @property {string} [kind] Classes: `primary`, `quiet`, `big`, `small`, `compact`.
 * @property {boolean} [bare] Show the icon alone. The label is still read out.
 * @property {string} [key] The shortcut to name in the tooltip.
 * @property {boolean} [repeat] Count both clicks of a double click.
 * @property {import("./dom.js").Attributes} [attributes]
 */

/**
 * @param {string} label
 * @param {Look} look
 */
function face(label, { icon: mark, kind = "", bare, key, attributes }) {
  const title = key ? `${label} (${key})` : bare && label;
  return {
    attributes: { class: `button ${kind}${bare ? " bare" : ""}`, title, ...attributes },
    children: [typeof mark === "string" ? icon(mark) : mark, h("span", { class: "label" }, label)],
  };
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} act
 * @param {Look} [look]
 */
export function button(label, act, look = {}) {
  const { attributes, children } = face(label, look);
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (look.repeat || event.detail < 2) act(event);
  };
  return h(
    "button",
    { type: "button", onclick, "data-repeat": look.repeat, ...attributes },
    children,
  );
}

/**
 * A link that looks like a button.
 * @param {string} label
 * @param {string} href
 * @param {Look} [look]
 */
export function linkButton(label, href, look = {}) {
  const { attributes, children } = face(label, look);
  return h("a", { href, ...attributes }, children);
}

/**
 * A counter for a bar. With a picture, the label is only read out.
 * @param {string} label
 * @param {import("./dom.js").Child} value
 * @param {Element} [picture]
 */
export function stat(label, value, picture) {
  const name = h("span", { class: picture ? "unseen" : "name" }, `${label} `);
  return h("span", { class: "stat", title: picture && label }, picture, name, h("b", {}, value));
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * @param {[value: string, label: string][]} choices
 * @param {string} chosen
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function select(choices, chosen, attributes = {}) {
  const options = choices.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", attributes, options);
}
