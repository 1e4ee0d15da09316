/** The editor's dialogs for whole levels: the maker's list of them, and export. */

import { confirmed, dialog } from "../shell/dialogs.js";
import { download, h, set, stemOf } from "../shell/dom.js";
import { toast } from "../shell/notices.js";
import { showSaved } from "../shell/saved.js";
import { linkButton } from "../shell/widgets.js";
import { Board } from "./board.js";
import { documentOf, editorAddress } from "./links.js";
import { deleteLevel, newId, storedLevels } from "./storage.js";

/**
 * @param {string} openId That of the level in the editor.
 * @returns {Promise<boolean>} Whether that level was deleted.
 */
export async function showLevels(openId) {
  let isOpenDeleted = false;
  const levels = storedLevels().map(({ id, updated, draft: { level } }) => {
    const title = level.name || "Untitled";
    const remove = async () => {
      if (!(await confirmed("Delete it?", `“${title}” will be gone for good.`, "Delete")))
        return false;
      if (!deleteLevel(id, updated)) {
        toast("That level has been changed in another tab, so it was not deleted.", "bad");
        return false;
      }
      isOpenDeleted ||= id === openId;
      return true;
    };
    const notes = [id === openId && "Open now", `${level.width}×${level.height}`];
    const picture = set(new Board(level), { inert: true, class: "started" });
    return { title, notes, updated, href: editorAddress(id), remove, picture };
  });
  await showSaved(
    "My levels",
    levels,
    ["Open", "Delete"],
    [
      h(
        "p",
        { class: "muted" },
        "This browser keeps each level that you change or import. Export one to keep it elsewhere.",
      ),
      h(
        "div",
        { class: "actions" },
        linkButton("New level", editorAddress(newId()), { icon: "plus" }),
      ),
    ],
  );
  return isOpenDeleted;
}

/**
 * @param {import("./types.js").Draft} draft
 * @param {string} drawing The same as text.
 * @param {string} file The name of the campaign's file that it came from, or "".
 */
export async function exportLevel(draft, drawing, file) {
  const files = { json: `${JSON.stringify(documentOf(draft))}\n`, txt: drawing };
  const [, stem = file, ending] = file.match(/^(.*)\.(\w+)$/) ?? [];
  const choice = ending === "json" || ending === "txt" ? ending : await chooseForm();
  if (choice !== "json" && choice !== "txt") return;
  download(`${stem || stemOf(draft.level.name ?? "") || "level"}.${choice}`, files[choice]);
}

function chooseForm() {
  return dialog({
    title: "Export",
    body: h(
      "p",
      {},
      "Both files hold the solution, if there is one, and every Gridproof command reads them.",
    ),
    actions: [
      { label: "Text drawing", value: "txt", icon: "download" },
      { label: "JSON", value: "json", icon: "download", kind: "primary" },
    ],
  }).closed;
}
