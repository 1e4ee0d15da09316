"""All that follows from a position, and the fewest numbers that something follows from."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import isnan
from typing import Literal

from gridproof.core.errors import LevelError, counted
from gridproof.core.grid import Cell
from gridproof.core.solving import DEFAULT_TIMEOUT_MS
from gridproof.forest import constants
from gridproof.forest.moves import Action, Move
from gridproof.forest.position import DIGITS, FLAG, HIDDEN, KNOWN_TRAP, OBSTACLE, Position, marked
from gridproof.forest.solve.solver import WORK_PER_MS, read_chain
from gridproof.forest.solve.wording import Grounds, listed, number_at

_BUDGET = DEFAULT_TIMEOUT_MS * WORK_PER_MS
# Looking for fewer clues only polishes an answer, so it gets a small budget. A try costs a unit
# for each cell of the board, and one for each partial arrangement that it counts.
_POLISH_BUDGET = 400_000
_CALL_COST = 300


@dataclass(frozen=True)
class Analysis:
    """What a position forces. After `gave_up` the lists are true but may be short."""

    status: Literal["solved", "gave_up"]
    safe: tuple[Cell, ...]
    traps: tuple[Cell, ...]
    """Hidden cells only, flagged or not."""
    probability: tuple[tuple[float | None, ...], ...] | None
    """Each hidden cell's exact chance of a trap, by rows. None after `gave_up` or with no total."""
    steps: tuple[Move, ...]
    """The deductions of tiers 1 and 2, each of which may lean on those before it."""


def analyse(position: Position) -> Analysis:
    """Judge every hidden cell. Raises LevelError, naming the cells, if the numbers disagree."""
    import numpy as np

    from gridproof.forest.solve.kernels.solve import judge_view
    from gridproof.forest.solve.kernels.workspace import as_grid, unpadded, workspace

    grid = as_grid(position.view)
    is_hidden = (grid == constants.HIDDEN) | (grid == constants.FLAG)
    with workspace() as memory:
        status = judge_view(memory, grid, _total(position), _BUDGET)
        steps = tuple(read_chain(memory))
        verdicts = np.where(is_hidden, unpadded(memory, "verdict"), constants.UNDECIDED)
        chances = np.where(is_hidden, unpadded(memory, "probability"), np.nan)
    if status == constants.IMPOSSIBLE:
        raise LevelError(_contradiction(position))
    if status == constants.GAVE_UP:
        safe, traps = (
            tuple(step.cell for step in steps if step.cell and step.action is action)
            for action in (Action.DIG, Action.FLAG)
        )
        return Analysis("gave_up", safe, traps, None, steps)
    safe, traps = (
        tuple(Cell(x, y) for y, x in np.argwhere(verdicts == verdict).tolist())
        for verdict in (constants.SAFE, constants.TRAPPED)
    )
    rows = tuple(tuple(None if isnan(p) else p for p in row) for row in chances.tolist())
    return Analysis("solved", safe, traps, None if position.traps is None else rows, steps)


def _total(position: Position) -> int:
    return constants.NO_TOTAL if position.traps is None else position.traps


class GroundsFinder:
    """Shrinks the grounds for deductions in one position, until its budget is spent."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.budget = _POLISH_BUDGET
        beside = {
            near for cell in position.find(HIDDEN + FLAG) for near in position.neighbours[cell]
        }
        self.clues = [
            clue for clue in position.find(DIGITS) if clue in beside or position.need(clue) != 0
        ]
        self._bare = marked(position.view, position.find(DIGITS), OBSTACLE)

    def forcing(self, cell: Cell, is_trap: bool) -> Grounds:
        """Why a forced cell cannot be otherwise."""
        by_distance = sorted(self.clues, key=lambda c: (c.x - cell.x) ** 2 + (c.y - cell.y) ** 2)
        return self._shrink(self._otherwise(cell, is_trap), by_distance)

    def _otherwise(self, cell: Cell, is_trap: bool) -> list[str]:
        return marked(self._bare, [cell], OBSTACLE if is_trap else KNOWN_TRAP)

    def conflict(self) -> Grounds:
        """Why a position that contradicts itself does."""
        return self._shrink(self._bare, self.clues)

    def _shrink(self, bare: Sequence[str], clues: list[Cell]) -> Grounds:
        has_total = self.position.traps is not None
        uses_total = has_total and not self._clash(bare, clues, constants.NO_TOTAL)
        total = _total(self.position) if uses_total else constants.NO_TOTAL

        def clash(chosen: Sequence[Cell]) -> bool:
            return self.budget > 0 and self._clash(bare, chosen, total)

        needed = [] if uses_total and clash([]) else _irreducible([], clues, clash)
        return Grounds(tuple(_smaller(needed, clues, clash)), uses_total)

    def _clash(self, bare: Sequence[str], clues: Sequence[Cell], total: int) -> bool:
        from gridproof.forest.solve.kernels.solve import judge_view
        from gridproof.forest.solve.kernels.workspace import as_grid, workspace

        grid = as_grid(bare).copy()
        for x, y in clues:
            grid[y, x] = ord(self.position.view[y][x])
        grid.flags.writeable = False  # as every other caller's is, so one compiled kernel serves
        with workspace() as memory:
            status = judge_view(memory, grid, total, _POLISH_BUDGET)
            self.budget -= _CALL_COST + grid.size + int(memory["work"][0])
        return status == constants.IMPOSSIBLE


Clash = Callable[[Sequence[Cell]], bool]


def _irreducible(kept: list[Cell], clues: list[Cell], clash: Clash) -> list[Cell]:
    """Clues that clash together with `kept`, with none to spare. Early ones are preferred.

    This is Junker's QuickXplain.
    """
    if len(clues) <= 1:
        return clues
    near, far = clues[: len(clues) // 2], clues[len(clues) // 2 :]
    from_far = [] if clash(kept + near) else _irreducible(kept + near, far, clash)
    if from_far and clash(kept + from_far):
        return from_far
    return _irreducible(kept + from_far, near, clash) + from_far


def _smaller(needed: list[Cell], clues: list[Cell], clash: Clash) -> Sequence[Cell]:
    """A set with none to spare need not be the smallest, so try small sets of the first clues."""
    for size in range(1, min(len(needed), 5)):
        subsets = combinations(clues[: size + 3], size)
        if (found := next(filter(clash, subsets), None)) is not None:
            return found
    return needed


def _contradiction(position: Position) -> str:
    for clue in position.find(DIGITS):
        need, hidden = position.need(clue), len(position.around(clue))
        if need < 0:
            known = counted(len(position.around(clue, KNOWN_TRAP)), "known trap")
            return f"view: {number_at(position, clue)} touches {known}"
        if need > hidden:
            return (
                f"view: {number_at(position, clue)} needs {counted(need, 'more trap')} "
                f"but touches {counted(hidden, 'hidden cell')}"
            )
    grounds = GroundsFinder(position).conflict()
    numbers = listed([number_at(position, clue) for clue in grounds.clues], limit=12)
    if grounds.uses_total:
        return f"view: {numbers} cannot be met with a total of {counted(_total(position), 'trap')}"
    return f"view: {numbers} contradict each other"
