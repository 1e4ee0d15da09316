/** Telling the player about slow work. */

import { ApiError } from "./api.js";
import { h } from "./dom.js";
import { host, repeat } from "./host.js";
import { button } from "./widgets.js";

const PATIENCE_MS = 400;

/**
 * A spinner, some words, and how far the game's work has come. It follows that while it is shown.
 * @param {string} game
 * @param {string} text
 */
export function progressLine(game, text) {
  const words = h("span", {}, text);
  // It changes too often to be read aloud.
  const detail = h("span", { class: "detail", "aria-hidden": true });
  const began = performance.now();
  let isAsking = false;
  const timer = repeat(async () => {
    if (!words.isConnected) return clearInterval(timer);
    if (isAsking) return;
    isAsking = true;
    const { working, delay } = await host.news(game);
    isAsking = false;
    if (words.textContent !== (delay || text)) words.textContent = delay || text;
    detail.textContent = working || `${Math.round((performance.now() - began) / 1000)} s`;
  }, PATIENCE_MS / 2);
  return [h("i", { class: "spinner" }), words, detail];
}

/**
 * Wait for a request. If it takes more than a moment, say so, and offer to stop it where that works.
 * @template T
 * @param {string} game
 * @param {(signal: AbortSignal) => Promise<T>} ask
 */
export async function patiently(game, ask, text = "Proving a level…") {
  const work = new AbortController();
  const stop = () => work.abort(new ApiError({ error: { code: "stopped", message: "stopped" } }));
  const note = h("p", { class: "waiting", role: "status" });
  const { visit } = host;
  const timer = setTimeout(() => {
    if (visit.aborted) return;
    note.append(...progressLine(game, text));
    if (host.canStop) note.append(button("Stop", stop, { kind: "small" }));
    // Nothing outside an open dialog can be pressed.
    ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(note);
  }, PATIENCE_MS);
  try {
    return await ask(work.signal);
  } finally {
    clearTimeout(timer);
    note.remove();
  }
}
