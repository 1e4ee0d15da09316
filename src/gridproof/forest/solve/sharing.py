"""Weighing numbers against each other by the cells that they share, as a person does.

One number against another is the commonest case, and both 1s of a 1-2-1 against its 2 the next.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from gridproof.core.grid import Cell
from gridproof.forest.position import Position

_MAX_CLUES = 6


@dataclass(frozen=True)
class Group:
    """Some numbers, their hidden cells, and the traps that they still need in all."""

    clues: tuple[Cell, ...]
    cells: Counter[Cell]
    """A cell counts once for each of the numbers that it touches, and so does a trap in it."""
    need: int


@dataclass(frozen=True)
class Sharing:
    """One group needs traps, and another limits how many of those their shared cells may hold."""

    needing: Group
    limiting: Group

    @property
    def shared(self) -> set[Cell]:
        return self.needing.cells.keys() & self.limiting.cells.keys()

    @property
    def outside(self) -> set[Cell]:
        return self.needing.cells.keys() - self.shared

    @property
    def beyond(self) -> set[Cell]:
        return self.limiting.cells.keys() - self.shared

    @property
    def counts_twice(self) -> bool:
        return self.needing.cells.total() > len(self.needing.cells)

    @property
    def slack(self) -> int:
        """At 0, every cell outside is a trap and every cell beyond is safe."""
        return self.limiting.need + len(self.outside) - self.needing.need


def _group(position: Position, clues: Sequence[Cell]) -> Group:
    cells = Counter(near for clue in clues for near in position.around(clue))
    return Group(tuple(clues), cells, sum(map(position.need, clues)))


def sharings(position: Position, clues: Sequence[Cell]) -> Iterator[Sharing]:
    """Every sound way to weigh some of a few clues against the rest."""
    for size in range(1, len(clues) if len(clues) <= _MAX_CLUES else 0):
        for chosen in combinations(clues, size):
            needing = _group(position, chosen)
            limiting = _group(position, [clue for clue in clues if clue not in chosen])
            # A trap that counts twice towards the need must count twice against the limit.
            if all(times <= max(1, limiting.cells[near]) for near, times in needing.cells.items()):
                yield Sharing(needing, limiting)
