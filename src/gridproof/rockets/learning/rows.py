"""Levels as the rows of `kernels.py`: one by one, or a whole typed column at once."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gridproof.contracts.encoding import Array
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.rockets import Arrow, Level, State, Stock
from gridproof.rockets.constants import MAX_ARROWS, MAX_SIDE, MAX_SPRITES, MAX_TILES, MIN_SIDE
from gridproof.rockets.learning.constants import ARROW, CAT, GAP, HOLE, MOUSE, ROCKET, WALL
from gridproof.rockets.learning.kernels import (
    BUDGET,
    EAST,
    FIRST_PIECE,
    FIRST_STOCK,
    HEIGHT,
    IS_ARCADE,
    NORTH,
    PIECES,
    PLACED,
    PLANES,
    SOUTH,
    WEST,
    WIDTH,
)
from gridproof.rockets.level import RULE_SETS

_DIRECTED = {"walls": WALL, "gaps": GAP, "mice": MOUSE, "cats": CAT}
_EXITS = {"rockets": ROCKET, "holes": HOLE}


class UntidyError(Exception):
    """Some row needs the game's own reader, which will tidy it or say what is wrong."""


def piece_at(x: Any, y: Any, plane: Any) -> Any:
    return (y * MAX_SIDE + x) * PLANES + plane


def rows_of(levels: Iterable[Level]) -> Array:
    rows = list(map(_row_of, levels))
    games = np.zeros((len(rows), max(len(row) + row[BUDGET] for row in rows)), np.int16)
    for game, row in zip(games, rows, strict=True):
        game[: len(row)] = row
    return games


def _row_of(level: Level) -> list[int]:
    pieces = [
        piece_at(x, y, plane + way)
        for key, plane in _DIRECTED.items()
        for (x, y), way in getattr(level, key)
    ]
    pieces += [
        piece_at(x, y, plane) for key, plane in _EXITS.items() for x, y in getattr(level, key)
    ]
    facts = level.width, level.height, RULE_SETS.index(level.rules), level.budget, *level.stock
    return [0, *facts, len(pieces), 0, *pieces]


def state_of(game: Array) -> State:
    """The level and its arrows, before Start."""
    row, lists = game.tolist(), dict[int, list[Any]]()
    for piece in row[FIRST_PIECE : FIRST_PIECE + row[PIECES] + row[PLACED]]:
        (y, x), plane = divmod(piece // PLANES, MAX_SIDE), piece % PLANES
        if plane in _EXITS.values():
            lists.setdefault(plane, []).append(Cell(x, y))
        else:
            lists.setdefault(plane & ~3, []).append(Arrow(Cell(x, y), DIRECTIONS[plane & 3]))
    stock = Stock(*row[FIRST_STOCK:PIECES])
    parts: dict[str, Any] = {key: lists.get(one, ()) for key, one in (_DIRECTED | _EXITS).items()}
    parts |= {"arrows": stock if sum(stock) == row[BUDGET] > 0 else row[BUDGET]}
    level = Level(row[WIDTH], row[HEIGHT], rules=RULE_SETS[row[IS_ARCADE]], **parts)
    return State(level, tuple(lists.get(ARROW, ())))


def read_rows(column: pa.ChunkedArray, side: int) -> Array:
    """Raises UntidyError unless every level is valid, fits the side, and is written as we do."""
    levels = column.combine_chunks()
    _require(levels.null_count == 0)
    facts = _facts(levels, side)
    lists = {key: spread(levels.field(key)) for key in _DIRECTED | _EXITS}
    counts = {key: np.diff(starts) for key, (starts, _) in lists.items()}
    _require((counts["mice"] >= 1) & (np.maximum(counts["mice"], counts["cats"]) <= MAX_SPRITES))
    total = sum(counts.values())
    _require(total <= 8 * MAX_TILES)
    games = np.zeros((len(levels), FIRST_PIECE + np.max(total + facts[:, BUDGET])), np.int16)
    games[:, :PIECES] = facts
    exits = []
    for key, plane in (_DIRECTED | _EXITS).items():
        starts, entries = lists[key]
        owners = np.repeat(np.arange(len(levels)), counts[key])
        pieces = _pieces(entries, plane, facts[owners, WIDTH], facts[owners, HEIGHT])
        places = FIRST_PIECE + (games[:, PIECES] - starts[:-1])[owners] + np.arange(len(owners))
        games[owners, places] = pieces
        games[:, PIECES] += counts[key]
        if plane < MOUSE:
            _require_distinct(owners, pieces)
        elif key in _EXITS:
            exits.append((owners, pieces // PLANES))
    _require_distinct(*map(np.concatenate, zip(*exits, strict=True)))
    return games


def spread(lists: pa.Array) -> tuple[Array, pa.Array]:
    """Where each list starts among the items of all, and those items."""
    _require(lists.null_count == 0)
    starts = lists.offsets.to_numpy().astype(np.int64)
    return starts - starts[0], lists.flatten()


def numbers_in(entries: pa.Array, size: int) -> Array:
    """Lists of `size` numbers each, such as `[x, y, direction]`, as that many arrays."""
    starts, numbers = spread(entries)
    _require(numbers.null_count == 0 and np.array_equal(starts, size * np.arange(len(starts))))
    columns: Array = numbers.to_numpy().reshape(-1, size).T
    return columns


def _facts(levels: pa.StructArray, side: int) -> Array:
    def whole(values: pa.Array) -> Any:
        return values.cast(pa.int64()).fill_null(-1).to_numpy()

    facts = np.zeros((len(levels), PIECES), np.int64)
    facts[:, WIDTH], facts[:, HEIGHT] = whole(levels.field("width")), whole(levels.field("height"))
    facts[:, IS_ARCADE] = whole(pc.index_in(levels.field("rules"), pa.array(RULE_SETS)))
    budget = whole(levels.field("arrows"))
    stock = np.column_stack([whole(one) for one in levels.field("stock").flatten()])
    facts[:, FIRST_STOCK:] = np.where(budget[:, None] < 0, stock, budget[:, None])
    facts[:, BUDGET] = np.where(budget < 0, stock.sum(axis=1), budget)
    sides = facts[:, [WIDTH, HEIGHT]]
    _require((facts >= 0) & (facts <= MAX_ARROWS))
    _require((sides >= MIN_SIDE) & (sides <= side))
    return facts


def _pieces(entries: pa.Array, plane: int, widths: Array, heights: Array) -> Array:
    x, y, *rest = numbers_in(entries, 2 if plane >= ROCKET else 3)
    way, right, bottom = rest[0] if rest else 0, widths - 1, heights - 1
    _require((x >= 0) & (x <= right) & (y >= 0) & (y <= bottom) & (way >= 0) & (way < 4))
    if plane == WALL:
        _require(((way == EAST) & (x < right)) | ((way == SOUTH) & (y < bottom)))
    elif plane == GAP:
        _require(((way == NORTH) & (y == 0)) | ((way == WEST) & (x == 0)))
    pieces: Array = piece_at(x, y, plane + way)
    return pieces


def _require_distinct(owners: Array, values: Array) -> None:
    _require(np.diff(np.sort(owners * MAX_TILES * PLANES + values, kind="stable")))


def _require(condition: Any) -> None:
    if not np.all(condition):
        raise UntidyError
