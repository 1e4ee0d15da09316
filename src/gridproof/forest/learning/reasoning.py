"""A worked solution: the traps that it takes to prove the safe cells, and then those cells."""

from __future__ import annotations

from collections.abc import Collection
from itertools import takewhile

from gridproof.core.grid import Cell
from gridproof.forest.moves import Action
from gridproof.forest.position import KNOWN_TRAP, Position
from gridproof.forest.solve.analysis import Analysis, GroundsFinder
from gridproof.forest.solve.wording import Grounds, reason


def worked_solution(position: Position, analysis: Analysis) -> str:
    flags = list(takewhile(lambda step: step.action is Action.FLAG, analysis.steps))
    traps = {step.cell: Grounds(step.clues) for step in flags if step.cell}
    known = position.marking(traps, KNOWN_TRAP)
    safe = {cell: GroundsFinder(known).forcing(cell, False) for cell in analysis.safe}
    lines = []
    for trap in _needed(position, traps, safe.values()):
        lines.append(reason(position, trap, True, traps[trap]))
        position = position.marking([trap], KNOWN_TRAP)
    return "\n".join([*lines, *(reason(position, cell, False, why) for cell, why in safe.items())])


def _needed(
    position: Position, traps: dict[Cell, Grounds], goals: Collection[Grounds]
) -> list[Cell]:
    """A step leans on the earlier traps beside its numbers, and with the total on them all."""
    clues, needed = {clue for goal in goals for clue in goal.clues}, []
    uses_total = any(goal.uses_total for goal in goals)
    for trap in reversed(traps):
        if uses_total or clues.intersection(position.neighbours[trap]):
            needed.append(trap)
            clues.update(traps[trap].clues)
    return needed[::-1]
