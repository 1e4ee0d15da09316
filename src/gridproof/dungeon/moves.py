"""The four kinds of move, and their form in JSON."""

from dataclasses import dataclass
from typing import Any

from gridproof.core.errors import LevelError, quoted
from gridproof.core.grid import Cell, Direction
from gridproof.dungeon.tiles import ROTATIONS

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
    if isinstance(written, list | tuple) and written and isinstance(written[0], str):
        parts: tuple[Any, ...] = (written[0].strip().lower(), *written[1:4])
        match parts:
            case "walk", x, y if _is_coordinate(x) and _is_coordinate(y):
                return Walk(Cell(x, y))
            case "place", rotation if type(rotation) is int and rotation in ROTATIONS:
                return Place(rotation)
            case "clear", direction:
                return Clear(Direction.parse(direction))
            case ("swap",):
                return Swap()
    raise LevelError(
        f'{quoted(written)} is not a move; write ["walk", x, y], ["place", 0, 90, 180 or 270], '
        '["swap"] or ["clear", direction]'
    )


def _is_coordinate(value: object) -> bool:
    return type(value) is int and abs(value) <= MAX_COORDINATE
