/** The list of a game's unfinished runs, each of which can be resumed or abandoned. */

import { endRun } from "./api.js";
import { confirmed } from "./dialogs.js";
import { h } from "./dom.js";
import { addressOf } from "./host.js";
import { showSaved } from "./saved.js";
import { button } from "./widgets.js";

/** @typedef {import("./api.js").Progress} Progress */

/**
 * The button in a lobby's header. It is hidden while there is nothing to list.
 * @param {Progress} progress
 * @param {() => unknown} onchange Called once the list is closed, if it may be out of date.
 */
export function unfinishedButton(progress, onchange) {
  const count = progress.unfinished.length;
  const look = { icon: /** @type {const} */ ("list"), kind: "quiet compact unfinished" };
  const opener = button("Unfinished", () => showList(progress, onchange), look);
  opener.append(h("b", {}, ` ${count}`));
  opener.hidden = count === 0;
  return opener;
}

/**
 * @param {Progress} progress
 * @param {() => unknown} onchange
 */
async function showList({ game, unfinished }, onchange) {
  let isOutdated = false;
  const runs = unfinished.map(({ id, revision, title, source, updated }) => ({
    title,
    notes: [source.link && "From a link", source.corpus && `Row ${source.row} of ${source.corpus}`],
    updated: updated * 1000,
    href: addressOf(game, { run: id }),
    async remove() {
      const warning = `“${title}” will end for good. Any best score that it set is kept.`;
      if (!(await confirmed("Abandon it?", warning, "Abandon"))) return false;
      isOutdated = true;
      return endRun(game, { id, revision });
    },
  }));
  await showSaved("Unfinished", runs, ["Resume", "Abandon"]);
  if (isOutdated) onchange();
}
