"""Boards as corpus columns. Arrow joins the text from ready-made pieces, with no Python per row.

The `level` column is exactly what `dump_json(write(level))` would give.
"""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gridproof.contracts.columns import Block, Need
from gridproof.core.documents import dump_json, header
from gridproof.core.grid import DIRECTIONS
from gridproof.core.kernels.jit import Array
from gridproof.rockets.build import batch
from gridproof.rockets.build.candidates import COUNTS, Candidates
from gridproof.rockets.constants import ACTION_SIDE, MAX_SIDE
from gridproof.rockets.settings import NUMBER_COLUMNS, Numbers
from gridproof.rockets.solve.difficulty import LABELS, THRESHOLDS
from gridproof.rockets.solve.kernels import words
from gridproof.rockets.solve.rating import RATING_VERSION

_DIRECTED, _CELL, _TUPLE = '[{x},{y},"{way}"]', "[{x},{y}]", "(({x}, {y}), '{way}')"


def block_of(kept: Candidates, need: Need) -> Block:
    settings = kept.settings
    numbers, lengths = Numbers._make(kept.numbers.T), kept.tasks["length"].copy()
    codes = kept.solution[np.arange(kept.solution.shape[1]) < lengths[:, None]]
    scores = settings.scorer.weigh(lengths, numbers.cats, numbers.holes)
    columns = {
        **dict(zip(NUMBER_COLUMNS, kept.numbers.T.copy(), strict=True)),
        "bfs_solution": _listed(_spell(_TUPLE, codes), lengths, ", "),
        "difficulty_label": pa.array(LABELS).take(np.searchsorted(THRESHOLDS, scores)),
        "length": lengths,
        "difficulty_score": scores,
        "work": kept.tasks["work"].copy(),
    }
    if need.has("level", "id"):
        columns["level"] = _levels(kept)
    if need.has("solution", "solution_actions"):
        columns["solution"] = _listed(_spell(_DIRECTED, codes), lengths)
        columns["solution_actions"] = _actions(codes, lengths, kept.numbers)
    if settings.all_solutions and need.has(*COUNTS):
        columns["solution_count"] = kept.tasks["found"].copy()
        columns["solutions"] = _all_solutions(kept)
        columns["solutions_complete"] = kept.tasks["is_complete"] != 0
    if settings.rate:
        columns["rating"] = kept.ratings
        columns["rating_version"] = np.full(len(lengths), RATING_VERSION)
    digests = batch.digest_boards(kept.boards, kept.numbers)
    return Block(kept.outcomes, digests, columns, kept.ceilings)


def _levels(kept: Candidates) -> Any:
    numbers = Numbers._make(kept.numbers.T)
    return _joined(
        dump_json(header("rockets"))[:-1] + ',"width":',
        *(_text(numbers.width), ',"height":', _text(numbers.height)),
        *(f',"rules":"{kept.settings.rules}"', _pieces(kept), '],"arrows":'),
        *(_stocks(kept) if kept.settings.stock else _text(numbers.arrows), "}"),
    )


def _stocks(kept: Candidates) -> Any:
    parts: list[Any] = []
    for way in DIRECTIONS:
        parts += [f'{"," if parts else "{"}"{way}":', _text(kept.tasks["stock"][:, way])]
    return _joined(*parts, "}")


def _pieces(kept: Candidates) -> Any:
    """For each board, its lists of pieces, short of the last bracket."""
    count, numbers = len(kept.boards), Numbers._make(kept.numbers.T)
    total = np.sum(len(words.LISTS) + numbers.walls + numbers.gaps + numbers.pieces)
    listed, ends = np.empty(total, np.int32), np.zeros(count + 1, np.int64)
    words.list_words(kept.boards, kept.numbers, listed, ends)
    # The words already lie end to end, so joining them takes only fewer offsets.
    _, offsets, text = _piece_words().take(listed).buffers()
    joined = pa.py_buffer(np.frombuffer(offsets, np.int32)[ends])
    return pa.StringArray.from_buffers(count, joined, text)


@cache
def _piece_words() -> Any:
    forms = (_DIRECTED, "," + _DIRECTED, _CELL, "," + _CELL)
    openings = [f'{"]" * bool(place)},"{name}":[' for place, name in enumerate(words.LISTS)]
    return pa.concat_arrays([*map(_vocabulary, forms), pa.array(openings)])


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
