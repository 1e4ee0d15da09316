/** The three stars of a win. */

import { dialog } from "../shell/dialogs.js";
import { counted, h, sprite } from "../shell/dom.js";
import { confetti, pop } from "../shell/motion.js";
import { play } from "../shell/sound.js";
import { STAR } from "./art.js";

/** @param {boolean} isEarned */
export function star(isEarned) {
  return sprite(STAR, { class: isEarned ? "star earned" : "star" });
}

/** @param {number} earned */
export function stars(earned) {
  const row = [1, 2, 3].map((number) => star(number <= earned));
  return h("span", { class: "stars", role: "img", "aria-label": `${earned} of 3 stars` }, row);
}

/**
 * @param {{marks: import("./types.js").Marks, arrows: number, isReplay?: boolean}} win
 * @param {import("./types.js").View} view
 * @returns {Promise<string>} "next", "puzzles", or something else for staying.
 */
export function celebrate({ marks, arrows, isReplay }, { fewest, next }) {
  const par = fewest === null ? "Fewest not known" : `Can be done with ${fewest}`;
  /** @type {[boolean, string][]} */
  const medals = [
    [marks.won, "Every mouse aboard"],
    [marks.fewest, marks.fewest ? "Fewest arrows" : par],
    [marks.unaided, marks.unaided ? "No help" : isReplay ? "A replay" : "With some help"],
  ];
  const items = medals.map(([isEarned, text]) =>
    h(
      "li",
      {},
      star(isEarned),
      h("span", { class: "unseen" }, isEarned ? "Star: " : "No star: "),
      text,
    ),
  );
  const used = `You used ${counted(arrows, "arrow")}.`;
  const proof = marks.fewest && arrows > 0 ? " It is proved that fewer cannot win." : "";
  const { closed } = dialog({
    title: "Lift-off!",
    body: [h("ul", { class: "medals" }, items), h("p", {}, used + proof)],
    actions: [
      { label: "Again", icon: "reset" },
      next
        ? { label: "Next puzzle", value: "next", icon: "next", kind: "primary" }
        : { label: "More puzzles", value: "puzzles", icon: "grid", kind: "primary" },
    ],
  });
  for (const [index, item] of items.entries()) pop(item, 200 + index * 180);
  play("win");
  confetti();
  return closed;
}
