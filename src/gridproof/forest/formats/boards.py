"""What every reader ends with: rows of our own marks, made into a level or a position."""

from __future__ import annotations

import warnings
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from gridproof.core.documents import Document, header
from gridproof.core.errors import LevelError, counted
from gridproof.core.files import UserFile
from gridproof.core.grid import Cell
from gridproof.core.options import read_cell
from gridproof.forest.constants import MAX_SIDE
from gridproof.forest.formats.documents import write
from gridproof.forest.formats.marks import read_marks
from gridproof.forest.level import TRAPS, Level, Tile, cells_marked, neighbourhoods
from gridproof.forest.position import DIGITS, FLAG, HIDDEN, KNOWN_TRAP, Position, marked

_UNNUMBERED = str.maketrans(dict.fromkeys(DIGITS + HIDDEN + FLAG, Tile.EMPTY.value))


class Facts(NamedTuple):
    """What the user and the file say about a grid."""

    start: Cell | None = None
    marks: Mapping[str, str] = {}
    total: int | None = None


def given(file: UserFile) -> Facts:
    start = read_cell("start", file.options.get("start"))
    return Facts(start, read_marks(file.options.get("marks")))


def own_start(own: Cell | None, given: Cell | None) -> Cell | None:
    """A file's own start stands, since `--start` is given once for many files."""
    if own and given and own != given:
        warnings.warn(f"--start is ignored for a board with its own start, {own}", stacklevel=2)
    return own or given


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise LevelError(f"a board is from 1x1 to {MAX_SIDE}x{MAX_SIDE}, not {width}x{height}")


def minefield(width: int, height: int, mines: Collection[Cell]) -> list[str]:
    return marked([Tile.EMPTY * width] * height, mines, Tile.TRAP)


def best_start(rows: Sequence[str]) -> Cell | None:
    """The empty cell nearest to the bottom left, of those that show 0 if there are any."""
    around = neighbourhoods(len(rows[0]), len(rows))
    numbered = {near for trap in cells_marked(rows, TRAPS) for near in around[trap]}
    empty = cells_marked(rows, Tile.EMPTY)
    return min(empty, key=lambda cell: (cell in numbered, cell.x - cell.y), default=None)


def started(rows: Sequence[str], start: Cell | None) -> list[str]:
    """A rectangle of tiles with its start marked."""
    width, height = len(rows[0]), len(rows)
    if start is None:
        best = best_start(rows)
        example = f", such as --start {best.x},{best.y}" if best else ""
        raise LevelError(f"there is no start; give one with --start X,Y{example}")
    if not (0 <= start.x < width and 0 <= start.y < height):
        raise LevelError(f"the start at {start} is off the {width}x{height} board")
    if (tile := rows[start.y][start.x]) != Tile.EMPTY:
        held = "a mine" if tile in TRAPS else f"the {Tile(tile).name.lower()}"
        raise LevelError(f"the start at {start} holds {held}")
    return marked(rows, [start], Tile.START)


def shows_every_trap(view: Sequence[str], total: int | None) -> bool:
    marks = "".join(view)
    return marks.count(KNOWN_TRAP) == total or not {HIDDEN, FLAG} & set(marks)


def document_of(view: Sequence[str], facts: Facts) -> Document:
    """The level under a view that shows every trap, or else the position that a player sees."""
    marks, total = set("".join(view)), facts.total
    is_played = marks & {HIDDEN, FLAG} or (marks & set(DIGITS[1:]) and total is not None)
    if not shows_every_trap(view, total) or (is_played and not facts.start):
        return header("forest") | {"view": list(Position(view, total).view), "traps": total}
    seen = Position(view, None)
    check_total(total, seen.count(KNOWN_TRAP))
    for clue in seen.find(DIGITS) if marks & set(DIGITS[1:]) else ():
        if seen.need(clue):
            traps = counted(len(seen.around(clue, KNOWN_TRAP)), "trap")
            raise LevelError(f"the {seen.at(clue)} at {clue} touches {traps}")
    return write(Level(started([row.translate(_UNNUMBERED) for row in view], facts.start)))


def check_total(stated: int | None, found: int) -> None:
    if stated not in (None, found):
        raise LevelError(f"it says {stated} traps, but the grid has {found}")
