"""A forest as its maker sees it: every trap and treasure in place."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache

from gridproof.core.documents import check_name
from gridproof.core.drawing.picture import drawn_by
from gridproof.core.errors import LevelError, counted, quoted
from gridproof.core.grid import Cell
from gridproof.forest.constants import MAX_SIDE


class Tile(StrEnum):
    """What a cell holds. The value is its character in `Level.rows`."""

    START = "S"
    EXIT = "E"
    EMPTY = "."
    TRAP = "*"
    ELITE = "!"
    OBSTACLE = "#"
    TREASURE = "$"
    CHEST = "M"
    GEM = "G"
    DOOR = "D"


TRAPS = Tile.TRAP + Tile.ELITE
FINDS = Tile.TREASURE + Tile.CHEST + Tile.GEM + Tile.DOOR
_TILES = {tile.value: tile for tile in Tile}


@dataclass(frozen=True)
class Level:
    """A board, top row first. Without an exit it is classic minesweeper."""

    rows: Sequence[str]
    room: Level | None = None
    """What lies behind the door."""
    name: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", checked_rows("rows", self.rows, "".join(_TILES)))
        check_name(self.name)
        for tile in (Tile.START, Tile.EXIT, Tile.DOOR):
            if self.count(tile) > 1:
                first, second, *_ = self.find(tile)
                raise LevelError(
                    f"rows: only one {tile.name.lower()} ({tile}) is allowed, "
                    f"but there is one at {first} and one at {second}"
                )
        if not self.count(Tile.START):
            raise LevelError("rows: there is no start; mark one cell with S")
        self._check_room()

    def _check_room(self) -> None:
        if self.room is None:
            if self.door is not None:
                raise LevelError(f"room: missing, but there is a door (D) at {self.door}")
        elif not isinstance(self.room, Level):
            raise LevelError(f"room: must be a level, not {quoted(self.room)}")
        elif self.door is None:
            raise LevelError("room: no door leads to it; mark one cell with D")
        elif self.room.exit is not None or self.room.door is not None:
            raise LevelError("room: a room has no exit (E) and no door (D) of its own")

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def start(self) -> Cell:
        return self.find(Tile.START)[0]

    @cached_property
    def exit(self) -> Cell | None:
        return self.find(Tile.EXIT)[0] if self.count(Tile.EXIT) else None

    @cached_property
    def door(self) -> Cell | None:
        return self.find(Tile.DOOR)[0] if self.count(Tile.DOOR) else None

    @cached_property
    def traps(self) -> frozenset[Cell]:
        """Elite traps too."""
        return frozenset(self.find(TRAPS))

    @cached_property
    def ground(self) -> frozenset[Cell]:
        """The cells that show a number when opened: all but traps, obstacles and the exit."""
        return frozenset(self.find(Tile.START + Tile.EMPTY + FINDS))

    @cached_property
    def neighbours(self) -> Mapping[Cell, tuple[Cell, ...]]:
        """Every cell, in reading order, with the up to eight cells around it."""
        return neighbourhoods(self.width, self.height)

    @cached_property
    def numbers(self) -> Mapping[Cell, int]:
        """How many traps lie around each cell."""
        return Counter(near for trap in self.traps for near in self.neighbours[trap])

    def tile(self, cell: Cell) -> Tile:
        return _TILES[self.rows[cell.y][cell.x]]

    def count(self, tiles: str) -> int:
        """How many cells hold any of these tiles."""
        return sum(map("".join(self.rows).count, tiles))

    def find(self, tiles: str) -> list[Cell]:
        """The cells that hold any of these tiles, in reading order."""
        return cells_marked(self.rows, tiles)

    def walk(self, over: Collection[Cell]) -> set[Cell]:
        """The cells that can be walked to from the start, in four directions, up to the exit."""
        reached, edge = {self.start}, [self.start]
        while edge:
            here = edge.pop()
            for cell in self.neighbours[here]:
                if cell.x != here.x and cell.y != here.y:
                    continue
                if cell == self.exit:
                    reached.add(cell)
                elif cell in over and cell not in reached:
                    reached.add(cell)
                    edge.append(cell)
        return reached

    def boards(self) -> Iterator[Level]:
        """This level, then its room if it has one."""
        yield self
        if self.room is not None:
            yield self.room

    def _repr_svg_(self) -> str:
        return str(drawn_by("gridproof.forest.formats.picture:picture", self).svg())

    def __str__(self) -> str:
        """The text grid that `parse` reads."""
        return "\nroom:\n".join("\n".join(board.rows) for board in self.boards())


@lru_cache(maxsize=32)
def neighbourhoods(width: int, height: int) -> Mapping[Cell, tuple[Cell, ...]]:
    """Every cell of a grid, in reading order, with the cells around it."""
    grid = [[Cell(x, y) for x in range(width)] for y in range(height)]
    return {
        cell: tuple(
            near
            for row in grid[max(cell.y - 1, 0) : cell.y + 2]
            for near in row[max(cell.x - 1, 0) : cell.x + 2]
            if near is not cell
        )
        for line in grid
        for cell in line
    }


def cells_marked(rows: Sequence[str], marks: str) -> list[Cell]:
    """The cells of a grid that show any of these characters, in reading order."""
    cells = neighbourhoods(len(rows[0]), len(rows))
    return [cell for cell, mark in zip(cells, "".join(rows), strict=True) if mark in marks]


def checked_rows(field: str, rows: object, alphabet: str) -> tuple[str, ...]:
    """The rows of a grid, if they form a rectangle of known characters within the size limit."""
    if not isinstance(rows, list | tuple) or not all(isinstance(row, str) for row in rows):
        raise LevelError(f"{field}: must be a list of strings, one for each row")
    if not rows or not rows[0]:
        raise LevelError(f"{field}: the grid is empty")
    width = len(rows[0])
    if width > MAX_SIDE or len(rows) > MAX_SIDE:
        raise LevelError(f"{field}: {width}x{len(rows)} is past the limit of {MAX_SIDE}x{MAX_SIDE}")
    for y, row in enumerate(rows):
        if len(row) != width:
            raise LevelError(
                f"{field}[{y}]: has {counted(len(row), 'cell')}, but the first row has {width}"
            )
        if rest := row.lstrip(alphabet):
            raise LevelError(
                f"{field}[{y}]: {quoted(rest[0])} at {Cell(width - len(rest), y)} "
                f"is not one of {' '.join(alphabet)}"
            )
    return tuple(rows)
