"""Working out what the marks of one grid mean.

Every layout is paired with every choice of meanings. Those under which the numbers can be right
are kept, and of them the least odd. If several remain and differ, the user must choose.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod

from gridproof.core.documents import Document
from gridproof.core.errors import LevelError, quoted
from gridproof.core.grid import Cell
from gridproof.core.readings import settle
from gridproof.forest.formats.boards import holds_its_traps, level_of, position_document
from gridproof.forest.formats.layouts import Layout, layouts
from gridproof.forest.formats.marks import BLANK, GAP, MEANINGS, write_marks
from gridproof.forest.level import checked_rows
from gridproof.forest.position import DIGITS, FLAG, HIDDEN, KNOWN_TRAP, OBSTACLE

MAX_CHOICES = 50
_OWN = frozenset(DIGITS + "?F*#E.")

# How much each thing speaks against a reading. Each outweighs those before, and any layout.
_ODD_MARK, _UNWANTED, _FOREIGN = 3, 7, 30


@dataclass(frozen=True)
class Facts:
    """What the file and the user say about a grid."""

    total: int | None
    start: Cell | None
    marks: Mapping[str, str]


def interpret(lines: Sequence[str], facts: Facts) -> Document:
    """The level or the position that these lines most plainly draw."""
    shapes = list(layouts(lines, facts.start is not None))
    if BLANK in facts.marks:
        shapes = shapes[:1] if facts.marks[BLANK] == GAP else shapes[1:] or shapes
    _check_marks(shapes[0].rows, facts.marks)
    readings = [one for shape in shapes for one in _readings(shape, facts) if one.is_possible]
    if not readings:
        checked_rows("rows", shapes[0].rows, "".join(shapes[0].rows))
        raise LevelError("its blanks cannot be cells; give --marks 'space=gap'")
    if not (fitting := [one for one in readings if one.fits]):
        # The fault is named by what reads the likeliest one, as for any other position.
        checked_rows("rows", shapes[0].rows, "".join(shapes[0].rows))
        return min(readings, key=lambda one: one.oddness).document()
    least = min(one.oddness for one in fitting)
    best = [one for one in fitting if one.oddness == least]
    return settle((one.describe(best), one.document) for one in best)


def _check_marks(rows: Sequence[str], given: Mapping[str, str]) -> None:
    for y, row in enumerate(rows):
        if rest := row.lstrip("".join([*MEANINGS, *given])):
            raise LevelError(
                f"rows[{y}]: {quoted(rest[0])} at {Cell(len(row) - len(rest), y)} is not a known "
                f"mark; say what it means, as in {write_marks({rest[0]: HIDDEN})}"
            )


class _Grid:
    """What all readings of one layout share."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.counts = Counter("".join(layout.rows))

    @cached_property
    def surroundings(self) -> set[tuple[str, str]]:
        """Each mark with the marks around it, and each such pair once."""
        rows = self.layout.rows
        found = set()
        for y, row in enumerate(rows):
            above, below = rows[y - 1] if y else "", "".join(rows[y + 1 : y + 2])
            for x, mark in enumerate(row):
                near = slice(max(x - 1, 0), x + 2)
                found.add((mark, above[near] + row[near] + below[near]))
        return found


def _readings(layout: Layout, facts: Facts) -> Iterator[_Reading]:
    try:
        checked_rows("rows", layout.rows, "".join(layout.rows))
    except LevelError:
        return
    grid = _Grid(layout)
    meanings = dict(MEANINGS)
    if set(grid.counts) == {"0", "1"}:
        meanings["1"] = KNOWN_TRAP
    choices = {
        mark: [facts.marks[mark]] if mark in facts.marks else list(meanings.get(mark, ""))
        for mark in sorted(grid.counts)
    }
    if prod(map(len, choices.values())) > MAX_CHOICES:
        doubtful = " ".join(mark for mark, some in choices.items() if len(some) > 1)
        raise LevelError(f"too many marks are in doubt ({doubtful}); give some with --marks")
    sure = {some[0] for some in choices.values() if len(some) == 1}
    # With no number and no sure hidden cell, nobody has begun to play: it is a bare minefield.
    is_minefield = not sure & set(DIGITS[1:] + HIDDEN) and (KNOWN_TRAP in sure or "0" not in sure)
    for chosen in product(*choices.values()):
        if not (is_minefield and HIDDEN in chosen):
            yield _Reading(grid, dict(zip(choices, chosen, strict=True)), facts)


class _Reading:
    def __init__(self, grid: _Grid, marks: dict[str, str], facts: Facts) -> None:
        self.grid, self.marks, self.facts = grid, marks, facts
        self.table = str.maketrans(marks)
        self.view = [row.translate(self.table) for row in grid.layout.rows]
        self.cells = "".join(self.view)
        self.has_numbers = bool(set(self.cells) & set(DIGITS[1:] + HIDDEN + FLAG))

    @property
    def is_possible(self) -> bool:
        """A blank is a cell only where no mark means the same. A guessed one is a plain zero."""
        if BLANK not in self.marks or BLANK in self.facts.marks:
            return True
        if list(self.marks.values()).count(self.marks[BLANK]) > 1:
            return False
        is_plain_zero = self.marks[BLANK] == "0" and not self._touches_hidden(BLANK)
        return is_plain_zero or not self.grid.layout.is_guessed

    @property
    def fits(self) -> bool:
        known, total = self.cells.count(KNOWN_TRAP), self.facts.total
        if total is not None and not 0 <= total - known <= _hidden(self.cells):
            return False
        if not self.has_numbers:
            return True
        for mark, around in self.grid.surroundings:
            if (number := self.marks[mark]).isdigit():
                near = around.translate(self.table)
                if not 0 <= int(number) - near.count(KNOWN_TRAP) <= _hidden(near):
                    return False
        return True

    @cached_property
    def oddness(self) -> int:
        meanings = list(self.marks.values())
        zeros = [mark for mark, meaning in self.marks.items() if meaning == "0" != mark]
        odd_marks = (
            len(meanings) - len(set(meanings))
            + sum(map(self._touches_hidden, zeros))
            + (not _hidden(self.cells) and KNOWN_TRAP not in meanings)
            + (OBSTACLE in meanings)
        )  # fmt: skip
        is_level = holds_its_traps(self.view, self.facts.total)
        return (
            self.grid.layout.oddness
            + _ODD_MARK * odd_marks
            + _UNWANTED * (is_level == (self.facts.start is None))
            + _FOREIGN * (not self._is_our_own())
        )

    def _touches_hidden(self, zero: str) -> bool:
        """No game leaves a cell hidden beside a zero."""
        arounds = (around for mark, around in self.grid.surroundings if mark == zero)
        return any(HIDDEN in around.translate(self.table) for around in arounds)

    def _is_our_own(self) -> bool:
        """Whether it is a position in our own marks, with their own meanings."""
        marks = self.marks.keys() - {BLANK}
        return (
            (HIDDEN in marks or self.facts.total is not None)
            and marks <= _OWN
            and self.marks.get(BLANK) != HIDDEN
            and all(self.marks[mark] == MEANINGS[mark][0] for mark in marks)
        )

    def document(self) -> Document:
        total, start = self.facts.total, self.facts.start
        is_played = _hidden(self.cells) or (self.has_numbers and total is not None)
        if holds_its_traps(self.view, total) and (start or not is_played):
            return level_of(self.view, total, start)
        return position_document(self.view, total)

    def describe(self, rivals: Sequence[_Reading]) -> str:
        marks = sorted({mark for rival in rivals for mark in rival.marks})
        differing = {
            mark: self.marks.get(mark, GAP)
            for mark in marks
            if len({rival.marks.get(mark, GAP) for rival in rivals}) > 1
        }
        return f"with {write_marks(dict(self.facts.marks) | differing)}"


def _hidden(marks: str) -> int:
    return marks.count(HIDDEN) + marks.count(FLAG)
