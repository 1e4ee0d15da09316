/** Little signs at the rim of the map, which point to what matters and is out of sight. */

import { fill, h, set, sprite } from "../shell/dom.js";
import { RELIC, STAIRS, WARDEN } from "./art.js";
import { squareCentre, tileCentre } from "./geometry.js";

/** @typedef {import("./types.js").Pair} Pair */

/** Pixels between a sign's middle and the rim. */
const INSET = 22;

export class Signposts {
  element = h("div", { class: "signposts", "aria-hidden": true });
  /** @type {{point: Pair, sign: HTMLElement}[]} */
  #signs = [];

  /** @param {import("./camera.js").Camera} camera */
  constructor(camera) {
    this.camera = camera;
    camera.onmove = () => this.#place();
  }

  /** @param {import("./types.js").View} view */
  render(view) {
    /** @type {(point: Pair, markup: string) => {point: Pair, sign: HTMLElement}} */
    const post = (point, markup) => ({ point, sign: h("span", {}, h("i"), sprite(markup)) });
    this.#signs = [
      ...(view.carried > 0 ? [post(tileCentre([0, 0]), STAIRS)] : []),
      ...view.relics.map((square) => post(squareCentre(square), RELIC)),
      ...view.wardens.map(({ position }) => post(tileCentre(position), WARDEN)),
    ];
    const signs = this.#signs.map(({ sign }) => sign);
    fill(this.element, view.status === "playing" && signs);
    this.#place();
  }

  #place() {
    const { width, height } = this.camera.size;
    for (const { point, sign } of this.#signs) {
      const [x, y] = this.camera.offsetOf(point);
      const beyond = Math.max(
        Math.abs(x) / (width / 2 - INSET),
        Math.abs(y) / (height / 2 - INSET),
      );
      sign.hidden = Math.abs(x) <= width / 2 + INSET && Math.abs(y) <= height / 2 + INSET;
      const translate = `${x / beyond}px ${y / beyond}px`;
      set(sign, { style: { translate, "--heading": `${Math.atan2(y, x)}rad` } });
    }
  }
}
