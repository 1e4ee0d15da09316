/** The one way in to animation. With reduced motion, everything here ends at once. */

import { h } from "./dom.js";
import { whileHere } from "./host.js";

const preference = matchMedia("(prefers-reduced-motion: reduce)");

const EASE = "cubic-bezier(0.2, 0.8, 0.2, 1)";
export const SPRING = "cubic-bezier(0.3, 1.6, 0.5, 1)";

export function isCalm() {
  return preference.matches;
}

/**
 * Give the element its final state first, and animate from the old one, so that skipping the
 * animation loses nothing.
 * @param {Element} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {KeyframeAnimationOptions} [options]
 * @returns {Promise<void>}
 */
export function animate(element, keyframes, options = {}) {
  if (isCalm()) return Promise.resolve();
  const defaults = /** @type {const} */ ({ duration: 250, easing: EASE, fill: "backwards" });
  const animation = element.animate(keyframes, { ...defaults, ...options });
  return whileHere(
    new Promise((resolve) => {
      animation.onfinish = animation.oncancel = () => resolve();
    }),
  );
}

/**
 * Call `draw` on every frame with a number that rises from 0 to 1, and ends on exactly 1.
 * @param {number} duration In milliseconds.
 * @param {(progress: number) => void} draw
 * @param {AbortSignal} [signal] Stops it where it is.
 * @returns {Promise<void>}
 */
export async function tween(duration, draw, signal) {
  const start = performance.now();
  while (!isCalm() && !signal?.aborted && performance.now() - start < duration) {
    draw((performance.now() - start) / duration);
    await whileHere(new Promise(requestAnimationFrame));
  }
  if (!signal?.aborted) draw(1);
}

/**
 * A pause for effect.
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function beat(milliseconds) {
  return whileHere(new Promise((resolve) => setTimeout(resolve, isCalm() ? 0 : milliseconds)));
}

/** @param {Element} element */
export function pop(element, delay = 0) {
  return animate(element, { scale: [0.3, 1], opacity: [0, 1] }, { easing: SPRING, delay });
}

/** @param {Element} element */
export function shake(element, pixels = 8) {
  const steps = [0, -1, 0.9, -0.7, 0.5, -0.25, 0];
  const translate = steps.map((step) => `${step * pixels}px ${(step * pixels) / -3}px`);
  return animate(element, { translate }, { duration: 380, easing: "linear" });
}

/** Paper scraps over the whole page, for a win. */
export async function confetti() {
  if (isCalm()) return;
  const colours = ["gold", "coral", "mint", "sky", "paper"];
  const scraps = Array.from({ length: 60 }, (_, index) =>
    h("i", { style: { background: `var(--${colours[index % colours.length]})` } }),
  );
  const layer = h("div", { class: "confetti", "aria-hidden": true }, scraps);
  document.body.append(layer);
  const flights = scraps.map((scrap) => {
    const across = (Math.random() - 0.5) * 110;
    const keyframes = [
      { translate: "0 0", rotate: "0deg", opacity: 1, easing: "ease-out" },
      {
        translate: `${across * 0.6}vw ${-15 - Math.random() * 40}vh`,
        offset: 0.3,
        easing: "ease-in",
      },
      { translate: `${across}vw 55vh`, rotate: `${across * 20}deg`, opacity: 1 },
    ];
    return animate(scrap, keyframes, { duration: 1500 + Math.random() * 1100, easing: "linear" });
  });
  await Promise.all(flights);
  layer.remove();
}
