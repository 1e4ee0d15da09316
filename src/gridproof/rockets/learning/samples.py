"""Rows of a Rockets corpus as arrays, and from those a sample for each arrow and one for Start."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gridproof import rockets
from gridproof.contracts.encoding import Array, Encoding
from gridproof.contracts.samples import Batch, RowReader, Samples
from gridproof.contracts.scanner import (
    NUMBER,
    Items,
    decoded,
    items_of,
    list_of,
    read_each,
    require,
    starts_of,
)
from gridproof.core.documents import dump_json
from gridproof.core.errors import LevelError, quoted
from gridproof.rockets.constants import MAX_ARROWS, MAX_SIDE, MAX_SPRITES, MAX_TILES, MIN_SIDE
from gridproof.rockets.formats.document import write_directed
from gridproof.rockets.learning import constants as planes
from gridproof.rockets.learning import kernels
from gridproof.rockets.learning.kernels import BUDGET, FIRST_STOCK, HEIGHT, WIDTH, Boards, Solutions
from gridproof.rockets.rules import check_arrows

_CELL = rf"\[{NUMBER},{NUMBER}\]"
_DIRECTED = rf'\[{NUMBER},{NUMBER},"(?:north|east|south|west)"\]'
_STOCK = rf'\{{"north":{NUMBER},"east":{NUMBER},"south":{NUMBER},"west":{NUMBER}\}}'
_HEAD = rf'\{{"format":"gridproof/1","game":"rockets","width":({NUMBER}),"height":({NUMBER}),'
_HEAD_BYTES = 64
_LEVEL = (
    _HEAD
    + '"rules":"(?:standard|arcade)",'
    + "".join(f'"{key}":{list_of(_DIRECTED)},' for key in ("walls", "gaps", "mice", "cats"))
    + "".join(f'"{key}":{list_of(_CELL)},' for key in ("rockets", "holes"))
    + rf'"arrows":(?:{NUMBER}|{_STOCK})\}}'
)
_SOLUTIONS = r"\[\[\]\]|" + list_of(rf"\[{_DIRECTED}(?:,{_DIRECTED})*\]")
_PLANE_OF_LIST = np.array(
    [planes.WALL, planes.GAP, planes.MOUSE, planes.CAT, planes.ROCKET, planes.HOLE]
)
_WAY_OF_LETTER = np.zeros(256, np.int32)
_WAY_OF_LETTER[list(b"nesw")] = range(4)


class RocketsSamples(Samples):
    """Each row shows one of its solutions, chosen at random and placed in a random order."""

    columns = ("level", "solution", "solutions")
    can_rotate = True

    def __init__(
        self, encoding: Encoding, corpus: RowReader, rows: pa.Table, random: np.random.Generator
    ) -> None:
        decode = partial(_decode, random=random)
        self._boards, self._solutions = decoded(rows, decode, partial(_tidy, corpus))
        if self._boards.facts[:, [WIDTH, HEIGHT]].max() > encoding.side:
            raise LevelError(f"{corpus.name}: changed while it was being read")
        first, starts, _ = self._solutions
        self._shown = random.integers(first[:-1], first[1:])
        self._side = encoding.side
        self.counts = np.diff(starts)[self._shown] + 1

    def fill(self, rows: Array, steps: Array, turns: Array, batch: Batch) -> None:
        kernels.fill_samples(
            self._boards,
            self._solutions,
            self._shown,
            np.column_stack([rows, steps, turns]),
            self._side,
            batch.observation.reshape(len(rows), planes.ROCKETS_PLANES, -1),
            batch.mask.view(np.uint8),
            batch.target.view(np.uint8),
        )

    @staticmethod
    def window(encoding: Encoding) -> int:
        return 16384

    @staticmethod
    def side_for(corpus: RowReader, rows: pa.Table) -> int:
        heads = pc.unique(pc.binary_slice(rows["level"].cast(pa.binary()), 0, _HEAD_BYTES))
        found = [re.match(_HEAD.encode(), head or b"") for head in heads.to_pylist()]
        sides = [int(side) for match in found if match for side in match.groups()]
        is_plain = all(found) and max(sides) <= MAX_SIDE
        return max(sides) if is_plain else Samples.side_for(corpus, rows)

    @staticmethod
    def caveat(first_rows: pa.Table) -> str | None:
        if "solutions" in first_rows.column_names and len(first_rows["solutions"].drop_null()):
            return None
        return (
            "holds one solution for each level, so most right actions will count as wrong. "
            "Generate it with --all-solutions, as .parquet or .jsonl"
        )


def level_text(level: rockets.Level) -> str:
    """A level in the one form that `read_boards` takes."""
    return dump_json(rockets.write(replace(level, name="") if level.name else level))


def read_boards(levels: pa.ChunkedArray) -> Boards:
    """Raises UnusualTextError unless the levels are valid and tidy."""
    found = items_of(levels, _LEVEL, depth=2)
    texts = levels.cast(pa.binary()).combine_chunks()
    heads = pc.list_element(pc.split_pattern(texts, '"walls"', max_splits=1), 0)
    tails = pc.list_element(pc.split_pattern(texts, "]", max_splits=1, reverse=True), 1)
    facts = np.hstack([read_each(heads, _read_head), read_each(tails, _read_stock)], dtype=np.int64)
    sides = facts[:, [WIDTH, HEIGHT]]
    require((sides >= MIN_SIDE) & (sides <= MAX_SIDE) & (facts[:, [BUDGET]] <= MAX_ARROWS))
    plane = _PLANE_OF_LIST[found.group] + _WAY_OF_LETTER[found.letter]
    _check_pieces(found, plane, facts)
    pieces = np.column_stack([plane, found.x, found.y]).astype(np.uint8)
    return Boards(facts, starts_of(found.text, len(levels)), pieces)


def _read_head(text: bytes) -> list[int]:
    _, width, height = map(int, re.findall(b"[0-9]+", text))
    return [width, height, b"arcade" in text]


def _read_stock(text: bytes) -> list[int]:
    """The budget, and then the most arrows of each direction."""
    numbers = list(map(int, re.findall(b"[0-9]+", text)))
    return [sum(numbers), *(numbers if len(numbers) == 4 else numbers * 4)]


def _check_pieces(found: Items, plane: Array, facts: Array) -> None:
    """All that `Level` checks, and that walls and gaps are named as it names them."""
    x, y, way = found.x, found.y, plane % 4
    right, bottom = facts[found.text, WIDTH] - 1, facts[found.text, HEIGHT] - 1
    require((x <= right) & (y <= bottom))
    is_inner = ((way == kernels.EAST) & (x < right)) | ((way == kernels.SOUTH) & (y < bottom))
    is_outer = ((way == kernels.NORTH) & (y == 0)) | ((way == kernels.WEST) & (x == 0))
    require(np.where(plane < planes.GAP, is_inner, is_outer) | (plane >= planes.MOUSE))
    for kind, fewest in ((planes.MOUSE, 1), (planes.CAT, 0)):
        counts = np.bincount(found.text[plane - way == kind], minlength=len(facts))
        require((counts >= fewest) & (counts <= MAX_SPRITES))
    is_exit = plane >= planes.ROCKET
    require(np.diff(np.sort(_tiles(found.text[is_exit], x[is_exit], y[is_exit]))))


def _tiles(owners: Array, x: Array, y: Array) -> Array:
    """A number for each tile of each owner."""
    tiles: Array = owners.astype(np.int64) * MAX_TILES + y.astype(np.int64) * MAX_SIDE + x
    return tiles


def _decode(rows: pa.Table, random: np.random.Generator) -> tuple[Boards, Solutions]:
    boards = read_boards(rows["level"])
    texts = pc.binary_join_element_wise("[", rows["solution"].cast(pa.string()), "]", "")
    if "solutions" in rows.column_names:
        listed = rows["solutions"].cast(pa.string())
        texts = pc.coalesce(pc.if_else(pc.equal(listed, "[]"), texts, listed), texts)
    return boards, _read_solutions(texts, boards, random)


def _read_solutions(
    texts: pa.ChunkedArray, boards: Boards, random: np.random.Generator
) -> Solutions:
    """The arrows of each solution come in a random order."""
    arrows = items_of(texts, _SOLUTIONS, depth=3)
    counts = np.ones(len(texts), np.int64)
    counts[arrows.text] = arrows.group + 1
    first = np.concatenate([[0], np.cumsum(counts)])
    solution, way = first[arrows.text] + arrows.group, _WAY_OF_LETTER[arrows.letter]
    _check_arrows(arrows, solution, way, boards)
    pieces = np.column_stack([planes.ARROW + way, arrows.x, arrows.y]).astype(np.uint8)
    order = np.argsort(solution + random.random(len(solution)) / 2, kind="stable")
    return Solutions(first, starts_of(solution, first[-1]), pieces[order])


def _check_arrows(arrows: Items, solution: Array, way: Array, boards: Boards) -> None:
    """That the arrows of each solution may be placed together."""
    facts, board = boards.facts, arrows.text
    require((arrows.x < facts[board, WIDTH]) & (arrows.y < facts[board, HEIGHT]))
    require(np.bincount(solution)[solution] <= facts[board, BUDGET])
    require(np.bincount(4 * solution + way)[4 * solution + way] <= facts[board, FIRST_STOCK + way])
    require(np.diff(np.sort(_tiles(solution, arrows.x, arrows.y))))
    (exits,) = np.nonzero(boards.pieces[:, kernels.PLANE] >= planes.ROCKET)
    owners = np.searchsorted(boards.starts, exits, side="right") - 1
    taken = np.zeros(len(facts) * MAX_TILES, bool)
    taken[_tiles(owners, *boards.pieces[exits, kernels.X :].T)] = True
    require(~taken[_tiles(board, arrows.x, arrows.y)])


def _tidy(corpus: RowReader, row: dict[str, Any]) -> dict[str, str]:
    with corpus.solved(row) as puzzle:
        listed = corpus.entry(row).row.get("solutions") or [puzzle.solution]
        if not isinstance(listed, list):
            raise LevelError(f"solutions: expected a list, found {quoted(listed)}")
        solutions = [write_directed(check_arrows(puzzle.level, arrows)) for arrows in listed]
    if not all(solutions):
        solutions = [[]]
    return {"level": level_text(puzzle.level), "solution": "[]", "solutions": dump_json(solutions)}
