/** Forest's page: the lobby, or the run that the address names. */

import { progressOf } from "../shell/api.js";
import { share } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { mountFrame } from "../shell/frame.js";
import { shortcuts } from "../shell/keys.js";
import { openRun, startInAddress } from "../shell/run.js";
import { button } from "../shell/widgets.js";
import { HELP } from "./help.js";
import { lobby } from "./lobby.js";
import { PlayScreen } from "./play.js";
import { greetHost } from "./rest.js";

const FIREFLIES = 12;

/**
 * A campaign's link leads to the level that is being played.
 * @param {import("./types.js").Run} run
 */
function shareLevel({ link, view }) {
  const address = new URL(link ?? "");
  if (view.level && view.level > 1) address.searchParams.set("level", `${view.level}`);
  share(address.href);
}

/** @type {import("./lobby.js").Begin} */
async function begin(start) {
  /** @type {import("./types.js").Run | null} */
  const run = await openRun("forest", start);
  if (!run) return false;
  const game = new PlayScreen(run, begin);
  const sharing = button("Share", () => shareLevel(run), {
    icon: "link",
    bare: true,
    kind: "quiet",
  });
  frame.show(game.screen, {
    back: { label: "Forest", href: "/forest" },
    tools: run.link ? [sharing] : [],
  });
  shortcuts(game.shortcuts);
  await game.render(run.view, []);
  return true;
}

function woods() {
  const fireflies = Array.from({ length: FIREFLIES }, (_, index) => {
    const [left, top] = [`${3 + ((index * 41) % 94)}%`, `${35 + ((index * 23) % 58)}%`];
    return h("i", { style: { left, top, "animation-delay": `${index * -1.7}s` } });
  });
  return h("div", { class: "woods", "aria-hidden": true }, fireflies);
}

const frame = mountFrame("Forest", HELP);
document.body.prepend(woods());
greetHost();
const asked = startInAddress();
if (!(asked && (await begin(asked)))) frame.show(lobby(await progressOf("forest"), begin));
