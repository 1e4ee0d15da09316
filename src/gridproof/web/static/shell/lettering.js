/** Display lettering for titles: our own alphabet of fat round strokes, ten units tall. */

import { fill, h, s } from "./dom.js";

/** Each glyph's width and its strokes. @type {Record<string, [number, string]>} */
const GLYPHS = {
  A: [7.4, "M0 10L3 .6q.7-1.2 1.4 0l3 9.4M1.2 7.3h5"],
  B: [6.2, "M0 0v10h3.4a2.7 2.7 0 0 0 0-5.4H0h3a2.3 2.3 0 0 0 0-4.6z"],
  C: [7, "M7 1.2C4.5-1.2 0-.3 0 5s4.5 6.2 7 3.8"],
  D: [6.8, "M0 0v10h2c6.4 0 6.4-10 0-10z"],
  E: [5.4, "M5.4 0H0v10h5.4M0 5h4.2"],
  F: [5.2, "M5.2 0H0v10M0 5.2h4.2"],
  G: [7.6, "M6.8 .9C4-1.1 0 0 0 5c0 6.6 7.6 6.4 7.6 .6h-3"],
  H: [6.4, "M0 0v10M6.4 0v10M0 5.2h6.4"],
  I: [0, "M0 0v10"],
  J: [5, "M5 0v7c0 3.6-4.2 3.8-5 1.4"],
  K: [6.2, "M0 0v10M5.8 0L.5 5.6M2.2 4.4l4 5.6"],
  L: [5.2, "M0 0v10h5.2"],
  M: [8.6, "M0 10V0l4.3 6.5L8.6 0v10"],
  N: [6.6, "M0 10V0l6.6 10V0"],
  O: [8, "M4 0C-1.33 0-1.33 10 4 10S9.33 0 4 0z"],
  P: [6.2, "M0 10V0h3.2a3 3 0 0 1 0 6H0"],
  Q: [8, "M4 0C-1.33 0-1.33 10 4 10S9.33 0 4 0zM5 7.2l3 3.2"],
  R: [6.4, "M0 10V0h3.2a2.9 2.9 0 0 1 0 5.8H0M3.2 6l3.2 4"],
  S: [6, "M5.6 .8C1-1.8-2.4 3.2 3 4.9 8.5 6.7 5.5 12.2 0 9"],
  T: [7, "M0 0h7M3.5 0v10"],
  U: [6.6, "M0 0v6.5c0 4.7 6.6 4.7 6.6 0V0"],
  V: [7.2, "M0 0l3.6 10L7.2 0"],
  W: [10.6, "M0 0l2.4 10 2.9-7.5L8.2 10l2.4-10"],
  X: [6.6, "M0 0l6.6 10M6.6 0L0 10"],
  Y: [7, "M0 0l3.5 5.5L7 0M3.5 5.5V10"],
  Z: [6.2, "M0 0h6.2L0 10h6.2"],
  0: [6.4, "M3.2 0c-4.27 0-4.27 10 0 10s4.27-10 0-10z"],
  1: [2.6, "M0 2l2.6-2v10"],
  2: [6, "M0 1.8C2-2 10.5 .5 0 10h6"],
  3: [6, "M.3 .8C6-2 8 4.7 2.5 4.7 9 4.7 6 12.5 0 9"],
  4: [7, "M5 10V0L0 7.2h7"],
  5: [6, "M5.5 0H.8L.4 4.5C8.5 2 7.5 13 0 9.2"],
  6: [6.2, "M5 0C1.5 0 0 3.5 0 6.9a3.1 3.1 0 1 0 0-.1"],
  7: [6, "M0 0h6L2 10"],
  8: [6, "M3 4.6c-3.5 0-3.5-4.6 0-4.6s3.5 4.6 0 4.6c-4 0-4 5.4 0 5.4s4-5.4 0-5.4z"],
  9: [6.2, "M1.2 10c3.5 0 5-3.5 5-6.9a3.1 3.1 0 1 0 0 .1"],
  "!": [0, "M0 0v5.6M0 9.9v.1"],
  "?": [5.4, "M0 1.2C3-2 8.5 1.7 2.7 5.7M2.7 9.9v.1"],
  "'": [0, "M0 0v2"],
  ".": [0, "M0 9.9v.1"],
  ",": [0.6, "M.6 9.6L0 11.2"],
  ":": [0, "M0 3.5v.1M0 9.9v.1"],
  "-": [3.4, "M0 5.5h3.4"],
};
const SPACING = 4.1;
const MARGIN = 2.4;
const TILTS = [-3, 2, -1, 3, -2, 1];

/** @param {string} word */
function drawn(word) {
  let x = 0;
  const glyphs = [...word].map((letter, index) => {
    const [width, d] = GLYPHS[letter];
    const transform = `translate(${x} 0) rotate(${TILTS[index % TILTS.length]} ${width / 2} 5)`;
    x += width + SPACING;
    return { d, transform };
  });
  const width = x - SPACING + 2 * MARGIN;
  const layer = (/** @type {string} */ name) =>
    s("g", { class: name }, ...glyphs.map((glyph) => s("path", glyph)));
  const box = { viewBox: `${-MARGIN} ${-MARGIN} ${width} 16`, style: { width: `${width / 14}em` } };
  return s("svg", { ...box, "aria-hidden": true }, ["shade", "edge", "face"].map(layer));
}

/** `<gp-lettering text="Corpus">`. Text with a letter that we have not drawn stays plain text. */
class Lettering extends HTMLElement {
  static observedAttributes = ["text"];

  attributeChangedCallback() {
    const text = this.getAttribute("text") ?? "";
    const words = text.toUpperCase().split(" ").filter(Boolean);
    if ([...words.join("")].every((letter) => letter in GLYPHS)) {
      fill(this, h("span", { class: "unseen" }, text), words.map(drawn));
    } else {
      fill(this, text);
    }
  }
}
customElements.define("gp-lettering", Lettering);

/**
 * Its size is the font size, and its colour is `--lettering`.
 * @param {string} text
 */
export function lettering(text) {
  const element = new Lettering();
  element.setAttribute("text", text);
  return element;
}
