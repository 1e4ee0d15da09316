"""Rockets-v1: levels of the training preset, and an expert that consults no stored solution."""

from __future__ import annotations

from pathlib import Path

from gridproof.contracts.encoding import EXPERT_TIMEOUT_MS, AnyPuzzle
from gridproof.core.options import Preset
from gridproof.rockets import Arrow, BFSSolver, Start, State
from gridproof.rockets.learning.encoding import RocketsEncoding
from gridproof.rockets.play import action_of
from gridproof.rockets.settings import PRESETS

_TRAIN = PRESETS["train"]
_COLUMNS_ONLY = {"all_solutions": False, "rate": False}
"""These add columns to a corpus, and a pool has none."""


class RocketsV1(RocketsEncoding):
    version = 1
    pool = Preset(_TRAIN.help, {**_TRAIN.options, **_COLUMNS_ONLY, "solver": 2}, _TRAIN.balance_by)
    pool_file = Path(__file__).with_name("pool-v1.jsonl.xz")

    def plan(self, state: State, puzzle: AnyPuzzle) -> list[int]:
        """One action, so that the advice depends on the position and not on the way to it."""
        action = next_action(state, self.side)
        return [] if action is None else [action]

    def targets(self, state: State) -> list[int]:
        return right_actions(state, self.side)


def next_action(state: State, side: int) -> int | None:
    solution = _solver(state).solve(state.level, state.arrows).solution
    return None if solution is None else _missing(state, solution, side)[0]


def right_actions(state: State, side: int) -> list[int]:
    """The arrows of every shortest way to complete the placed ones, or Start if these win."""
    found = _solver(state).solve_all(state.level, state.arrows)
    solutions = () if found.solution is None else (found.solution, *found.solutions)
    return sorted({action for one in solutions for action in _missing(state, one, side)})


def _solver(state: State) -> BFSSolver:
    return BFSSolver(depth_cap=state.level.budget, timeout_ms=EXPERT_TIMEOUT_MS)


def _missing(state: State, solution: tuple[Arrow, ...], side: int) -> list[int]:
    arrows = solution[len(state.arrows) :]
    return [action_of(arrow, side) for arrow in arrows] or [action_of(Start(), side)]
