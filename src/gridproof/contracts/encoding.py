"""A game as observations, numbered actions and an expert: its optional part `encoding`.

It unlocks the loader, an environment, `evaluate` and `export`. A game sets `space` and `actions`
and writes the three abstract methods. All else has a default that plays by the game's own rules.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import reduce
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import NDArray

from gridproof.contracts.rules import Rules
from gridproof.contracts.source import Source
from gridproof.core.documents import dump_json
from gridproof.core.errors import IllegalMoveError, LevelError, SettingsError, located
from gridproof.core.options import Preset
from gridproof.core.puzzle import Puzzle

if TYPE_CHECKING:
    from gymnasium.spaces import Box

Array = NDArray[Any]
AnyPuzzle = Puzzle[Any, Any]

EXPERT_TIMEOUT_MS = 1000


class Basics(Protocol):
    """What an encoding needs of its `Game`."""

    @property
    def rules(self) -> Rules[Any, Any, Any]: ...

    @property
    def source(self) -> Source[Any]: ...


class Encoding(ABC):
    space: Box[Any]
    actions: int
    usual_side = most_side = 1
    """For a game whose arrays grow with its boards: the usual and the largest `side`."""
    layout: ModuleType | None = None
    """A module that names the parts of an observation, for `gridproof.learn.constants`."""
    most_steps: int | None = 200
    """An episode is cut off after this many actions. None if every episode ends by itself."""
    closing_action: int | None = None
    """The action that ends every episode, which a list of actions may therefore leave out."""
    move_noun = "move"
    """What a report calls one item of a solution."""
    excess_unit: str | None = None
    """What `excess` counts."""
    pool = Preset("The game's default settings.", {})
    """What an environment builds its levels from, beneath the user's own preset and settings."""
    pool_file: Path | None = None
    """The first training levels of `pool`, ready made by `scripts/make_pools.py`."""

    def __init__(self, game: Basics, side: int) -> None:
        self.rules, self.source, self.side = game.rules, game.source, side

    @abstractmethod
    def observe(self, state: Any) -> Array:
        """What the player sees, as a member of `space`."""

    @abstractmethod
    def action_of(self, state: Any, move: Any) -> int:
        """The number of a legal move."""

    @abstractmethod
    def move_of(self, state: Any, action: int) -> Any:
        """The move that a legal action stands for."""

    # Play

    @classmethod
    def side_for(cls, settings: Any) -> int:
        """A side that holds every level of these settings."""
        return cls.usual_side

    @classmethod
    def side_of(cls, level: Any) -> int:
        """The least side that holds a level."""
        return max(level.width, level.height) if cls.most_side > cls.usual_side else cls.usual_side

    def fitting(self, level: Any) -> Any:
        """The same level, unless it is too large for this encoding."""
        if (needed := self.side_of(level)) > self.side:
            raise SettingsError(f"side {self.side} is too small: this board needs {needed}")
        return level

    def start(self, level: Any) -> Any:
        return self.rules.start(level)

    def status(self, state: Any) -> str:
        """`playing`, `won`, `lost` or `truncated`."""
        return str(self.rules.view(state)["status"])

    def ending(self, state: Any) -> str:
        """A report's word for how a game ended or stands."""
        return {"won": "won", "lost": "lost"}.get(self.status(state), "unfinished")

    def mask(self, state: Any) -> Array:
        mask = np.zeros(self.actions, bool)
        mask[[self.action_of(state, move) for move in self.rules.legal_moves(state)]] = True
        return mask

    def play(self, state: Any, action: int) -> Any:
        return self.rules.apply(state, self.move_of(state, action))[0]

    def redeal(self, state: Any, random: np.random.Generator) -> Any:
        """A state that looks the same to the player. A game that hides anything must write this."""
        return state

    def finish(self, level: Any, solution: Sequence[Any]) -> Any:
        """The state that a solution in the game's own moves leads to."""
        state = self.start(level)
        for number, move in enumerate(solution):
            with located(f"solution[{number}]"):
                state, _ = self.rules.apply(state, move)
        return state

    def draw(self, state: Any) -> str:
        return dump_json(self.rules.view(state))

    def paint(self, seen: Array) -> Array:
        """An observation as an RGB picture of a fixed size. By default, its numbers as greys."""
        shares = (seen.astype(float) - self.space.low) / np.ptp([self.space.low, self.space.high])
        return np.kron(255 * shares.reshape(-1, seen.shape[-1], 1), np.ones((24, 24, 3))).astype(
            "B"
        )

    # The expert and the baseline

    def demonstration(self, puzzle: AnyPuzzle) -> list[int]:
        """A stored solution as actions."""
        return self._walk(self.start(puzzle.level), puzzle.solution or ())[1]

    def plan(self, state: Any, level: Any) -> list[int]:
        """The expert's next actions, or none if it has no advice.

        Where `solve` knows no win from here, it may know one from the start that comes this way.
        """
        for origin in (state, self.start(level)):
            if (moves := self.solve(origin, level)) is not None:
                states, actions = self._walk(origin, moves)
                return actions[states.index(state) :] if state in states else []
        return []

    def line(self, state: Any, level: Any) -> tuple[list[int], bool]:
        """The expert's actions from here on, and whether they win."""
        actions: list[int] = []
        while self.status(state) == "playing" and len(actions) < (self.most_steps or math.inf):
            if not (plan := self.plan(state, level)):
                break
            state, actions = reduce(self.play, plan, state), actions + plan
        return actions, self.status(state) == "won"

    def targets(self, state: Any) -> list[int] | None:
        """Every right action in a game that is not over. None if that is just the expert's."""
        return None

    def solve(self, state: Any, level: Any) -> Iterable[Any] | None:
        """Moves that win from here. The game's solver knows them only for the start of a level."""
        if state != self.start(level):
            return None
        solution = self.source.solve(level, EXPERT_TIMEOUT_MS).fields["solution"]
        return self.rules.read(self.rules.write(level) | {"solution": solution}).solution

    def greedy(self, state: Any) -> int:
        """The baseline's action. By default it looks one move ahead for a win or a loss."""
        worth = {"won": 1, "lost": -1}
        legal: list[int] = np.flatnonzero(self.mask(state)).tolist()
        return max(legal, key=lambda action: worth.get(self.status(self.play(state, action)), 0))

    def excess(self, puzzle: AnyPuzzle, state: Any) -> int | None:
        """What a win in this state cost beyond the stored solution, in `excess_unit`."""
        return None

    def _walk(self, state: Any, moves: Iterable[Any]) -> tuple[list[Any], list[int]]:
        """The state before each move of a win, and the move as an action."""
        states, actions = [], []
        for number, move in enumerate(moves):
            states.append(state)
            try:
                state, _ = self.rules.apply(state, move)
            except IllegalMoveError as error:
                raise LevelError(f"solution[{number}]: {error}") from None
            actions.append(self.action_of(states[-1], move))
        if self.ending(state) != "won":
            raise LevelError("solution: does not win")
        return states, actions
