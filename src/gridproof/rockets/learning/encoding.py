"""Rockets as planes and numbered actions: an arrow on a tile, or Start."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from gymnasium.spaces import Box

from gridproof import rockets
from gridproof.contracts.encoding import EXPERT_TIMEOUT_MS, AnyPuzzle, Array, Basics, Encoding
from gridproof.core.grid import DIRECTIONS
from gridproof.core.kernels.constants import MOST
from gridproof.rockets import Arrow, Level, Start, State
from gridproof.rockets.constants import ACTION_SIDE, MAX_SIDE
from gridproof.rockets.learning import constants as planes
from gridproof.rockets.learning.frame import paint
from gridproof.rockets.learning.greedy import greedy_move
from gridproof.rockets.play import action_of, move_of


class RocketsEncoding(Encoding):
    usual_side = ACTION_SIDE
    most_side = MAX_SIDE
    layout = planes
    most_steps = None
    paint = staticmethod(paint)
    move_noun = "arrow"
    excess_unit = "arrows beyond the fewest"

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
        return self._actions(puzzle.solution or ())

    def plan(self, state: State, puzzle: AnyPuzzle) -> list[int]:
        solver = rockets.BFSSolver(depth_cap=state.level.budget, timeout_ms=EXPERT_TIMEOUT_MS)
        solution = solver.solve(state.level, placed=state.arrows).solution
        if solution is None and _can_complete(state, puzzle.solution):
            solution = puzzle.solution
        if solution is None:
            return []
        return self._actions([arrow for arrow in solution if arrow not in state.arrows])

    def greedy(self, state: State) -> int:
        return action_of(greedy_move(state), self.side)

    def excess(self, puzzle: AnyPuzzle, state: State) -> int | None:
        return None if puzzle.solution is None else len(state.arrows) - len(puzzle.solution)

    def finish(self, level: Level, solution: Sequence[Arrow]) -> State:
        return State(level, tuple(solution), rockets.replay(level, solution))

    def ending(self, state: State) -> str:
        return "unfinished" if state.result is None else state.result.outcome

    def draw(self, state: State) -> str:
        return rockets.draw(state.level, state.arrows)

    def _actions(self, arrows: Sequence[Arrow]) -> list[int]:
        return [*(action_of(arrow, self.side) for arrow in arrows), action_of(Start(), self.side)]


_BORDERS = (np.s_[0, :], np.s_[:, -1], np.s_[-1, :], np.s_[:, 0])


def _can_complete(state: State, stored: Sequence[Arrow] | None) -> bool:
    """A corpus may have been solved with more patience than the expert has."""
    if stored is None or not set(state.arrows) <= set(stored):
        return False
    return rockets.replay(state.level, stored).won
