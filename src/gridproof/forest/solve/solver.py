"""The solver: a whole level's deduction chain, and all that follows from a position."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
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
        from gridproof.forest.solve.kernels.solve import solve_board
        from gridproof.forest.solve.kernels.workspace import as_grid, workspace

        steps: list[Move] = []
        for board in level.boards():
            with workspace() as memory:
                status = solve_board(memory, as_grid(board.rows), self.timeout_ms * WORK_PER_MS)
                chain = read_chain(memory)
            steps += chain if board is level else [Move(Action.ENTER), *chain]
            if status != constants.SOLVED:
                return Result(_STATUSES[status], steps=tuple(steps))
        if level.exit is not None:
            steps += [Move(Action.LEAVE)] * (level.room is not None) + [Move(Action.EXIT)]
        solution = tuple(steps)
        return Result("solved", tier_of(solution), solution, solution)

    @checked
    def solve_many(self, levels: Iterable[Level], workers: int | None = None) -> list[Result]:
        """What `solve` gives for each level, on all cores."""
        return in_batches(lambda batch: map(self.solve, batch), list(levels), workers)


def tier_of(chain: Sequence[Move]) -> int:
    return max((move.tier for move in chain), default=1) or 1


def read_chain(memory: Array) -> list[Move]:
    """The steps that a kernel left in its workspace."""
    from gridproof.forest.solve.kernels.workspace import PAD, STRIDE

    def cell_at(index: int) -> Cell:
        return Cell(index % STRIDE - PAD, index // STRIDE - PAD)

    count = memory["step_count"][0]
    fields = ("step_cell", "step_is_trap", "step_tier", "step_clue", "step_partner")
    columns = (memory[name][0, :count].tolist() for name in fields)
    return [
        Move(
            Action.FLAG if is_trap else Action.DIG,
            cell_at(cell),
            tier,
            tuple(cell_at(clue) for clue in clues if clue),
        )
        for cell, is_trap, tier, *clues in zip(*columns, strict=True)
    ]
