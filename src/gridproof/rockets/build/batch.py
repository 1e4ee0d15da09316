"""Many boards at once, as NumPy arrays. Nothing unchecked passes from here to a kernel.

`boards[n, y, x]` is a `uint32` for each tile, and zero beyond a board's size. Its bits are named
in `constants.py`: `1 << (WALL_BITS + direction)` for a wall on that side, the border included, and
likewise `MOUSE_BITS`, `CAT_BITS` and `ARROW_BITS`; `ROCKET`; `HOLE`. Two or more cats with the same
tile and heading also set `SECOND_CAT_BITS`. Such mice count as one, since they share one fate.

`numbers[n]` holds the fields of `settings.Numbers`, so its first two columns are the size.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from gridproof.core.constants import MAX_SEED
from gridproof.core.errors import LevelError, SettingsError
from gridproof.core.grid import DIRECTIONS
from gridproof.core.kernels.jit import Array
from gridproof.rockets import constants
from gridproof.rockets.build.dealing import check_numbers
from gridproof.rockets.build.kernels import build, digest
from gridproof.rockets.constants import MAX_SIDE, MIN_SIDE
from gridproof.rockets.level import Arrow, Level, grid
from gridproof.rockets.settings import HIGHEST, LOWEST, Numbers, Settings, most_walls

OUTCOMES = ("won", "eaten", "hole", "cat_in_rocket", "loop")

CAT_MASK = 0xFF << constants.CAT_BITS


def draw_numbers(settings: Settings, seeds: ArrayLike) -> Array:
    """`dealing.draw_numbers` for each seed."""
    seeds = _checked_seeds(seeds)
    numbers = np.empty((len(seeds), len(Numbers._fields)), np.int64)
    lows, highs = np.array(settings.lows, np.int64), np.array(settings.highs, np.int64)
    build.draw_numbers(seeds, lows, highs, np.zeros(1, np.uint64), numbers)
    return numbers


def build_boards(seeds: ArrayLike, numbers: ArrayLike) -> Array:
    """The board of each seed and row of numbers, padded to the largest."""
    seeds, numbers = _checked_seeds(seeds), np.require(numbers, np.int64, ["C", "W"])
    if numbers.shape != (len(seeds), len(Numbers._fields)):
        raise SettingsError(f"expected {len(Numbers._fields)} numbers for each seed")
    _check_fit(numbers)
    width, height = numbers[:, :2].max(axis=0, initial=MIN_SIDE)
    boards = np.zeros((len(seeds), height, width), np.uint32)
    pool = np.empty(build.SCRATCH_SIZE, np.int64)
    build.build_boards(seeds, numbers, np.zeros(1, np.uint64), pool, boards)
    return boards


def board_of(level: Level, arrows: Iterable[Arrow] = ()) -> Array:
    """One level as `board[y, x]`, with these arrows on it."""
    width = level.width
    tiles = list(_border(width, level.height))
    for cell, side in level.walls + level.gaps:
        # A wall closes an open side, and a gap opens a closed one.
        x, y = level.next_cell(cell, side)
        tiles[cell.y * width + cell.x] ^= 1 << side
        tiles[y * width + x] ^= 1 << (side ^ 2)
    for (x, y), heading in level.cats:
        is_second = tiles[y * width + x] >> (constants.CAT_BITS + heading) & 1
        place = constants.SECOND_CAT_BITS if is_second else constants.CAT_BITS
        tiles[y * width + x] |= 1 << (place + heading)
    for place, items in ((constants.MOUSE_BITS, level.mice), (constants.ARROW_BITS, arrows)):
        for (x, y), way in items:
            tiles[y * width + x] |= 1 << (place + way)
    for bit, cells in ((constants.ROCKET, level.rockets), (constants.HOLE, level.holes)):
        for x, y in cells:
            tiles[y * width + x] |= bit
    return np.array(tiles, np.uint32).reshape(level.height, width)


@cache
def _border(width: int, height: int) -> tuple[int, ...]:
    board = grid(width, height)
    closed = (
        [1 << side for side in DIRECTIONS if (cell, side) in board.border] for cell in board.cells
    )
    return tuple(map(sum, closed))


def without_cats(boards: Array) -> Array:
    return boards & ~np.uint32(CAT_MASK)


def digest_boards(boards: Array, numbers: Array) -> Array:
    """`symmetry.digest` of each board that `build_boards` made."""
    boards, sizes = checked_boards(boards, numbers)
    digests = np.zeros((len(boards), 4), np.uint64)
    digest.digest_boards(boards, sizes, digests)
    return np.asarray(digests.min(axis=1))


def _checked_seeds(seeds: ArrayLike) -> Array:
    seeds = np.ascontiguousarray(seeds, np.int64)
    if seeds.ndim != 1 or ((seeds < 0) | (seeds > MAX_SEED)).any():
        raise SettingsError(f"expected a list of seeds from 0 to {MAX_SEED}")
    return np.require(seeds, requirements="W")


def _check_fit(numbers: Array) -> None:
    each = Numbers._make(numbers.T)
    misfits = ((numbers < LOWEST) | (numbers > HIGHEST)).any(axis=1)
    misfits |= each.pieces > each.width * each.height
    misfits |= each.walls > most_walls(each.width, each.height)
    misfits |= each.gaps > each.width + each.height
    if misfits.any():
        check_numbers(Numbers._make(numbers[misfits.argmax()].tolist()))


def checked_boards(boards: Array, sizes: Array) -> tuple[Array, Array]:
    if boards.ndim != 3 or sizes.ndim != 2 or len(sizes) != len(boards) or sizes.shape[1] < 2:
        raise LevelError("expected boards[n, y, x], and a width and a height for each")
    sizes = np.array(sizes[:, :2], np.int64, order="C")
    if ((sizes < MIN_SIDE) | (sizes > np.minimum(boards.shape[:0:-1], MAX_SIDE))).any():
        raise LevelError(
            f"a board's sides run from {MIN_SIDE} to {MAX_SIDE}, and must fit its array"
        )
    return np.require(boards, np.uint32, ["C", "W"]), sizes
