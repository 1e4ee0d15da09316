"""Cells and directions. `(x, y)` counts from the top left, with y growing downward."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

from gridproof.core.errors import LevelError, quoted


class Direction(IntEnum):
    """A compass direction. The values go clockwise, and kernels use the same numbers."""

    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3

    def turned(self, quarters: int) -> Direction:
        """This direction after so many quarter turns clockwise."""
        return DIRECTIONS[(self + quarters) % 4]

    @property
    def right(self) -> Direction:
        return self.turned(1)

    @property
    def opposite(self) -> Direction:
        return self.turned(2)

    @property
    def left(self) -> Direction:
        return self.turned(3)

    @property
    def delta(self) -> tuple[int, int]:
        return _DELTAS[self]

    def __str__(self) -> str:
        return _NAMES[self]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @staticmethod
    def parse(word: object) -> Direction:
        """Read `north`, `N` or `up` and the like, in any case."""
        if type(word) is Direction:
            return word
        direction = _WORDS.get(word.strip().lower()) if isinstance(word, str) else None
        if direction is None:
            raise LevelError(f"{quoted(word)} is not a direction; use north, east, south or west")
        return direction


DIRECTIONS = tuple(Direction)
_DELTAS = ((0, -1), (1, 0), (0, 1), (-1, 0))
_NAMES = ("north", "east", "south", "west")
_WORDS = {
    word: direction
    for names in (_NAMES, ("up", "right", "down", "left"))
    for direction, name in zip(DIRECTIONS, names, strict=True)
    for word in (name, name[0])
}


class Cell(NamedTuple):
    """A place on a grid."""

    x: int
    y: int

    def step(self, direction: Direction) -> Cell:
        dx, dy = _DELTAS[direction]
        return Cell(self.x + dx, self.y + dy)

    def __str__(self) -> str:
        return f"[{self.x}, {self.y}]"
