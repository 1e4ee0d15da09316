/** On a server with visitors: taking one's progress to another device, by a private code. */

import { complain, request } from "../shell/api.js";
import { dialog } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { button, field } from "../shell/widgets.js";

export function moveProgress() {
  const mine = h("input", { readonly: true, class: "code", onfocus: () => mine.select() });
  const shown = field("Your code", mine);
  shown.hidden = true;
  const make = async () => {
    const made = await request("/api/visitor/code", {}).catch(complain);
    if (!made) return;
    mine.value = made.code;
    shown.hidden = false;
    mine.focus();
  };
  const typed = h("input", {
    class: "code",
    required: true,
    maxlength: 60,
    autocomplete: "off",
    spellcheck: "false",
  });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (await request("/api/visitor/join", { code: typed.value }).catch(complain))
      location.reload();
  };
  const body = [
    h(
      "p",
      {},
      "Your progress belongs to this browser. A code opens it on another device too. Keep the code private. It works until you make a new one.",
    ),
    button("Make a code", make, { icon: "lock", kind: "primary" }),
    shown,
    h(
      "form",
      { class: "stack join", onsubmit },
      field("Code from another device", typed),
      h("small", {}, "The games and scores in this browser will be added to those of the code."),
      button("Use this code", () => {}, { attributes: { type: "submit" } }),
    ),
  ];
  dialog({ title: "Your progress", body });
}
