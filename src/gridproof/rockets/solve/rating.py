"""The rating: how hard a level is, from facts about the level that every correct solver agrees on.

Corpora store ratings, so any change to the formula needs a new RATING_VERSION.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gridproof.contracts.columns import Column, Row
from gridproof.contracts.rows import Finding, Unsettled
from gridproof.core.constants import GAVE_UP, KEPT
from gridproof.core.options import read_number
from gridproof.rockets.constants import MAX_TILES
from gridproof.rockets.level import Level
from gridproof.rockets.settings import MAX_TIMEOUT_MS, WORK_PER_MS

if TYPE_CHECKING:
    from gridproof.core.kernels.jit import Array

RATING_VERSION = 1
RATING_TIMEOUT_MS = 1_000
RATING_COLUMNS = (Column("rating", "float"), Column("rating_version", "int"))
_MOST_SOLUTIONS = 64
_PLAIN_TILES = 16


def rate(level: Level, timeout_ms: int = RATING_TIMEOUT_MS) -> float | None:
    """About 1 for the gentlest puzzle, and 1 more for each arrow. Higher is harder.

    None if the level cannot be won, or if one of three searches needs more than `timeout_ms`.
    """
    from gridproof.rockets.solve import fast

    work = read_number("timeout_ms", timeout_ms, 1, MAX_TIMEOUT_MS) * WORK_PER_MS
    boards, tasks = fast.as_arrays([level], depth_cap=level.budget, work_limit=work)
    fast.solve_boards(boards, tasks)
    if tasks["status"][0] != KEPT:
        return None
    ratings, is_settled = rate_boards(boards, tasks)
    return float(ratings[0]) if is_settled[0] else None


def rate_boards(boards: Array, solved: Array) -> tuple[Array, Array]:
    """The ratings of boards whose tasks are solved, and which of them are settled.

    Where a task has already counted enough solutions, they are not counted again.
    """
    import numpy as np

    from gridproof.rockets.build import batch
    from gridproof.rockets.solve import fast
    from gridproof.rockets.solve.kernels.distance import measure_boards

    arrows, counts, catless = solved["length"], solved.copy(), solved.copy()
    counts["budget"], counts["fewest"], counts["wanted"] = arrows, arrows, _MOST_SOLUTIONS
    catless["budget"] = np.maximum(arrows - 1, 0)
    is_open = (solved["is_complete"] == 0) & (solved["found"] < _MOST_SOLUTIONS)
    fast.solve_boards(boards[is_open], recounts := counts[is_open])
    counts[is_open] = recounts
    counts["found"] = counts["found"].clip(max=_MOST_SOLUTIONS)
    fast.solve_boards(batch.without_cats(boards), catless)
    free, far = facts = np.empty((2, len(boards)), np.int64)
    room = np.empty((2, MAX_TILES), np.int64)
    measure_boards(boards, solved["width"].copy(), solved["height"].copy(), room, facts)
    ratings = (
        arrows
        + (catless["status"] == KEPT)
        + np.log2(np.maximum(free / _PLAIN_TILES, 1))
        + np.log2(1 + far) / 2
        - np.log2(np.maximum(counts["found"], 1)) / 4
    )
    is_counted = (counts["is_complete"] != 0) | (counts["found"] == _MOST_SOLUTIONS)
    return np.where(arrows, ratings, 0).round(2), is_counted & (catless["status"] != GAVE_UP)


def check_rating(row: Row, level: Level) -> Iterator[Finding]:
    if row.get("rating_version", RATING_VERSION) != RATING_VERSION:
        yield Unsettled(f"this release does not know rating version {row['rating_version']}")
    elif (rating := rate(level, 10 * RATING_TIMEOUT_MS)) is None:
        yield Unsettled("the solver could not settle its rating")
    elif abs(row["rating"] - rating) > 0.011:
        yield f"rating is {row['rating']} but should be {rating}"
