/** A whole level in a link. It rides after the #, so its length is no concern of the server's. */

import { toast } from "../shell/notices.js";
import { DAMAGED } from "../shell/run.js";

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
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const named = file ? `&${new URLSearchParams({ file })}` : "";
  return `${location.origin}/rockets${purpose === "edit" ? `?editor${named}` : ""}#level=${data}`;
}

/**
 * The level in the address, as a file for the server to read and check.
 * @returns {import("../shell/api.js").Upload | null}
 */
export function fileInAddress() {
  if (!location.hash.startsWith("#level=")) return null;
  const base64 = location.hash.slice("#level=".length).replaceAll("-", "+").replaceAll("_", "/");
  try {
    return { name: "the link", data: btoa(atob(base64)) };
  } catch {
    toast(DAMAGED, "bad");
    return null;
  }
}
