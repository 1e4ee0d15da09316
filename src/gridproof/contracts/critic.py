"""Critic: the optional part that `critique` needs of a game."""

from __future__ import annotations

from typing import Any, Protocol

from gridproof.core.puzzle import Puzzle, Report

CRITIQUE_TIMEOUT_MS = 10_000


class Critic(Protocol):
    def __call__(self, puzzle: Puzzle[Any, Any], timeout_ms: int, /) -> Report:
        """Review any level within this much work. The report is `ok` if the level can be won.

        Fields: `status` as `solve` gives it, and the game's own.
        """
