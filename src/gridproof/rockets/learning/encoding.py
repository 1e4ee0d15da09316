"""Rockets as planes and numbered actions: an arrow on a tile, or Start."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from gymnasium.spaces import Box

from gridproof import rockets
from gridproof.contracts.encoding import EXPERT_TIMEOUT_MS, AnyPuzzle, Array, Basics, Encoding
from gridproof.core.grid import DIRECTIONS
from gridproof.core.kernels.constants import MOST
from gridproof.core.options import Preset
from gridproof.rockets import Arrow, Level, Start, State
from gridproof.rockets.constants import ACTION_SIDE, MAX_SIDE
from gridproof.rockets.learning import constants as planes
from gridproof.rockets.learning.frame import paint
from gridproof.rockets.learning.greedy import greedy_move
from gridproof.rockets.play import action_of, move_of
from gridproof.rockets.settings import PRESETS

_TRAIN = PRESETS["train"]
_NO_COLUMNS = {"all_solutions": False, "rate": False}
"""These only add columns to a corpus, and a pool has none."""


class RocketsEncoding(Encoding):
    usual_side = ACTION_SIDE
    most_side = MAX_SIDE
    layout = planes
    most_steps = None
    paint = staticmethod(paint)
    move_noun = "arrow"
    excess_unit = "arrows beyond the fewest"
    pool = Preset(_TRAIN.help, {**_TRAIN.options, **_NO_COLUMNS}, _TRAIN.balance_by)
    pool_file = Path(__file__).with_name("pool-v1.jsonl.xz")

    def __init__(self, game: Basics, side: int) -> None:
        super().__init__(game, side)
        self.actions = 4 * side * side + 1
        self.closing_action = action_of(Start(), side)
        self.space = Box(0, MOST, (planes.ROCKETS_PLANES, side, side), np.uint8)

    @classmethod
    def side_for(cls, settings: rockets.Settings) -> int:
        return max(settings.highs.width, settings.highs.height)

    def status(self, state: State) -> str:
        return state.status

    def observe(self, state: State) -> Array:
        level, seen = state.level, np.zeros(self.space.shape, np.uint8)
        floor = seen[:, : level.height, : level.width]
        floor[planes.FLOOR] = 1
        for way, border in zip(DIRECTIONS, _BORDERS, strict=True):
            floor[planes.WALL + way][border] = 1
        for edges, is_gap in ((level.walls, False), (level.gaps, True)):
            for cell, way in edges:
                for (x, y), side in ((cell, way), (level.next_cell(cell, way), way.opposite)):
                    seen[planes.WALL + side, y, x] = not is_gap
                    seen[planes.GAP + side, y, x] = is_gap
        directed = {planes.MOUSE: level.mice, planes.CAT: level.cats, planes.ARROW: state.arrows}
        for first, pieces in directed.items():
            for (x, y), way in pieces:
                seen[first + way, y, x] += seen[first + way, y, x] < MOST
        for plane, cells in ((planes.ROCKET, level.rockets), (planes.HOLE, level.holes)):
            for x, y in cells:
                seen[plane, y, x] = 1
        seen[planes.STOCK : planes.STOCK + 4] = np.array(state.stock_left)[:, None, None]
        seen[planes.ARROWS_LEFT] = state.arrows_left
        seen[planes.ARCADE] = level.rules == "arcade"
        return seen

    def action_of(self, state: State, move: Arrow | Start) -> int:
        return action_of(move, self.side)

    def move_of(self, state: State, action: int) -> Arrow | Start:
        return move_of(action, self.side)

    def mask(self, state: State) -> Array:
        level, mask = state.level, np.zeros(self.actions, bool)
        if state.result is None:
            arrows = mask[:-1].reshape(4, self.side, self.side)
            arrows[np.array(state.stock_left) > 0, : level.height, : level.width] = True
            for x, y in (*level.rockets, *level.holes, *dict(state.arrows)):
                arrows[:, y, x] = False
            mask[-1] = True
        return mask

    def demonstration(self, puzzle: AnyPuzzle) -> list[int]:
        return [action_of(move, self.side) for move in (*(puzzle.solution or ()), Start())]

    def plan(self, state: State, level: Level) -> list[int]:
        """One action, so that the advice depends on the position and not on the way to it."""
        solver = rockets.BFSSolver(depth_cap=level.budget, timeout_ms=EXPERT_TIMEOUT_MS)
        if (solution := solver.solve(level, state.arrows).solution) is None:
            return []
        missing = solution[len(state.arrows) :]
        return [action_of(missing[0] if missing else Start(), self.side)]

    def greedy(self, state: State) -> int:
        return action_of(greedy_move(state), self.side)

    def excess(self, puzzle: AnyPuzzle, state: State) -> int | None:
        return None if puzzle.solution is None else len(state.arrows) - len(puzzle.solution)

    def finish(self, level: Level, solution: Sequence[Arrow]) -> State:
        return State(level, tuple(solution), rockets.replay(level, solution))

    def ending(self, state: State) -> str:
        return "unfinished" if state.result is None else state.result.ending

    def draw(self, state: State) -> str:
        return rockets.draw(state.level, state.arrows)


_BORDERS = (np.s_[0, :], np.s_[:, -1], np.s_[-1, :], np.s_[:, 0])
