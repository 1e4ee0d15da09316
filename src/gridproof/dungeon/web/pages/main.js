/** The Dungeon page: the lobby, or the game that the address asks for. */

import { progressOf } from "../shell/api.js";
import { share } from "../shell/dialogs.js";
import { mountFrame } from "../shell/frame.js";
import { shortcuts } from "../shell/keys.js";
import { beat, confetti } from "../shell/motion.js";
import { openRun, setAddress, startInAddress } from "../shell/run.js";
import { play } from "../shell/sound.js";
import { button } from "../shell/widgets.js";
import { HELP } from "./help.js";
import { importButton, lobby } from "./lobby.js";
import { showResult } from "./result.js";
import { Table } from "./table.js";

/** @typedef {import("./types.js").Run} Run */

const frame = mountFrame("Dungeon", HELP);

async function showLobby() {
  frame.show(lobby(await progressOf("dungeon"), begin), { tools: [importButton(begin)] });
}

/** @param {import("../shell/run.js").Start} start */
async function begin(start) {
  /** @type {Run | null} */
  const run = await openRun("dungeon", start);
  if (run) showTable(run);
  return run;
}

/** @param {Run} run */
function showTable(run) {
  const table = new Table(run, (isFresh) => finish(run, isFresh));
  const { link } = run;
  const look = /** @type {const} */ ({ icon: "link", kind: "quiet compact" });
  const tools = link ? [button("Share", () => share(link), look)] : [];
  frame.show(table.element, { back: { label: "Dungeon", href: "/dungeon" }, tools });
  shortcuts(table.controls.shortcuts);
  if (run.view.status !== "playing") finish(run, false);
}

/**
 * @param {Run} run
 * @param {boolean} isFresh
 */
async function finish(run, isFresh) {
  if (isFresh) {
    play(run.view.status === "won" ? "win" : "lose");
    if (run.view.status === "won") confetti();
    await beat(900);
  }
  if (run.view.status === "playing" || document.querySelector("dialog.result")) return;
  const wish = await showResult(run.view);
  const { mode, options } = run.snapshot.origin;
  if (wish === "undo" || wish === "restart") await run.move({ kind: wish }, { queue: true });
  else if (wish === "next" && mode === "expedition") await begin({ mode, options, fresh: true });
  else if (wish === "next") {
    setAddress("/dungeon");
    await showLobby();
  }
}

const start = startInAddress();
if (!(start && (await begin(start)))) await showLobby();
