"""The way into the fast solver of `kernels/search.py`, for arrays of boards or for one level."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from gridproof.core.errors import LevelError
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.core.kernels.jit import Array
from gridproof.core.processes import IN_BROWSER
from gridproof.rockets import constants
from gridproof.rockets.build import batch
from gridproof.rockets.constants import MAX_ARROWS, MAX_SIDE, MAX_SPRITES
from gridproof.rockets.level import Arrow, Level
from gridproof.rockets.settings import NEVER_CROWDED, WORK_PER_MS
from gridproof.rockets.solve.kernels import search
from gridproof.rockets.solve.kernels.workspace import STATES, WORKSPACE

Answered = tuple[Any, list[tuple[Arrow, ...]]]

_GLANCE, _LONG_WAIT = 100 * WORK_PER_MS, 2_000 * WORK_PER_MS
_WATCH_SECONDS = 0.02
_DEEP_FROM = 3
"""Below three arrows, a deep search costs more than it saves."""
_DEFAULTS = {
    "deep_from": _DEEP_FROM,
    "crowded_from": NEVER_CROWDED,
    "stock": MAX_ARROWS,
    "wanted": 1,
    "nearest_first": True,
}
_local = threading.local()


def new_tasks(count: int, **fields: Any) -> Array:
    """Questions for the solver. `kernels/search.py` describes their fields."""
    tasks = np.zeros(count, search.TASK)
    for name, value in (_DEFAULTS | fields).items():
        tasks[name] = value
    return tasks


def solve_boards(boards: Array, tasks: Array, listed: int = 1) -> Array:
    """Write the answers into `tasks`, and return the first `listed` solutions of each board.

    A solution is its new arrows, in reading order, as `(y * MAX_SIDE + x) * 4 + direction`. Only
    `[n, :found, :length]` means anything.
    """
    boards, _ = batch.checked_boards(boards, np.stack([tasks["width"], tasks["height"]], axis=1))
    cats = np.bitwise_count(boards & batch.CAT_MASK).sum(axis=(1, 2)).max(initial=0)
    placed = np.count_nonzero(boards & 0xF << constants.ARROW_BITS, axis=(1, 2))
    budgets = tasks["budget"]
    is_sound = (placed <= budgets) & (budgets <= MAX_ARROWS) & (tasks["fewest"] >= 0)
    if cats > MAX_SPRITES or not is_sound.all():
        raise LevelError(f"a board may have {MAX_SPRITES} cats, and a budget up to {MAX_ARROWS}")
    solutions = np.full((len(tasks), listed, budgets.max(initial=0)), STATES, np.int16)
    search.solve_boards(_workspace(), boards, tasks, solutions)
    solutions.sort(axis=2)
    return solutions


def solve_level(
    level: Level,
    placed: Sequence[Arrow],
    listed: int,
    barred: Sequence[Cell] = (),
    **question: int,
) -> Answered:
    """The answered task and its solutions. `placed` must have passed `rules.check_arrows`.

    No new arrow goes on a `barred` cell, and the question may lower the level's `budget`.
    """
    tasks = new_tasks(
        1,
        width=level.width,
        height=level.height,
        stock=level.stock,
        budget=min(question.pop("budget", level.budget), level.budget),
        arcade=level.rules == "arcade",
        **question,
    )
    arrays = batch.board_of(level, placed)[None], tasks, np.empty((1, listed, MAX_ARROWS), np.int16)
    for x, y in barred:
        arrays[0][0, y, x] |= constants.NO_ARROW
    if not IN_BROWSER and question["work_limit"] > _LONG_WAIT:
        _solve_interruptibly(*arrays)
    else:
        search.solve_boards(_workspace(), *arrays)
    return _answer(tasks[0], arrays[2][0])


def solve_levels(levels: Sequence[Level], **question: int) -> Iterator[Answered]:
    """`solve_level` for each, with no arrows placed, in one call of the kernel."""
    boards, tasks = as_arrays(levels, **question)
    return map(_answer, tasks, solve_boards(boards, tasks))


def as_arrays(levels: Sequence[Level], **question: int) -> tuple[Array, Array]:
    """The boards and tasks that `solve_boards` takes."""
    tasks = new_tasks(
        len(levels),
        width=[level.width for level in levels],
        height=[level.height for level in levels],
        stock=[level.stock for level in levels],
        budget=[level.budget for level in levels],
        arcade=[level.rules == "arcade" for level in levels],
        **question,
    )
    boards = np.zeros((len(levels), tasks["height"].max(), tasks["width"].max()), np.uint32)
    for board, level in zip(boards, levels, strict=True):
        board[: level.height, : level.width] = batch.board_of(level)
    return boards, tasks


def _answer(task: Any, solutions: Array) -> Answered:
    codes = solutions[: task["found"], : task["length"]].tolist()
    return task, [tuple(map(arrow_of, sorted(solution))) for solution in codes]


def _solve_interruptibly(boards: Array, tasks: Array, solutions: Array) -> None:
    """A kernel cannot hear Ctrl-C, so a search that outlasts a glance starts again on a thread."""
    limit = tasks["work_limit"][0]
    tasks["work_limit"] = _GLANCE
    search.solve_boards(_workspace(), boards, tasks, solutions)
    if tasks["work"][0] <= _GLANCE:
        return
    tasks["work_limit"] = limit
    spaces = np.zeros(1, WORKSPACE)
    arguments = spaces, boards, tasks, solutions
    thread = threading.Thread(target=search.solve_boards, args=arguments, daemon=True)
    thread.start()
    try:
        thread.join()
    finally:
        spaces["work_limit"] = -1


@contextmanager
def giving_up_when(stop: Callable[[], bool]) -> Iterator[None]:
    """Once `stop()` is true, this thread's searches of up to two seconds' work give up at once."""
    if IN_BROWSER:
        yield
        return
    spaces, left = _workspace(), threading.Event()

    def watch() -> None:
        while not left.wait(_WATCH_SECONDS):
            if stop():
                spaces["work_limit"] = -1

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        left.set()
        watcher.join()


def _workspace() -> Array:
    if not hasattr(_local, "spaces"):
        _local.spaces = np.zeros(1, WORKSPACE)
    spaces: Array = _local.spaces
    return spaces


def arrow_of(code: int) -> Arrow:
    tile, way = divmod(code, 4)
    return Arrow(Cell(tile % MAX_SIDE, tile // MAX_SIDE), DIRECTIONS[way])
