"""Cutting a text into grids: which lines are rows, settings, sizes and remarks."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gridproof.core.documents import nearest, warn_of_unknown
from gridproof.core.errors import LevelError, quoted
from gridproof.forest.constants import MAX_SIDE
from gridproof.forest.formats.layouts import is_parted, squeezed
from gridproof.forest.formats.marks import MEANINGS, plain

MAX_LINES, MAX_GRIDS, MAX_CELLS = 100_000, 10_000, 2_000_000

_OWN_ROW = re.compile(r"[SE.*!#$MGD?F0-8]+")
_SETTINGS = {
    "name": r"name\s*+[:=]\s*+(.*)",
    "traps": r'"?(?:(?:traps|mines|bombs|total)(?:\s*+[:=]\s*+|\s*+(?=[0-9]++[",;]*+$))([^",;]*+)'
    r'|([0-9]++) (?:traps|mines|bombs):?)[",;]*+',
    "room": r'"?room\s*+[:=]?()[",;]*+',
}
_WORD = re.compile(r"[^\W\d_]{3}")
_FRAME = re.compile(r"```\w*|sep=.?|\+[-+=]+\+|[\u2500-\u257f]+|\|(?: ?:?-{3,}:? ?[|+])+")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_SIZE = re.compile(r"([0-9]{1,3})[\s,;xX]+([0-9]{1,3})(?:[\s,;xX/]+([0-9]{1,4}))?")


class Line(NamedTuple):
    number: int
    text: str
    """As typed, without the spaces around it."""
    marks: str
    """In plain marks, with every blank in its place."""
    row: str
    """The marks alone."""
    is_row: bool
    """Whether it holds nothing but known marks."""
    key: str = ""
    value: str = ""

    @property
    def size(self) -> re.Match[str] | None:
        return _SIZE.fullmatch(self.marks.replace('"', "").strip(" \t,;"))


@dataclass
class Grid:
    line: int
    parts: list[list[Line]] = field(default_factory=lambda: [[]])
    """Its rows with the blank lines among them, and then those of its room."""
    settings: dict[str, str] = field(default_factory=dict)
    indent: str = ""
    """That of its settings, so that the spaces under them are no cells."""
    has_rows: bool = False
    """Whether its last part has begun."""

    def take(self, line: Line) -> None:
        if not line.key:
            self.parts[-1].append(line)
            self.has_rows |= bool(line.row)
        elif self.settings.setdefault(line.key, line.value) != line.value:
            raise LevelError(f"line {line.number}: {quoted(line.key)} is given twice for one grid")
        else:
            self.indent = line.marks.removesuffix(line.marks.lstrip())
            if line.key == "room":
                self.parts.append([])
                self.has_rows = False


def read_lines(text: str, given: str = "") -> list[Line]:
    """A text's lines, less any frame. `given` holds the marks that the user has named."""
    if text.count("\n") > MAX_LINES:
        raise LevelError(f"a text file may hold at most {MAX_LINES:,} lines")
    known = {*MEANINGS, *given, *("S" if given else "")}
    lines = []
    for number, raw in enumerate(_COLOUR.sub("", text).split("\n"), start=1):
        typed, marks = raw.strip(), plain(raw)
        row = squeezed(marks)
        is_word = row.isalpha() and len(set(row)) > 2
        is_row = bool(_OWN_ROW.fullmatch(row) or (row and set(row) <= known and not is_word))
        if not _FRAME.fullmatch(typed):
            lines.append(Line(number, typed, marks, row, is_row, *_setting(typed)))
    return lines


def _setting(text: str) -> tuple[str, str]:
    for key, pattern in _SETTINGS.items():
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            return key, "".join(found.groups(""))
    return "", ""


def check_count(levels: int, cells: int) -> None:
    if levels > MAX_GRIDS or cells > MAX_CELLS:
        raise LevelError(
            f"a text file may hold at most {MAX_GRIDS:,} levels and {MAX_CELLS:,} cells; "
            "use a corpus for more"
        )


def split(lines: Sequence[Line], at_blanks: bool = False) -> list[Grid]:
    """The grids of a text. Blank lines part them only where there are plainly several."""
    # A line as wide as the rows is a mistyped row, which must not be dropped as a title.
    widths = {len(line.row) for line in lines if line.is_row}
    starts = sum(line.row.count("S") for line in lines if line.is_row)
    keys = [line.key for line in lines]
    titles = sum(line.key == "name" or line.text.endswith(":") for line in lines)
    at_blanks |= starts - keys.count("room") > 1 or keys.count("traps") > 1
    at_blanks |= titles > 1 and not starts
    sizes = dict(_sizes([line for line in lines if line.is_row or line.size]))
    grids, has_ended = [Grid(next((line.number for line in lines if line.row), 1))], False
    for line in lines:
        grid, is_size = grids[-1], line.number in sizes
        may_be_title = line.text.endswith(":") or (
            (has_ended or not grid.has_rows) and len(line.row) not in widths
        )
        if _is_remark(line, may_be_title):
            _warn_of_misspelling(line)
            continue
        if line.row and ((has_ended and line.key != "room") or (is_size and grid.has_rows)):
            grids.append(grid := Grid(line.number))
        has_ended = not line.row and at_blanks and grid.has_rows
        if not is_size:
            grid.take(line)
        elif total := sizes[line.number]:
            grid.take(line._replace(key="traps", value=total))
    check_count(len(grids), sum(len(line.row) for line in lines))
    return [grid for grid in grids if grid.has_rows or grid.settings]


def _sizes(rows: Sequence[Line]) -> Iterator[tuple[int, str | None]]:
    """Each line that gives the size of the rows under it, in either order, and its total."""
    at = 0
    while at < len(rows) - 1 and (size := rows[at].size):
        first, second = int(size[1]), int(size[2])
        # In a narrow grid with spaces between its cells, a row looks just like a size.
        is_alike = is_parted(rows[at + 1].marks) and len(rows[at].row) == len(rows[at + 1].row)
        if is_alike and any(re.search("[?1-8]", one.row) for one in rows[at + 1 : at + MAX_SIDE]):
            return
        for width, height in ((second, first), (first, second)):
            below, rest = rows[at + 1 : at + 1 + height], rows[at + 1 + height : at + 2 + height]
            is_wide = all(width in (len(line.row), len(line.marks)) for line in below)
            if len(below) == height > 0 and is_wide and all(line.size for line in rest):
                yield rows[at].number, size[3]
                at += 1 + height
                break
        else:
            return
    if 0 < at < len(rows) and rows[at].row == "00":
        yield rows[at].number, None


def _is_remark(line: Line, may_be_title: bool) -> bool:
    """A comment anywhere, or a title above a grid. Either has a word that no row could be."""
    if line.key or line.is_row or not _WORD.search(line.text):
        return False
    return line.text.startswith(("# ", "//")) or (may_be_title and not set(line.row) & set("*?$"))


def _warn_of_misspelling(line: Line) -> None:
    label, colon, _ = line.text.partition(":")
    if colon and label.isalpha() and nearest(label[:40], (*_SETTINGS, "mines")):
        warn_of_unknown([label], (*_SETTINGS, "mines"), place=f"line {line.number}: ")
