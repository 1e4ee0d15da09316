/** Rockets: the address decides the first screen. */

import { setAddress, startInAddress } from "../shell/run.js";
import { showEditor } from "./editor.js";
import { fileInAddress } from "./links.js";
import { showLobby } from "./lobby.js";
import { openPuzzle } from "./puzzle.js";

const file = fileInAddress();
// The level is about to be saved, and Back should not open it all over again.
if (location.hash) setAddress(location.pathname + location.search, { replace: true });

if (new URLSearchParams(location.search).has("editor")) {
  await showEditor(file);
} else {
  const start = file ? { file } : startInAddress();
  if (!(start && (await openPuzzle(start)))) await showLobby();
}
