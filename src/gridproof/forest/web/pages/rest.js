/**
 * The price of continuing: a rest at the campfire, or whatever a host page puts in its place.
 * docs/playing-forest.md defines the messages. Only the page that frames this one is listened to.
 * A server's security policy decides which pages may do that, and any may frame a published site.
 */

import { dialog } from "../shell/dialogs.js";
import { counted, fill, h, sprite } from "../shell/dom.js";
import { host, repeat } from "../shell/host.js";
import { toast } from "../shell/notices.js";
import { play } from "../shell/sound.js";
import { CAMPFIRE, HEART } from "./art.js";
import { FOX_ASLEEP } from "./cast.js";
import { SOUNDS } from "./sounds.js";

const REST_SECONDS = 5;
const LONGEST_LABEL = 40;
const GRANTED = "granted";

/** What the player must do to continue. A host may change it while it is showing. */
export const price = h("span", {}, `Rest ${REST_SECONDS} seconds at the campfire`);
/** The origin of the page that has registered a hook. @type {string | null} */
let hookOrigin = null;
/** @type {{id: number, answer: (isGranted: boolean) => void} | null} */
let asked = null;
let requestsMade = 0;

/** Tell a host page that it may now register its hook. */
export function greetHost() {
  if (parent === window) return;
  addEventListener(
    "message",
    ({ source, origin, data }) => {
      if (source !== parent) return;
      if (data?.type === "gridproof:continue-hook") {
        const label = typeof data.label === "string" && data.label.trim().slice(0, LONGEST_LABEL);
        hookOrigin = origin;
        fill(price, label || "Watch an advertisement");
      } else if (data?.type === "gridproof:continue-answer" && asked && data.id === asked.id) {
        asked.answer(data.granted === true);
      }
    },
    { signal: host.visit },
  );
  parent.postMessage({ type: "gridproof:ready" }, "*");
}

/**
 * @param {{level: number | null, score: number}} run
 * @returns {Promise<boolean>} Whether the player may continue.
 */
export async function earnContinue(run) {
  return (await (hookOrigin ? askHost(hookOrigin, run) : rest())) === GRANTED;
}

/**
 * @param {string} origin
 * @param {{level: number | null, score: number}} run
 */
function askHost(origin, { level, score }) {
  const body = [camp(), h("p", {}, "The game goes on when the advertisement ends.")];
  const waiting = dialog({ title: "One moment", body, actions: [{ label: "Cancel" }] });
  const id = ++requestsMade;
  const answer = (/** @type {boolean} */ isGranted) => {
    waiting.close(isGranted ? GRANTED : "refused");
    if (!isGranted) toast("Continuing was not granted this time.", "bad");
  };
  asked = { id, answer };
  parent.postMessage({ type: "gridproof:continue-request", id, level, score }, origin);
  return waiting.closed.then((outcome) => {
    asked = null;
    if (outcome === "" || outcome === "Cancel") {
      parent.postMessage({ type: "gridproof:continue-cancel", id }, origin);
    }
    return outcome;
  });
}

function rest() {
  const clock = h("p", { role: "timer" });
  const embers = Array.from({ length: REST_SECONDS }, () => h("i"));
  const meter = h("div", { class: "embers", "aria-hidden": true }, embers, sprite(HEART));
  const resting = dialog({
    title: "Campfire",
    body: [camp(), meter, clock],
    actions: [{ label: "Cancel" }],
  });
  let seconds = 0;
  const tick = () => {
    if (seconds === REST_SECONDS) return resting.close(GRANTED);
    fill(clock, `Getting your strength back: ${counted(REST_SECONDS - seconds, "second")}`);
    embers[seconds++].classList.add("lit");
    play(SOUNDS.crackle);
  };
  tick();
  const timer = repeat(tick, 1000);
  return resting.closed.finally(() => clearInterval(timer));
}

function camp() {
  return h("div", { class: "scene camp" }, sprite(FOX_ASLEEP), sprite(CAMPFIRE));
}
