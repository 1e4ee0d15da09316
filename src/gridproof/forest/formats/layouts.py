"""Where the cells of a typed grid lie: a blank may part two cells, or be one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridproof.forest.constants import MAX_SIDE
from gridproof.forest.formats.marks import BLANK

_MAX_SPAN = 4 * MAX_SIDE
"""With more blanks than this around it, a grid's blanks are no cells."""
_LABEL = re.compile(r'\s*\|?\s*"?(\w\d?)"?(?: *\|(?!.*\|\s*$)| *(?=\|)| *[,;:\t]| )')
_SEPARATORS = re.compile(r'[\s,;|"]+')
_MINUS_ONE = re.compile(r"(?<![^\s,;|\"])-1(?![^\s,;|\"])")
_FRAMED = re.compile(r"\s*\|(.*)\|\s*")


class Layout(NamedTuple):
    rows: list[str]
    """One character for each cell."""
    oddness: int = 0
    """How much the way that the blanks lie speaks against this layout: 0, 1 or 2."""
    is_guessed: bool = False
    """Whether its blanks may be mere margins, or restore what an editor trimmed."""


def squeezed(line: str) -> str:
    """A line's marks, with nothing between them."""
    return _SEPARATORS.sub("", line)


def is_parted(line: str) -> bool:
    """Whether a line has several marks, and each stands alone."""
    parts = [part for part in _SEPARATORS.split(line) if part]
    return len(parts) > 1 and all(len(part) == 1 for part in parts)


def bare(lines: Sequence[str]) -> list[str]:
    """The rows without labels, and with a star where a table of numbers writes a trap as -1."""
    rows = _unlabelled(lines)
    starred = [_MINUS_ONE.sub("*", line) for line in rows]
    return starred if all(is_parted(line) for line in starred if squeezed(line)) else rows


def _unlabelled(lines: Sequence[str]) -> list[str]:
    top, *rows = [line for line in lines if squeezed(line)] or [""]
    names = [name for name in _SEPARATORS.split(top[: _MAX_SPAN * 2]) if name]
    if len(names) < 3 or not rows or not _is_counting(names):
        return list(lines)
    labels = [label[1] if (label := _LABEL.match(row)) else "" for row in rows]
    is_wider = any(max(len(squeezed(row)), row.count("|")) > len(names) for row in rows)
    if is_wider and _is_counting(labels):
        return [_LABEL.sub("", row, count=1) for row in rows]
    # Of all these, only 1 2 3 can be a true top row.
    return list(lines if names == ["1", "2", "3"] else lines[lines.index(top) + 1 :])


def _is_counting(names: Sequence[str]) -> bool:
    """Whether labels run from 0, from 1 or from A."""
    steps = [(str(n), str(n + 1), chr(ord("A") + n)) for n in range(len(names))]
    return tuple(name.upper() for name in names) in zip(*steps, strict=True)


def layouts(lines: Sequence[str], wants_level: bool) -> Iterator[Layout]:
    """The grid with its blanks as gaps, then each way in which they could be cells."""
    tight = [row for row in map(squeezed, lines) if row]
    cells = _cells(lines)
    marked = [row for row in cells if row.strip()]
    has_holes = any(BLANK in row.strip() for row in marked)
    is_uneven = has_holes or len({len(row) - len(row.lstrip()) for row in marked}) > 1
    yield Layout(tight, 2 * is_uneven)
    if not marked:
        return
    left = min(len(row) - len(row.lstrip()) for row in marked)
    right, width = max(len(row.rstrip()) for row in marked), max(map(len, marked))
    if right - left > MAX_SIDE or max(width, len(cells)) > _MAX_SPAN:
        return
    rows = [row for row in cells if row.strip() or len(row) == width]
    if is_ragged := any(len(row) != width for row in rows):
        first, last = cells.index(marked[0]), len(cells) - cells[::-1].index(marked[-1])
        rows, width = [row[:right].ljust(right) for row in cells[first:last]], right
    if rows != tight:
        # Blanks on the right alone move no cell, so they matter only to the size of a level.
        yield Layout(rows, not (is_uneven or wants_level or left), is_ragged or not is_uneven)
    if is_uneven and (left, right) != (0, width):
        yield Layout([row[left:right] for row in rows], 1, is_ragged)


def _cells(lines: Sequence[str]) -> list[str]:
    """Each line with one character for each cell, blank ones included."""
    if all(_FRAMED.fullmatch(line) for line in lines if line.strip()):
        lines = [line.strip()[1:-1] for line in lines]
    marked = [line.strip() for line in lines if squeezed(line)]
    for delimiter in ",;|\t":
        if any(delimiter in line for line in marked):
            split = (line.split(delimiter) if line else [] for line in lines)
            return ["".join(squeezed(cell) or BLANK for cell in row) for row in split]
    lines = [line.replace('"', "").expandtabs() for line in lines]
    # Without numbers nothing tells a spaced grid from a sparse one, so the spaces stay cells.
    if len(set("".join(marked)) - set("* ")) > 0 and any(map(is_parted, marked)):
        for first in (0, 1):
            if not any(line[1 - first :: 2].strip() for line in lines):
                return [line[first::2] for line in lines]
    return list(lines)
