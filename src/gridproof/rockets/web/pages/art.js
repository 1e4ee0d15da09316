/** The cast, each drawn from -50 to 50. Bodies point north and turn; faces stay upright. */

const eyes = (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ r) => `
  <g class="eyes" stroke="none">
    <ellipse cx="${-x}" cy="${y}" rx="${r}" ry="${r * 1.25}" fill="#1d1838"/>
    <ellipse cx="${x}" cy="${y}" rx="${r}" ry="${r * 1.25}" fill="#1d1838"/>
    <circle cx="${1 - x}" cy="${y - 1.6}" r="1.2" fill="#fff"/>
    <circle cx="${1 + x}" cy="${y - 1.6}" r="1.2" fill="#fff"/>
  </g>`;

export const MOUSE = {
  body: `<g class="inked">
    <g class="tail" fill="none">
      <path d="M0 24c0 10 11 7 9 15-1 4-7 5-11 4" stroke-width="9"/>
      <path d="M0 24c0 10 11 7 9 15-1 4-7 5-11 4" stroke="#ff9fb2" stroke-width="3"/>
    </g>
    <ellipse cy="9" rx="17" ry="20" fill="#cfcbe8"/></g>`,
  face: `<g class="inked">
    <circle cx="-18" cy="-15" r="13" fill="#fff"/><circle cx="18" cy="-15" r="13" fill="#fff"/>
    <path d="M-19-16h.1M19-16h.1" stroke="#ff9fb2" stroke-width="13"/>
    <path d="M0-16c14 0 21 10 21 19 0 10-12 17-21 17S-21 13-21 3c0-9 7-19 21-19z" fill="#fff"/>
    ${eyes(8, 1, 3)}
    <path d="M-14 9h.1M14 9h.1" stroke="#ffd3dc" stroke-width="6"/>
    <path d="M0 10h.1" stroke="#f0567a" stroke-width="7"/>
    <path d="M-19 9l-9 1M19 9l9 1M-17 13l-8 5M17 13l8 5" stroke-width="2"/></g>`,
};

export const CAT = {
  body: `<g class="inked">
    <g class="tail" fill="none">
      <path d="M0 28c0 14 12 17 19 9" stroke-width="15"/>
      <path d="M0 28c0 14 12 17 19 9" stroke="#ff9a3d" stroke-width="7"/>
    </g>
    <ellipse cy="10" rx="23" ry="24" fill="#ee7f2b"/>
    <path d="M-9 26q9 4 18 0" fill="none" stroke="#b9501b"/></g>`,
  face: `<g class="inked">
    <path d="M-27-6l-1-25 17 10q11-3 22 0l17-10-1 25c9 20-8 31-27 31S-36 14-27-6z" fill="#ff9a3d"/>
    <path d="M-23-22l7 4-7 6zM23-22l-7 4 7 6z" fill="#ffd3dc" stroke="none"/>
    <path d="M0-19v7M-7-18l1 4M7-18l-1 4" stroke="#c85a1c" stroke-width="3"/>
    <g class="eyes" stroke-width="2.5">
      <path d="M-21-7l15 4c-2 9-16 8-15-4zM21-7L6-3c2 9 16 8 15-4z" fill="#fff3a0"/>
      <path d="M-13-4v4M13-4v4" stroke-width="3.5"/>
    </g>
    <path d="M-15 9q15 5 30 0C10 22-10 22-15 9z" fill="#fff" stroke-width="2.5"/>
    <path d="M-5 12v5M5 12v5M-27 7l-11-2M27 7l11-2M-26 12l-10 4M26 12l10 4" stroke-width="2"/>
    <path d="M-3 4h6L0 7z" fill="#1d1838" stroke-width="2.5"/></g>`,
};

export const PAD = `<circle r="41" fill="#ffc94a" stroke="#1d1838" stroke-width="3"/>
  <circle r="34" fill="none" stroke="#e09a1f" stroke-width="5" stroke-dasharray="10.7 10.7"/>`;

export const ROCKET = `<g class="inked">
  <g class="flame">
    <path d="M-11 28C-16 46-4 54 0 68 4 54 16 46 11 28z" fill="#ff9a3d"/>
    <path d="M-5 32c-2 9 3 12 5 19 2-7 7-10 5-19z" fill="#fff3a0" stroke="none"/>
  </g>
  <path d="M-15 4c-12 6-15 16-14 28l17-8zM15 4c12 6 15 16 14 28l-17-8z" fill="#f2544b"/>
  <path d="M0-46C20-31 23 2 13 28h-26C-23 2-20-31 0-46z" fill="#fff"/>
  <path d="M10-24c6 16 5 34 1 50H4c6-16 8-33 6-50z" fill="#dcd8f0" stroke="none"/>
  <path d="M0-46c7 5 12 13 15 22q-15-5-30 0c3-9 8-17 15-22z" fill="#f2544b"/>
  <circle cy="-6" r="9" fill="#6cc5ff"/>
  <path d="M-3-9h.1" stroke="#fff"/>
  <path d="M0 16v17" stroke-width="9"/><path d="M0 16v16" stroke="#f2544b" stroke-width="2.5"/></g>`;

export const HOLE = `<g class="inked">
  <circle r="38" fill="#7a63c9"/><circle cy="3" r="30" fill="#3b2f7a" stroke="none"/>
  <circle cy="5" r="20" fill="#120e26" stroke="none"/>
  <path class="swirl" d="M0-29A29 29 0 0 1 26 6M25 15a29 29 0 0 1-43 5M-25 14A29 29 0 0 1-8-25"
    fill="none" stroke="#b9a2ff" stroke-width="3"/></g>`;

export const ARROW = `<rect x="-42" y="-42" width="84" height="84" rx="16" fill="#3d8bf2" class="inked"/>
  <path d="M0-29L25 0H11v27h-22V0h-14z" fill="#fff" stroke="#fff" stroke-width="5" stroke-linejoin="round"/>`;

export const CRACK = `<path d="M-41-12l17 6 7-11 12 19 13-6 9 15 24-3M-5 2l-6 17 8 22" fill="none" class="inked"/>`;

export const HEADING = `<path d="M0-53l12 13h-24z" fill="#63dba6" class="inked" stroke-width="3"/>`;

export const BURST = `<g class="inked">
  <path d="M0-30l8 13 15-5-3 15 12 9-14 6 1 16-14-7-10 13-5-15-16-1 8-13-9-12 16-2z" fill="#f2544b"/>
  <path d="M-7-6L8 8M8-6L-7 8" stroke="#fff" stroke-width="6"/></g>`;

export const WALL = `<path d="M-34 30V-26h68" fill="none" stroke="#1d1838" stroke-width="22" stroke-linecap="round" stroke-linejoin="round"/>
  <path d="M-34 30V-26h68" fill="none" stroke="#ff7d6b" stroke-width="12" stroke-linecap="round" stroke-linejoin="round"/>`;

export const ERASER = `<g class="inked" transform="rotate(-40)">
  <rect x="-38" y="-20" width="76" height="40" rx="9" fill="#ff9fb2"/>
  <path d="M-8-20h37q9 0 9 9v22q0 9-9 9H-8z" fill="#6cc5ff"/></g>`;

export const GAP = `<path d="M-42-24h16M26-24h16" stroke="#1d1838" stroke-width="22" stroke-linecap="round"/>
  <path d="M-42-24h16M26-24h16" stroke="#ff7d6b" stroke-width="12" stroke-linecap="round"/>
  <path d="M0 36V-2M-14 12L0-4l14 16" fill="none" stroke="#1d1838" stroke-width="8" stroke-linecap="round" stroke-linejoin="round"/>`;

/** Degrees clockwise from north. */
export const ANGLES = { north: 0, east: 90, south: 180, west: 270 };

/** @param {keyof typeof ANGLES} direction */
export function arrowArt(direction) {
  return `<g transform="rotate(${ANGLES[direction]})">${ARROW}</g>`;
}

/** A mouse or a cat on its own, running east. @param {{body: string, face: string}} kind */
export function portrait({ body, face }) {
  return `<g transform="rotate(90)">${body}</g><g transform="translate(9 0)">${face}</g>`;
}
