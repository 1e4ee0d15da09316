"""Rows of a Dungeon corpus as a sample for each move of the expert, which a fair row has stored."""

from __future__ import annotations

from typing import Any

import numpy as np

from gridproof.contracts.encoding import Array
from gridproof.contracts.samples import Samples, Window, stored_line
from gridproof.core.errors import LevelError
from gridproof.core.kernels.constants import NOTHING, PLAYING, STATUS
from gridproof.dungeon.constants import CLEAR, HINTS_VERSION, MOST_TILES, PLACE, SIDE, SPOTS, SWAP
from gridproof.dungeon.learning.native import column_of

_SQUARES = 1024
"""More than a map is wide. A stored walk is kept as a negative number that holds its square."""
_OTHER_MOVES = {("place", 90 * turns): PLACE + turns for turns in range(4)}
_OTHER_MOVES |= {("clear", side): CLEAR + side for side in range(4)}
_X, _Y, _TILES = map(column_of, ("x", "y", "tiles"))


class DungeonSamples(Samples):
    columns = ("level", "solution", "fair")

    def _prepare(self, window: Window) -> None:
        super()._prepare(window)
        is_wrong = (self._actions == NOTHING) | (self._positions[:, STATUS] != PLAYING)
        is_broken = np.logical_or.reduceat(is_wrong, self._starts) | ~self._wins
        for place in np.flatnonzero(self._is_fair & is_broken).tolist():
            stored_line(self._native.encoding, window, place)  # It names an illegal move.
            raise LevelError(f"{window.place(place)}: solution: does not win")

    def _lines(self, window: Window) -> list[Array]:
        rows = window.rows.drop_columns("level").to_pylist()
        self._is_fair = np.array(
            [row.get("fair") == HINTS_VERSION and bool(row["solution"]) for row in rows]
        )
        searched = iter(self._searched(window, np.flatnonzero(~self._is_fair)))
        return [
            np.array([_code(move) for move in row["solution"]]) if is_fair else next(searched)
            for row, is_fair in zip(rows, self._is_fair, strict=True)
        ]

    def _numbered(self, games: Array, moves: Array) -> Array:
        y, x = (part - _SQUARES // 2 for part in np.divmod(-moves[:, None], _SQUARES))
        is_there = np.arange(MOST_TILES) < games[:, [_TILES]]
        is_there &= games[:, _X : _X + MOST_TILES] == x // SIDE
        is_there &= games[:, _Y : _Y + MOST_TILES] == y // SIDE
        walks = is_there.argmax(axis=1) * SPOTS + (y % SIDE * SIDE + x % SIDE)[:, 0]
        return np.where(moves >= 0, moves, np.where(is_there.any(axis=1), walks, NOTHING))


def _code(move: Any) -> int:
    match move:
        case {"verb": "walk", "numbers": [int(x), int(y)]} if max(abs(x), abs(y)) < _SQUARES // 2:
            return -((y + _SQUARES // 2) * _SQUARES + x + _SQUARES // 2)
        case {"verb": "swap", "numbers": []}:
            return SWAP
        case {"verb": verb, "numbers": [number]} if (verb, number) in _OTHER_MOVES:
            return _OTHER_MOVES[verb, number]
    return NOTHING
