"""Rows of a Forest corpus as a sample for each dig on the stored way to a win."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from gridproof.contracts.encoding import Array, Encoding
from gridproof.contracts.samples import Batch, RowReader, Samples
from gridproof.contracts.scanner import NUMBER, decoded, items_of, list_of, require, starts_of
from gridproof.core.documents import dump_json
from gridproof.core.errors import LevelError
from gridproof.core.kernels.constants import NOTHING
from gridproof.forest.learning import kernels
from gridproof.forest.learning.constants import FOREST_PLANES
from gridproof.forest.learning.native import boards_of, new_games
from gridproof.forest.learning.targets import right_cells

_CELL = rf"\[{NUMBER},{NUMBER}\]"
_STEP = rf'\[{NUMBER},{NUMBER},"(?:dig|flag)"(?:,[123],{list_of(_CELL)})?\]'
_SOLUTION = list_of(rf'(?:{_STEP}|\["(?:enter|leave|exit)"\])')


class ForestSamples(Samples):
    def __init__(
        self, encoding: Encoding, corpus: RowReader, rows: pa.Table, random: np.random.Generator
    ) -> None:
        levels = list(corpus.levels(rows))
        if max(max(level.width, level.height) for level in levels) > encoding.side:
            raise LevelError(f"{corpus.name}: changed while it was being read")
        self._boards = boards_of(levels, encoding.side)
        self._games = new_games(len(rows), encoding.side)
        self._marks_every_safe_cell = encoding.version > 0
        self.counts = decoded(rows, self._follow, partial(_tidy, corpus, encoding))

    def fill(self, rows: Array, steps: Array, turns: Array, batch: Batch) -> None:
        planes = batch.observation.reshape(len(rows), FOREST_PLANES, -1)
        masks = batch.mask.view(np.uint8)
        kernels.fill_samples(self._boards, self._games, rows, steps, planes, masks)
        if self._marks_every_safe_cell:
            batch.target[:] = right_cells(batch.observation)
        # A stored solution may guess where nothing is provably safe. No target is left empty.
        bare = np.flatnonzero(~batch.target.any(axis=1))
        batch.target[bare, self._digs[(self._starts[rows] + steps)[bare]]] = True

    @staticmethod
    def window(encoding: Encoding) -> int:
        return min(8192, 2**20 // encoding.actions)

    def _follow(self, rows: pa.Table) -> Array:
        steps, side = items_of(rows["solution"], _SOLUTION, depth=2), self._boards.side
        text, _, x, y, _ = (facts[steps.letter != ord("f")] for facts in steps)
        require((x < side) & (y < side))
        # A step that names no cell leaves the board, so following stops there.
        digs = np.where(x < 0, NOTHING, y * side + x).astype(np.int64)
        starts = starts_of(text, len(rows))
        self._digs = np.insert(digs, starts[1:], NOTHING)
        self._starts = starts + np.arange(len(starts))
        counts = np.zeros(len(rows), np.int64)
        kernels.follow_digs(self._boards, self._games, self._starts, self._digs, counts)
        require(counts)
        return counts


def _tidy(corpus: RowReader, encoding: Encoding, row: dict[str, Any]) -> dict[str, str]:
    with corpus.solved(row) as puzzle:
        places = (divmod(action, encoding.side) for action in encoding.demonstration(puzzle))
    return {"solution": dump_json([[x, y, "dig"] for y, x in places])}
