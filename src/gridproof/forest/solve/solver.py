"""The solver: a whole level's deduction chain, and all that follows from a position."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Literal

from gridproof.core.arguments import checked
from gridproof.core.grid import Cell
from gridproof.core.options import read_number
from gridproof.core.solving import DEFAULT_TIMEOUT_MS, in_batches
from gridproof.forest import constants
from gridproof.forest.level import Level
from gridproof.forest.moves import Action, Move

if TYPE_CHECKING:
    from gridproof.core.kernels.jit import Array

WORK_PER_MS = 5000
"""Partial arrangements that stand for a millisecond. No clock decides a result."""

SolveStatus = Literal["solved", "needs_guess", "no_path", "gave_up"]
_STATUSES: Mapping[int, SolveStatus] = {
    constants.SOLVED: "solved",
    constants.NEEDS_GUESS: "needs_guess",
    constants.NO_PATH: "no_path",
    constants.GAVE_UP: "gave_up",
}


@dataclass(frozen=True)
class Result:
    status: SolveStatus
    tier: int | None = None
    """The hardest step that a solved level needs."""
    solution: tuple[Move, ...] | None = None
    """The deduction chain of a solved level: flags and digs, the room, then the exit."""
    steps: tuple[Move, ...] = ()
    """The chain as far as it goes, also where the level is not solved."""

    @property
    def solved(self) -> bool:
        return self.status == "solved"


class Solver:
    """Complete: it finds every deduction there is, and always takes the easiest."""

    def __init__(self, timeout_ms: int = DEFAULT_TIMEOUT_MS) -> None:
        self.timeout_ms = read_number("timeout_ms", timeout_ms, 0, 10**12)

    @checked
    def solve(self, level: Level) -> Result:
        return self._solve_batch([level])[0]

    @checked
    def solve_many(self, levels: Iterable[Level], workers: int | None = None) -> list[Result]:
        """What `solve` gives for each level, on all cores."""
        return in_batches(self._solve_batch, list(levels), workers)

    def _solve_batch(self, levels: Sequence[Level]) -> list[Result]:
        import numpy as np

        from gridproof.forest.solve.kernels.batch import solve_boards
        from gridproof.forest.solve.kernels.workspace import as_grid, workspace

        boards = [board for level in levels for board in level.boards()]
        tiles = as_grid(["".join(row for board in boards for row in board.rows)])[0]
        sizes = np.array([(board.height, board.width) for board in boards], np.int64)
        answers, steps = np.empty_like(sizes), np.empty((5, len(tiles)), np.int64)
        with workspace() as memory:
            solve_boards(memory, tiles, sizes, self.timeout_ms * WORK_PER_MS, answers, steps)
        moves = map(_step, *steps[:, : answers[:, 1].sum()].tolist())
        chains = ((status, list(islice(moves, count))) for status, count in answers.tolist())
        return [_result(level, [next(chains) for _ in level.boards()]) for level in levels]


def _result(level: Level, chains: Sequence[tuple[int, list[Move]]]) -> Result:
    """From the status and the chain of a level's forest, and then of its room."""
    steps: list[Move] = []
    for is_room, (status, chain) in enumerate(chains):
        steps += [Move(Action.ENTER), *chain] if is_room else chain
        if status != constants.SOLVED:
            return Result(_STATUSES[status], steps=tuple(steps))
    if level.exit is not None:
        steps += [Move(Action.LEAVE)] * (level.room is not None) + [Move(Action.EXIT)]
    solution = tuple(steps)
    return Result("solved", tier_of(solution), solution, solution)


def tier_of(chain: Sequence[Move]) -> int:
    return max((move.tier for move in chain), default=1) or 1


def read_chain(memory: Array) -> list[Move]:
    """The steps that a kernel left in its workspace."""
    count = memory["step_count"][0]
    fields = ("step_cell", "step_is_trap", "step_tier", "step_clue", "step_partner")
    return list(map(_step, *(memory[name][0, :count].tolist() for name in fields)))


@lru_cache(maxsize=2**15)
def _step(cell: int, is_trap: int, tier: int, *clues: int) -> Move:
    """Making a move takes longer than deducing it, and the same few recur in every level."""
    from gridproof.forest.solve.kernels.workspace import PAD, STRIDE

    at, *named = (Cell(one % STRIDE - PAD, one // STRIDE - PAD) for one in (cell, *clues) if one)
    return Move(Action.FLAG if is_trap else Action.DIG, at, tier, tuple(named))
