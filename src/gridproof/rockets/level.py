"""A Rockets level. It checks itself when made, so any `Level` is safe to play or to solve."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from gridproof.core.documents import check_name
from gridproof.core.drawing.picture import drawn_by
from gridproof.core.errors import LevelError, counted, located, quoted
from gridproof.core.grid import DIRECTIONS, Cell, Direction
from gridproof.core.values import read_list, read_whole, word
from gridproof.rockets.constants import MAX_ARROWS, MAX_SIDE, MAX_SPRITES, MAX_TILES, MIN_SIDE

T = TypeVar("T")
RULE_SETS = ("standard", "arcade")
NORTH, EAST, SOUTH, WEST = DIRECTIONS
_LISTS = (list, tuple)
_READING_ORDER = attrgetter("y", "x")
_BORDER = -1
_OPPOSITES = tuple(way.opposite for way in DIRECTIONS)
MAX_ENTRIES = 8 * MAX_TILES
"""The longest that any list of a level may be, repeats included."""


class Arrow(NamedTuple):
    """An arrow on a tile. It is also the move that places it."""

    cell: Cell
    direction: Direction

    def __str__(self) -> str:
        return f"{self.cell} {self.direction}"


class Sprite(NamedTuple):
    """A mouse or a cat, where it starts."""

    cell: Cell
    heading: Direction


class Wall(NamedTuple):
    """One side of a tile."""

    cell: Cell
    side: Direction


class Stock(NamedTuple):
    """A budget of arrows for each direction. Index it with a `Direction`."""

    north: int = 0
    east: int = 0
    south: int = 0
    west: int = 0

    @staticmethod
    def of(arrows: Iterable[Arrow]) -> Stock:
        """Just enough for these arrows."""
        directions = [arrow.direction for arrow in arrows]
        return Stock(*map(directions.count, DIRECTIONS))

    def __str__(self) -> str:
        parts = [f"{self[way]} {way}" for way in DIRECTIONS if self[way]]
        return ", ".join(parts) or "0 north"


@dataclass(frozen=True)
class Level:
    """A board with its budget of arrows and its rule set.

    Lists may be given as a level file gives them, such as `mice=[(0, 0, "east")]`. They are kept in
    reading order. An inner wall is kept as a tile's east or south side, and a gap as the north side
    of the top row or the west side of the left column.
    """

    width: int
    height: int
    mice: tuple[Sprite, ...]
    rockets: tuple[Cell, ...] = ()
    cats: tuple[Sprite, ...] = ()
    holes: tuple[Cell, ...] = ()
    walls: tuple[Wall, ...] = ()
    gaps: tuple[Wall, ...] = ()
    arrows: int | Stock = MAX_ARROWS
    rules: str = "standard"
    name: str = ""

    def __post_init__(self) -> None:
        # A frozen dataclass can tidy its fields only through its dictionary.
        fields = self.__dict__
        for side in ("width", "height"):
            fields[side] = _number(side, fields[side], MIN_SIDE, MAX_SIDE)
        board = grid(self.width, self.height)
        for kind in ("mice", "cats"):
            sides = self._sides(kind, fields[kind], MAX_SPRITES)
            fields[kind] = tuple([board.sprites[side] for side in sorted(sides)])
        for kind in ("rockets", "holes"):
            cells = set(_entries(kind, fields[kind], self._cell))
            fields[kind] = tuple(sorted(cells, key=_READING_ORDER))
        # A piece of the border is closed whether listed or not.
        inner = {board.wall_of[side] for side in self._sides("walls", self.walls)} - {_BORDER}
        fields["walls"] = tuple([board.inner[wall] for wall in sorted(inner)])
        gaps = set(_entries("gaps", self.gaps, self._gap))
        fields["gaps"] = tuple(sorted(gaps, key=lambda gap: (*_READING_ORDER(gap.cell), gap.side)))
        fields["arrows"] = _budget(self.arrows)
        fields["rules"] = _rule_set(self.rules)
        self._check_whole()

    @property
    def budget(self) -> int:
        """The most arrows that may be placed, of all directions together."""
        return self.arrows if isinstance(self.arrows, int) else sum(self.arrows)

    @property
    def stock(self) -> Stock:
        """The most arrows that may be placed in each direction."""
        return Stock(*[self.arrows] * 4) if isinstance(self.arrows, int) else self.arrows

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every tile, in reading order."""
        return self._grid.cells

    def next_cell(self, cell: Cell, way: Direction) -> Cell:
        """The tile on that side. Beyond the border it is the one at the far end."""
        return self._grid.neighbours[cell][way]

    def has_wall(self, cell: Cell, side: Direction) -> bool:
        return (cell, side) in self._closed_sides

    def read_arrows(self, field: str, arrows: object) -> tuple[Arrow, ...]:
        """Arrows on this board, from `[x, y, direction]` or `((x, y), direction)`."""
        return tuple([Arrow(*self._grid.sprites[side]) for side in self._sides(field, arrows)])

    def __str__(self) -> str:
        return str(drawn_by("gridproof.rockets.formats.drawing:draw", self))

    def _repr_svg_(self) -> str:
        return str(drawn_by("gridproof.rockets.formats.picture:picture", self).svg())

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the fields alone, without what is cached."""
        return Level, tuple(getattr(self, name) for name in self.__dataclass_fields__)

    @cached_property
    def _grid(self) -> Grid:
        return grid(self.width, self.height)

    @cached_property
    def _closed_sides(self) -> frozenset[tuple[Cell, Direction]]:
        border = self._grid.border
        return border.difference(self._both_faces(self.gaps)).union(self._both_faces(self.walls))

    def _both_faces(self, walls: tuple[Wall, ...]) -> list[tuple[Cell, Direction]]:
        beyond = self._grid.neighbours
        return [*walls, *[(beyond[cell][side], _OPPOSITES[side]) for cell, side in walls]]

    def _cell(self, entry: object) -> Cell:
        if not isinstance(entry, _LISTS) or len(entry) != 2:
            raise LevelError(f"expected [x, y], found {quoted(entry)}")
        return self._cell_at(*entry)

    def _cell_at(self, x: object, y: object) -> Cell:
        if type(x) is not int or type(y) is not int:
            x, y = read_whole(x), read_whole(y)
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise LevelError(
                f"[{quoted(x)}, {quoted(y)}] is off the {self.width}x{self.height} board, "
                f"whose tiles run from [0, 0] to [{self.width - 1}, {self.height - 1}]"
            )
        return self._grid.cells[y * self.width + x]

    def _sides(self, field: str, entries: Any, limit: int = MAX_ENTRIES) -> list[int]:
        """The numbers of the sides in a list. One that `write` made takes only a look-up each."""
        known = self._grid.sides
        if type(entries) is list and len(entries) <= limit:
            with suppress(KeyError, TypeError, ValueError):
                sides = [known[x, y, way] for x, y, way in entries if type(x) is type(y) is int]
                if len(sides) == len(entries):
                    return sides
        pairs = _entries(field, entries, self._directed, limit)
        return [(y * self.width + x) * len(DIRECTIONS) + way for (x, y), way in pairs]

    def _directed(self, entry: object) -> tuple[Cell, Direction]:
        if isinstance(entry, _LISTS):
            if len(entry) == 3:
                return self._cell_at(entry[0], entry[1]), Direction.parse(entry[2])
            if len(entry) == 2 and isinstance(entry[0], _LISTS):
                return self._cell(entry[0]), Direction.parse(entry[1])
        raise LevelError(f"expected [x, y, direction], found {quoted(entry)}")

    def _gap(self, entry: object) -> Wall:
        cell, side = self._directed(entry)
        if (cell, side) not in self._grid.border:
            raise LevelError(f"the {side} side of {cell} is not on the border, where gaps lie")
        if side in (NORTH, WEST):
            return Wall(cell, side)
        return Wall(self.next_cell(cell, side), side.opposite)

    def _check_whole(self) -> None:
        if not self.mice:
            raise LevelError("mice: a level needs at least one mouse")
        if both := set(self.rockets).intersection(self.holes):
            raise LevelError(f"holes: {min(both)} cannot be both a rocket and a hole")
        check_name(self.name)


class Grid(NamedTuple):
    """What all boards of one size share."""

    cells: tuple[Cell, ...]
    neighbours: dict[Cell, tuple[Cell, ...]]
    border: frozenset[tuple[Cell, Direction]]
    inner: tuple[Wall, ...]
    sides: dict[tuple[int, int, str], int]
    """Each side of each tile as a file writes it, with its number in reading order."""
    sprites: tuple[Sprite, ...]
    """For each side, a sprite that faces it."""
    wall_of: tuple[int, ...]
    """For each side, its place in `inner`."""


@lru_cache(maxsize=128)
def grid(width: int, height: int) -> Grid:
    cells = tuple(Cell(x, y) for y in range(height) for x in range(width))
    neighbours = {
        cell: tuple(cells[y % height * width + x % width] for x, y in map(cell.step, DIRECTIONS))
        for cell in cells
    }
    sides = tuple(Sprite(cell, side) for cell in cells for side in DIRECTIONS)
    border = frozenset((cell, side) for cell, side in sides if cell.step(side) not in neighbours)
    edges = (Wall(cell, side) for cell in cells for side in (EAST, SOUTH))
    inner = tuple(wall for wall in edges if wall not in border)
    places = {
        face: place
        for place, (cell, side) in enumerate(inner)
        for face in ((cell, side), (cell.step(side), side.opposite))
    }
    written = {(x, y, str(side)): number for number, ((x, y), side) in enumerate(sides)}
    wall_of = tuple(places.get(side, _BORDER) for side in sides)
    return Grid(cells, neighbours, border, inner, written, sides, wall_of)


def _entries(
    field: str, entries: object, read: Callable[[object], T], limit: int = MAX_ENTRIES
) -> list[T]:
    """A level puts its lists in order, so it takes sets too."""
    listed = list(entries) if isinstance(entries, set | frozenset) else entries
    return read_list(field, listed, read, limit)


def _number(field: str, value: object, lowest: int, highest: int) -> int:
    if type(value) is int and lowest <= value <= highest:
        return value
    with located(field):
        number = read_whole(value)
        if not lowest <= number <= highest:
            raise LevelError(f"must lie between {lowest} and {highest}, not {quoted(number)}")
    return number


def _budget(arrows: object) -> int | Stock:
    if isinstance(arrows, Stock):
        arrows = arrows._asdict()
    if not isinstance(arrows, Mapping):
        return _number("arrows", arrows, 0, MAX_ARROWS)
    counts: dict[Direction, int] = {}
    for name, count in arrows.items():
        with located("arrows"):
            direction = Direction.parse(name)
        if direction in counts:
            raise LevelError(f"arrows: {direction} is given twice")
        counts[direction] = _number(f"arrows.{direction}", count, 0, MAX_ARROWS)
    stock = Stock(*(counts.get(direction, 0) for direction in DIRECTIONS))
    if sum(stock) > MAX_ARROWS:
        raise LevelError(
            f"arrows: the stock holds {counted(sum(stock), 'arrow')}; the limit is {MAX_ARROWS}"
        )
    return stock


def _rule_set(rules: object) -> str:
    if word(rules) not in RULE_SETS:
        raise LevelError(f"rules: expected {' or '.join(RULE_SETS)}, found {quoted(rules)}")
    return word(rules)
