"""A layout as a set of marks, which are easy to mirror, shift and compare.

Places are counted in half tiles: the centre of tile `[x, y]` is `(2x + 1, 2y + 1)`, and a wall lies
between two centres. A gap is marked at both ends of its row or column.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from gridproof.core.grid import DIRECTIONS
from gridproof.rockets.level import EAST, NORTH, SOUTH, WEST, Level

WALL, GAP, MOUSE, CAT, ROCKET, HOLE = "walls", "gaps", "mice", "cats", "rockets", "holes"
"""The kinds of mark, named as the fields of a level."""

Size = tuple[int, int]


class Mark(NamedTuple):
    kind: str
    x: int
    y: int
    heading: int = NORTH
    """Only a mouse's or a cat's counts."""


Marks = frozenset[Mark]


class Flip(NamedTuple):
    """A mirror image of the board. Both flips together are a half turn."""

    across: bool = False
    down: bool = False

    def of(self, mark: Mark, size: Size) -> Mark:
        kind, x, y, heading = mark
        if kind in (MOUSE, CAT) and (self.across if heading in (EAST, WEST) else self.down):
            heading ^= 2
        return Mark(
            kind,
            2 * size[0] - x if self.across else x,
            2 * size[1] - y if self.down else y,
            heading,
        )


SAME, MIRROR, UPSIDE_DOWN, HALF_TURN = Flip(), Flip(True), Flip(False, True), Flip(True, True)
FLIPS = (MIRROR, UPSIDE_DOWN, HALF_TURN)


def on_tile(kind: str, x: int, y: int, heading: int = NORTH) -> Mark:
    return Mark(kind, 2 * x + 1, 2 * y + 1, heading)


def on_side(kind: str, x: int, y: int, side: int) -> Mark:
    dx, dy = DIRECTIONS[side].delta
    return Mark(kind, 2 * x + 1 + dx, 2 * y + 1 + dy)


def transposed(mark: Mark) -> Mark:
    heading = WEST - mark.heading if mark.kind in (MOUSE, CAT) else NORTH
    return Mark(mark.kind, mark.y, mark.x, heading)


def marks_of(level: Level) -> Marks:
    far_ends = ((level.next_cell(cell, side), side.opposite) for cell, side in level.gaps)
    return frozenset([
        *(on_side(WALL, *cell, side) for cell, side in level.walls),
        *(on_side(GAP, *cell, side) for cell, side in (*level.gaps, *far_ends)),
        *(on_tile(MOUSE, *cell, heading) for cell, heading in level.mice),
        *(on_tile(CAT, *cell, heading) for cell, heading in level.cats),
        *(on_tile(ROCKET, *cell) for cell in level.rockets),
        *(on_tile(HOLE, *cell) for cell in level.holes),
    ])  # fmt: skip


def level_of(marks: Iterable[Mark], size: Size, **fields: Any) -> Level:
    lists: dict[str, Any] = {kind: [] for kind in (WALL, GAP, MOUSE, CAT, ROCKET, HOLE)}
    for kind, x, y, heading in marks:
        if kind in (ROCKET, HOLE):
            lists[kind].append((x // 2, y // 2))
        elif kind in (MOUSE, CAT):
            lists[kind].append((x // 2, y // 2, DIRECTIONS[heading]))
        elif x and y:
            lists[kind].append(((x - 1) // 2, (y - 1) // 2, SOUTH if x % 2 else EAST))
    return Level(size[0], size[1], **lists, **fields)
