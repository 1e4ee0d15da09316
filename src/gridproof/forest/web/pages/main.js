/** Forest's page, with the woods behind every screen. */

import { h } from "../shell/dom.js";
import { GamePage } from "../shell/game.js";
import { HELP } from "./help.js";
import { lobby } from "./lobby.js";
import { PlayScreen } from "./play.js";
import { greetHost } from "./rest.js";

const FIREFLIES = 12;

function woods() {
  const fireflies = Array.from({ length: FIREFLIES }, (_, index) => {
    const [left, top] = [`${3 + ((index * 41) % 94)}%`, `${35 + ((index * 23) % 58)}%`];
    return h("i", { style: { left, top, "animation-delay": `${index * -1.7}s` } });
  });
  return h("div", { class: "woods", "aria-hidden": true }, fireflies);
}

const page = new GamePage("forest", { help: HELP, lobby, PlayScreen });
document.body.prepend(woods());
greetHost();
await page.open();
