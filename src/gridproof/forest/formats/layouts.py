"""Where the cells of a typed grid lie: a blank may part two cells, or be one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridproof.forest.formats.marks import BLANK

_SEPARATORS = re.compile(r'[\s,;|"]+')
_MINUS_ONE = re.compile(r"(?<![^\s,;|\"])-1(?![^\s,;|\"])")
_FRAMED = re.compile(r"\s*\|(.*)\|\s*")


class Layout(NamedTuple):
    rows: list[str]
    """One character for each cell."""
    is_odd: bool = False
    """Whether the blanks lie in a way that speaks against this layout."""
    is_guessed: bool = False
    """Whether it restores blanks that an editor may have trimmed."""


def squeezed(line: str) -> str:
    """A line's marks, with nothing between them."""
    return _SEPARATORS.sub("", line)


def is_parted(line: str) -> bool:
    """Whether a line has several marks, and each stands alone."""
    parts = [part for part in _SEPARATORS.split(line) if part]
    return len(parts) > 1 and all(len(part) == 1 for part in parts)


def without_minus_ones(lines: Sequence[str]) -> list[str]:
    """Tables of numbers write a trap as -1."""
    starred = [_MINUS_ONE.sub("*", line) for line in lines]
    is_table = all(is_parted(line) for line in starred if squeezed(line))
    return starred if is_table else list(lines)


def layouts(lines: Sequence[str], wants_level: bool) -> Iterator[Layout]:
    """The grid with its blanks as gaps, then each way in which they could be cells."""
    tight = [row for row in map(squeezed, lines) if row]
    cells = _cells(lines)
    marked = [row for row in cells if row.strip()]
    has_holes = any(BLANK in row.strip() for row in marked)
    is_uneven = has_holes or len({len(row) - len(row.lstrip()) for row in marked}) > 1
    yield Layout(tight, is_odd=is_uneven)
    if not marked:
        return
    # Blanks on the right alone move no cell, so they matter only to the size of a level.
    is_odd = not (is_uneven or wants_level or marked[0].startswith(BLANK))
    width = max(map(len, marked))
    whole = [row for row in cells if row.strip() or len(row) == width]
    if all(len(row) == width for row in whole):
        if whole != tight:
            yield Layout(whole, is_odd)
        return
    width = max(len(row.rstrip()) for row in marked)
    first, last = cells.index(marked[0]), len(cells) - cells[::-1].index(marked[-1])
    yield Layout([row[:width].ljust(width) for row in cells[first:last]], is_odd, True)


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
