"""Many games of Forest at once."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from gridproof.contracts.encoding import Array
from gridproof.contracts.native import Native
from gridproof.core.errors import GridproofError
from gridproof.core.grid import Cell
from gridproof.core.kernels.constants import NOTHING, STATUS, WON
from gridproof.core.solving import DEFAULT_TIMEOUT_MS
from gridproof.forest.learning import advice, kernels
from gridproof.forest.learning.advice import FIRST_ACTION, GUESSED, STEPS
from gridproof.forest.learning.constants import FOREST_PLANES
from gridproof.forest.learning.kernels import FIRST_CELL, NEVER
from gridproof.forest.level import Level, Tile
from gridproof.forest.rules import Board, State
from gridproof.forest.solve.kernels.workspace import workspace
from gridproof.forest.solve.solver import WORK_PER_MS

_TILES = {
    kernels.TRAP: Tile.TRAP,
    kernels.OBSTACLE: Tile.OBSTACLE,
    kernels.EXIT: Tile.EXIT,
    kernels.OUTSIDE: " ",
}
_CODES = {tile: code for code, tile in _TILES.items()} | {Tile.ELITE: kernels.TRAP}
_CODE_OF_BYTE = np.array([_CODES.get(chr(byte), 0) for byte in range(128)], np.uint8)


class ForestGames(Native):
    def start(self, levels: Iterable[Level]) -> Array:
        """Rooms are left out."""
        side, area = self.encoding.side, self.encoding.actions
        texts = ("".join(row.ljust(side) for row in one.rows).ljust(area) for one in levels)
        tiles = np.frombuffer("".join(texts).encode(), np.uint8).reshape(-1, area)
        games = np.zeros((len(tiles), FIRST_CELL + 2 * area), np.int16)
        games[:, FIRST_CELL:-area] = cells = _CODE_OF_BYTE[tiles]
        is_exit = cells == kernels.EXIT
        games[:, kernels.START_CELL] = (tiles == ord(Tile.START)).argmax(axis=1)
        games[:, kernels.EXIT_CELL] = np.where(is_exit.any(axis=1), is_exit.argmax(axis=1), NOTHING)
        games[:, kernels.TRAP_COUNT] = (cells == kernels.TRAP).sum(axis=1)
        with workspace() as memory:
            kernels.begin_games(memory, games, side)
        return games

    def step(self, games: Array, actions: Array, observations: Array, masks: Array) -> None:
        planes = observations.reshape(len(games), FOREST_PLANES, -1)
        with workspace() as memory:
            kernels.step_games(memory, games, actions, self.encoding.side, planes, masks)

    def redeal(self, games: Array, random: np.random.Generator) -> None:
        stream = random.integers(2**63, size=1, dtype=np.uint64)
        with workspace() as memory:
            tangled = advice.redeal(memory, games, self.encoding.side, stream)
        if tangled != NOTHING:
            raise GridproofError(
                f"game {tangled} is too tangled for its traps to be dealt anew; "
                "exact=True restores it with the traps that it had"
            )

    def state_of(self, game: Array) -> State:
        side = self.encoding.side
        cells, opened = game[FIRST_CELL:][: 2 * side * side].reshape(2, side, side)
        tiles = [[_TILES.get(holds, Tile.EMPTY) for holds in row] for row in cells.tolist()]
        tiles[game[kernels.START_CELL] // side][game[kernels.START_CELL] % side] = Tile.START
        level = Level([text for row in tiles if (text := "".join(row).rstrip())])
        dug = frozenset(Cell(x, y) for y, x in np.argwhere(opened != NEVER).tolist())
        is_unlocked = game[kernels.UNLOCKED] != NEVER
        return State(
            Board(level, dug - level.traps, sprung=dug & level.traps, is_unlocked=is_unlocked)
        )

    def expert(self, games: Array) -> Array:
        return self.follow(games.copy(), most=1)[1][:, FIRST_ACTION]

    def targets(self, games: Array) -> Array:
        return np.asarray(self.follow(games.copy(), most=1)[0] == 0)

    def values(self, games: Array) -> Array:
        _, facts = self.follow(games := games.copy())
        wins = (games[:, STATUS] == WON) & (facts[:, GUESSED] == NOTHING)
        return np.where(wins, facts[:, STEPS], NOTHING)

    def follow(self, games: Array, most: int = NEVER) -> tuple[Array, Array]:
        """Let the expert play on. Returns the two results of `advice.follow_expert`."""
        right = np.full((len(games), self.encoding.actions), NEVER, np.int16)
        facts, budget = (
            np.zeros((len(games), advice.FACTS), np.int64),
            DEFAULT_TIMEOUT_MS * WORK_PER_MS,
        )
        with workspace() as memory:
            advice.follow_expert(memory, games, self.encoding.side, most, budget, right, facts)
        return right, facts
