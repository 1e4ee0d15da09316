/** Telling the player things: aloud, in passing, or for as long as they hold. */

import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { animate } from "./motion.js";

const spoken = h("div", { class: "unseen", id: "announcer", "aria-live": "polite" });
const toasts = h("div", { class: "toasts", "aria-live": "polite", popover: "manual" });
const offline = h("div", { class: "offline", role: "alert" });
document.body.append(spoken, toasts, offline);

/**
 * Say something to screen readers only.
 * @param {string} text
 */
export function announce(text) {
  // A new node is read out even if it repeats the last one's words.
  fill(spoken, h("p", {}, text));
}

/**
 * A short message that screen readers read too. It replaces the one before.
 * @param {string} text
 * @param {"plain" | "good" | "bad"} [tone]
 */
export function toast(text, tone = "plain") {
  const mark = tone !== "plain" && icon(tone === "good" ? "check" : "warning");
  const note = h("p", { class: `toast ${tone}` }, mark, h("span", {}, text));
  // Showing it afresh lifts it above any open dialog.
  toasts.togglePopover(false);
  toasts.togglePopover(true);
  fill(toasts, note);
  animate(note, { translate: ["0 -1rem", "0 0"], opacity: [0, 1] });
  setTimeout(() => note.remove(), 2500 + text.length * 50);
}

/** @param {boolean} isOffline */
export function showOffline(isOffline) {
  const text = "The game's server is not answering. Your progress is safe. Reconnecting…";
  if (isOffline === offline.hasChildNodes()) return;
  fill(offline, isOffline && h("p", {}, icon("warning"), h("span", {}, text)));
  if (!isOffline) toast("Connected again.", "good");
  else if (document.querySelector("dialog[open]")) toast(text, "bad");
}
