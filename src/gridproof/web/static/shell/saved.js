/** A dialog that lists saved things, each of which can be opened or removed. */

import { dialog } from "./dialogs.js";
import { h } from "./dom.js";
import { announce } from "./notices.js";
import { button, linkButton } from "./widgets.js";

/**
 * @typedef {object} Saved
 * @property {string} title
 * @property {(string | false | undefined)[]} notes
 * @property {number} updated In milliseconds.
 * @property {string} href The address that opens it.
 * @property {() => Promise<boolean>} remove False if it stays.
 * @property {Element} [picture]
 */

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {string} heading
 * @param {Saved[]} things
 * @param {[open: string, remove: string]} verbs
 * @param {Element[]} [after] What stands below the list.
 */
export async function showSaved(heading, things, [opening, removing], after = []) {
  const items = things.map(({ title, notes, updated, href, remove, picture }) => {
    const drop = async () => {
      if (!(await remove())) return;
      item.remove();
      announce(`${title} is gone.`);
      if (list.hasChildNodes()) list.querySelector("a")?.focus();
      else opened.close();
    };
    const about = [...notes, WHEN.format(updated)].filter(Boolean).join(" · ");
    const named = (/** @type {string} */ verb) => ({ "aria-label": `${verb} ${title}` });
    const item = h(
      "li",
      {},
      picture,
      h("p", {}, h("b", {}, title), h("small", {}, about)),
      linkButton(opening, href, { kind: "small primary", attributes: named(opening) }),
      button(removing, drop, {
        icon: "trash",
        bare: true,
        kind: "small",
        attributes: named(removing),
      }),
    );
    return item;
  });
  /** @type {HTMLElement} */
  const list = h("ul", { class: "saved-list" }, items);
  const opened = dialog({ title: heading, body: [list, ...after] });
  await opened.closed;
}
