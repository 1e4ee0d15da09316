"""Supposing that a cell is otherwise, and following that step by step to something that breaks.

Where no number forces a next step, the argument splits into the two cases of one cell.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridproof.core.grid import Cell
from gridproof.forest.position import FLAG, HIDDEN, Position

_MAX_SPLITS, _MAX_CASES, _MAX_COUNTED_CLUES = 3, 1000, 12

Supposed = dict[Cell, bool]
"""True for a trap."""


class Step(NamedTuple):
    clue: Cell
    cells: list[Cell]
    are_traps: bool


class Broken(NamedTuple):
    """A number with too many or too few traps."""

    clue: Cell
    has_too_many: bool


class Miscount(NamedTuple):
    """The traps placed so far, and those that some numbers with no cell in common still need."""

    placed: list[Cell]
    needs: dict[Cell, int]
    room: int | None
    """The other hidden cells, if even those make too few traps. None if there are too many."""


class Split(NamedTuple):
    cell: Cell
    if_trap: Argument
    if_safe: Argument


class Argument(NamedTuple):
    steps: list[Step]
    ending: Broken | Miscount | Split
    leans_on: set[Cell]
    """The cells whose content it takes as given."""


class Supposer:
    def __init__(self, position: Position, clues: Sequence[Cell], uses_total: bool) -> None:
        self.position, self.uses_total = position, uses_total
        self.around = {clue: position.around(clue) for clue in clues}
        self.needs = {clue: position.need(clue) for clue in clues}
        self.hidden = position.count(HIDDEN + FLAG)
        touches = Counter(near for cells in self.around.values() for near in cells)
        self.shared = [cell for cell, count in touches.most_common() if count > 1]
        self.cases = 0

    def refute(self, supposed: Supposed) -> Argument | None:
        """An argument with the fewest splits. None if it would take too many."""
        arguments = (self._argue(supposed, splits) for splits in range(_MAX_SPLITS + 1))
        return next(filter(None, arguments), None)

    def _argue(self, supposed: Supposed, splits: int) -> Argument | None:
        self.cases += 1
        wants = {}
        for clue, cells in self.around.items():
            free = [cell for cell in cells if cell not in supposed]
            need = self.needs[clue] - sum(supposed.get(cell, False) for cell in cells)
            if not 0 <= need <= len(free):
                return Argument([], Broken(clue, need < 0), self._given(clue, supposed, need < 0))
            if free:
                wants[clue] = (free, need)
        if self.uses_total and (miscount := self._miscount(supposed, wants)):
            return miscount
        for clue, (free, need) in wants.items():
            if need in (0, len(free)):
                rest = self._argue(supposed | dict.fromkeys(free, need > 0), splits)
                if rest is None or not (used := [cell for cell in free if cell in rest.leans_on]):
                    return rest
                given = rest.leans_on.difference(free) | self._given(clue, supposed, not need)
                return Argument([Step(clue, used, need > 0), *rest.steps], rest.ending, given)
        return self._split(supposed, splits) if splits else None

    def _given(self, clue: Cell, supposed: Supposed, are_traps: bool) -> set[Cell]:
        return {cell for cell in self.around[clue] if supposed.get(cell) is are_traps}

    def _split(self, supposed: Supposed, splits: int) -> Argument | None:
        for cell in self.shared:
            if cell not in supposed and self.cases < _MAX_CASES:
                trap = self._argue(supposed | {cell: True}, splits - 1)
                safe = trap and self._argue(supposed | {cell: False}, splits - 1)
                if trap and safe:
                    given = (trap.leans_on | safe.leans_on) - {cell}
                    return Argument([], Split(cell, trap, safe), given)
        return None

    def _miscount(
        self, supposed: Supposed, wants: dict[Cell, tuple[list[Cell], int]]
    ) -> Argument | None:
        placed = [cell for cell, is_trap in supposed.items() if is_trap]
        spare = self.position.traps_left - len(placed)
        areas = [(clue, set(free)) for clue, (free, _) in wants.items()][:_MAX_COUNTED_CLUES]
        for clues in sorted(_apart(areas), key=len):
            needs = {clue: wants[clue][1] for clue in clues}
            room = self.hidden - len(supposed) - sum(len(wants[clue][0]) for clue in clues)
            if not 0 <= spare - sum(needs.values()) <= room:
                is_short = spare > sum(needs.values())
                return Argument(
                    [], Miscount(placed, needs, room if is_short else None), {*supposed}
                )
        return None


def _apart(areas: Sequence[tuple[Cell, set[Cell]]]) -> Iterator[list[Cell]]:
    """Every choice of numbers of which no two share a cell."""
    yield []
    for place, (clue, cells) in enumerate(areas):
        others = [other for other in areas[place + 1 :] if cells.isdisjoint(other[1])]
        yield from ([clue, *rest] for rest in _apart(others))
