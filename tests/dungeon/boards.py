"""Dungeons and games for tests, from drawings in which each character is a tile."""

from dataclasses import replace

from gridproof import dungeon
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.dungeon import DungeonState, Edge, PlacedTile
from gridproof.dungeon.table.tiles import BASIC_DECK, ROTATIONS, START, Edges, exits

STRAIGHT, BEND, FORK, CROSSING = "tile-2exit-a", "tile-2exit-b", "tile-3exit-a", "tile-4exit-a"
GLYPHS = {
    "│": "ns", "─": "ew", "└": "ne", "┌": "es", "┐": "sw", "┘": "nw",
    "┴": "new", "├": "nes", "┬": "esw", "┤": "nsw", "┼": "nesw", "S": "nesw",
}  # fmt: skip


def board(*rows, deck=(CROSSING, CROSSING), closed=()):
    """`S` is the start tile. Doorways that meet a wall, or are named in `closed`, are rubble."""
    glyphs = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != " "}
    left, top = next(place for place, glyph in glyphs.items() if glyph == "S")
    doorways = {
        Cell(x - left, y - top): {side for side in DIRECTIONS if str(side)[0] in GLYPHS[glyph]}
        for (x, y), glyph in sorted(glyphs.items(), key=lambda item: item[1] != "S")
    }
    tiles = tuple(_tile(number, at, doorways, closed) for number, at in enumerate(doorways))
    return DungeonState(tiles, tuple(deck))


def _tile(number, position, doorways, closed):
    own = doorways[position]
    edges, rubble = [], set()
    for side in DIRECTIONS:
        other = doorways.get(position.step(side))
        if side not in own:
            edges.append(Edge.WALL)
        elif (position, side) in closed or (other is not None and side.opposite not in other):
            edges.append(Edge.WALL)
            rubble.add(side)
        else:
            edges.append(Edge.UNEXPLORED if other is None else Edge.OPEN)
    kinds = BASIC_DECK if number else [START]
    kind, rotation = next((k, r) for k in kinds for r in ROTATIONS if exits(k, r) == own)
    return PlacedTile(f"tile-{number}", kind, position, rotation, Edges(*edges), frozenset(rubble))


def first_steps(seed=0):
    return dungeon.BoardBuilder(dungeon.Settings(scenario="first-steps")).deal(seed)


def expedition(heroes=1, seed=0, tiles=12, oil=99):
    level = dungeon.BoardBuilder(dungeon.Settings(heroes=heroes, tiles=tiles)).deal(seed)
    return replace(level, oil=oil)


def scene(table, heroes, oil=99, **fields):
    """An expedition on a drawn board. `heroes` maps names to squares, the acting hero first."""
    state = dungeon.start(expedition(list(heroes), oil=oil))
    party = tuple(replace(hero, square=Cell(*heroes[hero.name])) for hero in state.heroes)
    fields.setdefault("deck_relics", (False,) * len(table.tile_deck))
    return replace(state, dungeon=table, heroes=party, **fields)


def walk(state, x, y):
    return dungeon.apply(state, dungeon.Walk(Cell(x, y)))


def kinds(events):
    return [dungeon.write_event(event)["kind"] for event in events]
