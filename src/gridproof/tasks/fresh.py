"""Endless tasks from the train split, each of which follows from a seed and its number."""

from __future__ import annotations

from typing import Any

from gridproof import api
from gridproof.contracts.game import Game
from gridproof.core.options import Options, read_number
from gridproof.core.puzzle import Puzzle
from gridproof.core.random import fold

_SEEDS = 3_000_000_000
"""The suite's tracks come from the seeds above."""


def fresh_puzzle(
    game: Game, seed: int, number: int, difficulty: int, more: Options
) -> Puzzle[Any, Any]:
    """`difficulty` is a rung of the game's ladder, and `more` are settings laid over it."""
    words = game.words()
    rung = words.ladder[read_number("difficulty", difficulty, 0, len(words.ladder) - 1)]
    first = fold(fold(0, seed), number) % _SEEDS
    puzzles = api.stream(game.name, "train", first, workers=1, **{**rung, **more})
    question = words.question
    return next(one for one in puzzles if not question or question.pose(one.level) is not None)
