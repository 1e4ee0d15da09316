"""An expert for one level, who can be asked in any state."""

from __future__ import annotations

from collections import deque
from typing import Any

from gridproof.contracts.encoding import AnyPuzzle, Encoding


class Expert:
    """It keeps its last plan, so that following it costs one search and not one for each move."""

    def __init__(self, encoding: Encoding, puzzle: AnyPuzzle) -> None:
        self._encoding, self._level = encoding, puzzle.level
        self._state: Any = None
        self._plan: deque[int] = deque()

    def action(self, state: Any) -> int | None:
        """The next action to a win, in a game that is not over. None if it knows of none."""
        if state != self._state:
            if len(self._plan) > 1 and state == self._encoding.play(self._state, self._plan[0]):
                self._plan.popleft()
            else:
                self._plan = deque(self._encoding.plan(state, self._level))
            self._state = state
        return self._plan[0] if self._plan else None
