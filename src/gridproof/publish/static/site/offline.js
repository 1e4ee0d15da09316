/** Having `sw.js` keep the whole site, so that it opens without a network. */

import { showUpdate } from "./banners.js";

const APP = new URL("..", import.meta.url).href;

export async function keepForOffline() {
  try {
    const { serviceWorker } = navigator;
    // A service worker that takes over says which version it holds.
    serviceWorker.onmessage = ({ data }) => data !== APP && showUpdate();
    const registration = await serviceWorker.register("sw.js", { updateViaCache: "none" });
    registration.active?.postMessage(null);
    await registration.update();
  } catch {
    // It needs HTTPS and storage, and to update, a network. The game runs without any of them.
  }
}
