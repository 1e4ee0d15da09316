"""Sets of arrows, as rows of 64-bit words. Arrow `4 * tile + direction` is that bit of the row."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from gridproof.core.kernels.jit import Array, helper

ALL_WAYS = 0b1111
EVERY_TILE = 0x1111_1111_1111_1111
"""One direction's bit, for each of the 16 tiles in a word."""

wide = cast(Callable[[Any], int], np.int64)
"""Numba compiles a helper again for each narrow type and each constant that is passed to it."""
unsigned = cast(Callable[[Any], int], np.uint64)
"""For an index in a hot loop. Numba tests any signed one, in case it counts from the end."""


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
