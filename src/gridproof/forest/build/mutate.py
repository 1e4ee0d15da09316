"""One small random edit, for evolving levels."""

from collections.abc import Iterator
from dataclasses import replace

from gridproof.core.errors import LevelError
from gridproof.core.grid import Cell
from gridproof.core.random import Random
from gridproof.forest.level import TRAPS, Level, Tile
from gridproof.forest.position import marked

Edit = dict[Cell, Tile]


def mutate(level: Level, seed: int) -> Level:
    """Add, remove or move one thing on the main board. The result may need a guess."""
    random = Random(seed)
    if not (kinds := [edits for edits in _kinds(level) if edits]):
        raise LevelError("this level has no empty cell, trap or obstacle to change")
    rows = level.rows
    for cell, tile in random.choice(random.choice(kinds)).items():
        rows = marked(rows, [cell], tile)
    return replace(level, rows=rows)


def _kinds(level: Level) -> Iterator[list[Edit]]:
    """Each kind is as likely as another, so that boards neither fill up nor run empty."""
    empty = level.find(Tile.EMPTY)
    is_empty = set(empty)
    # Classic minesweeper has no obstacles.
    things = (TRAPS, Tile.OBSTACLE.value) if level.exit else (TRAPS,)
    for tiles in things:
        yield [{cell: Tile(tiles[0])} for cell in empty]
        yield [{cell: Tile.EMPTY} for cell in level.find(tiles)]
    for tiles in (*things, Tile.START + Tile.EXIT):
        yield [
            {cell: Tile.EMPTY, near: level.tile(cell)}
            for cell in level.find(tiles)
            for near in level.neighbours[cell]
            if near in is_empty
        ]
