/** What the owl says when no hint is showing. */

import { counted } from "../shell/dom.js";
import { placeOf } from "./cells.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Happening} Happening */
/** @typedef {[heading: string, text: string]} Remark */

const isTouch = matchMedia("(pointer: coarse)").matches;
const CLICK = isTouch ? "Tap" : "Click";
const HOW_TO_FLAG = isTouch ? "Press and hold" : "Right-click";

/** @type {Record<import("./bars.js").Tool, Remark>} */
export const TOOL_REMARKS = {
  map: ["Map", `${CLICK} the middle of the 3×3 to open. Traps in it are disarmed.`],
  pick: ["Pick", `${CLICK} a hidden cell. If it holds a trap, the trap is disarmed.`],
  flag: ["Flags", `${CLICK} a hidden cell to plant or lift a flag. Choose Flag again to dig.`],
};

/** What to do about each kind of the tutorial's advice. @type {Record<string, string>} */
export const INSTRUCTIONS = {
  safe: `${CLICK} the safe cell to dig.`,
  trap: `${HOW_TO_FLAG} it to plant a flag.`,
  wrong_flag: `${HOW_TO_FLAG} the flag to lift it.`,
  chord: `${CLICK} the number to dig all around it.`,
};

const TIPS = [
  `${HOW_TO_FLAG} a cell to flag it.`,
  `${CLICK} a number that has all its flags to dig around it.`,
  "There is always a cell that the numbers prove safe.",
  "When one number is not enough, look at two that share cells.",
  "Near the end, the count of traps left is a clue too.",
  "Open every safe cell before you leave, and earn a medal.",
];

/**
 * What took the last life. After a reload, only the board can tell.
 * @param {View} view
 * @param {Happening[]} events
 * @param {boolean} wasChord
 */
export function whyLost({ sprung }, events, wasChord) {
  const bite = events.findLast(({ kind }) => kind === "trap");
  if (!bite)
    return `You have sprung ${counted(sprung.length, "trap")} here, and have no life left.`;
  const trap = bite.name === "elite" ? "An elite trap" : "A trap";
  const lives = bite.value > 1 ? `${bite.value} lives` : "life";
  const slip = wasChord ? " You dug around a number that has a wrong flag." : "";
  return `${trap} at ${placeOf(bite.cell)} took your last ${lives}.${slip}`;
}

/**
 * News that matters more than any lesson.
 * @param {View} view
 * @param {Happening[]} events
 * @returns {Remark | null}
 */
export function news(view, events) {
  const happened = (/** @type {string} */ kind) => events.find((event) => event.kind === kind);
  if (view.status !== "playing") return ["Well done!", "Not a bad night's work."];
  if (happened("trap")) {
    const bite = happened("trap")?.name === "elite" ? "An elite trap bites twice." : "A trap!";
    return ["Ouch!", `${bite} It will not bite again, but you cannot walk on it.`];
  }
  if (happened("door")) return ["A hidden door!", "Choose Room to visit the room behind it."];
  if (happened("exit_unlocked")) return whereYouAre(view);
  return null;
}

/**
 * @param {View} view
 * @returns {Remark | null}
 */
export function whereYouAre(view) {
  if (view.in_room) {
    return view.cleared
      ? ["Room cleared", "Nothing is left down here. Leave by the ladder."]
      : ["Hidden room", "There is treasure here, and traps too. Leave whenever you like."];
  }
  if (view.cleared && view.door_found && !view.room_cleared) {
    return ["Nearly all clear", "The hidden room still has cells to open."];
  }
  if (!view.exit_unlocked) return null;
  return view.cleared
    ? ["All clear!", `Every safe cell is open. ${CLICK} the exit.`]
    : ["The exit is open", `${CLICK} it to move on, or stay and dig for treasure.`];
}

/**
 * @param {View} view
 * @returns {Remark}
 */
export function smallTalk({ lesson, level, name, exit, proved }, isOfCampaign = false) {
  if (!proved)
    return [
      "Take care",
      "This board is not proved: you may have to guess. A hint names the safest cell.",
    ];
  if (lesson) return [lesson.title, lesson.text];
  if (level) return [(isOfCampaign && name) || "Tip", TIPS[level % TIPS.length]];
  return [exit ? "Dig a path to the exit" : "Open every safe cell", `${TIPS[0]} ${TIPS[1]}`];
}
