/** The things of the forest, as SVG drawn from -50 to 50. */

const INK = "#1d1838";
const PAPER = "#fff6e2";
const GOLD = "#ffc94a";
const AMBER = "#e8992c";
const CORAL = "#ff7d6b";
const RED = "#d9485a";
const WOOD = "#b9773f";
const BARK = "#8a5232";
const LEAF = "#4fb868";
const STONE = "#a9aec6";
const SLATE = "#7d82a3";

/** A shape with the outline. @type {(d: string, fill: string) => string} */
export const shape = (d, fill) => `<path d="${d}" fill="${fill}"/>`;
/** A shade or a highlight, with no outline. @type {(d: string, fill: string) => string} */
export const patch = (d, fill) => `<path d="${d}" fill="${fill}" stroke="none"/>`;
/** @type {(d: string, colour?: string, width?: number) => string} */
export const line = (d, colour = INK, width = 4) =>
  `<path d="${d}" fill="none" stroke="${colour}" stroke-width="${width}"/>`;
/** A fat line with the outline. @type {(d: string, colour: string, width: number) => string} */
export const stick = (d, colour, width) => line(d, INK, width + 8) + line(d, colour, width);
/** The path of an ellipse. @type {(x: number, y: number, rx: number, ry?: number) => string} */
export const oval = (x, y, rx, ry = rx) =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0z`;
/** A shape whose outline is drawn again over its shades. @type {(d: string, fill: string, ...shades: string[]) => string} */
export const shaded = (d, fill, ...shades) => patch(d, fill) + shades.join("") + line(d);
/** @type {(transform: string, ...parts: string[]) => string} */
export const placed = (transform, ...parts) => `<g transform="${transform}">${parts.join("")}</g>`;
/** A part and its mirror image. @type {(...parts: string[]) => string} */
export const paired = (...parts) => parts.join("") + placed("scale(-1 1)", ...parts);
/** @type {(...parts: string[]) => string} */
export const inked = (...parts) => `<g class="inked">${parts.join("")}</g>`;

const TRAP_LEAVES = paired(shape("M0 42C8 26 30 26 41 35 30 47 12 47 0 42z", LEAF));

/** A snapper: the biting plant that is the forest's trap. @type {(skin: string, shade: string) => string} */
const snapper = (skin, shade) =>
  TRAP_LEAVES +
  shaded(oval(0, -2, 38, 36), skin, patch("M-36 10C-22 42 22 42 36 10 20 30-20 30-36 10z", shade)) +
  shape("M-28 0Q0-7 28 0C25 30-25 30-28 0z", "#5a1f3d") +
  `<path d="M-25 0l7 11 6-13 6 12 6-13 6 13 6-12 6 13 7-11Q0-7-25 0zM-13 20l6-8 7 10 7-10 6 8Q0 26-13 20z" fill="${PAPER}" stroke-width="2"/>` +
  paired(patch(oval(14, -16, 4.5), INK), line("M7-20l16-7"));

export const TRAP = inked(snapper(CORAL, RED));
export const ELITE = inked(
  paired(shape("M17-33L40-47 35-17z", GOLD)),
  shape("M-9-36L0-50 9-36z", GOLD),
  snapper("#b9a2ff", "#8a6fe0"),
);
export const DISARMED = inked(
  TRAP_LEAVES,
  shaded(
    oval(0, 6, 36, 30),
    "#e9b1a4",
    patch("M-34 16C-22 43 22 43 34 16 20 32-20 32-34 16z", "#cf8f8a"),
  ),
  paired(line("M8-3q7 7 15 0")),
  line("M-22 14l7 5 7-5 8 5 8-5 7 5 7-5", INK, 3.5),
  stick("M22-43h14L22-29h14", PAPER, 3),
);

const coin = (/** @type {number} */ r) =>
  shape(oval(0, 0, r), GOLD) +
  line(oval(0, 0, r * 0.62), AMBER, r / 7) +
  line(`M0 ${-r / 4}V${r / 4}`, AMBER, r / 5);

export const COIN = `<g class="inked" transform="scale(2)">${coin(21)}</g>`;
export const TREASURE = inked(
  shape("M-13-22L-23-41Q-12-36-4-43 5-36 15-41L7-22z", "#dba566"),
  shaded(
    "M-13-22C-48 2-48 40-3 40S42 2 7-22z",
    "#dba566",
    patch("M-38 20C-30 46 24 46 32 20 14 33-20 33-38 20z", WOOD),
  ),
  stick("M-14-21H8", CORAL, 4),
  line("M-26 4q3-7 8-10", PAPER),
  placed("translate(20 20)", coin(22)),
);
export const CHEST = inked(
  shape("M-36-4L-32-30Q0-46 32-30L36-4z", BARK),
  shape("M-35 0q-3-14 10-14 2-12 15-8 10-9 20 0 13-4 15 8 13 0 10 14z", GOLD),
  line("M-17-9h6M5-13h6M16-6h5", AMBER, 3.5),
  shaded("M-42 0h84l-4 39h-76z", WOOD, patch("M-39 28h78l-1 11h-76z", BARK)),
  paired(shape("M25 0h10l-3 39H23z", GOLD)),
  shape("M-10 0h20v15l-10 8-10-8z", GOLD),
  line("M0 8v5"),
);
export const GEM = inked(
  shaded(
    "M-24-32h48l19 24L0 41-43-8z",
    "#6cc5ff",
    patch("M16-8h27L0 41z", "#3f97e6"),
    patch("M-24-32H0L-16-8h-27z", "#d5f1ff"),
    line("M-43-8h86M-16-8L0 41 16-8 0-32z", INK, 2.5),
  ),
);
export const DOOR = inked(
  shaded(
    "M-46 42q10-8 9-26v-44q37-22 74 0v44q-1 18 9 26z",
    BARK,
    line("M-29-8v22M30-14v18", "#6b3d2a", 3),
  ),
  shape(oval(0, -30, 37, 12), "#f0cf94"),
  line(oval(0, -30, 18, 4.5), WOOD, 3),
  shape("M-19 42V12a19 20 0 0 1 38 0v30z", "#b9a2ff"),
  line("M-6-4v44M7-4v14", "#8a6fe0", 3),
  shape(oval(9, 21, 4.5), GOLD),
  line("M-19 42h38"),
);
export const ROCK = inked(
  shaded(
    "M-43 34L-38-6-16-33 17-36 38-10 44 34Q0 43-43 34z",
    STONE,
    patch("M17-36L38-10 44 34Q0 43-43 34l1-10Q0 32 24 20L26-8z", SLATE),
    patch("M-36-8L-16-33 17-36 26-25Q16-12 7-21-2-8-13-17-22-4-36-8z", LEAF),
  ),
  paired(line("M7 5q6 5 12 0", INK, 3.5)),
  line("M-3 17h6", INK, 3.5),
);
export const FLAG = inked(
  stick("M-19-36V38", PAPER, 4),
  shaded("M-15-38Q8-36 37-16 10-2-15 5z", CORAL, patch("M-15-5Q10-9 37-16 10-2-15 5z", RED)),
);

const ARCH =
  shaded(
    "M-45 44V-4a45 42 0 0 1 90 0v48H28V-2a28 27 0 0 0-56 0v46z",
    STONE,
    paired(line("M29 20h15M29-4h15M19-23l12-11", SLATE, 3)),
  ) + shape("M-10-48h20L7-26H-7z", GOLD);
const ARCHWAY = "M-29 44V-2a29 28 0 0 1 58 0v46z";
export const PADLOCK = inked(
  stick("M-10 6V-3a10 10 0 0 1 20 0v9", PAPER, 3),
  shape("M-17 6h34v25h-34z", GOLD),
  line("M0 15v7", INK, 6),
);
export const GATE_SHUT = inked(
  shape(ARCHWAY, BARK),
  line("M-14-24v66M0-28v70M14-24v66", "#5d3526", 3),
  ARCH,
  PADLOCK,
);
export const GATE_OPEN = inked(
  shape(ARCHWAY, "#fff3b8"),
  patch("M-28 30Q0 12 28 30v12h-56z", "#8fe3a0"),
  ARCH,
  shape("M0-14l17 19H7v20H-7V5h-10z", CORAL),
);
export const LADDER = inked(
  stick("M-18-22h36M-18 0h36M-18 22h36", "#f0cf94", 5),
  paired(stick("M20-40V40", WOOD, 6)),
);

const HEART_LINE = "M0 19C-34-3-16-31 0-12 16-31 34-3 0 19z";
export const HEART = `<g class="inked" transform="scale(2.15)">${shape(HEART_LINE, CORAL)}${line("M-13-7q1-4 5-4", PAPER, 3)}</g>`;
export const NO_HEART = `<g class="inked" transform="scale(2.15)">${line(HEART_LINE, "#7fa595", 2.5)}${line("M0-12l-4 9 7 6-3 8", "#7fa595", 2.5)}</g>`;

export const MAP = inked(
  shaded(
    "M-43-28l28-9 30 9 28-9v65l-28 9-30-9-28 9z",
    PAPER,
    patch("M-15-37l30 9v65l-30-9z", "#ecd29c"),
  ),
  line("M-31 19l4-6M-18 6l7 1M-1 10l7-3", BARK, 4.5),
  line("M16-15l16 16M32-15L16 1", RED, 7),
);
export const PICK = inked(
  placed(
    "rotate(38)",
    stick("M0-38V46", WOOD, 8),
    shaded(
      "M-46-10Q-30-42 0-42T46-10Q24-24 0-23T-46-10z",
      STONE,
      line("M-24-29q9-6 19-6", PAPER, 3.5),
    ),
  ),
);
export const LANTERN = inked(
  line("M-13-29a13 15 0 0 1 26 0", INK, 6),
  shape("M-22-16Q-36 8-20 32h40Q36 8 22-16z", "#fff3b8"),
  `<path d="M0-7C15 9 12 23 0 23S-15 9 0-7z" fill="${CORAL}" stroke="none"/>`,
  shape("M-26-16l10-14h32l10 14zM-25 32h50v11h-50z", AMBER),
);

/** @param {string} emblem */
const medal = (emblem) =>
  inked(
    paired(shape("M2 14l12 34 9-11 14 2-14-33z", CORAL)),
    shape(oval(0, -10, 35), GOLD),
    patch(oval(0, -10, 26), "#fff3b8"),
    placed("translate(0 -10)", emblem),
  );
export const MEDALS = {
  no_trap: medal(placed("scale(.85)", shape(HEART_LINE, CORAL))),
  no_hint: medal(shape("M-22 0Q0-26 22 0 0 26-22 0z", "white") + shape(oval(0, 0, 6), "#6cc5ff")),
  full_clear: medal(shape("M0-20l6 13 14 2-10 10 2 14-12-7-12 7 2-14-10-10 14-2z", "#63dba6")),
};

export const BUSH = inked(
  shaded(
    "M-40-28q0-12 12-12h56q12 0 12 12v56q0 12-12 12h-56q-12 0-12-12z",
    LEAF,
    patch("M-40 22q0 8 12 8h56q12 0 12-8v6q0 12-12 12h-56q-12 0-12-12z", "#2f8a57"),
  ),
  line("M-20-4l-4-10M-14-4l2-13M12 14l-2-10M18 14l5-11", "#2f8a57"),
);

export const CAMPFIRE = inked(
  stick("M-32 28L32 41", BARK, 9),
  stick("M32 28L-32 41", WOOD, 9),
  `<g class="flame">${
    shape(
      "M2-46C6-26 30-18 29 4 28 22 14 29 0 29S-29 21-29 3q0-13 10-22 1 8 6 10C-15-24-8-38 2-46z",
      CORAL,
    ) +
    patch("M2-17C6-5 18 0 17 12 16 22 8 26 0 26s-17-5-16-15C-15 1-2-4 2-17z", GOLD) +
    patch("M0 6c12 12 6 20 0 20S-12 18 0 6z", PAPER)
  }</g>`,
);
