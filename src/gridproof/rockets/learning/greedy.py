"""The baseline: walk the nearest mouse to a rocket, with no thought for cats or other mice."""

from __future__ import annotations

from heapq import heappop, heappush

from gridproof.core.grid import DIRECTIONS, Cell, Direction
from gridproof.rockets import Arrow, Start, State
from gridproof.rockets.rules import objection, way_out


def greedy_move(state: State) -> Arrow | Start:
    """The first arrow that the mouse's route lacks. Start if it lacks none or has no route."""
    level = state.level

    def distance(cell: Cell) -> int:
        return min((abs(cell.x - x) + abs(cell.y - y) for x, y in level.rockets), default=0)

    mouse = min(level.mice, key=lambda mouse: distance(mouse.cell))
    arrows = _route(state, *mouse)
    return arrows[0] if arrows else Start()


def _route(state: State, cell: Cell, heading: Direction) -> tuple[Arrow, ...]:
    """The new arrows on the route with the fewest of them, and then the fewest steps."""
    level, placed = state.level, dict(state.arrows)
    waiting: list[tuple[int, int, Cell, Direction, tuple[Arrow, ...]]] = [(0, 0, cell, heading, ())]
    seen = set()
    while waiting:
        _, steps, cell, heading, arrows = heappop(waiting)
        if cell in level.rockets:
            return arrows
        if cell in level.holes or (cell, heading) in seen:
            continue
        seen.add((cell, heading))
        choices = [(placed.get(cell, heading), arrows)] + [
            (way, (*arrows, Arrow(cell, way)))
            for way in DIRECTIONS
            if objection(level, state.arrows + arrows, Arrow(cell, way)) is None
        ]
        for wish, needed in choices:
            if (way := way_out(level, cell, wish)) is not None:
                heappush(waiting, (len(needed), steps + 1, level.next_cell(cell, way), way, needed))
    return ()
