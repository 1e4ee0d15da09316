"""Rows of a Forest corpus as a sample for each dig of the expert, and one for the exit."""

from __future__ import annotations

import numpy as np

from gridproof.contracts.encoding import Array, Encoding
from gridproof.contracts.samples import Batch, Samples, Window
from gridproof.core.errors import LevelError
from gridproof.core.kernels.constants import NOTHING, STATUS, WON
from gridproof.forest.learning import kernels
from gridproof.forest.learning.advice import GUESSED, STEPS
from gridproof.forest.learning.constants import FOREST_PLANES
from gridproof.forest.learning.native import ForestGames


class ForestSamples(Samples):
    columns = ("level",)
    _native: ForestGames

    def fill(self, rows: Array, steps: Array, turns: Array, batch: Batch) -> None:
        planes = batch.observation.reshape(len(rows), FOREST_PLANES, -1)
        side, masks = self._native.encoding.side, batch.mask.view(np.uint8)
        kernels.fill_samples(self._games, rows, steps, side, planes, masks)
        # What was provably safe stays so, but once the exit is open only that is right.
        is_locked = self._games[rows, kernels.UNLOCKED] > steps
        batch.target[:] = batch.mask & is_locked[:, None] & (self._right[rows] <= steps[:, None])
        batch.target[~is_locked, self._games[rows[~is_locked], kernels.EXIT_CELL]] = True
        batch.value[:] = np.where(steps >= self._guessed[rows], self.counts[rows] - steps, NOTHING)

    @staticmethod
    def window(encoding: Encoding) -> int:
        return min(8192, 2**20 // encoding.actions)

    def _prepare(self, window: Window) -> None:
        self._right, facts = self._native.follow(self._games)
        self.counts = facts[:, STEPS]
        if (is_lost := self._games[:, STATUS] != WON).any():
            raise LevelError(f"{window.place(is_lost.argmax())}: no path leads to the exit")
        self._guessed = facts[:, GUESSED]
