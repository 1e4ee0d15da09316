"""A worked solution: the traps that it takes to prove one cell safe, and then that cell."""

from __future__ import annotations

from itertools import takewhile

from gridproof.core.grid import Cell
from gridproof.forest.moves import Action
from gridproof.forest.position import KNOWN_TRAP, Position
from gridproof.forest.solve.analysis import Analysis, GroundsFinder
from gridproof.forest.solve.wording import Grounds, reason


def first_safe_cell(analysis: Analysis) -> Cell:
    digs = (step.cell for step in analysis.steps if step.action is Action.DIG)
    return next(digs, None) or analysis.safe[0]


def worked_solution(position: Position, analysis: Analysis) -> str:
    goal = first_safe_cell(analysis)
    flags = list(takewhile(lambda step: step.action is Action.FLAG, analysis.steps))
    traps = {step.cell: Grounds(step.clues) for step in flags if step.cell}
    if len(flags) < len(analysis.steps):
        grounds = Grounds(analysis.steps[len(flags)].clues)
    else:
        finder = GroundsFinder(position.marking(traps, KNOWN_TRAP))
        grounds = finder.with_misfit(finder.forcing(goal, False), goal, False)
    lines = []
    for trap in _needed(position, traps, grounds):
        lines.append(reason(position, trap, True, traps[trap]))
        position = position.marking([trap], KNOWN_TRAP)
    return "\n".join([*lines, reason(position, goal, False, grounds)])


def _needed(position: Position, traps: dict[Cell, Grounds], last: Grounds) -> list[Cell]:
    """A step leans on the earlier traps beside its numbers, and with the total on them all."""
    clues, needed = set(last.clues), []
    for trap in reversed(traps):
        if last.uses_total or clues.intersection(position.neighbours[trap]):
            needed.append(trap)
            clues.update(traps[trap].clues)
    return needed[::-1]
