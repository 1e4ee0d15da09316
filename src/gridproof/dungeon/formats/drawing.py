"""Drawings for the terminal. A square is two characters wide, and walls get lines of their own."""

from collections.abc import Iterator, Sequence

from gridproof.core.errors import counted
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.dungeon.constants import SIDE
from gridproof.dungeon.events import Event, RelicTaken, Walked, WardenStruck
from gridproof.dungeon.formats.picture import title
from gridproof.dungeon.level import Level
from gridproof.dungeon.moves import Move, write_move
from gridproof.dungeon.rules import Replay, replay, start
from gridproof.dungeon.state import State
from gridproof.dungeon.table.tiles import DOORWAYS, HOME, Edge, PlacedTile

LEGEND = "# wall  ? unexplored  % rubble  < stairs  * relic  W warden  letters: heroes"
_PITCH = SIDE + 1
_DOORWAY_SIGNS = {Edge.WALL: "#", Edge.OPEN: " ", Edge.UNEXPLORED: "?"}

Canvas = dict[tuple[int, int], str]


def draw(level: Level, solution: Sequence[Move] | None = None) -> str:
    """The start and the deck; or, with a solution, the dungeon that it builds and its turns."""
    heading = _heading(level)
    deck = " ".join(
        tile_type.removeprefix("tile-") + "*" * (place in level.relics)
        for place, tile_type in enumerate(level.deck)
    )
    if solution is None:
        return "\n".join((heading, f"deck: {deck}", draw_state(start(level)), LEGEND))
    result = replay(level, solution)
    turns = _turns(result)
    return "\n".join((heading, f"deck: {deck}", draw_state(result.state), LEGEND, *turns))


def draw_start(level: Level) -> str:
    """The table before the first move, without the deck."""
    return "\n".join((_heading(level), draw_state(start(level)), LEGEND))


def draw_state(state: State) -> str:
    """The table as a player sees it."""
    canvas: Canvas = {}
    for tile in state.dungeon.tiles:
        _draw_tile(canvas, tile)
    for tile in state.dungeon.tiles:
        for side in tile.rubble:
            canvas |= {_on_canvas(square).step(side): "%" for square in tile.doorway(side)}
    pieces = {
        **{state.dungeon.at[HOME].square((x, y)): "<" for x in (1, 2) for y in (1, 2)},
        **{state.dungeon.at[warden.position].square((3, 3)): "W" for warden in state.wardens},
        **dict.fromkeys(state.relics, "*"),
        **{hero.square: hero.title[0] for hero in state.heroes},
    }
    canvas |= {_on_canvas(square): sign for square, sign in pieces.items()}
    xs, ys = zip(*canvas, strict=True)
    return "\n".join(
        " ".join(canvas.get((x, y), " ") for x in range(min(xs), max(xs) + 1)).rstrip()
        for y in range(min(ys), max(ys) + 1)
    )


def _heading(level: Level) -> str:
    return "".join(char if char.isprintable() else "\ufffd" for char in title(level))


def _draw_tile(canvas: Canvas, tile: PlacedTile) -> None:
    left, top = _on_canvas(tile.square((0, 0)))
    for x in range(-1, _PITCH):
        for y in range(-1, _PITCH):
            canvas[left + x, top + y] = "." if 0 <= x < SIDE and 0 <= y < SIDE else "#"
    for side in DIRECTIONS:
        for x, y in DOORWAYS[side]:
            canvas[Cell(left + x, top + y).step(side)] = _DOORWAY_SIGNS[tile.edges[side]]


def _on_canvas(square: Cell) -> Cell:
    return Cell(square.x + square.x // SIDE, square.y + square.y // SIDE)


def _turns(result: Replay) -> Iterator[str]:
    for number, (move, events) in enumerate(
        zip(result.moves, result.events_by_move, strict=True), 1
    ):
        notes = "".join(f", {note}" for event in events if (note := _note(event)))
        who = next((f"{e.hero.capitalize()}: " for e in events if isinstance(e, Walked)), "  ")
        yield f"{number:>3}. {who}{' '.join(map(str, write_move(move)))}{notes}"
    yield f"{result.outcome} after {counted(result.state.turn, 'turn')}"


def _note(event: Event) -> str | None:
    if isinstance(event, RelicTaken):
        return "takes a relic"
    return f"a warden drains {event.drained} oil" if isinstance(event, WardenStruck) else None
