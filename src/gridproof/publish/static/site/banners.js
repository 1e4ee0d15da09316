/** What a site says above every page, for as long as it holds. */

import { fill, h, set } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { button } from "../shell/widgets.js";

const start = h("div", { role: "status" });
const trouble = h("div", { class: "trouble", role: "alert" });
const update = h("div", { role: "status" });
const bar = h("progress", { max: 1, "aria-label": "Loading" });
const banners = h("div", { class: "banners" }, trouble, update, start);
document.body.append(banners);

/** They push the page down, so that they cover none of its controls. */
function makeRoom() {
  set(document.body, { style: { "margin-top": `${banners.offsetHeight}px` } });
}
addEventListener("resize", makeRoom);
new MutationObserver(makeRoom).observe(banners, { childList: true, subtree: true });

let told = "";

const reload = () => button("Reload", () => location.reload(), { kind: "small" });

/** @param {Element} place */
function dismiss(place) {
  return button("Dismiss", () => fill(place), { icon: "close", bare: true, kind: "small" });
}

/** @param {number | Error} share How much of the start is done, or why it has failed. */
export function showStart(share) {
  if (share instanceof Error) {
    const text =
      "The game could not be loaded. Check the connection, and that this browser is up to date.";
    fill(start, h("p", { class: "bad" }, icon("warning"), h("span", {}, text), reload()));
  } else if (share === 1) {
    fill(start);
  } else {
    bar.value = share;
    if (!bar.isConnected) fill(start, bar);
  }
}

/** @param {string} cause Why the saves cannot be stored, or "" if they now can. */
export function showTrouble(cause) {
  if (cause === told) return;
  told = cause;
  const text = `${cause} You can play on, and download your progress.`;
  const keep = button("Download", () => dispatchEvent(new Event("download-saves")), {
    kind: "small",
  });
  fill(trouble, cause && h("p", { class: "bad" }, h("span", {}, text), keep, dismiss(trouble)));
}

export function showUpdate() {
  fill(update, h("p", {}, h("span", {}, "A new version is ready."), reload(), dismiss(update)));
}
