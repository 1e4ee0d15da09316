/** Acts out the events of a move on the map. The view that follows is drawn over whatever it leaves. */

import { art, s, set } from "../shell/dom.js";
import { STEPS } from "../shell/keys.js";
import { animate, beat, pop, SPRING, shake, tween } from "../shell/motion.js";
import { play } from "../shell/sound.js";
import { PICK, SPARK } from "./art.js";
import { focusOf } from "./board.js";
import { at, between, edgeCentre, squareCentre, tileCentre } from "./geometry.js";
import { drawRelic, drawWarden, figureOf, haunt } from "./pieces.js";
import { SOUNDS } from "./sounds.js";

/** @typedef {import("./types.js").Pair} Pair */
/** @typedef {import("./types.js").View} View */
/** @typedef {{board: import("./board.js").Board, hud: import("./hud.js").Hud, view: View}} Stage */

const STEP_MS = 85;
const DUST = '<circle r="20" fill="#e8d5c4"/>';

/**
 * Scraps that fly out from a point.
 * @type {(stage: Stage, point: Pair, markup: string, radius?: number) => void}
 */
function burst({ board }, point, markup, radius = 110) {
  const holder = s("g", { transform: at(point) });
  board.effects.append(holder);
  const flights = Array.from({ length: 9 }, (_, index) => {
    const angle = (index + Math.random()) * ((2 * Math.PI) / 9);
    const end = `${Math.cos(angle) * radius}px ${Math.sin(angle) * radius}px`;
    const scrap = holder.appendChild(art(markup, { opacity: 0 }));
    const keyframes = { translate: ["0 0", end], scale: [1, 0.3], opacity: [1, 0.9, 0] };
    return animate(scrap, keyframes, { duration: 650 });
  });
  Promise.all(flights).then(() => holder.remove());
}

/** @type {(stage: Stage, point: Pair, text: string) => void} */
function float({ board }, point, text) {
  const words = s("text", { class: "floating", opacity: 0 }, text);
  const holder = board.effects.appendChild(s("g", { transform: at(point) }, words));
  const keyframes = { translate: ["0 -50px", "0 -150px"], opacity: [1, 1, 1, 0] };
  animate(words, keyframes, { duration: 1200, easing: "ease-out" }).then(() => holder.remove());
}

/** @type {(stage: Stage, edge: import("./types.js").TileEdge) => Pair} */
function pointOf({ view }, { tile_id: id, direction }) {
  return edgeCentre(view.tiles.find((tile) => tile.id === id)?.position ?? [0, 0], direction);
}

/**
 * The tile slides in as it lay in the deck, and then turns into place.
 * @type {(stage: Stage, tile: import("./types.js").Tile, from: import("./types.js").Direction, relic: boolean) => Promise<void>}
 */
async function deal({ board }, tile, from, relic) {
  board.hold(tile, { relic });
  const turn = tile.rotation > 180 ? 360 - tile.rotation : -tile.rotation;
  const [x, y] = STEPS[from].map((step) => step * 420);
  const lifted = { rotate: `${turn}deg`, scale: 0.8, opacity: 1, easing: "ease-in-out" };
  const keyframes = [
    { ...lifted, translate: `${x}px ${y}px`, opacity: 0, easing: "ease-out" },
    { ...lifted, translate: "0 0", offset: turn ? 0.45 : 0.7 },
    { ...lifted, translate: "0 0", rotate: "0deg", offset: 0.85, easing: "ease-in" },
    { translate: "0 0", rotate: "0deg", scale: 1 },
  ];
  play(SOUNDS.slide);
  const timing = { duration: turn ? 720 : 480, easing: "linear" };
  if (board.held) await animate(board.held, keyframes, timing);
}

/** In an expedition the drawn tile waits for the player. @param {Stage} stage */
async function offer(stage) {
  const { rotations, exploring, next_tile: card } = stage.view;
  if (!exploring) return;
  stage.board.camera.follow(focusOf(stage.view));
  await deal(stage, rotations[0].tile, exploring.direction, card?.relic ?? false);
}

/** @type {Record<string, ((stage: Stage, event: any) => unknown) | undefined>} */
const ACTS = {
  phase_began: ({ hud }, event) => hud.showTurn(event),

  async walked({ board }, { hero, start, path }) {
    const piece = board.pieces.appendChild(board.find(`[data-hero="${hero}"]`));
    const points = [start, ...path].map(squareCentre);
    board.camera.follow(points[path.length], Math.max(400, path.length * STEP_MS));
    if (path.length === 0) play("tap");
    for (let step = 0; step < path.length; step++) {
      play(SOUNDS.step);
      await tween(STEP_MS, (part) => {
        const [x, y] = between(points[step], points[step + 1], part);
        set(board.glow, { transform: at([x, y]) });
        set(piece, { transform: at([x, y - Math.sin(part * Math.PI) * 16]) });
      });
    }
  },

  async tile_drawn(stage) {
    stage.board.frame(stage.view);
    await beat(stage.view.exploring ? 60 : 220);
    await offer(stage);
  },

  tile_swapped: offer,

  async tile_placed(stage, { tile, edge }) {
    const { board, hud, view } = stage;
    board.camera.follow(pointOf(stage, edge));
    hud.showDeck(view.deck_count);
    if (!board.held) await deal(stage, tile, edge.direction, false);
    play(SOUNDS.settle);
    shake(board.svg, 3);
    await beat(160);
    board.hold(null);
    board.showTiles(view.tiles);
  },

  edge_joined: (stage, edge) => burst(stage, pointOf(stage, edge), SPARK),

  rubble_fell(stage, edge) {
    const heap = `[data-tile="${edge.tile_id}"] [data-side="${edge.direction}"] .rubble`;
    animate(stage.board.find(heap), { translate: ["0 40px", "0 0"], opacity: [0, 1] });
    burst(stage, pointOf(stage, edge), DUST);
    play(SOUNDS.rubble);
    return beat(90);
  },

  async rubble_cleared(stage, edge) {
    const point = pointOf(stage, edge);
    const pick = art(PICK);
    const holder = stage.board.effects.appendChild(s("g", { transform: at(point, 1.2) }, pick));
    play(SOUNDS.pick);
    await animate(pick, { rotate: ["-50deg", "40deg"] }, { duration: 150, iterations: 2 });
    holder.remove();
    play(SOUNDS.rubble);
    burst(stage, point, DUST, 150);
  },

  relic_found(stage, { square }) {
    stage.board.pieces.append(drawRelic(square));
    burst(stage, squareCentre(square), SPARK);
    play("hint");
  },

  async relic_taken(stage, { square }) {
    const { board, hud, view } = stage;
    const relic = board.pieces.appendChild(board.find(`.relic[data-square="${square}"]`));
    play(SOUNDS.relic);
    burst(stage, squareCentre(square), SPARK, 170);
    const keyframes = { translate: ["0 0", "0 -110px"], scale: [1, 1.5] };
    await animate(figureOf(relic), keyframes, { duration: 520, easing: SPRING });
    relic.remove();
    hud.showRelics(view);
  },

  async warden_woke({ board }, { warden, position }) {
    await board.camera.reveal(tileCentre(position), 200);
    play(SOUNDS.wake);
    await pop(figureOf(board.pieces.appendChild(drawWarden(warden, position))));
    await beat(380);
  },

  warden_stepped({ board }, { warden, start, position }) {
    const piece = board.find(`[data-warden="${warden}"]`);
    const [from, to] = [haunt(warden, start), haunt(warden, position)];
    play(SOUNDS.drift);
    return tween(260, (part) => set(piece, { transform: at(between(from, to, part)) }));
  },

  async warden_struck(stage, { warden, position, drained }) {
    const piece = stage.board.find(`[data-warden="${warden}"]`);
    play(SOUNDS.drain);
    shake(stage.board.svg);
    float(stage, tileCentre(position), `−${drained} oil`);
    await animate(figureOf(piece), { scale: [1, 2.2], opacity: [1, 0] }, { duration: 480 });
    piece.remove();
  },

  undone: () => play("remove"),
};

/**
 * @param {Stage} stage With the view that the events lead to.
 * @param {any[]} events
 */
export async function perform(stage, events) {
  for (const event of events) await ACTS[event.kind]?.(stage, event);
}
