"""Many games of Rockets at once, with the solver's advice."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from gridproof.contracts.encoding import EXPERT_TIMEOUT_MS, Array, Encoding
from gridproof.contracts.native import Native, RowReader
from gridproof.core.constants import KEPT
from gridproof.core.kernels.constants import LOST, NOTHING, STATUS, WON
from gridproof.rockets import Level, State, constants
from gridproof.rockets.constants import MAX_ARROWS, MAX_SIDE, NO_ARROW
from gridproof.rockets.learning import kernels, rows
from gridproof.rockets.learning.constants import ROCKETS_PLANES
from gridproof.rockets.learning.kernels import BUDGET, FIRST_STOCK, HEIGHT, IS_ARCADE, PIECES, WIDTH
from gridproof.rockets.settings import MAX_COUNTED, WORK_PER_MS
from gridproof.rockets.solve import fast
from gridproof.rockets.solve.kernels.run import run_boards
from gridproof.rockets.solve.kernels.search import solve_boards

_AT_ONCE = 32
"""Searches in one call of the kernel, which cannot hear Ctrl-C."""
_MOST_REMEMBERED = 2**16


class Found(NamedTuple):
    """For each game, what a search found."""

    marks: Array
    """True for each action that it found to be right."""
    lengths: Array
    """The fewest further arrows that win, or NOTHING."""
    is_complete: Array


class RocketsGames(Native):
    def __init__(self, encoding: Encoding) -> None:
        super().__init__(encoding)
        self._targets: dict[bytes, Array] = {}

    def start(self, levels: Iterable[Level]) -> Array:
        return rows.rows_of(levels)

    def read(self, corpus: RowReader, table: pa.Table) -> Array:
        try:
            return rows.read_rows(table["level"], self.encoding.side)
        except rows.UntidyError:
            return super().read(corpus, table)

    def step(self, games: Array, actions: Array, observations: Array, masks: Array) -> None:
        planes = observations.reshape(len(games), ROCKETS_PLANES, -1)
        if kernels.step_games(games, actions, self.encoding.side, planes, masks):
            (started,) = np.nonzero(games[:, STATUS] == kernels.STARTED)
            games[started, STATUS] = np.where(self._wins(games[started]), WON, LOST)

    def redeal(self, games: Array, random: np.random.Generator) -> None:
        """Nothing is hidden."""

    def state_of(self, game: Array) -> State:
        return rows.state_of(game)

    def expert(self, games: Array) -> Array:
        """Of one shortest solution's arrows, the first in reading order."""
        marks, lengths, _ = self.search(games)
        area = self.encoding.side**2
        by_tile = marks[:, :-1].reshape(-1, 4, area).swapaxes(1, 2).reshape(-1, 4 * area)
        tiles, ways = np.divmod(by_tile.argmax(axis=1), 4)
        return np.select([lengths > 0, lengths == 0], [ways * area + tiles, 4 * area], NOTHING)

    def targets(self, games: Array) -> Array:
        """A pool's positions come up again and again, so the latest answers are kept."""
        if len(self._targets) > _MOST_REMEMBERED:
            self._targets.clear()
        keys = [game.tobytes().rstrip(b"\0") for game in games]
        new = {key: number for number, key in enumerate(keys) if key not in self._targets}
        found = self.search(games[list(new.values())], marking=True)
        self._targets.update(zip(new, map(np.flatnonzero, found.marks), strict=True))
        targets = np.zeros((len(games), self.encoding.actions), bool)
        for target, key in zip(targets, keys, strict=True):
            target[self._targets[key]] = True
        return targets

    def values(self, games: Array) -> Array:
        lengths = self.search(games).lengths
        return np.where(lengths == NOTHING, NOTHING, lengths + 1)

    def search(
        self,
        games: Array,
        marking: bool = False,
        timeout_ms: int = EXPERT_TIMEOUT_MS,
        before: Found | None = None,
    ) -> Found:
        """Mark the actions of one shortest solution or, if `marking`, of them all.

        `before` is what was found one right arrow earlier. Every solution now was one then.
        """
        side, count = self.encoding.side, len(games)
        boards = np.zeros((count, side, side), np.uint32)
        kernels.lay_boards(games, boards)
        tasks = fast.new_tasks(
            count,
            width=games[:, WIDTH],
            height=games[:, HEIGHT],
            stock=games[:, FIRST_STOCK:PIECES],
            budget=games[:, BUDGET],
            arcade=games[:, IS_ARCADE],
            depth_cap=MAX_ARROWS,
            work_limit=timeout_ms * WORK_PER_MS,
            wanted=MAX_COUNTED if marking else 1,
            marking=marking,
        )
        if before is not None:
            tasks["fewest"] = np.maximum(before.lengths - 1, 0)
            is_useful = before.marks[:, :-1].reshape(count, 4, side, side).any(axis=1)
            boards[~is_useful & before.is_complete[:, None, None]] |= NO_ARROW
        codes = np.full((count, 1, 4 * side * side if marking else MAX_ARROWS), NOTHING, np.int16)
        for first in range(0, count, _AT_ONCE):
            some = slice(first, first + _AT_ONCE)
            solve_boards(fast._workspace(), boards[some], tasks[some], codes[some])
        lengths = np.where(tasks["status"] == KEPT, tasks["length"], NOTHING)
        marks, is_listed = np.zeros((count, self.encoding.actions), bool), codes[:, 0] != NOTHING
        tiles, ways = np.divmod(codes[:, 0][is_listed], 4)
        actions = (ways * side + tiles // MAX_SIDE) * side + tiles % MAX_SIDE
        marks[is_listed.nonzero()[0], actions], marks[:, -1] = True, lengths == 0
        return Found(marks, lengths, tasks["is_complete"] != 0)

    def _wins(self, games: Array) -> Array:
        boards = np.zeros((len(games), self.encoding.side, self.encoding.side), np.uint32)
        most, results = kernels.lay_boards(games, boards), np.empty((len(games), 2), np.int64)
        sizes = games[:, WIDTH : HEIGHT + 1].astype(np.int64)
        run_boards(boards, sizes, games[:, IS_ARCADE] > 0, most, results)
        return np.asarray(results[:, 0] == constants.WON)
