"""Many games of Rockets at once."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from gridproof.learn.constants import LOST, PLAYING, ROCKETS_PLANES, WON
from gridproof.learn.encoding import Array, Native
from gridproof.learn.kernels.rockets import BUDGET, IS_ARCADE
from gridproof.learn.kernels.rockets_games import step_games, tiles_of
from gridproof.learn.rockets.samples import level_text, read_boards
from gridproof.rockets import Level, batch


class RocketsGames:
    def __init__(self, levels: Iterable[Level], games: int, side: int) -> None:
        self._boards = read_boards(pa.chunked_array([[level_text(level) for level in levels]]))
        self._side = side
        self._levels, self._counts = np.zeros((2, games), np.int64)
        self._arrows = np.zeros((games, self._boards.facts[:, BUDGET].max() + 1, 3), np.uint8)

    def step(self, fresh: Array, actions: Array, observations: Array, masks: Array) -> Array:
        side, planes = self._side, observations.reshape(len(fresh), ROCKETS_PLANES, -1)
        games = (self._levels, self._arrows, self._counts)
        step_games(self._boards, *games, fresh, actions, side, planes, masks)
        started = np.flatnonzero(actions == 4 * side * side)
        tiles = np.zeros((len(started), side * side), np.uint32)
        tiles_of(planes, started, tiles)
        facts = self._boards.facts[self._levels[started]]
        outcomes, _ = batch.run_boards(tiles.reshape(-1, side, side), facts, facts[:, IS_ARCADE])
        statuses = np.full(len(fresh), PLAYING)
        statuses[started] = np.where(outcomes == batch.OUTCOMES.index("won"), WON, LOST)
        return statuses


NATIVE: type[Native] = RocketsGames
