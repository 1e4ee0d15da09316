"""Many games of Forest at once."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from gridproof.contracts.encoding import Array
from gridproof.contracts.samples import Native
from gridproof.core.kernels.constants import NOTHING
from gridproof.forest.learning import kernels
from gridproof.forest.learning.constants import FOREST_PLANES
from gridproof.forest.learning.kernels import Boards, Games
from gridproof.forest.learning.targets import nearest_right_cell, right_cells
from gridproof.forest.level import Level, Tile

_CODES = {
    Tile.TRAP: kernels.TRAP,
    Tile.ELITE: kernels.TRAP,
    Tile.OBSTACLE: kernels.OBSTACLE,
    Tile.EXIT: kernels.EXIT,
    " ": kernels.OUTSIDE,
}
_CODE_OF_BYTE = np.array([_CODES.get(chr(byte), 0) for byte in range(128)], np.uint8)


class ForestGames(Native):
    def __init__(self, levels: Iterable[Level], games: int, side: int) -> None:
        self._boards = boards_of(levels, side)
        self._games = new_games(games, side)
        self._levels = np.zeros(games, np.int64)

    def step(self, fresh: Array, actions: Array, observations: Array, masks: Array) -> Array:
        statuses = np.empty(len(fresh), np.int64)
        planes = observations.reshape(len(fresh), FOREST_PLANES, -1)
        games = (self._boards, self._games, self._levels)
        kernels.step_games(*games, fresh, actions, planes, masks, statuses)
        return statuses

    def expert(self, games: Array, observations: Array) -> Array:
        return nearest_right_cell(observations)

    def targets(self, games: Array, observations: Array) -> Array:
        return right_cells(observations)


def boards_of(levels: Iterable[Level], side: int) -> Boards:
    """The levels without their rooms. None may be longer than `side`."""
    texts = ("".join(row.ljust(side) for row in one.rows).ljust(side * side) for one in levels)
    tiles = np.frombuffer("".join(texts).encode(), np.uint8).reshape(-1, side * side)
    cells, facts = _CODE_OF_BYTE[tiles], np.empty((len(tiles), kernels.FACTS), np.int64)
    is_exit = cells == kernels.EXIT
    facts[:, kernels.START_CELL] = (tiles == ord(Tile.START)).argmax(axis=1)
    facts[:, kernels.EXIT_CELL] = np.where(is_exit.any(axis=1), is_exit.argmax(axis=1), NOTHING)
    facts[:, kernels.TRAP_COUNT] = (cells == kernels.TRAP).sum(axis=1)
    kernels.count_traps(cells, side)
    return Boards(cells, facts, side)


def new_games(count: int, side: int) -> Games:
    area = side * side
    opened, unlocked = np.zeros((count, area), np.int16), np.zeros(count, np.int64)
    return Games(opened, unlocked, np.zeros(area + 1, np.int64), np.zeros(area, bool))
