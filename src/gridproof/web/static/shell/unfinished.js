/** The list of a game's unfinished runs, each of which can be resumed or abandoned. */

import { endRun } from "./api.js";
import { confirmed, dialog } from "./dialogs.js";
import { h } from "./dom.js";
import { announce } from "./notices.js";
import { button, linkButton } from "./widgets.js";

/** @typedef {import("./api.js").Progress} Progress */

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/**
 * The button in a lobby's header. It is hidden while there is nothing to list.
 * @param {Progress} progress
 * @param {() => unknown} onchange Called once the list is closed, if a run was abandoned.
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
  const items = unfinished.map(({ id, title, source, updated }) => {
    const abandon = async () => {
      const warning = `“${title}” will end for good. Any best score that it set is kept.`;
      if (!((await confirmed("Abandon it?", warning, "Abandon")) && (await endRun(game, id))))
        return;
      item.remove();
      announce(`${title} was abandoned.`);
      if (list.hasChildNodes()) list.querySelector("a")?.focus();
      else opened.close();
    };
    const notes = [
      source.link && "From a link",
      source.corpus && `Row ${source.row} of ${source.corpus}`,
      WHEN.format(updated * 1000),
    ];
    const named = (/** @type {string} */ verb) => ({ "aria-label": `${verb} ${title}` });
    const item = h(
      "li",
      {},
      h("p", {}, h("b", {}, title), h("small", {}, notes.filter(Boolean).join(" · "))),
      linkButton("Resume", `/${game}?run=${id}`, {
        kind: "small primary",
        attributes: named("Resume"),
      }),
      button("Abandon", abandon, {
        icon: "trash",
        bare: true,
        kind: "small",
        attributes: named("Abandon"),
      }),
    );
    return item;
  });
  /** @type {HTMLElement} */
  const list = h("ul", { class: "saved-runs" }, items);
  const opened = dialog({ title: "Unfinished", body: list });
  await opened.closed;
  if (list.children.length < items.length) onchange();
}
