/** On a server with visitors: taking one's progress to another device, by a private code. */

import { complain, request } from "../shell/api.js";
import { confirmed, dialog } from "../shell/dialogs.js";
import { counted, h } from "../shell/dom.js";
import { button, field } from "../shell/widgets.js";

/** @returns {Promise<{other_devices: number, has_code: boolean}>} */
const access = () => request("/api/visitor");

/** @type {(action: string, body?: object) => Promise<any>} */
const post = (action, body = {}) => request(`/api/visitor/${action}`, body).catch(complain);

export async function moveProgress() {
  const { other_devices: others, has_code: hasCode } = await access();
  /** Say what has happened, and then show the menu as it now is. @param {string} text */
  const finish = async (text) => {
    opened.close();
    const actions = [{ label: "To the menu", kind: "primary" }];
    await dialog({ title: "Done", body: h("p", {}, text), actions }).closed;
    location.reload();
  };
  /** @type {(label: string, action: string, warning: string, news: string) => HTMLElement} */
  const way = (label, action, warning, news) => {
    const go = async () =>
      (await confirmed("Sign out?", warning, "Sign out")) && (await post(action)) && finish(news);
    return button(label, go, { kind: "small" });
  };
  const signOut = h(
    "div",
    { class: "stack join", hidden: !(others || hasCode) },
    others > 0 &&
      h("small", {}, `This progress is also open on ${counted(others, "other device")}.`),
    way(
      "Sign out here",
      "leave",
      "This browser starts afresh. To come back you need your code, or a new one from another device.",
      "This browser is signed out.",
    ),
    way(
      "Sign out other devices",
      "sign-out-others",
      "Only this browser will open your progress, and your code stops working.",
      "The other devices are signed out.",
    ),
  );
  const about =
    "Your progress belongs to this browser. A code opens it on another device too. Keep the code private.";
  const body = [h("p", {}, about), ...ownCode(signOut), joinForm(finish), signOut];
  const opened = dialog({ title: "Your progress", body, holdsWork: true });
}

/** @param {HTMLElement} signOut It is offered once there is a code to come back with. */
function ownCode(signOut) {
  const mine = h("input", { readonly: true, class: "code", onfocus: () => mine.select() });
  const shown = field("Your code", mine);
  shown.hidden = true;
  const make = async () => {
    const warning =
      "The code that you made before stops working. Devices that used it stay signed in.";
    if ((await access()).has_code && !(await confirmed("New code?", warning, "Replace it"))) return;
    const made = await post("code");
    if (!made) return;
    mine.value = made.code;
    shown.hidden = signOut.hidden = false;
    mine.focus();
  };
  return [button("Make a code", make, { icon: "lock", kind: "primary" }), shown];
}

/** @param {(text: string) => unknown} finish */
function joinForm(finish) {
  const typed = h("input", {
    class: "code",
    required: true,
    maxlength: 60,
    autocomplete: "off",
    spellcheck: "false",
  });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (await post("join", { code: typed.value }))
      finish(
        "This browser now opens the code's progress. On a shared computer, sign out when you leave.",
      );
  };
  return h(
    "form",
    { class: "stack join", onsubmit },
    field("Code from another device", typed),
    h("small", {}, "The games and scores in this browser will be added to those of the code."),
    button("Use this code", () => {}, { attributes: { type: "submit" } }),
  );
}
