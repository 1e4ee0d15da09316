/** A whole level in a link. It rides after the #, so its length is no concern of the server's. */

import { base64 } from "../shell/api.js";
import { addressOf, linkOf } from "../shell/host.js";
import { toast } from "../shell/notices.js";
import { DAMAGED } from "../shell/run.js";

/** Names a draft that the browser could not store, so that only its trial holds it. */
export const NOT_STORED = "not-stored";

/** @param {string} id That of one of the editor's levels. */
export function editorAddress(id) {
  return addressOf("rockets", { editor: id });
}

/**
 * A level with its solution, as a file holds them.
 * @param {import("./types.js").Draft} draft
 */
export function documentOf({ level, solution }) {
  return solution ? { ...level, solution } : level;
}

/**
 * @param {import("./types.js").Draft} draft
 * @param {"play" | "edit"} purpose
 * @param {string} [file] The name under which the editor is to save it.
 */
export function linkTo(draft, purpose, file) {
  const bytes = new TextEncoder().encode(JSON.stringify(documentOf(draft)));
  const data = base64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const named = file ? `&${new URLSearchParams({ file })}` : "";
  return `${linkOf("rockets", purpose === "edit" ? `editor${named}` : "")}#level=${data}`;
}

/**
 * The level in the address, as a file for the server to read and check.
 * @returns {import("../shell/api.js").Upload | null}
 */
export function fileInAddress() {
  if (!location.hash.startsWith("#level=")) return null;
  const data = location.hash.slice("#level=".length).replaceAll("-", "+").replaceAll("_", "/");
  try {
    return { name: "the link", data: btoa(atob(data)) };
  } catch {
    toast(DAMAGED, "bad");
    return null;
  }
}
