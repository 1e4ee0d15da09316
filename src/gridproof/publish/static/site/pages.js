/** Going from page to page without a page load, which would start Python all over again. */

import { capitalised, h } from "../shell/dom.js";
import { host } from "../shell/host.js";
import { shortcuts } from "../shell/keys.js";
import { announce } from "../shell/notices.js";
import { settings } from "./settings.js";

/** All else in the body belongs to the page that is being left. */
const LASTING = "#announcer, .toasts, .offline, .banners";

let visit = new AbortController();
let turns = 0;
let isOpening = false;
/** @type {HTMLLinkElement | null} */
let style = null;

/** "" on the menu. */
export function gameInAddress() {
  if (settings.campaign) return settings.games[0];
  const game = new URLSearchParams(location.search).get("game") ?? "";
  return settings.games.includes(game) ? game : "";
}

/** A plain file server knows only files, so one file is every page. @type {typeof host.address} */
export function address(game, query) {
  const parts = [game && !settings.campaign && `game=${game}`, query].filter(Boolean);
  return location.pathname + (parts.length > 0 ? `?${parts.join("&")}` : "");
}

/** @param {string} address */
export function go(address) {
  if (new URL(address, location.href).href !== location.href) history.pushState(null, "", address);
  showPage();
}

export async function showPage() {
  const turn = ++turns;
  // Nothing can keep a script that is on its way from running, so it must run before it is left.
  while (isOpening && !document.querySelector("main"))
    await new Promise((resolve) => setTimeout(resolve, 10));
  if (turn !== turns) return;
  visit.abort();
  visit = new AbortController();
  host.visit = visit.signal;
  shortcuts({});
  for (const element of document.querySelectorAll(`body > :not(${LASTING})`)) element.remove();
  const game = gameInAddress();
  const folder = new URL(`../${game || "menu"}/`, import.meta.url);
  document.title =
    game && !settings.campaign ? `${capitalised(game)} · ${settings.title}` : settings.title;
  if (turn > 1) announce(document.title);
  // A script runs once for each address, and a page's script must run at every visit.
  const script = `${folder}main.js${turn > 1 ? `?visit=${turn}` : ""}`;
  isOpening = true;
  await useStyle(`${folder}main.css`);
  scrollTo(0, 0);
  try {
    await import(script);
  } catch (error) {
    // This version's files may have left the server, and a page load then finds the new ones.
    if (turn > 1 && !document.querySelector("main")) location.reload();
    throw error;
  } finally {
    if (turn === turns) isOpening = false;
  }
}

/** @param {string} href */
async function useStyle(href) {
  const old = style;
  if (old?.href === href) return;
  await new Promise((resolve) => {
    style = h("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve });
    document.head.append(style);
  });
  old?.remove();
}

addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  const isOurs = link?.origin === location.origin && link.pathname === location.pathname;
  if (!(isOurs && isPlain) || event.defaultPrevented) return;
  event.preventDefault();
  go(link.href);
});
