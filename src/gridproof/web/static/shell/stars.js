/** The three stars that a level can earn. */

import { h, sprite } from "./dom.js";

const STAR = `<path class="inked" stroke-width="6"
  d="M0-42l13 26 29 5-21 21 5 29L0 25l-26 14 5-29-21-21 29-5z"/>`;

/** @param {boolean} isEarned */
export function star(isEarned) {
  return sprite(STAR, { class: isEarned ? "star earned" : "star" });
}

/** @param {number} earned */
export function stars(earned) {
  const row = [1, 2, 3].map((number) => star(number <= earned));
  return h("span", { class: "star-row", role: "img", "aria-label": `${earned} of 3 stars` }, row);
}
