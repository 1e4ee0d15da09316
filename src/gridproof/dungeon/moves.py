"""The four kinds of move, and their form in JSON."""

from dataclasses import dataclass
from typing import Any

from gridproof.core.errors import LevelError, quoted
from gridproof.core.grid import Cell, Direction
from gridproof.core.values import whole, word
from gridproof.dungeon.table.tiles import ROTATIONS

MAX_COORDINATE = 9999


@dataclass(frozen=True)
class Walk:
    """Move the acting hero to a square. Its own square means staying."""

    to: Cell


@dataclass(frozen=True)
class Place:
    """Lay the drawn tile, turned clockwise by 0, 90, 180 or 270 degrees."""

    rotation: int


@dataclass(frozen=True)
class Swap:
    """Exchange the drawn tile for the one below it."""


@dataclass(frozen=True)
class Clear:
    """Clear the rubble on one side of the acting hero's tile."""

    direction: Direction


Move = Walk | Place | Swap | Clear


def write_move(move: Move) -> list[Any]:
    """`["walk", 5, -2]`, `["place", 90]`, `["swap"]` or `["clear", "north"]`."""
    match move:
        case Walk((x, y)):
            return ["walk", int(x), int(y)]
        case Place(rotation):
            return ["place", int(rotation)]
        case Clear(direction):
            return ["clear", str(direction)]
        case Swap():
            return ["swap"]
    raise LevelError(f"{quoted(move)} is not a move")


def read_move(written: object) -> Move:
    """The move that `write_move` wrote. Whether it is legal is for the rules to say."""
    if isinstance(written, list | tuple) and 1 <= len(written) <= 3:
        match word(written[0]), [whole(value) for value in written[1:]]:
            case "walk", [int(x), int(y)] if max(abs(x), abs(y)) <= MAX_COORDINATE:
                return Walk(Cell(x, y))
            case "place", [int(rotation)] if rotation in ROTATIONS:
                return Place(rotation)
            case "clear", [_]:
                return Clear(Direction.parse(written[1]))
            case "swap", []:
                return Swap()
    raise LevelError(
        f'{quoted(written)} is not a move; write ["walk", x, y], ["place", 0, 90, 180 or 270], '
        '["swap"] or ["clear", direction]'
    )
