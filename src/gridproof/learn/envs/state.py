"""Games as a value, which can be kept, picked from and repeated."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from gridproof.contracts.encoding import Array


@dataclass(frozen=True, eq=False)
class States:
    """Some games at one moment, with their levels. Each array has a row for each game.

    `states[indices]` picks and repeats games as NumPy would. It never changes, so it can be
    restored any number of times, in any environment of the same game and side.
    """

    game: str
    side: int
    games: Array
    """They hold what the player cannot see."""
    indices: Array
    """Each level's number in its pool, or -1."""
    steps: Array
    streams: Array
    """Where the choice of later levels stands."""

    def __post_init__(self) -> None:
        for array in self._arrays:
            array.flags.writeable = False

    def __len__(self) -> int:
        return len(self.games)

    def __getitem__(self, chosen: Any) -> States:
        rows = np.arange(len(self))[chosen].reshape(-1)
        return States(self.game, self.side, *(one.take(rows, axis=0) for one in self._arrays))

    @property
    def _arrays(self) -> tuple[Array, ...]:
        return self.games, self.indices, self.steps, self.streams


def with_rows(games: Array, places: Any, rows: Array) -> Array:
    """The games with some replaced, in place unless they must be widened to hold the new ones."""
    if (lack := rows.shape[1] - games.shape[1]) > 0:
        games = np.pad(games, ((0, 0), (0, lack)))
    games[places] = np.pad(rows, ((0, 0), (0, -lack))) if lack < 0 else rows
    return games
