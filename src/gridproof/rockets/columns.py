"""Boards as corpus columns. Arrow joins the text from ready-made pieces, with no Python per row.

The `level` column is exactly what `dump_json(write(level))` would give.
"""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gridproof.core.columns import Block
from gridproof.core.documents import dump_json, header
from gridproof.core.grid import DIRECTIONS
from gridproof.core.kernels.jit import Array
from gridproof.rockets import batch, constants
from gridproof.rockets.candidates import Candidates
from gridproof.rockets.constants import ACTION_SIDE, MAX_SIDE
from gridproof.rockets.difficulty import LABELS, THRESHOLDS
from gridproof.rockets.level import EAST, NORTH, SOUTH, WEST
from gridproof.rockets.rating import RATING_VERSION
from gridproof.rockets.settings import NUMBER_COLUMNS, Numbers, Settings

_DIRECTED, _CELL, _TUPLE = '[{x},{y},"{way}"]', "[{x},{y}]", "(({x}, {y}), '{way}')"


def build_block(settings: Settings, first_seed: int, count: int) -> Block:
    kept = Candidates(settings, np.arange(first_seed, first_seed + count))
    numbers, lengths = Numbers._make(kept.numbers.T), kept.tasks["length"].copy()
    codes = kept.solution[np.arange(kept.solution.shape[1]) < lengths[:, None]]
    scores = settings.scorer.weigh(lengths, numbers.cats, numbers.holes)
    columns = {
        **dict(zip(NUMBER_COLUMNS, kept.numbers.T.copy(), strict=True)),
        "bfs_solution": _listed(_spell(_TUPLE, codes), lengths, ", "),
        "difficulty_label": pa.array(LABELS).take(np.searchsorted(THRESHOLDS, scores)),
        "length": lengths,
        "level": _levels(kept),
        "solution": _listed(_spell(_DIRECTED, codes), lengths),
        "solution_actions": _actions(codes, lengths, kept.numbers),
        "difficulty_score": scores,
        "work": kept.tasks["work"].copy(),
    }
    if settings.all_solutions:
        columns["solution_count"] = kept.tasks["found"].copy()
        columns["solutions"] = _all_solutions(kept)
        columns["solutions_complete"] = kept.tasks["is_complete"] != 0
    if settings.rate:
        columns["rating"] = kept.ratings
        columns["rating_version"] = np.full(len(lengths), RATING_VERSION)
    return Block(kept.outcomes, batch.digest_boards(kept.boards, kept.numbers), columns)


def _levels(kept: Candidates) -> Any:
    boards, numbers = kept.boards, Numbers._make(kept.numbers.T)
    y, x = np.indices(boards.shape[1:])
    widths, heights = kept.numbers.T[:2, :, None, None]
    inner = (x < widths - 1) << EAST | (y < heights - 1) << SOUTH
    border = ((y == 0) << NORTH | (x == 0) << WEST) * ((x < widths) & (y < heights))
    return _joined(
        dump_json(header("rockets"))[:-1],
        *(',"width":', _text(numbers.width), ',"height":', _text(numbers.height)),
        f',"rules":"{kept.settings.rules}"',
        *(',"walls":', _pieces(boards & inner, _DIRECTED)),
        *(',"gaps":', _pieces(~boards & border, _DIRECTED)),
        *(',"mice":', _pieces(boards >> constants.MOUSE_BITS & 0xF, _DIRECTED)),
        *(',"cats":', _pieces(boards >> constants.CAT_BITS & 0xF, _DIRECTED)),
        *(',"rockets":', _pieces(boards & constants.ROCKET != 0, _CELL)),
        *(',"holes":', _pieces(boards & constants.HOLE != 0, _CELL)),
        *(',"arrows":', _stocks(kept) if kept.settings.stock else _text(numbers.arrows), "}"),
    )


def _stocks(kept: Candidates) -> Any:
    parts: list[Any] = []
    for way in DIRECTIONS:
        parts += [f'{"," if parts else "{"}"{way}":', _text(kept.tasks["stock"][:, way])]
    return _joined(*parts, "}")


def _pieces(ways: Array, form: str) -> Any:
    """For each board, the list of the directions set in `ways[board, y, x]`, in reading order."""
    flat = ways.astype(np.uint8).ravel()
    tiles = np.flatnonzero(flat != 0)
    found, way = np.divmod(np.flatnonzero(flat[tiles, None] & _WAY_BITS != 0), 4)
    board, y, x = np.unravel_index(tiles[found], ways.shape)
    codes = (y * MAX_SIDE + x) * 4 + way
    return _listed(_spell(form, codes), np.bincount(board, minlength=len(ways)))


_WAY_BITS = np.array([1 << way for way in DIRECTIONS], np.uint8)


def _all_solutions(kept: Candidates) -> Any:
    _, room, longest = kept.solutions.shape
    counts, lengths = np.minimum(kept.tasks["found"], room), kept.tasks["length"]
    solutions = kept.solutions[np.arange(room) < counts[:, None]]
    lengths = np.repeat(lengths, counts)
    codes = solutions[np.arange(longest) < lengths[:, None]]
    return _listed(_listed(_spell(_DIRECTED, codes), lengths), counts)


def _actions(codes: Array, lengths: Array, numbers: Array) -> Any:
    side = np.repeat(numbers[:, :2].max(axis=1, initial=ACTION_SIDE), lengths)
    tile, way = np.divmod(codes.astype(np.int64), 4)
    return _grouped(pa.array((way * side + tile // MAX_SIDE) * side + tile % MAX_SIDE), lengths)


@cache
def _vocabulary(form: str) -> Any:
    places, names = range(MAX_SIDE), [str(way) for way in DIRECTIONS]
    return pa.array(
        [form.format(x=x, y=y, way=way) for y in places for x in places for way in names]
    )


def _spell(form: str, codes: Array) -> Any:
    return _vocabulary(form).take(codes)


def _grouped(items: Any, counts: Array) -> Any:
    return pa.ListArray.from_arrays(np.concatenate([[0], counts.cumsum()]).astype(np.int32), items)


def _listed(items: Any, counts: Array, separator: str = ",") -> Any:
    return _joined("[", pc.binary_join(_grouped(items, counts), separator), "]")


def _joined(*parts: Any) -> Any:
    return pc.binary_join_element_wise(*parts, "")


def _text(numbers: Any) -> Any:
    return pa.array(numbers).cast(pa.string())
