"""A level's catch: why the most natural try fails.

That try takes the mouse that is nearest to a rocket, and steers it there by the shortest way, round
walls and holes, with as few arrows as such a way allows.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from gridproof.core.errors import IllegalMoveError, counted
from gridproof.core.grid import DIRECTIONS, Cell, Direction
from gridproof.rockets.constants import MAX_ARROWS
from gridproof.rockets.level import Arrow, Level
from gridproof.rockets.rules import replay, way_out


class Catch(NamedTuple):
    sentence: str
    is_tempting: bool
    """Whether the player has the arrows for the try, and so can watch it fail."""


def catch_of(level: Level) -> Catch | None:
    """None if the natural try wins."""
    arrows = natural_try(level)
    try:
        run = replay(level, arrows)
    except IllegalMoveError:
        if len(arrows) > level.budget:
            return Catch(f"The short way would take {counted(len(arrows), 'arrow')}.", False)
        return Catch("The short way would take an arrow that is not in the stock.", False)
    return None if run.won else Catch(f"The short way fails. {run.reason}", True)


def natural_try(level: Level) -> tuple[Arrow, ...]:
    steps = _steps_to_a_rocket(level)
    mice = [mouse for mouse in level.mice if steps.get(mouse.cell)]
    if not mice:
        return ()
    start, heading = min(mice, key=lambda mouse: steps[mouse.cell])
    tries: dict[tuple[Cell, Direction], tuple[Arrow, ...]] = {(start, heading): ()}
    for left in reversed(range(steps[start])):
        longer = [
            ((beside, way), arrows + (Arrow(cell, way),) * (way != way_out(level, cell, heading)))
            for (cell, heading), arrows in tries.items()
            for way in DIRECTIONS
            if steps.get(beside := level.next_cell(cell, way)) == left
            and not level.has_wall(cell, way)
        ]
        tries = dict(sorted(longer, key=lambda one: -len(one[1])))
    return min(tries.values(), key=len)


def any_wins(level: Level, solutions: Collection[tuple[Arrow, ...]]) -> bool:
    """Whether one of another level's solutions wins this one too, whatever its budget."""
    ends, ample = {*level.rockets, *level.holes}, replace(level, arrows=MAX_ARROWS)
    return any(ends.isdisjoint(dict(one)) and replay(ample, one).won for one in solutions)


def _steps_to_a_rocket(level: Level) -> dict[Cell, int]:
    steps, reached, holes = dict.fromkeys(level.rockets, 0), list(level.rockets), set(level.holes)
    for cell in reached:
        for way in DIRECTIONS:
            beside = level.next_cell(cell, way)
            if beside not in steps and beside not in holes and not level.has_wall(cell, way):
                steps[beside] = steps[cell] + 1
                reached.append(beside)
    return steps
