/** Mouse, touch and keys on the map. A mouse previews by hovering, and a finger by a first tap. */

import { ARROW_KEYS, cellOf, keyboardGrid } from "../shell/keys.js";
import { play } from "../shell/sound.js";
import { distance, SQUARE, same, squareCentre } from "./geometry.js";

/** @typedef {import("./types.js").Pair} Pair */

/** How far from a doorway's square a press on its question mark may be. */
const PORCH_REACH = 1.9 * SQUARE;

export class Controls {
  #pointerType = "mouse";

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    const { svg, squares } = table.board;
    this.table = table;
    this.grid = keyboardGrid(squares, (x, y, event) => this.#key([x, y], event));
    squares.addEventListener("focusin", (event) => this.#focus(event));
    svg.addEventListener("pointerdown", (event) => {
      this.#pointerType = event.pointerType;
    });
    svg.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse" && !event.buttons) table.hover(this.#squareAt(event));
    });
    svg.addEventListener("pointerleave", () => table.hover(null));
    svg.addEventListener("click", (event) => this.#click(event));
  }

  /** The keys that work wherever the focus is. */
  get shortcuts() {
    const { table } = this;
    const { camera } = table.board;
    const enter = () => this.point(table.chosen ?? table.hero.square);
    return {
      ...Object.fromEntries(Object.keys(ARROW_KEYS).map((key) => [key.toLowerCase(), enter])),
      enter: () => (table.view.exploring ? table.confirm() : enter()),
      n: () => this.#pointAtNextGoal(),
      w: () => table.walk(table.hero.square),
      r: (/** @type {KeyboardEvent} */ event) => table.turn(event.shiftKey ? -1 : 1),
      s: () => table.swap(),
      c: () => table.clear(),
      u: () => table.undo(),
      h: () => table.hint(),
      v: () => table.lookAtWarden(),
      f: () => table.recentre(),
      m: () => camera.showAll(),
      "+": () => camera.zoomBy(1.3),
      "=": () => camera.zoomBy(1.3),
      "-": () => camera.zoomBy(1 / 1.3),
    };
  }

  /** Choose a square, and give it the focus, so that Enter walks there. @param {Pair} square */
  point(square) {
    this.grid.moveTo(...square);
    this.table.choose(square);
    this.table.board.camera.reveal(squareCentre(square));
  }

  /**
   * Replace the squares and buttons. The cursor returns to the hero, with the focus if that was lost.
   * @param {() => void} draw
   */
  redraw(draw) {
    const focused = document.activeElement;
    draw();
    const isLost = !focused?.isConnected || focused.matches("body, [hidden]");
    this.grid.moveTo(...this.table.hero.square, { focus: isLost });
  }

  /** Step through the relics and unexplored doorways that are within reach. */
  #pointAtNextGoal() {
    const { view, chosen } = this.table;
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
    const point = this.table.board.camera.pointAt([event.clientX, event.clientY]);
    const away = (/** @type {Pair} */ square) => distance(squareCentre(square), point);
    const [nearest] = this.table.view.reachable
      .filter(({ square, explores }) => explores && away(square) < PORCH_REACH)
      .map(({ square }) => square)
      .sort((a, b) => away(a) - away(b));
    return nearest ?? null;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const { table } = this;
    const isByHand = event.detail > 0;
    if ((isByHand && table.board.camera.wasDragged) || table.run.busy) return;
    if (event.target instanceof Element && event.target.closest(".drawn")) return table.turn(1);
    const square = this.#squareAt(event);
    const isTap = isByHand && this.#pointerType !== "mouse";
    const reach = table.reachOf(square);
    // Players click on a hero to pick it up, which must not cost them the turn.
    const isOnHero = isByHand && reach?.path.length === 0 && !reach.explores;
    const isChosen = square && table.chosen && same(table.chosen, square);
    if (!square || ((isTap || isOnHero) && !isChosen)) {
      if (square) play("tap");
      table.choose(square);
    } else if (isTap || event.detail < 2) {
      table.walk(square);
    }
  }

  /** @param {FocusEvent} event */
  #focus(event) {
    const { table } = this;
    const cell = cellOf(event);
    if (!(cell && event.target instanceof Element && event.target.matches(":focus-visible")))
      return;
    /** @type {Pair} */
    const square = [cell.x, cell.y];
    table.choose(same(square, table.hero.square) ? null : square);
    table.board.camera.reveal(squareCentre(square));
  }

  /**
   * @param {Pair} square
   * @param {KeyboardEvent} event
   */
  #key(square, { key, repeat }) {
    const { table } = this;
    const direction = ARROW_KEYS[key];
    if (direction && table.view.exploring) {
      table.turn(direction === "east" || direction === "south" ? 1 : -1);
      return true;
    }
    if (key !== "Enter" && key !== " ") return false;
    if (repeat) return true;
    if (table.view.reachable.length) table.walk(square);
    else table.confirm();
    return true;
  }
}
