/** Taking the saves to another device, as a file. */

import { base64, complain, request } from "../shell/api.js";
import { dialog } from "../shell/dialogs.js";
import { counted, download, h, stemOf } from "../shell/dom.js";
import { host } from "../shell/host.js";
import { toast } from "../shell/notices.js";
import { recall, remember, remembered } from "../shell/preferences.js";
import { button, field } from "../shell/widgets.js";
import { settings } from "./settings.js";

const MOST_BYTES = 64 * 2 ** 20;

export function savesButton() {
  return button("Saves", showSaves, { icon: "download", kind: "quiet" });
}

export async function downloadSaves() {
  // A maker's game has no editor, whose levels may be here from another site at this origin.
  const keys = host.isMakers ? [] : remembered("").filter((key) => !key.startsWith("site."));
  const browser = Object.fromEntries(keys.map((key) => [key, JSON.stringify(recall(key, null))]));
  const file = await request("/api/saves/download", { browser }).catch(complain);
  const name = stemOf(settings.title).toLowerCase() || "game";
  if (file) download(`${name}-saves.json`, JSON.stringify(file));
}

function showSaves() {
  const choose = async () => {
    const news = picker.files?.[0] && (await load(picker.files[0]).catch(complain));
    picker.value = "";
    if (!news) return;
    opened.close();
    host.reload();
    toast(news, "good");
  };
  /** @type {HTMLInputElement} */
  const picker = h("input", { type: "file", onchange: choose });
  const body = [
    h(
      "p",
      {},
      "This browser keeps your progress. To play on another device, or to be safe, download it.",
    ),
    button("Download saves", downloadSaves, { icon: "download", kind: "primary" }),
    field("Load saves from a file", picker),
    h("small", {}, "They are added to those that are here."),
  ];
  const opened = dialog({ title: "Saves", body });
}

/** What to tell the player, if it was loaded. @param {File} file */
async function load(file) {
  if (file.size > MOST_BYTES) return toast("That file is too large to hold saves.", "bad");
  const data = base64(await file.arrayBuffer());
  /** @type {{runs: number, browser: Record<string, string>}} */
  const { runs, browser } = await request("/api/saves/load", { data });
  const lost = Object.entries(browser).filter(([key, text]) => !add(key, JSON.parse(text)));
  const news = `Your scores and ${counted(runs, "game")} are loaded.`;
  return lost.length > 0 ? `${news} There was no room for all of the editor's levels.` : news;
}

/**
 * A preference that is here stays. Work, which has a time, may have gone on at both devices, so the
 * earlier copy stays beside the later. False if there was no room.
 * @param {string} key
 * @param {any} theirs
 */
function add(key, theirs) {
  const mine = /** @type {any} */ (recall(key, null));
  if (mine === null) return remember(key, theirs);
  const lead = theirs?.updated - mine.updated;
  if (!lead) return true;
  const [earlier, later] = lead > 0 ? [mine, theirs] : [theirs, mine];
  const beside = `${key}-${Number(earlier.updated).toString(36)}`;
  return (recall(beside, null) !== null || remember(beside, earlier)) && remember(key, later);
}
