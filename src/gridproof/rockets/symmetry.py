"""Quarter turns, and the digest that ignores them.

Sprites prefer right turns, so a mirror image is a different puzzle. Corpora store the digest, so it
may never change; `kernels/digest.py` is its twin.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from gridproof.core.grid import DIRECTIONS, Cell, Direction
from gridproof.core.random import fold
from gridproof.rockets import constants
from gridproof.rockets.level import Arrow, Level, Stock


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


def rotated_arrows(level: Level, arrows: Iterable[Arrow], quarters: int = 1) -> tuple[Arrow, ...]:
    """Arrows of `level`, as they lie on `rotated(level, quarters)`."""
    return tuple(
        Arrow(_turned(level, cell, quarters), way.turned(quarters)) for cell, way in arrows
    )


def digest(level: Level) -> int:
    """64 bits that depend on the layout alone: the least of its four rotations' digests."""
    size = level.width, level.height
    terms = [
        *(_terms(*size, constants.WALL_MARK, *wall) for wall in level.walls),
        *(_terms(*size, constants.GAP_MARK, *gap) for gap in level.gaps),
        *(_terms(*size, constants.MOUSE_MARK, *mouse) for mouse in level.mice),
        *(_terms(*size, constants.CAT_MARK, *cat) for cat in level.cats),
        *(_terms(*size, constants.ROCKET_MARK, cell) for cell in level.rockets),
        *(_terms(*size, constants.HOLE_MARK, cell) for cell in level.holes),
    ]
    totals = [sum(column) % 2**64 for column in zip(*terms, strict=True)]
    return min(
        fold(total, size[turn % 2] << 8 | size[1 - turn % 2]) for turn, total in enumerate(totals)
    )


def _turned(level: Level, cell: Cell, quarters: int) -> Cell:
    (x, y), width, height = cell, level.width, level.height
    for _ in range(quarters % 4):
        x, y, width, height = height - 1 - y, x, height, width
    return Cell(x, y)


@lru_cache(maxsize=2**15)
def _terms(
    width: int, height: int, mark: int, cell: Cell, way: Direction | None = None
) -> tuple[int, ...]:
    """What one piece adds to each rotation's sum.

    Places are counted in half tiles on the torus, so that a wall or a gap has one name, whichever
    of its two tiles it is seen from.
    """
    is_edge = mark in (constants.WALL_MARK, constants.GAP_MARK)
    dx, dy = way.delta if is_edge and way is not None else (0, 0)
    x, y = (2 * cell.x + 1 + dx) % (2 * width), (2 * cell.y + 1 + dy) % (2 * height)
    terms = []
    for turn in range(4):
        heading = 0 if is_edge or way is None else way.turned(turn)
        terms.append(fold(0, mark << 24 | heading << 16 | y << 8 | x))
        x, y, width, height = -y % (2 * height), x, height, width
    return tuple(terms)
