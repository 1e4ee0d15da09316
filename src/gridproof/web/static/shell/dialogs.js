/** Modal dialogs, and the few that every game needs. */

import { complain, upload } from "./api.js";
import { h } from "./dom.js";
import { whileHere } from "./host.js";
import { lettering } from "./lettering.js";
import { animate, SPRING } from "./motion.js";
import { toast } from "./notices.js";
import { ignoreSecondPress } from "./presses.js";
import { button, field } from "./widgets.js";

/** @typedef {import("./widgets.js").Look & {label: string, value?: string}} Action */
/**
 * @typedef {object} Content
 * @property {string} title
 * @property {import("./dom.js").Child | import("./dom.js").Child[]} [body]
 * @property {Action[]} [actions] Each closes the dialog. A `primary` one has the focus.
 * @property {(Element | null)[]} [buttons] Buttons that do their own work. They too never scroll.
 * @property {boolean} [dismissible] False takes away Escape and the close button.
 * @property {boolean} [holdsWork] True if a stray click beside it would lose something.
 * @property {string} [kind] Classes, such as `wide`.
 */

let dialogsMade = 0;

/**
 * Open a dialog. `closed` gives the chosen action's value (else its label), or "" if dismissed.
 * @param {Content} content
 */
export function dialog({ title, body, actions = [], buttons = [], kind = "", ...ways }) {
  const { dismissible = true, holdsWork = false } = ways;
  const closedby = dismissible ? (holdsWork ? "closerequest" : "any") : "none";
  const id = `dialog-${++dialogsMade}`;
  const close = (value = "") => element.close(value);
  const choices = actions.map(({ label, value = label, ...look }) => {
    const choice = button(label, () => close(value), look);
    choice.autofocus = choice.classList.contains("primary");
    return choice;
  });
  /** @type {HTMLDialogElement} */
  const element = h(
    "dialog",
    { class: `dialog ${kind}`, "aria-labelledby": id, closedby },
    h("h2", { id }, lettering(title)),
    h("div", { class: "body" }, body),
    choices.length + buttons.length > 0 && h("div", { class: "actions" }, buttons, choices),
    dismissible &&
      button("Close", () => close(), { icon: "close", bare: true, kind: "small shut" }),
  );
  element.addEventListener("cancel", (event) => dismissible || event.preventDefault());
  /** @type {Promise<string>} */
  const closed = new Promise((resolve) => {
    element.addEventListener("close", () => {
      element.remove();
      resolve(element.returnValue);
    });
  });
  document.body.append(element);
  element.showModal();
  ignoreSecondPress(element);
  const scroller = element.children[1];
  if (scroller.scrollHeight > scroller.clientHeight) scroller.setAttribute("tabindex", "0");
  animate(element, { scale: [0.85, 1] }, { easing: SPRING, duration: 300 });
  return { element, close, closed: whileHere(closed) };
}

/**
 * Ask before something that cannot be taken back. Cancel has the focus.
 * @param {string} title
 * @param {string} text
 * @param {string} label That of the button which agrees.
 */
export async function confirmed(title, text, label) {
  const actions = [{ label: "Cancel" }, { label }];
  return (await dialog({ title, body: h("p", {}, text), actions }).closed) === label;
}

/**
 * @typedef {object} Help
 * @property {{picture?: () => Element, text: string}[]} steps
 * @property {[keys: string, effect: string][]} [keys]
 */

/** @param {Help} help */
export function howToPlay({ steps, keys = [] }) {
  const items = steps.map(({ picture, text }) => h("li", {}, picture?.(), h("p", {}, text)));
  const pairs = keys.map(([key, effect]) =>
    h("div", {}, h("dt", {}, h("kbd", {}, key)), h("dd", {}, effect)),
  );
  const body = [h("ol", { class: "steps" }, items), h("dl", { class: "keys" }, pairs)];
  const actions = [{ label: "Got it", kind: "primary" }];
  return dialog({ title: "How to play", body, actions, kind: "wide" }).closed;
}

/**
 * Show a link, ready to copy.
 * @param {string} link
 */
export function share(link) {
  const input = h("input", { readonly: true, value: link, onfocus: () => input.select() });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      toast("Link copied.", "good");
    } catch {
      input.focus();
      toast("The link is selected. Copy it from there.");
    }
  };
  const body = [
    h("p", {}, "This link opens the same level for anyone who can reach this address."),
    field("Link", input),
    h("div", { class: "actions" }, button("Copy", copy, { icon: "link", kind: "primary" })),
  ];
  return dialog({ title: "Share", body }).closed;
}

/**
 * Ask for a level as a file or as pasted text. The dialog stays until `use` gives a truthy value.
 * @param {string} about The formats that the game reads.
 * @param {(file: import("./api.js").Upload) => Promise<unknown>} use
 */
export function importLevel(about, use) {
  const offer = async (/** @type {File | string | undefined} */ source) => {
    const sent = source !== undefined && upload(source, flags.value);
    if (sent && (await sent.then(use).catch(complain))) opened.close();
  };
  // A refused file stays chosen, to try again with options. Choosing it anew must count too.
  const forget = () => {
    picker.value = "";
  };
  const choose = () => offer(picker.files?.[0]);
  /** @type {HTMLInputElement} */
  const picker = h("input", { type: "file", onclick: forget, onchange: choose });
  const text = h("textarea", { rows: 6, spellcheck: "false", wrap: "off" });
  const flags = h("input", { type: "text", spellcheck: "false", autocomplete: "off" });
  const send = () => offer(text.value || picker.files?.[0] || "");
  const confirm = button("Import", send, { icon: "upload", kind: "primary" });
  const body = [
    h("p", {}, about),
    field("Choose a file", picker),
    field("Or paste a level", text),
    field("Options, if a message asks for one", flags),
    h("div", { class: "actions" }, confirm),
  ];
  const opened = dialog({ title: "Import", body, holdsWork: true });
  return opened.closed;
}
