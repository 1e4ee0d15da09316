"""Many games of Rockets at once."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from gridproof.contracts.encoding import Array
from gridproof.contracts.samples import Native
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.core.kernels.constants import LOST, NOTHING, PLAYING, WON
from gridproof.rockets import Arrow, Level, State
from gridproof.rockets.build import batch
from gridproof.rockets.learning.constants import ARROW, ROCKETS_PLANES
from gridproof.rockets.learning.kernels import (
    BUDGET,
    HEIGHT,
    IS_ARCADE,
    WIDTH,
    lay_arrows,
    step_games,
)
from gridproof.rockets.learning.samples import level_text, read_boards
from gridproof.rockets.learning.v1 import next_action, right_actions
from gridproof.rockets.solve.kernels.run import run_boards


class RocketsGames(Native):
    def __init__(self, levels: Iterable[Level], games: int, side: int) -> None:
        self._pool = levels = list(levels)
        self._boards = read_boards(pa.chunked_array([[level_text(level) for level in levels]]))
        self._tiles = np.zeros(
            (len(levels), *self._boards.facts[:, [HEIGHT, WIDTH]].max(axis=0)), np.uint32
        )
        for tiles, level in zip(self._tiles, levels, strict=True):
            tiles[: level.height, : level.width] = batch.board_of(level)
        self._most_sprites = max(len(level.mice) + len(level.cats) for level in levels)
        self._side = side
        self._levels, self._counts = np.zeros((2, games), np.int64)
        self._arrows = np.zeros((games, self._boards.facts[:, BUDGET].max() + 1, 3), np.uint8)

    def step(self, fresh: Array, actions: Array, observations: Array, masks: Array) -> Array:
        side, planes = self._side, observations.reshape(len(fresh), ROCKETS_PLANES, -1)
        games = (self._levels, self._arrows, self._counts)
        step_games(self._boards, *games, fresh, actions, side, planes, masks)
        started = np.flatnonzero(actions == 4 * side * side)
        statuses = np.full(len(fresh), PLAYING)
        statuses[started] = np.where(self._press_start(started), WON, LOST)
        return statuses

    def expert(self, games: Array, observations: Array) -> Array:
        actions = (next_action(self._state(game), self._side) for game in games)
        return np.array([NOTHING if action is None else action for action in actions], np.int64)

    def targets(self, games: Array, observations: Array) -> Array:
        targets = np.zeros((len(games), 4 * self._side**2 + 1), bool)
        for target, game in zip(targets, games, strict=True):
            target[right_actions(self._state(game), self._side)] = True
        return targets

    def _state(self, game: int) -> State:
        placed = self._arrows[game, : self._counts[game]].tolist()
        arrows = (Arrow(Cell(x, y), DIRECTIONS[plane - ARROW]) for plane, x, y in placed)
        return State(self._pool[self._levels[game]], tuple(arrows))

    def _press_start(self, games: Array) -> Array:
        """Which of them win. The levels were checked once, so this goes straight to the kernel."""
        levels = self._levels[games]
        tiles, facts = self._tiles[levels], self._boards.facts[levels]
        lay_arrows(tiles, games, self._arrows, self._counts)
        sizes = np.ascontiguousarray(facts[:, [WIDTH, HEIGHT]])
        results = np.empty((len(games), 2), np.int64)
        run_boards(tiles, sizes, facts[:, IS_ARCADE] > 0, self._most_sprites, results)
        return np.asarray(results[:, 0] == batch.OUTCOMES.index("won"))
