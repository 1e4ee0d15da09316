"""Exploring: where a drawn tile goes, how it may be turned, and what it does to its neighbours."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from gridproof.core.errors import IllegalMoveError, quoted
from gridproof.core.grid import DIRECTIONS, Cell, Direction
from gridproof.dungeon.events import EdgeJoined, Event, RubbleFell, TilePlaced
from gridproof.dungeon.table.board import DungeonState
from gridproof.dungeon.table.heroes import Hero
from gridproof.dungeon.table.tiles import (
    ROTATIONS,
    Edge,
    Edges,
    PlacedTile,
    TileEdge,
    exits,
    side_of,
)


@dataclass(frozen=True)
class Fit:
    """One way to lay a tile."""

    tile: PlacedTile
    joins: int
    """Neighbours whose doorways meet its own."""
    blocks: int
    """Doorways, its own or its neighbours', that meet a wall."""
    gained: Direction | None = None
    """The doorway that it gains so as not to seal the dungeon."""


def check_exploration(hero: Hero, dungeon: DungeonState) -> TileEdge | None:
    """The unexplored edge in whose doorway the hero stands, if any."""
    tile, side = dungeon.under(hero.square), side_of(hero.square)
    if side is None or tile.edges[side] is not Edge.UNEXPLORED:
        return None
    return TileEdge(tile.id, side)


def place_tile(
    edge: TileEdge, tile_type: str, dungeon: DungeonState, rotation: int | None = None
) -> PlacedTile:
    """The tile as it would lie beyond an edge: turned as asked, or else to its best fit."""
    return _chosen(fits(edge, tile_type, dungeon), edge, tile_type, rotation).tile


def explore(
    edge: TileEdge, dungeon: DungeonState, rotation: int | None = None
) -> tuple[DungeonState, list[Event]]:
    """Take the top tile from the deck and lay it beyond an edge."""
    if not dungeon.tile_deck:
        raise IllegalMoveError("the deck is empty")
    tile_type = dungeon.tile_deck[0]
    fit = _chosen(fits(edge, tile_type, dungeon), edge, tile_type, rotation)
    neighbours, meetings = _meet_neighbours(fit.tile, dungeon)
    dungeon = replace(dungeon.with_tiles(*neighbours, fit.tile), tile_deck=dungeon.tile_deck[1:])
    events = [TilePlaced(fit.tile, edge, fit.gained), *meetings]
    if not dungeon.tile_deck:
        for tile_id, side in dungeon.unexplored_edges:
            dungeon = dungeon.with_tiles(dungeon.tile(tile_id).collapsed(side))
            events.append(RubbleFell(tile_id, side))
    return dungeon, events


def fits(edge: TileEdge, tile_type: str, dungeon: DungeonState) -> list[Fit]:
    """The legal ways to lay a tile: most joins first, then fewest blocks, then least turned."""
    origin, side = dungeon.tile(edge.tile_id), Direction.parse(edge.direction)
    if origin.edges[side] is not Edge.UNEXPLORED:
        raise IllegalMoveError(f"the {side} edge of {origin.id} is not unexplored")
    position = origin.position.step(side)
    options = [
        _fit(tile_type, position, rotation, dungeon)
        for rotation in ROTATIONS
        if side.opposite in exits(tile_type, rotation)
    ]
    if len(dungeon.tile_deck) > 1:
        options = _guard_against_sealing(options, position, dungeon)
    return sorted(options, key=lambda fit: (-fit.joins, fit.blocks, fit.tile.rotation))


def _fit(
    tile_type: str,
    position: Cell,
    rotation: int,
    dungeon: DungeonState,
    gained: Direction | None = None,
) -> Fit:
    doorways = exits(tile_type, rotation)
    edges, rubble, blocks = [], set(), 0
    for side in DIRECTIONS:
        has_doorway = side in doorways or side is gained
        other = dungeon.at.get(position.step(side))
        if other is None:
            edges.append(Edge.UNEXPLORED if has_doorway else Edge.WALL)
            continue
        meets_doorway = other.edges[side.opposite] is Edge.UNEXPLORED
        edges.append(Edge.OPEN if has_doorway and meets_doorway else Edge.WALL)
        blocks += has_doorway != meets_doorway
        if has_doorway and not meets_doorway:
            rubble.add(side)
    tile_id = f"tile-{len(dungeon.tiles)}"
    tile = PlacedTile(tile_id, tile_type, position, rotation, Edges(*edges), frozenset(rubble))
    return Fit(tile, edges.count(Edge.OPEN), blocks, gained)


def _guard_against_sealing(options: list[Fit], position: Cell, dungeon: DungeonState) -> list[Fit]:
    """Keep an unexplored edge that faces the outside, if need be by giving the tile a doorway."""
    taken = {*dungeon.at, position}
    if any(_faces_outside(tile, taken) for tile in reversed(dungeon.tiles)):
        return options
    if unsealed := [fit for fit in options if _faces_outside(fit.tile, taken)]:
        return unsealed
    # The last way out led through this position, so one of its neighbours is still outside.
    gained = next(side for side in DIRECTIONS if _is_outside(position.step(side), taken))
    return [
        _fit(fit.tile.tile_type, position, fit.tile.rotation, dungeon, gained) for fit in options
    ]


def _faces_outside(tile: PlacedTile, taken: Collection[tuple[int, int]]) -> bool:
    return any(_is_outside(tile.position.step(side), taken) for side in tile.sides(Edge.UNEXPLORED))


def _is_outside(start: Cell, taken: Collection[tuple[int, int]]) -> bool:
    """Whether empty positions lead from here to beyond every tile."""
    xs, ys = zip(*taken, strict=True)
    columns, rows = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
    seen, waiting = set(taken), [start]
    while waiting:
        position = waiting.pop()
        if position.x not in columns or position.y not in rows:
            return True
        if position not in seen:
            seen.add(position)
            waiting.extend(position.step(side) for side in DIRECTIONS)
    return False


def checked_rotation(rotation: int) -> int:
    if rotation not in ROTATIONS:
        raise IllegalMoveError(f"a rotation is 0, 90, 180 or 270, not {quoted(rotation)}")
    return int(rotation)


def _chosen(options: list[Fit], edge: TileEdge, tile_type: str, rotation: int | None) -> Fit:
    if rotation is None:
        return options[0]
    rotation = checked_rotation(rotation)
    for fit in options:
        if fit.tile.rotation == rotation:
            return fit
    if Direction.parse(edge.direction).opposite not in exits(tile_type, rotation):
        raise IllegalMoveError(
            f"a tile must connect: turned by {rotation}, it has no doorway towards the hero"
        )
    raise IllegalMoveError(
        f"a tile may not seal the dungeon: turned by {rotation}, it leaves no way outward"
    )


def _meet_neighbours(
    tile: PlacedTile, dungeon: DungeonState
) -> tuple[list[PlacedTile], list[Event]]:
    """Doorways that face the new tile join it or collapse."""
    changed = []
    events: list[Event] = [RubbleFell(tile.id, side) for side in sorted(tile.rubble)]
    for side in DIRECTIONS:
        other = dungeon.at.get(tile.position.step(side))
        if other is None or other.edges[side.opposite] is not Edge.UNEXPLORED:
            continue
        if tile.edges[side] is Edge.OPEN:
            changed.append(other.opened(side.opposite))
            events.append(EdgeJoined(other.id, side.opposite))
        else:
            changed.append(other.collapsed(side.opposite))
            events.append(RubbleFell(other.id, side.opposite))
    return changed, events
