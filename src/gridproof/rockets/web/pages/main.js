/** Rockets' page. Its address may also ask for the editor, or hold a whole level. */

import { GamePage } from "../shell/game.js";
import { host } from "../shell/host.js";
import { setAddress, startInAddress } from "../shell/run.js";
import { HELP } from "./help.js";
import { fileInAddress } from "./links.js";
import { emblem, lobby } from "./lobby.js";
import { PlayScreen } from "./play.js";

/** @typedef {import("../shell/run.js").Start} Start */

const page = new GamePage("rockets", {
  help: HELP,
  lobby,
  PlayScreen,
  lobbyName: "Puzzles",
  emblem,
  revisits: true,
});
const file = fileInAddress();
// The level is about to be saved, and Back should not open it all over again.
if (location.hash) setAddress(location.pathname + location.search, { replace: true });

if (host.isMakers) await page.open();
else if (new URLSearchParams(location.search).has("editor"))
  await (await import("./editor.js")).showEditor(page, file);
else if (file) await page.open({ file, link: true });
else await page.open(await startInAddress("rockets").then(revisiting));

/** Only endless play begins anew where a puzzle is won. @param {Start | null} start */
function revisiting(start) {
  return start?.mode && start.mode !== "endless"
    ? { ...start, revisit: true }
    : (start ?? undefined);
}
