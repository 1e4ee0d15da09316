/** Making elements. Strings always become text, so a level's name can never become markup. */

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {Node | string | number | null | undefined | false} Child */
/**
 * `onclick` and the like are listeners. `style` is an object, since the page's security policy
 * forbids style attributes. Null, undefined and false leave an attribute out, but for `aria-*`.
 * @typedef {Record<string, any>} Attributes
 */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @returns {E}
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) {
      if (value) element.addEventListener(name.slice(2), value);
    } else if (name === "style") {
      const { style } = /** @type {ElementCSSInlineStyle} */ (/** @type {unknown} */ (element));
      for (const [property, text] of Object.entries(value)) style.setProperty(property, `${text}`);
    } else if (name.startsWith("aria-") && typeof value === "boolean") {
      element.setAttribute(name, String(value));
    } else if (value === null || value === undefined || value === false) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return element;
}

/**
 * Replace an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {...(Child | Child[])} children
 * @returns {E}
 */
export function fill(element, ...children) {
  const shown = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : `${child}`)));
  return element;
}

/**
 * An HTML element.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * An SVG element.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function s(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS(SVG, tag), attributes), ...children);
}

/** @type {Map<string, SVGGElement>} */
const drawings = new Map();

/**
 * A group drawn from SVG markup in our own source. Never give it text from a user or the server.
 * @param {string} markup
 * @param {Attributes} [attributes]
 */
export function art(markup, attributes = {}) {
  let drawing = drawings.get(markup);
  if (!drawing) {
    drawing = s("g");
    drawing.innerHTML = markup;
    drawings.set(markup, drawing);
  }
  return set(/** @type {SVGGElement} */ (drawing.cloneNode(true)), attributes);
}

/**
 * A decorative picture on its own, by default of art drawn from -50 to 50.
 * @param {string} markup
 * @param {Attributes} [attributes]
 */
export function sprite(markup, attributes = {}) {
  const defaults = { class: "sprite", viewBox: "-50 -50 100 100", "aria-hidden": true };
  return s("svg", { ...defaults, ...attributes }, art(markup));
}

/**
 * Have the browser save a file.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** A title as the start of a file's name. It may be empty. @param {string} title */
export function stemOf(title) {
  const words = title.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...words.join("-")].slice(0, 60).join("");
}

/**
 * `1 row`, `2 rows`, `12 heroes`.
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun, plural = `${noun}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
