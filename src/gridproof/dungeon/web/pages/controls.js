/** Mouse, touch and keys on the map. A mouse previews by hovering, and a finger by a first tap. */

import { ARROW_KEYS, cellOf, keyboardGrid } from "../shell/keys.js";
import { play } from "../shell/sound.js";
import { distance, SQUARE, same, squareCentre } from "./geometry.js";

/** @typedef {import("./types.js").Pair} Pair */

/** How far from a doorway's square a press on its question mark may be. */
const PORCH_REACH = 1.9 * SQUARE;

export class Controls {
  #pointerType = "mouse";

  /** @param {import("./play.js").PlayScreen} screen */
  constructor(screen) {
    const { svg, squares } = screen.board;
    this.screen = screen;
    this.grid = keyboardGrid(squares, (x, y, event) => this.#key([x, y], event));
    squares.addEventListener("focusin", (event) => this.#focus(event));
    svg.addEventListener("pointerdown", (event) => {
      this.#pointerType = event.pointerType;
    });
    svg.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse" && !event.buttons) screen.hover(this.#squareAt(event));
    });
    svg.addEventListener("pointerleave", () => screen.hover(null));
    svg.addEventListener("click", (event) => this.#click(event));
  }

  /** The keys that work wherever the focus is. */
  get shortcuts() {
    const { screen } = this;
    const { camera } = screen.board;
    const enter = () => this.point(screen.chosen ?? screen.hero.square);
    return {
      ...Object.fromEntries(Object.keys(ARROW_KEYS).map((key) => [key.toLowerCase(), enter])),
      enter: () => (screen.view.exploring ? screen.confirm() : enter()),
      n: () => this.#pointAtNextGoal(),
      w: () => screen.walk(screen.hero.square),
      r: (/** @type {KeyboardEvent} */ event) => screen.turn(event.shiftKey ? -1 : 1),
      s: () => screen.swap(),
      c: () => screen.clear(),
      u: () => screen.undo(),
      h: () => screen.hint(),
      v: () => screen.lookAtWarden(),
      f: () => screen.recentre(),
      m: () => camera.showAll(),
      "+": () => camera.zoomBy(1.3),
      "=": () => camera.zoomBy(1.3),
      "-": () => camera.zoomBy(1 / 1.3),
    };
  }

  /** Choose a square, and give it the focus, so that Enter walks there. @param {Pair} square */
  point(square) {
    this.grid.moveTo(...square);
    this.screen.choose(square);
    this.screen.board.camera.reveal(squareCentre(square));
  }

  /**
   * Replace the squares and buttons. The cursor returns to the hero, with the focus if that was lost.
   * @param {() => void} draw
   */
  redraw(draw) {
    const focused = document.activeElement;
    draw();
    const isLost = !focused?.isConnected || focused.matches("body, [hidden]");
    this.grid.moveTo(...this.screen.hero.square, { focus: isLost });
  }

  /** Step through the relics and unexplored doorways that are within reach. */
  #pointAtNextGoal() {
    const { view, chosen } = this.screen;
    const goals = view.reachable
      .filter(({ square, explores }) => explores || view.relics.some((at) => same(at, square)))
      .map(({ square }) => square);
    const index = goals.findIndex((square) => chosen && same(square, chosen));
    if (goals.length) this.point(goals[(index + 1) % goals.length]);
    else play("refuse");
  }

  /**
   * A question mark stands for the nearer square of its doorway.
   * @param {MouseEvent} event
   * @returns {Pair | null}
   */
  #squareAt(event) {
    const cell = cellOf(event);
    if (cell) return [cell.x, cell.y];
    if (!(event.target instanceof Element && event.target.closest(".tiles .porch"))) return null;
    const point = this.screen.board.camera.pointAt([event.clientX, event.clientY]);
    const away = (/** @type {Pair} */ square) => distance(squareCentre(square), point);
    const [nearest] = this.screen.view.reachable
      .filter(({ square, explores }) => explores && away(square) < PORCH_REACH)
      .map(({ square }) => square)
      .sort((a, b) => away(a) - away(b));
    return nearest ?? null;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const { screen } = this;
    const isByHand = event.detail > 0;
    if ((isByHand && screen.board.camera.wasDragged) || screen.run.busy) return;
    if (event.target instanceof Element && event.target.closest(".drawn")) return screen.turn(1);
    const square = this.#squareAt(event);
    const isTap = isByHand && this.#pointerType !== "mouse";
    const reach = screen.reachOf(square);
    // Players click on a hero to pick it up, which must not cost them the turn.
    const isOnHero = isByHand && reach?.path.length === 0 && !reach.explores;
    const isChosen = square && screen.chosen && same(screen.chosen, square);
    if (!square || ((isTap || isOnHero) && !isChosen)) {
      if (square) play("tap");
      screen.choose(square);
    } else if (isTap || event.detail < 2) {
      screen.walk(square);
    }
  }

  /** @param {FocusEvent} event */
  #focus(event) {
    const { screen } = this;
    const cell = cellOf(event);
    if (!(cell && event.target instanceof Element && event.target.matches(":focus-visible")))
      return;
    /** @type {Pair} */
    const square = [cell.x, cell.y];
    screen.choose(same(square, screen.hero.square) ? null : square);
    screen.board.camera.reveal(squareCentre(square));
  }

  /**
   * @param {Pair} square
   * @param {KeyboardEvent} event
   */
  #key(square, { key }) {
    const { screen } = this;
    const direction = ARROW_KEYS[key];
    if (direction && screen.view.exploring) {
      screen.turn(direction === "east" || direction === "south" ? 1 : -1);
      return true;
    }
    if (key !== "Enter" && key !== " ") return false;
    if (screen.view.reachable.length) screen.walk(square);
    else screen.confirm();
    return true;
  }
}
