"""The plain solver: breadth-first search over `rules.py`. It is the oracle for the fast one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from gridproof.rockets.level import Arrow, Level
from gridproof.rockets.play import legal_placements
from gridproof.rockets.rules import replay

# The cost of one replay, and of each tile that a sprite meets in it, in the fast solver's units.
_REPLAY_WORK, _STEP_WORK = 50_000, 4_000

Arrows = tuple[Arrow, ...]


class Trial(NamedTuple):
    """New arrows, in reading order, and what playing them showed and cost."""

    arrows: Arrows
    won: bool
    work: int


def trials(level: Level, placed: Arrows, depth_cap: int, nearest_first: bool) -> Iterator[Trial]:
    """Play every set of up to `depth_cap` more arrows once, the smaller sets first."""

    def distance(arrow: Arrow) -> int:
        x, y = arrow.cell
        return min(abs(x - cell.x) + abs(y - cell.y) for cell, _ in level.mice)

    yield _trial(level, placed, ())
    layer: list[Arrows] = [()]
    for _ in range(min(depth_cap, level.budget)):
        # The transposition table: the same arrows placed in another order are the same position.
        seen: dict[Arrows, None] = {}
        for arrows in layer:
            choices = legal_placements(level, placed + arrows)
            for arrow in sorted(choices, key=distance) if nearest_first else choices:
                key = tuple(sorted((*arrows, arrow), key=lambda one: (one.cell.y, one.cell.x)))
                if key not in seen:
                    seen[key] = None
                    yield _trial(level, placed, key)
        layer = list(seen)


def _trial(level: Level, placed: Arrows, arrows: Arrows) -> Trial:
    run = replay(level, placed + arrows)
    return Trial(arrows, run.won, _REPLAY_WORK + _STEP_WORK * run.steps)
