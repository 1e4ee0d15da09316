/** The window onto the map. It follows the play, and the player may drag, pinch or scroll it. */

import { tween } from "../shell/motion.js";
import { between, distance, SQUARE } from "./geometry.js";

/** @typedef {import("./types.js").Pair} Pair */
/** @typedef {import("./geometry.js").Box} Box */

/** Zooms, in pixels to a square. */
const FARTHEST = 8;
const NEAREST = 110;
const NEAREST_UNASKED = 72;
const DRAG_PIXELS = 7;
const GLIDE_MS = 420;
const MARGIN = 1.4 * SQUARE;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** Keep a span within two ends, or midway if it is the longer. @type {(...sizes: number[]) => number} */
function within(centre, span, low, high) {
  return high - low <= span ? (low + high) / 2 : clamp(centre, low + span / 2, high - span / 2);
}

export class Camera {
  /** @type {Pair} */
  #centre = [0, 0];
  #zoom = NEAREST_UNASKED;
  /** The player's own choice, which following respects. @type {number | null} */
  #chosenZoom = null;
  /** @type {Box} */
  #world = { left: 0, top: 0, right: 1, bottom: 1 };
  /** @type {Pair} */
  #subject = [0, 0];
  /** A point that was revealed, and stays in sight if the window shrinks. @type {Pair | null} */
  #sight = null;
  size = { width: 0, height: 0 };
  #glide = new AbortController();
  /** @type {Map<number, Pair>} */
  #fingers = new Map();
  #travelled = 0;
  onmove = () => {};

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    new ResizeObserver(([{ contentRect }]) => this.#resize(contentRect)).observe(svg);
    svg.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
    svg.addEventListener("pointerdown", (event) => this.#press(event));
    svg.addEventListener("pointermove", (event) => this.#drag(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
      svg.addEventListener(type, (event) => this.#fingers.delete(event.pointerId));
    }
  }

  /** Whether the last press moved the map, so that its click chooses nothing. */
  get wasDragged() {
    return this.#travelled > DRAG_PIXELS;
  }

  /** @param {Box} box */
  set world(box) {
    this.#world = box;
  }

  /**
   * Show as much of the dungeon around a point as leaves the squares easy to hit.
   * @param {Pair} subject
   */
  follow(subject, duration = GLIDE_MS) {
    [this.#subject, this.#sight] = [subject, null];
    const { width, height } = this.size;
    const { left, top, right, bottom } = this.#world;
    const least = clamp(Math.min(width, height) / 13, 28, 56);
    const zoom = this.#chosenZoom ?? clamp(this.#zoomForAll(), least, NEAREST_UNASKED);
    const x = within(subject[0], (width * SQUARE) / zoom, left, right);
    const y = within(subject[1], (height * SQUARE) / zoom, top, bottom);
    return this.#glideTo([x, y], zoom, duration);
  }

  /** Forget the player's own zoom, and return to the play. @param {Pair} subject */
  recentre(subject) {
    this.#chosenZoom = null;
    return this.follow(subject);
  }

  showAll() {
    const { left, top, right, bottom } = this.#world;
    const zoom = clamp(this.#zoomForAll(), FARTHEST, NEAREST_UNASKED);
    return this.#glideTo([(left + right) / 2, (top + bottom) / 2], zoom, GLIDE_MS);
  }

  /** Move just enough to have a point in sight. @param {Pair} point */
  async reveal(point, margin = MARGIN) {
    this.#sight = point;
    const centre = this.#seeing(point, margin);
    if (distance(centre, this.#centre) > 1) await this.#glideTo(centre, this.#zoom, GLIDE_MS);
  }

  /** The nearest centre from which a point is seen. @type {(point: Pair, margin: number) => Pair} */
  #seeing(point, margin) {
    const [x, y] = [this.size.width, this.size.height].map((pixels, axis) => {
      const slack = Math.max(0, (pixels * SQUARE) / this.#zoom / 2 - margin);
      return clamp(this.#centre[axis], point[axis] - slack, point[axis] + slack);
    });
    return [x, y];
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.#chosenZoom = clamp((this.#chosenZoom ?? this.#zoom) * factor, FARTHEST, NEAREST);
    return this.follow(this.#subject, GLIDE_MS / 2);
  }

  /**
   * The point of the map under a point of the screen.
   * @param {Pair} client
   * @returns {Pair}
   */
  pointAt([clientX, clientY]) {
    const { x, y, width, height } = this.svg.getBoundingClientRect();
    const units = SQUARE / this.#zoom;
    return [
      this.#centre[0] + (clientX - x - width / 2) * units,
      this.#centre[1] + (clientY - y - height / 2) * units,
    ];
  }

  /** Pixels from the middle of the window to a point of the map. @type {(point: Pair) => Pair} */
  offsetOf([x, y]) {
    const pixels = this.#zoom / SQUARE;
    return [(x - this.#centre[0]) * pixels, (y - this.#centre[1]) * pixels];
  }

  #zoomForAll() {
    const { left, top, right, bottom } = this.#world;
    const { width, height } = this.size;
    return SQUARE * Math.min(width / (right - left), height / (bottom - top));
  }

  /** @param {DOMRectReadOnly} size */
  #resize({ width, height }) {
    const sight = this.#sight;
    this.size = { width, height };
    this.follow(this.#subject, 0);
    if (sight) this.reveal(sight);
  }

  /** @type {(centre: Pair, zoom: number, duration: number) => Promise<void>} */
  #glideTo(centre, zoom, duration) {
    this.#glide.abort();
    this.#glide = new AbortController();
    const [from, fromZoom] = [this.#centre, this.#zoom];
    const draw = (/** @type {number} */ time) => {
      const part = time * time * (3 - 2 * time);
      this.#centre = between(from, centre, part);
      this.#zoom = fromZoom + (zoom - fromZoom) * part;
      this.#draw();
    };
    return tween(duration, draw, this.#glide.signal);
  }

  #draw() {
    const [x, y] = this.#centre;
    const width = (this.size.width * SQUARE) / this.#zoom;
    const height = (this.size.height * SQUARE) / this.#zoom;
    if (width && height) {
      this.svg.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
      this.onmove();
    }
  }

  /**
   * Zoom, and bring what lay under one point of the screen under another.
   * @type {(from: Pair, to: Pair, factor: number) => void}
   */
  #pull(from, to, factor) {
    this.#glide.abort();
    const held = this.pointAt(from);
    if (factor !== 1) this.#zoom = this.#chosenZoom = clamp(this.#zoom * factor, FARTHEST, NEAREST);
    const now = this.pointAt(to);
    const { left, top, right, bottom } = this.#world;
    this.#centre = [
      clamp(this.#centre[0] + held[0] - now[0], left, right),
      clamp(this.#centre[1] + held[1] - now[1], top, bottom),
    ];
    this.#draw();
  }

  /** @param {WheelEvent} event */
  #scroll(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
    /** @type {Pair} */
    const point = [event.clientX, event.clientY];
    // A pinch on a touchpad arrives as small steps with the control key held.
    this.#pull(point, point, Math.exp(-clamp(pixels * (event.ctrlKey ? 6 : 1), -150, 150) / 600));
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return;
    if (this.#fingers.size === 0) this.#travelled = 0;
    this.#fingers.set(event.pointerId, [event.clientX, event.clientY]);
  }

  /** @param {PointerEvent} event */
  #drag({ pointerId, clientX, clientY }) {
    const from = this.#fingers.get(pointerId);
    /** @type {Pair} */
    const to = [clientX, clientY];
    if (!from) return;
    this.#travelled = Math.max(this.#travelled, distance(from, to));
    if (!this.wasDragged) return;
    this.svg.setPointerCapture(pointerId);
    this.#fingers.set(pointerId, to);
    const other = [...this.#fingers].find(([id]) => id !== pointerId)?.[1];
    if (!other) return this.#pull(from, to, 1);
    const factor = (distance(to, other) + 1) / (distance(from, other) + 1);
    this.#pull(between(from, other, 0.5), between(to, other, 0.5), factor);
  }
}
