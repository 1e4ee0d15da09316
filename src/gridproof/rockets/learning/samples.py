"""Rows of a Rockets corpus as a sample for each arrow of a shortest solution, and one for Start."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, chain

import numpy as np
import pyarrow.compute as pc

from gridproof.contracts.encoding import EXPERT_TIMEOUT_MS, Array, Encoding
from gridproof.contracts.samples import Batch, Samples, Window, stored_line
from gridproof.core.errors import LevelError, located
from gridproof.core.kernels.constants import NOTHING
from gridproof.rockets.constants import MAX_ARROWS
from gridproof.rockets.formats.packing import PACKING
from gridproof.rockets.learning import kernels, rows
from gridproof.rockets.learning.constants import ARROW, ROCKETS_PLANES
from gridproof.rockets.learning.kernels import FIRST_MARK, FIRST_STEP, LAST_STEP, LENGTH
from gridproof.rockets.learning.lessons import Listed, list_lessons
from gridproof.rockets.learning.native import Found, RocketsGames
from gridproof.rockets.rules import check_arrows

WAYS = 4
"""The lessons that are kept for a row which had to be solved. Each epoch takes one of them."""
_TIMEOUT_MS = 10 * EXPERT_TIMEOUT_MS
_AT_ONCE = 256


class RocketsSamples(Samples):
    columns = ("level", "solution", "solutions", "solution_count", "solutions_complete")
    can_rotate = True
    _native: RocketsGames

    def fill(self, rows: Array, steps: Array, turns: Array, batch: Batch) -> None:
        starts = self._starts[rows]
        steps = steps + self._lessons[starts + FIRST_STEP]
        kernels.fill_samples(
            self._games,
            self._lessons,
            np.column_stack([rows, starts, steps, turns]),
            self._native.encoding.side,
            batch.observation.reshape(len(rows), ROCKETS_PLANES, -1),
            batch.mask.view(np.uint8),
            batch.target.view(np.uint8),
        )
        batch.value[:] = self._lessons[starts + LENGTH] - steps + 1

    @staticmethod
    def window(encoding: Encoding) -> int:
        return 16384

    def _prepare(self, window: Window) -> None:
        is_listed = _lists_every_solution(window)
        listed, others = np.flatnonzero(is_listed), np.flatnonzero(~is_listed)
        self._starts = np.zeros(len(is_listed), np.int64)
        lessons, self._starts[listed] = self._read_lessons(window, listed)
        kept = window.memory.recall(
            window.numbers[others], lambda new: self._solve(window, others[new])
        )
        # What is kept for a row starts with where each of its lessons does.
        self._lessons = np.concatenate([lessons, np.frombuffer(b"".join(kept), np.int32)])
        firsts = np.cumsum([len(lessons), *(len(one) // 4 for one in kept)])[:-1]
        ways = window.random.integers(WAYS, size=len(others))
        self._starts[others] = firsts + self._lessons[firsts + ways]
        self.counts = 1 + self._lessons[self._starts + LENGTH]
        self.counts -= self._lessons[self._starts + FIRST_STEP]

    def _read_lessons(self, window: Window, places: Array) -> tuple[Array, Array]:
        if not len(places):
            return np.zeros(0, np.int32), places
        column, suspects = window.rows["solutions"].take(places).combine_chunks(), places
        with suppress(rows.UntidyError):
            first, solutions = rows.spread(column)
            starts, arrows = rows.spread(solutions)
            listed = Listed(first, starts, np.array(rows.numbers_in(arrows, 3).T, order="C"))
            lessons = np.empty(FIRST_MARK * len(places) + len(arrows), np.int32)
            firsts = np.zeros(len(places) + 1, np.int64)
            stream = window.random.integers(2**63, size=1, dtype=np.uint64)
            broken = list_lessons(self._games[places], listed, stream, lessons, firsts)
            if broken == NOTHING:
                return lessons[: firsts[-1]], firsts[:-1]
            suspects = places[[broken]]
        for place, lists in zip(suspects, window.rows["solutions"].take(suspects), strict=True):
            level = self._native.state_of(self._games[place]).level
            with located(window.place(place)):
                for arrows in lists.as_py():
                    check_arrows(level, map(PACKING.unpack_move, arrows), "solutions")
        raise LevelError(f"{window.place(suspects[0])}: solutions: expected lists of arrows")

    def _solve(self, window: Window, places: Array) -> Iterator[Array]:
        for first in range(0, len(places), _AT_ONCE):
            some = places[first : first + _AT_ONCE]
            lessons = self._walk(window, some)
            for own in range(0, len(lessons), WAYS):
                ways = lessons[own : own + WAYS]
                starts = accumulate(map(len, ways[:-1]), initial=WAYS)
                yield np.array([*starts, *chain(*ways)], np.int32)

    def _walk(self, window: Window, places: Array) -> list[list[int]]:
        """For each row, WAYS lessons, each of which takes a random right action at every step.

        A step whose right actions are not all found in time gives no sample. Where none is found,
        the stored solution leads on.
        """
        native, encoding = self._native, self._native.encoding
        found = native.search(self._games[places], True, _TIMEOUT_MS)
        guides = np.full((len(places), MAX_ARROWS + 1), NOTHING)
        for row in np.flatnonzero(found.lengths == NOTHING):
            line = stored_line(encoding, window, places[row])
            guides[row, : len(line)] = line
        # A row's lessons must not depend on which rows were solved with it.
        dice = [
            np.random.default_rng(row).random((WAYS, MAX_ARROWS + 1))
            for row in window.numbers[places]
        ]
        owners, shares = np.repeat(np.arange(len(places)), WAYS), np.concatenate(dice)
        games, found = self._games[places[owners]], Found(*(part[owners] for part in found))
        last_steps = np.full(found.marks.shape, NOTHING, np.int32)
        first_steps, going = np.zeros(len(games), np.int64), np.arange(len(games))
        for step in range(MAX_ARROWS + 1):
            ways, right = found.marks.nonzero()
            last_steps[going[ways], right] = step
            first_steps[going[~found.is_complete]] = step + 1
            counts = np.bincount(ways, minlength=len(going))
            picks = np.cumsum(counts) - counts + (shares[going, step] * counts).astype(int)
            actions = np.where(counts, np.append(right, 0)[picks], guides[owners[going], step])
            is_lost = (counts == 0) & np.isin(actions, (NOTHING, encoding.actions - 1))
            if is_lost.any():
                raise LevelError(
                    f"{window.place(places[owners[going[is_lost][0]]])}: solution: does not win"
                )
            goes_on = found.lengths != 0
            if not len(going := going[goes_on]):
                break
            ends = kernels.FIRST_PIECE + games[going, kernels.PIECES] + step
            games[going, ends], games[going, kernels.PLACED] = (
                self._pieces(actions[goes_on]),
                step + 1,
            )
            before = Found(*(part[goes_on] for part in found))
            found = native.search(games[going], True, _TIMEOUT_MS, before)
        ways, right = np.nonzero(last_steps[:, :-1] != NOTHING)
        marks = self._pieces(right) + LAST_STEP * last_steps[ways, right]
        each = np.split(marks, np.searchsorted(ways, np.arange(1, len(games))))
        return list(map(_lesson, games.tolist(), first_steps.tolist(), each))

    def _pieces(self, actions: Array) -> Array:
        side = self._native.encoding.side
        ways, y, x = np.unravel_index(actions, (4, side, side))
        pieces: Array = rows.piece_at(x, y, ARROW + ways)
        return pieces


def _lesson(game: list[int], first_step: int, marks: Array) -> list[int]:
    placed = game[kernels.FIRST_PIECE + game[kernels.PIECES] :][: game[kernels.PLACED]]
    line = [arrow + LAST_STEP * step for step, arrow in enumerate(placed)]
    return [FIRST_MARK + len(line) + len(marks), first_step, len(line), *line, *marks.tolist()]


def _lists_every_solution(window: Window) -> Array:
    table = window.rows
    if not set(RocketsSamples.columns) <= set(table.column_names):
        return np.zeros(len(table), bool)
    listed = pc.list_value_length(table["solutions"])
    is_whole = pc.and_(pc.equal(listed, table["solution_count"]), pc.greater(listed, 0))
    return np.asarray(pc.and_(is_whole, table["solutions_complete"]).fill_null(False))
