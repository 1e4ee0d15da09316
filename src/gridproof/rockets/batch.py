"""Many boards at once, as NumPy arrays. Every way into a kernel leads through here.

`boards[n, y, x]` is a `uint32` for each tile, and zero beyond a board's size. Its bits are named
in `constants.py`: `1 << (WALL_BITS + direction)` for a wall on that side, the border included, and
likewise `MOUSE_BITS`, `CAT_BITS` and `ARROW_BITS`; `ROCKET`; `HOLE`. Two or more cats with the same
tile and heading also set `SECOND_CAT_BITS`. Such mice count as one, since they share one fate.

`numbers[n]` holds the fields of `settings.Numbers`, so its first two columns are the size.
"""

from __future__ import annotations

import threading
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gridproof.core.constants import MAX_SEED
from gridproof.core.errors import LevelError, SettingsError
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.core.kernels.jit import Array
from gridproof.rockets import constants
from gridproof.rockets.builder import check_numbers
from gridproof.rockets.constants import MAX_ARROWS, MAX_SIDE, MAX_SPRITES, MIN_SIDE
from gridproof.rockets.level import Arrow, Level
from gridproof.rockets.settings import HIGHEST, LOWEST, Numbers, Settings, most_walls

OUTCOMES = ("won", "eaten", "hole", "cat_in_rocket", "loop")

_CAT_MASK = 0xFF << constants.CAT_BITS
_SPRITE_MASK = _CAT_MASK | 0xF << constants.MOUSE_BITS
_local = threading.local()


def draw_numbers(settings: Settings, seeds: ArrayLike) -> Array:
    """`BoardBuilder(settings).numbers(seed)` for each seed."""
    from gridproof.rockets.kernels import build

    seeds = _checked_seeds(seeds)
    numbers = np.empty((len(seeds), len(Numbers._fields)), np.int64)
    lows, highs = np.array(settings.lows, np.int64), np.array(settings.highs, np.int64)
    build.draw_numbers(seeds, lows, highs, np.zeros(1, np.uint64), numbers)
    return numbers


def build_boards(seeds: ArrayLike, numbers: ArrayLike, side: int | None = None) -> Array:
    """The board of each seed and row of numbers, padded to `side` or else to the largest."""
    from gridproof.rockets.kernels import build

    seeds, numbers = _checked_seeds(seeds), np.require(numbers, np.int64, ["C", "W"])
    if numbers.shape != (len(seeds), len(Numbers._fields)):
        raise SettingsError(f"expected {len(Numbers._fields)} numbers for each seed")
    _check_fit(numbers)
    width, height = numbers[:, :2].max(axis=0, initial=MIN_SIDE)
    if side is not None and side < max(width, height):
        raise SettingsError(f"a board of {width}x{height} does not fit a side of {side}")
    boards = np.zeros((len(seeds), side or height, side or width), np.uint32)
    pool = np.empty(build.SCRATCH_SIZE, np.int64)
    build.build_boards(seeds, numbers, np.zeros(1, np.uint64), pool, boards)
    return boards


def board_of(level: Level, arrows: Iterable[Arrow] = ()) -> Array:
    """One level as `board[y, x]`, with these arrows on it."""
    tiles = {
        cell: sum(level.has_wall(cell, side) << side for side in DIRECTIONS) for cell in level.cells
    }
    for cell, heading in level.cats:
        bit = 1 << (constants.CAT_BITS + heading)
        tiles[cell] |= 1 << (constants.SECOND_CAT_BITS + heading) if tiles[cell] & bit else bit
    for place, items in ((constants.MOUSE_BITS, level.mice), (constants.ARROW_BITS, arrows)):
        for cell, way in items:
            tiles[cell] |= 1 << (place + way)
    for bit, cells in ((constants.ROCKET, level.rockets), (constants.HOLE, level.holes)):
        for cell in cells:
            tiles[cell] |= bit
    return np.array(list(tiles.values()), np.uint32).reshape(level.height, level.width)


def without_cats(boards: Array) -> Array:
    return boards & ~np.uint32(_CAT_MASK)


def run_boards(boards: Array, sizes: ArrayLike, arcade: ArrayLike = False) -> tuple[Array, Array]:
    """Press Start on boards with their arrows on them. `sizes[n]` starts with width and height.

    Returns each board's outcome, as an index into `OUTCOMES`, and its last tick.
    """
    from gridproof.rockets.kernels import run

    boards, sizes = _checked_boards(boards, np.asarray(sizes))
    rules = np.broadcast_to(np.asarray(arcade, np.bool_), len(boards)).copy()
    most = np.bitwise_count(boards & _SPRITE_MASK).sum(axis=(1, 2)).max(initial=1)
    results = np.empty((len(boards), 2), np.int64)
    run.run_boards(boards, sizes, rules, int(most), results)
    return results[:, 0], results[:, 1]


def digest_boards(boards: Array, numbers: Array) -> Array:
    """`symmetry.digest` of each board that `build_boards` made."""
    from gridproof.rockets.kernels import digest

    boards, sizes = _checked_boards(boards, numbers)
    digests = np.zeros((len(boards), 4), np.uint64)
    digest.digest_boards(boards, sizes, digests)
    return np.asarray(digests.min(axis=1))


def new_tasks(count: int, **fields: Any) -> Array:
    """Questions for `solve_boards`. `kernels/search.py` describes their fields."""
    from gridproof.rockets.kernels.search import TASK

    tasks = np.zeros(count, TASK)
    for name, value in ({"stock": MAX_ARROWS, "wanted": 1, "nearest_first": True} | fields).items():
        tasks[name] = value
    return tasks


def solve_boards(boards: Array, tasks: Array, listed: int = 1) -> Array:
    """Write the answers into `tasks`, and return the first `listed` solutions of each board.

    A solution is its new arrows, in reading order, as `(y * MAX_SIDE + x) * 4 + direction`. Only
    `[n, :found, :length]` means anything.
    """
    from gridproof.rockets.kernels.search import solve_boards as solve
    from gridproof.rockets.kernels.workspace import STATES, WORKSPACE

    boards, _ = _checked_boards(boards, np.stack([tasks["width"], tasks["height"]], axis=1))
    pointing = boards & 0xF << constants.ARROW_BITS
    cats = np.bitwise_count(boards & _CAT_MASK).sum(axis=(1, 2)).max(initial=0)
    placed = np.count_nonzero(pointing, axis=(1, 2))
    is_sound = (
        (placed <= tasks["budget"]) & (tasks["budget"] <= MAX_ARROWS) & (tasks["fewest"] >= 0)
    )
    if cats > MAX_SPRITES or not is_sound.all():
        raise LevelError(f"a board may have {MAX_SPRITES} cats, and a budget up to {MAX_ARROWS}")
    if not hasattr(_local, "workspace"):
        _local.workspace = np.zeros(1, WORKSPACE)
    solutions = np.full((len(tasks), listed, tasks["budget"].max(initial=0)), STATES, np.int16)
    solve(_local.workspace, boards, tasks, solutions)
    solutions.sort(axis=2)
    return solutions


def arrows_of(codes: Sequence[int]) -> tuple[Arrow, ...]:
    """One solution of `solve_boards`, cut to its length."""
    places = (divmod(code, 4) for code in codes)
    return tuple(
        Arrow(Cell(tile % MAX_SIDE, tile // MAX_SIDE), DIRECTIONS[way]) for tile, way in places
    )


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


def _checked_boards(boards: Array, sizes: Array) -> tuple[Array, Array]:
    if boards.ndim != 3 or sizes.ndim != 2 or len(sizes) != len(boards) or sizes.shape[1] < 2:
        raise LevelError("expected boards[n, y, x], and a width and a height for each")
    sizes = np.array(sizes[:, :2], np.int64, order="C")
    if ((sizes < MIN_SIDE) | (sizes > np.minimum(boards.shape[:0:-1], MAX_SIDE))).any():
        raise LevelError(
            f"a board's sides run from {MIN_SIDE} to {MAX_SIDE}, and must fit its array"
        )
    return np.require(boards, np.uint32, ["C", "W"]), sizes
