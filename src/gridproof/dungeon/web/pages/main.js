/** Dungeon's page. */

import { GamePage } from "../shell/game.js";
import { HELP } from "./help.js";
import { lobby } from "./lobby.js";
import { PlayScreen } from "./play.js";

const page = new GamePage("dungeon", { help: HELP, lobby, PlayScreen });
await page.open();
