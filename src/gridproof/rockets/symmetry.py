"""Quarter turns, and the digest that ignores them.

Sprites prefer right turns, so a mirror image is a different puzzle. Corpora store the digest, so it
may never change; `kernels/digest.py` gives the same numbers.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from itertools import starmap
from typing import Any

from gridproof.core.grid import DIRECTIONS, Cell, Direction
from gridproof.core.random import fold
from gridproof.rockets import constants
from gridproof.rockets.level import Level, Stock

_TURNED = {None: None} | {way: way.right for way in DIRECTIONS}


def rotated(level: Level, quarters: int = 1) -> Level:
    """The same puzzle after so many quarter turns clockwise."""
    fields: dict[str, Any] = {
        name: [(_turned(level, cell, quarters), way.turned(quarters)) for cell, way in items]
        for name in ("mice", "cats", "walls", "gaps")
        for items in [getattr(level, name)]
    }
    for name in ("rockets", "holes"):
        fields[name] = [_turned(level, cell, quarters) for cell in getattr(level, name)]
    if isinstance(level.arrows, Stock):
        fields["arrows"] = Stock(*(level.arrows[way.turned(-quarters)] for way in DIRECTIONS))
    if quarters % 2:
        fields |= {"width": level.height, "height": level.width}
    return replace(level, **fields)


def digest(level: Level) -> int:
    """64 bits that depend on the layout alone: the least of its four rotations' digests."""
    width, height, marks = level.width, level.height, _marks(level)
    digests = []
    for _ in range(4):
        digests.append(fold(sum(starmap(_term, marks)) % 2**64, width << 8 | height))
        marks = [(kind, -y % (2 * height), x, _TURNED[way]) for kind, x, y, way in marks]
        width, height = height, width
    return min(digests)


def _marks(level: Level) -> list[tuple[int, int, int, Direction | None]]:
    """Each piece's kind, place and heading.

    Places are counted in half tiles on the torus, so that a wall or a gap has one name, whichever
    of its two tiles it is seen from.
    """
    marks: list[tuple[int, int, int, Direction | None]] = []
    for kind, edges in ((constants.WALL_MARK, level.walls), (constants.GAP_MARK, level.gaps)):
        for (x, y), side in edges:
            dx, dy = side.delta
            marks.append((kind, 2 * x + 1 + dx, 2 * y + 1 + dy, None))
    for kind, sprites in ((constants.MOUSE_MARK, level.mice), (constants.CAT_MARK, level.cats)):
        marks += [(kind, 2 * x + 1, 2 * y + 1, heading) for (x, y), heading in sprites]
    for kind, cells in ((constants.ROCKET_MARK, level.rockets), (constants.HOLE_MARK, level.holes)):
        marks += [(kind, 2 * x + 1, 2 * y + 1, None) for x, y in cells]
    return marks


@cache
def _term(kind: int, x: int, y: int, heading: Direction | None) -> int:
    return fold(0, kind << 24 | (heading or 0) << 16 | y << 8 | x)


def _turned(level: Level, cell: Cell, quarters: int) -> Cell:
    (x, y), width, height = cell, level.width, level.height
    for _ in range(quarters % 4):
        x, y, width, height = height - 1 - y, x, height, width
    return Cell(x, y)
