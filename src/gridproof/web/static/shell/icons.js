/** Interface icons: round strokes on a grid of 24, in the colour of the text around them. */

import { sprite } from "./dom.js";

const solid = (/** @type {string} */ d) => `<path d="${d}" fill="currentColor"/>`;
const line = (/** @type {string} */ d) => `<path d="${d}"/>`;
const SPEAKER = solid("M3 10h3l5-4v12l-5-4H3z");

const ICONS = {
  back: line("M15 5l-7 7 7 7"),
  next: line("M9 5l7 7-7 7"),
  home: line("M3 12l9-8 9 8M6 11v9h12v-9M12 20v-4"),
  help: line("M8 8.5a4 4 0 1 1 6 3.5c-1.3.8-2 1.3-2 2.7M12 19.5v.1"),
  sound: SPEAKER + line("M15 9.5a4 4 0 0 1 0 5M18.5 6.5a8 8 0 0 1 0 11"),
  muted: SPEAKER + line("M16 9.5l5 5M21 9.5l-5 5"),
  close: line("M6 6l12 12M18 6L6 18"),
  check: line("M5 13l5 5 9-11"),
  plus: line("M12 5v14M5 12h14"),
  minus: line("M5 12h14"),
  play: solid("M8 5l11 7-11 7z"),
  pause: solid("M7 6h2v12H7zM15 6h2v12h-2z"),
  fast: solid("M4 7l7 5-7 5zM14 7l7 5-7 5z"),
  reset: line("M5 13a7.5 7.5 0 1 0 2-6L4.5 9.5M4 4v6h6"),
  rotate: line("M19 13a7.5 7.5 0 1 1-2-6l2.5 2.5M20 4v6h-6"),
  undo: line("M9 4L4 9l5 5M5 9h9a5.5 5.5 0 0 1 0 11h-3"),
  hint: line("M9 16c0-2.5-3-3.5-3-7a6 6 0 0 1 12 0c0 3.5-3 4.5-3 7zM10 20.5h4"),
  star: solid("M12 3.5l2.6 5.6 6 .7-4.4 4.2 1.2 6L12 17l-5.4 3 1.2-6-4.4-4.2 6-.7z"),
  trophy: line(
    "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5c0 3.5 1.5 5 4 5.5M17 6h3.5c0 3.5-1.5 5-4 5.5M12 15v5M8 20h8",
  ),
  calendar: line("M4 6h16v14H4zM4 11h16M8 3v4M16 3v4"),
  link: line(
    "M10 14l4-4M11 6.5l1.5-1.5a4.5 4.5 0 0 1 6.5 6.5L17.5 13M13 17.5L11.5 19A4.5 4.5 0 0 1 5 12.5L6.5 11",
  ),
  edit: line("M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4"),
  upload: line("M12 15V4M7 9l5-5 5 5M4 16v4h16v-4"),
  download: line("M12 4v11M7 10l5 5 5-5M4 16v4h16v-4"),
  trash: line("M4 7h16M9 6V3.5h6V6M6.5 8l1 12h9l1-12"),
  eye: line("M2 12c5.5-9 14.5-9 20 0-5.5 9-14.5 9-20 0z") + solid("M12 10.5a1.5 1.5 0 1 0 .01 0"),
  grid: line("M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z"),
  list: line("M9 6h11M9 12h11M9 18h11M4 6v.1M4 12v.1M4 18v.1"),
  endless: line("M12 12c-4-7-9.5-4-9.5 0S8 19 12 12s9.5-4 9.5 0S16 19 12 12z"),
  dice: line("M4 4h16v16H4zM8.5 8.5v.1M15.5 15.5v.1M12 12v.1"),
  lock: line("M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3"),
  target: line("M12 6a6 6 0 1 0 .01 0M12 2v5M12 17v5M2 12h5M17 12h5"),
  warning: line("M12 3L2 20h20zM12 10v3.5M12 16.8v.1"),
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return sprite(ICONS[name], { class: "icon", viewBox: "0 0 24 24" });
}
