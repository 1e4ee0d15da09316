"""Rows of a corpus as samples to learn from: the optional part `samples` of the loader."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

import numpy as np
import pyarrow as pa

from gridproof.contracts.encoding import Array, Encoding
from gridproof.contracts.native import Native, RowReader
from gridproof.core.errors import LevelError, located
from gridproof.core.kernels.constants import NOTHING, PLAYING, STATUS, WON


class Batch(NamedTuple):
    """Samples, stacked along the first axis."""

    observation: Array
    mask: Array
    """True for every legal action."""
    target: Array
    """True for every right action."""
    row: Array
    """The row of the corpus that each sample comes from, counted from 0."""
    value: Array
    """How many more actions the expert takes to win, or -1 if it does not win."""


class Memory(Protocol):
    """What has been worked out for the rows of one corpus, so that no later epoch does it again."""

    def recall(self, rows: Array, work: Callable[[Array], Iterable[Array]]) -> list[bytes]:
        """An array's bytes for each row. `work` gets the places of the rows that have none yet."""


class Window(NamedTuple):
    """Rows that are shuffled together."""

    corpus: RowReader
    rows: pa.Table
    numbers: Array
    """Of the rows, in the corpus."""
    memory: Memory
    random: np.random.Generator

    def place(self, number: int) -> str:
        return self.corpus.place(self.rows.slice(number, 1).to_pylist()[0])


class Samples:
    """The samples of some rows. By default, one for each action of the expert's game."""

    columns: tuple[str, ...] = ("level", "solution")
    """Those that it reads, where the corpus has them."""
    can_rotate = False
    counts: Array
    """How many samples each row gives."""

    def __init__(self, native: Native, window: Window) -> None:
        self._native, self._games = native, native.read(window.corpus, window.rows)
        if (is_over := self._games[:, STATUS] != PLAYING).any():
            raise LevelError(f"{window.place(is_over.argmax())}: is over before the first move")
        self._prepare(window)

    def fill(self, rows: Array, steps: Array, turns: Array, batch: Batch) -> None:
        """Write sample `steps[i]` of `rows[i]`, turned `turns[i]` times, into a batch of zeros."""
        samples, native = self._starts[rows] + steps, self._native
        games, waits = self._positions[samples], np.full(len(rows), NOTHING)
        native.step(games, waits, batch.observation, batch.mask.view(np.uint8))
        if type(native.encoding).targets is not Encoding.targets:
            batch.target[:] = native.targets(games)
        batch.target[np.arange(len(rows)), self._actions[samples]] = True
        batch.value[:] = np.where(self._wins[rows], self.counts[rows] - steps, NOTHING)

    @staticmethod
    def window(encoding: Encoding) -> int:
        """How many rows the loader may hold and shuffle at once."""
        return 128

    def _prepare(self, window: Window) -> None:
        """Set `counts`, and whatever else `fill` needs."""
        lines, games, encoding = self._lines(window), self._games, self._native.encoding
        self.counts = np.array([len(line) for line in lines])
        self._starts, self._actions = np.cumsum(self.counts) - self.counts, np.concatenate(lines)
        self._positions = np.zeros((len(self._actions), games.shape[1]), games.dtype)
        seen = np.empty((len(games), encoding.space.low.size), encoding.space.dtype)
        masks = np.empty((len(games), encoding.actions), np.uint8)
        for step in range(self.counts.max()):
            (rows,) = np.nonzero(self.counts > step)
            samples, now = self._starts[rows] + step, games[rows]
            self._positions[samples] = now
            self._actions[samples] = actions = self._numbered(now, self._actions[samples])
            self._native.step(now, actions, seen[: len(rows)], masks[: len(rows)])
            games[rows] = now
        self._wins = games[:, STATUS] == WON

    def _lines(self, window: Window) -> list[Array]:
        """The expert's actions in each row's level."""
        return self._searched(window, np.arange(len(self._games)))

    def _numbered(self, games: Array, moves: Array) -> Array:
        """The next item of each line, as an action."""
        return moves

    def _searched(self, window: Window, places: Array) -> list[Array]:
        def search(place: int) -> Array:
            line, _ = self._native.line(self._games[place])
            return np.array(line or stored_line(self._native.encoding, window, place), np.int64)

        kept = window.memory.recall(window.numbers[places], lambda new: map(search, places[new]))
        return [np.frombuffer(line, np.int64) for line in kept]


def stored_line(encoding: Encoding, window: Window, place: int) -> list[int]:
    """A row's own solution as actions, for a level in which the expert finds no way to begin."""
    row = window.rows.slice(place, 1).to_pylist()[0]
    puzzle = window.corpus.puzzle(row)
    with located(window.corpus.place(row)):
        if puzzle.solution is None:
            raise LevelError("has no stored solution, and the expert finds none")
        return encoding.demonstration(puzzle)
