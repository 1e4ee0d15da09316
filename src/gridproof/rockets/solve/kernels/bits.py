"""Sets of arrows, as rows of 64-bit words. Arrow `4 * tile + direction` is that bit of the row."""

from gridproof.core.kernels.bits import unsigned as unsigned
from gridproof.core.kernels.bits import wide as wide
from gridproof.core.kernels.jit import Array, helper

ALL_WAYS = 0b1111
EVERY_TILE = 0x1111_1111_1111_1111
"""One direction's bit, for each of the 16 tiles in a word."""


@helper
def has(row: Array, arrow: int) -> int:
    return wide(row[arrow >> 6] >> (arrow & 63) & 1)


@helper
def add_ways(row: Array, tile: int, ways: int) -> None:
    row[unsigned(tile >> 4)] |= ways << (4 * (tile & 15))


@helper
def drop_ways(row: Array, tile: int, ways: int) -> None:
    row[tile >> 4] &= ~(ways << (4 * (tile & 15)))


@helper
def clear(row: Array, length: int) -> None:
    for index in range(length):
        row[index] = 0


@helper
def fill(row: Array, length: int) -> None:
    for index in range(length):
        row[index] = -1
