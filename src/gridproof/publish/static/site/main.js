/** A published site: the server's own pages, with workers in the server's place. */

import { dress } from "../shell/campaign.js";
import { host } from "../shell/host.js";
import { linkButton } from "../shell/widgets.js";
import { exchange } from "./answers.js";
import { showStart } from "./banners.js";
import { keepForOffline } from "./offline.js";
import { address, gameInAddress, go, showPage } from "./pages.js";
import { settings } from "./settings.js";
import { downloadSaves, savesButton } from "./transfer.js";
import { news, startWorkers } from "./workers.js";

/** @type {Partial<typeof host>} */
const ways = {
  isMakers: settings.campaign !== null,
  canStop: true,
  exchange,
  news,
  address,
  cover: () => new URL(`../${settings.cover}`, import.meta.url).href,
  go,
  reload: showPage,
  tools: () => [
    savesButton(),
    linkButton("Licences", "licences.txt", { kind: "quiet", attributes: { target: "_blank" } }),
  ],
};
Object.assign(host, ways);
if (settings.campaign) dress(settings);
addEventListener("download-saves", downloadSaves);

showPage();
await startWorkers(gameInAddress(), showStart);
await keepForOffline();
