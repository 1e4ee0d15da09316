/** The heroes, the warden and their things, each drawn from -50 to 50. */

const INK = "#1d1838";
const PAPER = "#fff6e2";
const GOLD = "#ffc94a";
const CORAL = "#ff7d6b";

const inked = (/** @type {string} */ markup) => `<g class="inked">${markup}</g>`;

/** A shape with an outline. @type {(d: string, fill: string) => string} */
const cut = (d, fill) => `<path d="${d}" fill="${fill}"/>`;

/** A shade or a highlight. @type {(d: string, fill: string) => string} */
const tint = (d, fill) => `<path d="${d}" fill="${fill}" stroke="none"/>`;

/** @type {(d: string, width?: number, colour?: string) => string} */
const line = (d, width = 3, colour = INK) =>
  `<path d="${d}" fill="none" stroke="${colour}" stroke-width="${width}"/>`;

/** @type {(x: number, y: number, r: number) => string} */
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** @type {(apart: number, y: number) => string} */
const eyes = (apart, y) =>
  tint(disc(-apart, y, 4.4) + disc(apart, y, 4.4), INK) +
  tint(disc(-apart + 1.4, y - 1.6, 1.5) + disc(apart + 1.4, y - 1.6, 1.5), "#fff");

/** @type {(coat: string, shade: string, feet: string) => string} */
const body = (coat, shade, feet) =>
  cut("M-18 45q-1-11 8-11t7 11zM18 45q1-11-8-11t-7 11z", feet) +
  cut("M-23 37q-1-22 10-29h26q11 7 10 29q-23 6-46 0z", coat) +
  tint("M9 12q13 7 12 23.5l-10 2q3-14-2-25.5z", shade);

const HEAD = "M-30-6c0-34 60-34 60 0c0 30-60 30-60 0z";

const QUINN = inked(
  cut("M-18 36c-22 4-31-14-26-30c14 2 24 10 26 18z", "#ff9a4d") +
    cut("M-44 6c6 1 10 2 14 5l-6 3l1 6l-9-1q-2-7 0-13z", PAPER) +
    body("#3fb68b", "#2b8f70", "#7a4a3a") +
    cut("M-27-14q-7-18-2-33q15 4 23 18zM27-14q7-18 2-33q-15 4-23 18z", "#ff9a4d") +
    tint("M-24-25q-2-8-1-15q7 3 11 9zM24-25q2-8 1-15q-7 3-11 9z", "#7a3a3a") +
    cut("M-35 1q5-5 6-11c6-28 52-28 58 0q1 6 6 11c-14 22-56 22-70 0z", "#ff9a4d") +
    tint("M-32 1q20-6 32 4q12-10 32-4c-14 19-50 19-64 0z", PAPER) +
    line("M-15-22q5-4 11-4", 3, "#ffc899") +
    eyes(13, -7) +
    tint("M-5 2q5-3 10 0q-1 5-5 5t-5-5z", INK) +
    cut("M-13 22l9-2l9 3l9-2v14l-9 2l-9-3l-9 2z", PAPER) +
    line("M-8 30l5-3l6 4l6-4", 2.2, CORAL),
);

const SABLE = inked(
  line("M-18 34q-22 2-19-18", 13) +
    line("M-18 34q-22 2-19-18", 5.5, "#b9a2ff") +
    body("#5b4a9e", "#463781", "#b9a2ff") +
    cut("M-29-10q-4-18 0-32q13 3 21 14zM29-10q4-18 0-32q-13 3-21 14z", "#b9a2ff") +
    tint("M-25-23q-1-7 0-13q6 2 10 7zM25-23q1-7 0-13q-6 2-10 7z", "#ffb4c8") +
    cut("M12 17l24-3l-4 7l7 6l-25-1z", CORAL) +
    cut("M-19 11h38v10q-19 9-38 0z", CORAL) +
    cut(HEAD, "#b9a2ff") +
    line("M0-28v8M-8-27l1 6M8-27l-1 6", 3.5, "#8f76e0") +
    eyes(13, -6) +
    tint("M-3.5-1h7l-3.5 4z", "#d9537a") +
    line("M-7 6q4 3 7-2q3 5 7 2M-24 0l-13-2M-24 5l-11 4M24 0l13-2M24 5l11 4", 2.4),
);

const ORRIN = inked(
  line("M-20 36l-17-34", 11) +
    line("M-20 36l-17-34", 4, "#c98f5b") +
    cut("M-50 14q4-21 28-18q-19 7-28 18z", "#cfd6e6") +
    body(CORAL, "#dd5a52", "#555068") +
    line("M-9 18v19M9 18v19", 4, "#7a4a3a") +
    cut(HEAD, PAPER) +
    tint("M-23-21h15l3 23q-8 8-18 4q-5-13 0-27zM23-21h-15l-3 23q8 8 18 4q5-13 0-27z", "#66607e") +
    tint(disc(-14, -4, 6.2) + disc(14, -4, 6.2), PAPER) +
    eyes(14, -4) +
    tint("M-6 6q6-4 12 0q-1 6-6 6t-6-6z", INK) +
    cut("M-28-19c0-32 56-32 56 0z", GOLD) +
    tint("M14-38q11 6 12 18h-9q1-10-3-18z", "#e8a12e") +
    cut("M-32-21h64a3.5 3.5 0 0 1 0 7h-64a3.5 3.5 0 0 1 0-7z", GOLD) +
    cut(disc(0, -31, 7), "#fff"),
);

const PIKE = inked(
  cut(disc(-25, 30, 8), PAPER) +
    body(GOLD, "#e8a12e", "#6cc5ff") +
    line("M3 21l-6 7h7l-5 7", 3) +
    cut("M-19-16c-14-38 20-48 16-4zM4-20c0-30 26-36 34-16c-10 2-15 0-18 20z", "#6cc5ff") +
    line("M-13-26q-2-8-1-15M13-27q2-8 8-12", 4, "#ffb4c8") +
    cut("M-27-1c0-32 54-32 54 0c0 25-54 25-54 0z", "#6cc5ff") +
    tint("M-14 9c0-13 28-13 28 0c0 9-28 9-28 0z", PAPER) +
    line("M-21-15q21-6 42 0", 6, CORAL) +
    eyes(13, -4) +
    tint("M-4 1h8l-4 5z", "#d9537a") +
    line("M-7 8q4 3 7-1q3 4 7 1", 2.4),
);

const MAUD = inked(
  line("M-20 36l-17-28", 11) +
    line("M-20 36l-17-28", 4, "#c98f5b") +
    cut("M-51 3l18-11l9 15l-18 11z", "#cfd6e6") +
    body("#e86fa4", "#c24f86", "#63dba6") +
    tint("M-10 21h20l2 17q-12 2-24 0z", PAPER) +
    cut("M-29-15c-9-27 23-33 25-11h8c2-22 34-16 25 11c19 43-77 43-58 0z", "#63dba6") +
    tint("M-27 5q27 12 54 0c-9 14-45 14-54 0z", "#c8f5c9") +
    tint(disc(-17, -25, 8.5) + disc(17, -25, 8.5), PAPER) +
    eyes(16, -24) +
    tint(disc(-22, -5, 4.5) + disc(22, -5, 4.5), "#ffa79a") +
    line("M-13-4q13 11 26 0"),
);

/** @type {Record<string, {art: string, colour: string}>} */
export const HEROES = {
  quinn: { art: QUINN, colour: "#ff9a4d" },
  sable: { art: SABLE, colour: "#b9a2ff" },
  orrin: { art: ORRIN, colour: CORAL },
  pike: { art: PIKE, colour: "#6cc5ff" },
  maud: { art: MAUD, colour: "#63dba6" },
};

export const WARDEN = inked(
  cut(
    "M-33 40q5-16 3-38c-2-28 16-42 40-49q-1 7 4 11c12 8 18 20 16 38q-2 22 3 38q-9 4-14-6q-7 18-19 2q-12 16-19-2q-5 10-14 6z",
    "#bfeef0",
  ) +
    tint("M17-31c14 14 10 30 10 40q0 16 3 29q-5 0-8-7q-2-34-5-62z", "#86c6d8") +
    cut("M-22-3c0-32 42-32 42 0c0 20-42 20-42 0z", "#2c2152") +
    tint("M-16-11l12 5c-2 10-14 7-12-5zM14-11l-12 5c2 10 14 7 12-5z", "#ff6f91") +
    cut("M-30 10q-14 0-15 12q9 2 15-1zM30 10q14 0 15 12q-9 2-15-1z", "#bfeef0") +
    line("M-17-26q5-7 13-11", 3, "#fff"),
);

export const RELIC = inked(
  line("M-24-22c-24-4-18 26 4 22M24-22c24-4 18 26-4 22", 13) +
    line("M-24-22c-24-4-18 26 4 22M24-22c24-4 18 26-4 22", 5, GOLD) +
    cut("M-21 39q1-11 15-13v-16h12v16q14 2 15 13z", "#e8a12e") +
    cut("M-27-31h54c3 60-57 60-54 0z", GOLD) +
    tint("M17-29h8c0 26-9 38-21 41q15-14 13-41z", "#e8a12e") +
    cut("M-29-38h58a4 4 0 0 1 0 9h-58a4 4 0 0 1 0-9z", "#ffe699") +
    cut("M0-21l9 11l-9 11l-9-11z", "#6cc5ff") +
    line("M-19-22q0 9 3 15", 3.5, "#fff6e2"),
);

const FLAME = cut("M0-11c5 9 11 12 11 20c0 14-22 14-22 0q0-5 4-9l3 3q0-8 4-14z", CORAL);

/** @type {(glass: string, within: string) => string} */
const lantern = (glass, within) =>
  inked(
    line("M-12-30c-4-22 28-22 24 0", 10) +
      line("M-12-30c-4-22 28-22 24 0", 3.5, "#e8b06a") +
      cut("M-20-19h40q12 24 0 48h-40q-12-24 0-48z", glass) +
      within +
      cut("M-24-18q2-14 24-15t24 15zM-22 28h44l4 12h-52z", "#c9803f"),
  );

export const LANTERN = lantern("#ffe699", FLAME + tint("M0 5q9 11 0 13q-9-2 0-13z", PAPER));
export const DARK_LANTERN = lantern("#6b6488", line("M0 26v-6M0 14q-8-6 0-11t0-13", 4, "#cfc9e6"));

export const STAIRS = inked(
  cut("M-38-40h76v80h-76z", "#9c7350") +
    cut("M-38-40h76v60h-76z", "#c49a62") +
    cut("M-38-40h76v40h-76z", "#e6c27e") +
    cut("M-38-40h76v20h-76z", "#ffedb8") +
    tint("M-36-38h9v76h-9z", "#1d183830") +
    cut(
      "M-46-39a5 5 0 0 1 10 0v78a5 5 0 0 1-10 0zM36-39a5 5 0 0 1 10 0v78a5 5 0 0 1-10 0z",
      "#dcc0b0",
    ),
);

export const DECK = inked(
  cut("M-42 14l42-20l42 20v8l-42 21l-42-21z", "#8a5a70") +
    cut("M-42-2l42-20l42 20v8l-42 21l-42-21z", "#b07a86") +
    cut("M-42-18l42-21l42 21v8l-42 21l-42-21z", "#d9b99b") +
    cut("M-42-18l42-21l42 21l-42 21z", "#f0dfbd") +
    line("M-21-28l42 20M21-28l-42 20", 2.5, "#c4a586"),
);

const QUESTION_STROKE = "M-14-17c8-18 38-6 22 10c-5 5-8 6-8 13M0 24v.1";
export const QUESTION = inked(line(QUESTION_STROKE, 19) + line(QUESTION_STROKE, 10, GOLD));

export const DANGER = inked(cut("M0-24l26 44h-52z", CORAL) + line("M0-8v11M0 12v.1", 6));

const BOOT = inked(
  line("M-46-14h14M-48 2h16M-44 18h10", 5) +
    cut("M-22-32h30v26q32 4 32 26v10h-62z", "#c9803f") +
    cut("M-22 22h62v10h-62zM-26-38h38v13h-38z", PAPER),
);

export const PICK = inked(
  line("M-30 36L18-22", 17) +
    line("M-30 36L18-22", 8, "#c9803f") +
    cut("M-26-34q52-18 66 46q-22-36-66-46z", "#cfd6e6"),
);

export const SWAP = inked(
  cut("M-42-38h46v46h-46z", "#b9a2ff") +
    cut("M-4-8h46v46h-46z", "#63dba6") +
    line("M16-34q18 0 18 16M26-24l8 8l8-8M-16 34q-18 0-18-16M-26 24l-8-8l-8 8", 5),
);

export const STAR = inked(
  cut("M0-42l13 26l29 4l-21 21l5 29l-26-14l-26 14l5-29l-21-21l29-4z", GOLD) +
    line("M-3-22l-5 11l-12 2", 4, PAPER),
);

export const POINTER = inked(cut("M-11-30h22v22h15l-26 30l-26-30h15z", "#63dba6"));
export const SPARK = tint("M0-30q4 26 30 30q-26 4-30 30q-4-26-30-30q26-4 30-30z", PAPER);

/** @type {Record<string, string | undefined>} */
export const ABILITIES = { swap: SWAP, run: BOOT, clear: PICK };
