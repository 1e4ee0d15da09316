"""Sets of tiles on a small board, as three 64-bit words that stay in the processor's registers."""

from gridproof.core.kernels.jit import Array, helper
from gridproof.rockets.solve.kernels.bits import wide

Tiles = tuple[int, int, int]

TILE_WORDS = 3
HOME = 64 * TILE_WORDS - 1
"""Stands for all the rockets. A board must have no more tiles than this number."""


@helper
def no_tiles() -> Tiles:
    return wide(0), wide(0), wide(0)


@helper
def only(tile: int) -> Tiles:
    word, bit = tile >> 6, 1 << (tile & 63)
    return bit * (word == 0), bit * (word == 1), bit * (word == 2)


@helper
def read(row: Array) -> Tiles:
    return row[0], row[1], row[2]


@helper
def write(row: Array, tiles: Tiles) -> None:
    row[0], row[1], row[2] = tiles


@helper
def either(one: Tiles, other: Tiles) -> Tiles:
    return one[0] | other[0], one[1] | other[1], one[2] | other[2]


@helper
def both(one: Tiles, other: Tiles) -> Tiles:
    return one[0] & other[0], one[1] & other[1], one[2] & other[2]


@helper
def without(one: Tiles, other: Tiles) -> Tiles:
    return one[0] & ~other[0], one[1] & ~other[1], one[2] & ~other[2]


@helper
def any_of(tiles: Tiles) -> bool:
    return tiles[0] | tiles[1] | tiles[2] != 0


@helper
def has_home(tiles: Tiles) -> bool:
    return tiles[2] < 0


@helper
def add(row: Array, tiles: Tiles) -> None:
    write(row, either(read(row), tiles))
