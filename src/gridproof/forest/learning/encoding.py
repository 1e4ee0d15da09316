"""Forest as planes of the view, and one action for each cell: dig it, or take it if it is the exit.

There is one life, as in a proof. Flags, items and rooms are left out, since no win needs them.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from gymnasium.spaces import Box

from gridproof.contracts.encoding import AnyPuzzle, Array, Basics, Encoding
from gridproof.core.errors import LevelError
from gridproof.core.grid import Cell
from gridproof.core.kernels.constants import MOST
from gridproof.forest import rules
from gridproof.forest.constants import MAX_SIDE
from gridproof.forest.learning import constants as planes
from gridproof.forest.learning.frame import paint
from gridproof.forest.level import Level
from gridproof.forest.moves import Action, Move
from gridproof.forest.position import DIGITS, FLAG, HIDDEN, Position, position_of
from gridproof.forest.rules import State
from gridproof.forest.settings import DEFAULT_SIDE, Settings
from gridproof.forest.solve.analysis import analyse

_MARKS = np.frombuffer(f"{DIGITS}?*#E".encode(), np.uint8)[:, None, None]
"""What the view shows on each plane, up to the exit's."""


class ForestEncoding(Encoding):
    usual_side = DEFAULT_SIDE
    most_side = MAX_SIDE
    layout = planes
    most_steps = None
    paint = staticmethod(paint)
    pool_file = Path(__file__).with_name("pool-v1.jsonl.xz")

    def __init__(self, game: Basics, side: int) -> None:
        super().__init__(game, side)
        self.actions = side * side
        self.space = Box(0, MOST, (planes.FOREST_PLANES, side, side), np.uint8)

    @classmethod
    def side_for(cls, settings: Settings) -> int:
        return max(max(recipe.width, recipe.height) for recipe in settings.extremes())

    def start(self, level: Level) -> State:
        return rules.start(level, lives=1)

    def status(self, state: State) -> str:
        return state.status

    def observe(self, state: State) -> Array:
        level, position = state.level, position_of(state.forest)
        marks = "".join(position.view).replace(FLAG, HIDDEN)
        view = np.frombuffer(marks.encode(), np.uint8).reshape(level.height, -1)
        seen = np.zeros(self.space.shape, np.uint8)
        seen[: planes.START, : level.height, : level.width] = view == _MARKS
        seen[planes.START, level.start.y, level.start.x] = 1
        seen[planes.UNLOCKED] = state.forest.is_unlocked
        seen[planes.TRAPS_HIGH], seen[planes.TRAPS] = divmod(len(level.traps), MOST + 1)
        return seen

    def action_of(self, state: State, move: Move) -> int:
        assert move.cell is not None
        return self._action(move.cell)

    def move_of(self, state: State, action: int) -> Move:
        y, x = divmod(action, self.side)
        return Move(Action.DIG, (x, y))

    def mask(self, state: State) -> Array:
        seen = self.observe(state)
        legal = seen[planes.HIDDEN] | seen[planes.EXIT] & seen[planes.UNLOCKED]
        return np.asarray(legal.ravel() & (state.status == "playing"), bool)

    def demonstration(self, puzzle: AnyPuzzle) -> list[int]:
        """The solution's digs, up to the point at which the exit can be taken."""
        state = shown = self.start(puzzle.level)
        actions: list[int] = []
        for move in puzzle.solution or ():
            if state.status != "playing" or shown.forest.is_unlocked:
                break
            before, (state, _) = state, rules.apply(state, move)
            dug = before.forest.chord(move.cell) if move.action is Action.CHORD else [move.cell]
            for cell in dug:
                is_new = cell in state.forest.opened and cell not in shown.forest.opened
                if is_new and not shown.forest.is_unlocked:
                    actions.append(self._action(cell))
                    shown = self.play(shown, actions[-1])
        if shown.forest.is_unlocked:
            return [*actions, self._action(puzzle.level.exit)]
        if shown.status != "won":
            raise LevelError("solution: does not win")
        return actions

    def plan(self, state: State, level: Level) -> list[int]:
        """The exit if it is open, or else the cell nearest to it that the view proves safe."""
        goal = state.level.exit
        if goal is not None and state.forest.is_unlocked:
            return [self._action(goal)]
        safe = analyse(position_of(state.forest)).safe
        return [self._action(min(safe, key=lambda cell: _distance(cell, goal)))] if safe else []

    def greedy(self, state: State) -> int:
        """The exit if it is open, or else the cell that looks safest by single numbers."""
        goal, position = state.level.exit, position_of(state.forest)
        if goal is not None and state.forest.is_unlocked:
            return self._action(goal)
        risks = _risks(position)
        return self._action(min(risks, key=lambda cell: (risks[cell], _distance(cell, goal))))

    def finish(self, level: Level, solution: Sequence[Move]) -> State:
        return rules.replay(level, solution).state

    def ending(self, state: State) -> str:
        return {"playing": "unfinished", "lost": "trap", "won": "won"}[state.status]

    def draw(self, state: State) -> str:
        return str(position_of(state.forest))

    def _action(self, cell: Cell) -> int:
        return cell.y * self.side + cell.x


def _distance(cell: Cell, goal: Cell | None) -> int:
    return 0 if goal is None else abs(cell.x - goal.x) + abs(cell.y - goal.y)


def _risks(position: Position) -> dict[Cell, float]:
    """For each hidden cell, the worst odds that a number beside it gives, or else the board's."""
    hidden = position.find(HIDDEN)
    odds = {
        clue: position.need(clue) / len(around)
        for clue in position.find(DIGITS)
        if (around := position.around(clue))
    }
    elsewhere = (position.traps or 0) / len(hidden)
    return {
        cell: max((odds[clue] for clue in position.around(cell, DIGITS)), default=elsewhere)
        for cell in hidden
    }
