"""Two optional parts that a game may add to its encoding for speed: `samples` and `native`.

Both are tested against the encoding, which plays by the readable rules.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

import numpy as np
import pyarrow as pa

from gridproof.contracts.encoding import AnyPuzzle, Array, Encoding
from gridproof.core.errors import LevelError


class Batch(NamedTuple):
    """Samples, stacked along the first axis."""

    observation: Array
    mask: Array
    """True for every legal action."""
    target: Array
    """True for every right action."""
    row: Array
    """The row of the corpus that each sample comes from, counted from 0."""


class RowReader(Protocol):
    """Reads the rows of a corpus with the game's own reader, and names the row in any error."""

    name: str

    def levels(self, rows: pa.Table) -> Iterator[Any]: ...

    def entry(self, row: dict[str, Any]) -> Any: ...

    def solved(self, row: dict[str, Any]) -> AbstractContextManager[AnyPuzzle]: ...


class Samples:
    """The samples of some rows. By default, one for each action of a replayed stored solution."""

    columns: tuple[str, ...] = ("level", "solution")
    """Those that it reads, where the corpus has them."""
    can_rotate = False
    counts: Array
    """How many samples each row gives."""

    def __init__(
        self, encoding: Encoding, corpus: RowReader, rows: pa.Table, random: np.random.Generator
    ) -> None:
        seen, masks, actions = zip(
            *(episode(encoding, corpus, row) for row in rows.to_pylist()), strict=True
        )
        self.counts = np.array([len(taken) for taken in actions])
        self._starts, self._actions = np.cumsum(self.counts) - self.counts, np.concatenate(actions)
        self._seen, self._masks = np.vstack([each[:-1] for each in seen]), np.vstack(masks)

    def fill(self, rows: Array, steps: Array, turns: Array, batch: Batch) -> None:
        """Write sample `steps[i]` of `rows[i]`, turned `turns[i]` times, into a batch of zeros."""
        samples = self._starts[rows] + steps
        batch.observation[:, : self._seen.shape[1]] = self._seen[samples]
        batch.mask[:] = self._masks[samples]
        batch.target[np.arange(len(samples)), self._actions[samples]] = True

    @staticmethod
    def window(encoding: Encoding) -> int:
        """How many rows the loader may hold and shuffle at once."""
        return 128

    @staticmethod
    def side_for(corpus: RowReader, rows: pa.Table) -> int:
        """A side that holds every row's level. It is asked only if the encoding has a choice."""
        return int(max(max(level.width, level.height) for level in corpus.levels(rows)))

    @staticmethod
    def caveat(first_rows: pa.Table) -> str | None:
        """A warning for someone who is about to train on a corpus that begins with these rows."""
        return None


class Native(Protocol):
    """Many games in arrays, for a vector environment."""

    def __init__(self, levels: Iterable[Any], games: int, side: int) -> None: ...

    def step(self, fresh: Array, actions: Array, observations: Array, masks: Array) -> Array:
        """Start game i on level `fresh[i]`, or play the legal `actions[i]`. Both may be NOTHING.

        Overwrites the observations and the masks, and returns how each game stands.
        """

    def expert(self, games: Array, observations: Array) -> Array:
        """Version 1's expert's action, or NOTHING, in these games, none of which is over."""

    def targets(self, games: Array, observations: Array) -> Array:
        """For the same, a row of booleans that marks every right action."""


def episode(
    encoding: Encoding, corpus: RowReader, row: dict[str, Any]
) -> tuple[Array, Array, list[int]]:
    """A row's stored solution: the observations, the last too, and each action with its mask."""
    with corpus.solved(row) as puzzle:
        actions, states = encoding.demonstration(puzzle), [encoding.start(puzzle.level)]
        for action in actions:
            states.append(encoding.play(states[-1], action))
        if encoding.status(states[-1]) != "won":
            raise LevelError("solution: does not win")
    seen = np.stack([encoding.observe(state) for state in states])
    return seen, np.stack([encoding.mask(state) for state in states[:-1]]), actions
