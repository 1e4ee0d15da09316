"""Tiles, their edges and their squares.

Tile positions and squares each lie on one grid for the whole dungeon: the tile at `[x, y]` holds
the squares from `[4x, 4y]` to `[4x + 3, 4y + 3]`. Its doorways are the middles of its edges:

    . N N .
    W . . E
    W . . E
    . S S .
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from gridproof.core.errors import LevelError, quoted
from gridproof.core.grid import DIRECTIONS, Cell, Direction
from gridproof.core.random import Random
from gridproof.dungeon.constants import BASIC_MIX, CROSSING, SIDE

START = "start"
BASIC_DECK = (
    "tile-2exit-a",
    "tile-2exit-b",
    "tile-2exit-c",
    "tile-3exit-a",
    "tile-3exit-b",
    "tile-3exit-c",
    "tile-4exit-a",
    "tile-4exit-b",
)
SHAPES = {START: CROSSING} | dict(zip(BASIC_DECK, BASIC_MIX, strict=True))
ROTATIONS = (0, 90, 180, 270)
"""Degrees clockwise."""
HOME = Cell(0, 0)
"""The position of the start tile."""

DOORWAYS = {
    Direction.NORTH: ((1, 0), (2, 0)),
    Direction.EAST: ((3, 1), (3, 2)),
    Direction.SOUTH: ((1, 3), (2, 3)),
    Direction.WEST: ((0, 1), (0, 2)),
}
_SIDE_OF_SPOT = {spot: side for side, spots in DOORWAYS.items() for spot in spots}


class Edge(StrEnum):
    """The state of one edge of a placed tile."""

    WALL = "wall"
    OPEN = "open"
    UNEXPLORED = "unexplored"


class Edges(NamedTuple):
    """A tile's four edges, by name or by `Direction`."""

    north: Edge
    east: Edge
    south: Edge
    west: Edge


class TileEdge(NamedTuple):
    """One edge of one placed tile."""

    tile_id: str
    direction: Direction


@dataclass(frozen=True)
class PlacedTile:
    """A tile on the table. `rubble` holds the walls that were once doorways."""

    id: str
    tile_type: str
    position: Cell
    rotation: int
    edges: Edges
    rubble: frozenset[Direction] = frozenset()

    def square(self, spot: tuple[int, int]) -> Cell:
        """The square at a spot counted from this tile's top left."""
        return Cell(self.position.x * SIDE + spot[0], self.position.y * SIDE + spot[1])

    def doorway(self, side: Direction) -> tuple[Cell, ...]:
        """The two middle squares of an edge."""
        return tuple(self.square(spot) for spot in DOORWAYS[side])

    def sides(self, edge: Edge) -> list[Direction]:
        """The sides whose edges are in this state."""
        return [side for side in DIRECTIONS if self.edges[side] is edge]

    def opened(self, side: Direction) -> PlacedTile:
        return replace(self, edges=self._with(side, Edge.OPEN), rubble=self.rubble - {side})

    def collapsed(self, side: Direction) -> PlacedTile:
        return replace(self, edges=self._with(side, Edge.WALL), rubble=self.rubble | {side})

    def _with(self, side: Direction, edge: Edge) -> Edges:
        return self.edges._replace(**{str(side): edge})


START_TILE = PlacedTile("tile-0", START, HOME, 0, Edges(*[Edge.UNEXPLORED] * 4))


def initialize_tile_deck(seed: int, tiles: int = len(BASIC_DECK)) -> tuple[str, ...]:
    """A shuffled deck, top first: the basic mix as often as it fits, and part of one more."""
    random = Random(seed)
    sets, extra = divmod(tiles, len(BASIC_DECK))
    return tuple(random.shuffled([*BASIC_DECK * sets, *random.shuffled(BASIC_DECK)[:extra]]))


def exits(tile_type: str, rotation: int = 0) -> frozenset[Direction]:
    """The sides on which a tile has doorways once it is turned."""
    if tile_type not in SHAPES:
        raise unknown_tile(tile_type)
    shape = SHAPES[tile_type]
    return frozenset(side.turned(rotation // 90) for side in DIRECTIONS if shape >> side & 1)


def unknown_tile(tile_type: object) -> LevelError:
    return LevelError(f"{quoted(tile_type)} is not a tile; the tiles are {', '.join(BASIC_DECK)}")


def position_of(square: Cell) -> Cell:
    """The position of the tile that holds a square."""
    return Cell(square[0] // SIDE, square[1] // SIDE)


def side_of(square: Cell) -> Direction | None:
    """The edge of which a square is one of the two middle squares, if any."""
    return _SIDE_OF_SPOT.get((square[0] % SIDE, square[1] % SIDE))
