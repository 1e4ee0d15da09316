/** The frame of every page: the way back, the title, help and the mute switch. */

import { howToPlay } from "./dialogs.js";
import { fill, h, set } from "./dom.js";
import { addressOf } from "./host.js";
import { icon } from "./icons.js";
import { shortcuts } from "./keys.js";
import { lettering } from "./lettering.js";
import { animate } from "./motion.js";
import { isMuted, play, setMuted } from "./sound.js";
import { button, linkButton } from "./widgets.js";

/** @typedef {"always" | "if-wide" | "never"} Shows When the title is seen, and not only read out. */
/** @typedef {{back?: {label: string, href: string} | null, title?: string, shows?: Shows}} Around */

export function muteSwitch() {
  const toggle = () => {
    setMuted(!isMuted());
    show();
    play("tap");
  };
  const control = button("Mute", toggle, {
    icon: "sound",
    bare: true,
    repeat: true,
    kind: "quiet",
  });
  const show = () => {
    set(control, { "aria-pressed": isMuted() });
    control.firstChild?.replaceWith(icon(isMuted() ? "muted" : "sound"));
  };
  show();
  return control;
}

/** `<gp-frame>` holds a header, and one screen at a time below it. */
class Frame extends HTMLElement {
  main = h("main", { tabindex: -1 });
  /** Room in the header for a screen's own buttons. */
  tools = h("div", { class: "tools" });
  #back = h("nav", { "aria-label": "Back" });
  #heading = h("h1");
  #title = "";

  /**
   * @param {string} title
   * @param {import("./dialogs.js").Help} [help]
   */
  build(title, help) {
    const look = /** @type {const} */ ({ icon: "help", bare: true, kind: "quiet" });
    const helpButton = help && button("How to play", () => howToPlay(help), look);
    const end = h("div", { class: "tools" }, this.tools, helpButton, muteSwitch());
    this.#title = title;
    fill(this.#heading, lettering(title));
    return fill(this, h("header", {}, this.#back, this.#heading, end), this.main);
  }

  /**
   * Replace the screen. Its shortcuts and header tools go with it, so bind the new ones after.
   * @param {Element} screen
   * @param {Around & {tools?: Element[]}} [around]
   */
  show(
    screen,
    {
      back = { label: "Menu", href: addressOf("") },
      title = this.#title,
      tools = [],
      shows = "always",
    } = {},
  ) {
    const isFirst = !this.main.hasChildNodes();
    shortcuts({});
    const look = /** @type {const} */ ({ icon: "back", kind: "quiet compact" });
    fill(this.#back, back && linkButton(back.label, back.href, look));
    fill(this.#heading, set(lettering(title), { class: shows === "never" ? "unseen" : shows }));
    fill(this.tools, tools);
    fill(this.main, screen);
    if (!isFirst) this.main.focus({ preventScroll: true });
    scrollTo(0, 0);
    animate(screen, { opacity: [0, 1], translate: ["0 0.6rem", "0 0"] });
  }
}
customElements.define("gp-frame", Frame);

/**
 * Put the frame on the page.
 * @param {string} title
 * @param {import("./dialogs.js").Help} [help]
 */
export function mountFrame(title, help) {
  const frame = new Frame().build(title, help);
  document.body.prepend(frame);
  return frame;
}
