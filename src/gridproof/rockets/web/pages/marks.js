/** The three stars of a win. */

import { dialog } from "../shell/dialogs.js";
import { counted, h } from "../shell/dom.js";
import { confetti, pop } from "../shell/motion.js";
import { play } from "../shell/sound.js";
import { star } from "../shell/stars.js";

/**
 * @param {{marks: import("./types.js").Marks, arrows: number, isReplay?: boolean}} win
 * @param {number | null} fewest
 * @param {string} [next] What the way on is called, if there is one.
 * @returns {Promise<string>} "next", "puzzles", or something else for staying.
 */
export function celebrate({ marks, arrows, isReplay }, fewest, next) {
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
        ? { label: next, value: "next", icon: "next", kind: "primary" }
        : { label: "More puzzles", value: "puzzles", icon: "grid", kind: "primary" },
    ],
  });
  for (const [index, item] of items.entries()) pop(item, 200 + index * 180);
  play("win");
  confetti();
  return closed;
}
