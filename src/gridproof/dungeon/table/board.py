"""The dungeon as it lies on the table, and how heroes walk in it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property

from gridproof.core.errors import IllegalMoveError, quoted
from gridproof.core.grid import DIRECTIONS, Cell, Direction
from gridproof.dungeon.constants import SIDE
from gridproof.dungeon.table.tiles import (
    START_TILE,
    Edge,
    Edges,
    PlacedTile,
    TileEdge,
    position_of,
    side_of,
)

Path = tuple[Cell, ...]
"""The squares stepped on, without the one left. Its length is its cost."""

# Straight steps come first, so that paths bend no more than they must.
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))


@cache
def _legal_steps(edges: Edges, x: int, y: int) -> tuple[tuple[int, int], ...]:
    """From a spot of a tile: any way within the tile, or straight through an open doorway."""
    steps = tuple((dx, dy) for dx, dy in _STEPS if 0 <= x + dx < SIDE and 0 <= y + dy < SIDE)
    side = side_of(Cell(x, y))
    return (*steps, side.delta) if side is not None and edges[side] is Edge.OPEN else steps


@dataclass(frozen=True)
class DungeonState:
    """The placed tiles, oldest first, and the types of those still to come, top first."""

    tiles: tuple[PlacedTile, ...] = (START_TILE,)
    tile_deck: tuple[str, ...] = ()

    @cached_property
    def unexplored_edges(self) -> tuple[TileEdge, ...]:
        return tuple(
            TileEdge(tile.id, side) for tile in self.tiles for side in tile.sides(Edge.UNEXPLORED)
        )

    @cached_property
    def at(self) -> Mapping[tuple[int, int], PlacedTile]:
        """The tiles by position."""
        return {tile.position: tile for tile in self.tiles}

    def tile(self, tile_id: str) -> PlacedTile:
        for tile in self.tiles:
            if tile.id == tile_id:
                return tile
        raise IllegalMoveError(f"no tile has the id {quoted(tile_id)}")

    def under(self, square: Cell) -> PlacedTile:
        return self.at[position_of(square)]

    def with_tiles(self, *changed: PlacedTile) -> DungeonState:
        """The dungeon with these tiles added, or put in place of those at their positions."""
        tiles = {tile.position: tile for tile in (*self.tiles, *changed)}
        return replace(self, tiles=tuple(tiles.values()))

    def rubble_around(self, position: Cell) -> list[Direction]:
        """The sides of a tile on which rubble, its own or not, parts it from another tile."""
        return [
            side
            for side in DIRECTIONS
            if (other := self.at.get(position.step(side)))
            and (side in self.at[position].rubble or side.opposite in other.rubble)
        ]

    def paths(self, start: Cell, limit: int | None = None) -> dict[Cell, Path]:
        """A shortest path to every square within `limit` steps, nearest first."""
        paths: dict[Cell, Path] = {start: ()}
        queue = [start]
        for square in queue:
            path = paths[square]
            if len(path) == limit:
                break
            x, y = square
            edges = self.at[x // SIDE, y // SIDE].edges
            for dx, dy in _legal_steps(edges, x % SIDE, y % SIDE):
                if (x + dx, y + dy) not in paths:
                    step = Cell(x + dx, y + dy)
                    paths[step] = (*path, step)
                    queue.append(step)
        return paths

    def ways_on(self, position: Cell) -> list[Cell]:
        """The tiles that open doorways lead to, clockwise from the north."""
        return [position.step(side) for side in self.at[position].sides(Edge.OPEN)]

    def tiles_away(self, sources: Iterable[Cell]) -> dict[Cell, int]:
        """For every tile, how many doorways lie between it and the nearest of these."""
        distances = dict.fromkeys(sources, 0)
        queue = list(distances)
        for position in queue:
            for other in self.ways_on(position):
                if other not in distances:
                    distances[other] = distances[position] + 1
                    queue.append(other)
        return distances
