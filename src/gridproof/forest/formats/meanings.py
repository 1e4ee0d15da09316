"""Working out what the marks of one grid mean.

Every layout is paired with every choice of meanings, and the least odd reading is taken. If several
are as plain and differ, the user must choose.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from math import prod
from typing import NamedTuple

from gridproof.core.documents import Document
from gridproof.core.errors import LevelError, quoted
from gridproof.core.grid import Cell
from gridproof.core.readings import settle
from gridproof.forest.formats.boards import Facts, document_of, shows_every_trap
from gridproof.forest.formats.layouts import Layout, layouts
from gridproof.forest.formats.marks import BLANK, GAP, MEANINGS, write_marks
from gridproof.forest.level import checked_rows
from gridproof.forest.position import DIGITS, FLAG, HIDDEN, KNOWN_TRAP, OBSTACLE

MAX_CHOICES = 50

# How much each thing speaks against a reading. Each outweighs those before, and any layout.
_ODD_MARK, _UNWANTED, _FOREIGN, _WRONG = 3, 7, 30, 1000

_Around = set[tuple[str, str]]
"""Each mark of a grid with the marks around it."""


class _Reading(NamedTuple):
    oddness: int
    marks: dict[str, str]
    view: list[str]


def interpret(lines: Sequence[str], facts: Facts) -> Document:
    """The level or the position that these lines most plainly draw."""
    shapes = list(layouts(lines, facts.start is not None))
    if BLANK in facts.marks:
        shapes = shapes[:1] if facts.marks[BLANK] == GAP else shapes[1:] or shapes
    for y, row in enumerate(shapes[0].rows):
        if rest := row.lstrip("".join([*MEANINGS, *facts.marks])):
            raise LevelError(
                f"rows[{y}]: {quoted(rest[0])} at {Cell(len(row) - len(rest), y)} is not a known "
                f"mark; say what it means, as in {write_marks({rest[0]: HIDDEN})}"
            )
    readings = [one for shape in shapes for one in _readings(shape, facts)]
    least = min((one.oddness for one in readings), default=_WRONG)
    best = [one for one in readings if one.oddness == least]
    if least < _WRONG:
        return settle(
            (_flag(one, best, facts), partial(document_of, one.view, facts)) for one in best
        )
    # The fault is named by what reads the likeliest one, as for any other position.
    checked_rows("rows", shapes[0].rows, "".join(shapes[0].rows))
    if not best:
        raise LevelError("its blanks cannot be cells; give --marks 'space=gap'")
    return document_of(best[0].view, facts)


def _readings(layout: Layout, facts: Facts) -> Iterator[_Reading]:
    try:
        rows = checked_rows("rows", layout.rows, "".join(layout.rows))
    except LevelError:
        return
    used = sorted(set("".join(rows)))
    table = MEANINGS | ({"1": KNOWN_TRAP} if used == ["0", "1"] else {})
    choices = [[facts.marks[mark]] if mark in facts.marks else table.get(mark, "") for mark in used]
    if prod(map(len, choices)) > MAX_CHOICES:
        doubtful = " ".join(mark for mark, some in zip(used, choices, strict=True) if some[1:])
        raise LevelError(f"too many marks are in doubt ({doubtful}); give some with --marks")
    sure = {some[0] for some in choices if len(some) == 1}
    # With no number and no sure hidden cell, nobody has begun to play: it is a bare minefield.
    is_minefield = not sure & set(DIGITS[1:] + HIDDEN) and (KNOWN_TRAP in sure or "0" not in sure)
    around = {
        (mark, "".join(near[max(x - 1, 0) : x + 2] for near in rows[max(y - 1, 0) : y + 2]))
        for y, row in enumerate(rows)
        for x, mark in enumerate(row)
    }
    for chosen in product(*choices):
        marks = dict(zip(used, chosen, strict=True))
        meant = str.maketrans(marks)
        view, seen = [row.translate(meant) for row in rows], _translated(around, meant)
        # No game leaves a cell hidden beside a zero.
        odd_zeros = {mark for mark, near in seen if marks[mark] == "0" != mark and HIDDEN in near}
        # A blank is a cell only where no mark means the same. A guessed one is a plain zero.
        is_blank_amiss = BLANK in marks.keys() - facts.marks.keys() and (
            chosen.count(marks[BLANK]) > 1
            or (layout.is_guessed and (marks[BLANK] != "0" or BLANK in odd_zeros))
        )
        if not (is_blank_amiss or (is_minefield and HIDDEN in chosen)):
            oddness = layout.oddness + _ODD_MARK * len(odd_zeros) + _oddness(marks, view, facts)
            yield _Reading(oddness + _WRONG * (not _fits(marks, view, seen, facts)), marks, view)


def _translated(around: _Around, meant: Mapping[int, str]) -> _Around:
    return {(mark, near.translate(meant)) for mark, near in around}


def _fits(marks: dict[str, str], view: list[str], around: _Around, facts: Facts) -> bool:
    """Whether the total, and each number, can be met by the cells that it counts."""
    counts = [] if facts.total is None else [(facts.total, "".join(view))]
    if set(marks.values()) & set(DIGITS[1:] + HIDDEN + FLAG):
        counts += [(int(marks[mark]), near) for mark, near in around if marks[mark].isdigit()]
    return all(
        0 <= number - cells.count(KNOWN_TRAP) <= cells.count(HIDDEN) + cells.count(FLAG)
        for number, cells in counts
    )


def _oddness(marks: dict[str, str], view: list[str], facts: Facts) -> int:
    meanings, written = set(marks.values()), marks.keys() - {BLANK}
    is_bare = not meanings & {HIDDEN, FLAG, KNOWN_TRAP}
    is_our_own = (
        (HIDDEN in written or facts.total is not None)
        and written <= set(DIGITS + "?F*#E.")
        and marks.get(BLANK) != HIDDEN
        and all(marks[mark] == MEANINGS[mark][0] for mark in written)
    )
    return (
        _ODD_MARK * (len(marks) - len(meanings) + is_bare + (OBSTACLE in meanings))
        + _UNWANTED * (shows_every_trap(view, facts.total) == (facts.start is None))
        + _FOREIGN * (not is_our_own)
    )


def _flag(reading: _Reading, rivals: Sequence[_Reading], facts: Facts) -> str:
    """What chooses one reading from among its rivals."""
    differing = {
        mark: reading.marks.get(mark, GAP)
        for mark in sorted({mark for rival in rivals for mark in rival.marks})
        if len({rival.marks.get(mark, GAP) for rival in rivals}) > 1
    }
    return f"with {write_marks({**facts.marks, **differing})}"
