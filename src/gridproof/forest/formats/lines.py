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

MAX_LINES = 100_000
MAX_GRIDS = 10_000
MAX_CELLS = 2_000_000

OWN_ROW = re.compile(r"[SE.*!#$MGD?F0-8]+")
_KEYS = ("name", "traps", "mines", "room")
_SETTING = re.compile(r"(name|traps|mines|room)\s*+(?:[:=]\s*+(.*)|([0-9]++)|)", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]{3}")
_FRAME = re.compile(r"```\w*|sep=.?|\+-+\+|\|(?: ?:?-{3,}:? ?\|)+")
_SIZE = re.compile(r"([0-9]{1,3})[\s,;xX]+([0-9]{1,3})(?:[\s,;xX/]+([0-9]{1,4}))?")
_TOTAL = re.compile(
    r"(?:bombs|total)\s*[:=]\s*([0-9]{1,4})|([0-9]{1,4}) (?:mines|bombs|traps):?", re.IGNORECASE
)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    return ((number, line.strip()) for number, line in _raw_lines(text))


def _raw_lines(text: str) -> Iterator[tuple[int, str]]:
    if text.count("\n") > MAX_LINES:
        raise LevelError(f"a text file may hold at most {MAX_LINES:,} lines")
    return enumerate(text.split("\n"), start=1)


def check_count(levels: int, cells: int) -> None:
    if levels > MAX_GRIDS or cells > MAX_CELLS:
        raise LevelError(
            f"a text file may hold at most {MAX_GRIDS:,} levels and {MAX_CELLS:,} cells; "
            "use a corpus for more"
        )


class Line(NamedTuple):
    number: int
    text: str
    """As typed, without the spaces around it."""
    marks: str
    """In plain marks, with every blank in its place."""
    row: str
    """The marks alone."""
    key: str | None
    is_row: bool
    """Whether it holds nothing but known marks."""

    @property
    def size(self) -> re.Match[str] | None:
        return _SIZE.fullmatch(self.marks.replace('"', "").strip(" \t,;"))


@dataclass
class Grid:
    line: int
    lines: list[Line] = field(default_factory=list)
    """Its rows, and the blank lines among them."""
    room: list[Line] | None = None
    settings: dict[str, str] = field(default_factory=dict)
    total: int | None = None
    """From a heading other than `traps:`."""
    indent: str = ""
    """That of its settings, so that the spaces under them are no cells."""
    has_rows: bool = False
    """Whether the part being read, the forest or its room, has begun."""


def read_lines(text: str, given: str = "") -> list[Line]:
    """A text's lines, less any frame. `given` holds the marks that the user has named."""
    known = {*MEANINGS, *given, *("S" if given else "")}
    lines = []
    for number, raw in _raw_lines(text):
        if not _FRAME.fullmatch(typed := raw.strip()):
            row, setting = squeezed(marks := plain(raw)), _setting(typed)
            key = setting and setting[1].lower().replace("mines", "traps")
            is_word = row.isalpha() and len(set(row)) > 2
            is_row = bool(OWN_ROW.fullmatch(row) or (row and set(row) <= known and not is_word))
            lines.append(Line(number, typed, marks, row, key, is_row))
    return lines


def _setting(text: str) -> re.Match[str] | None:
    """A spreadsheet adds empty cells to a short line."""
    is_name = text[:4].lower() == "name"
    return _SETTING.fullmatch(text if is_name else text.rstrip(",;").strip('"'))


def split(lines: Sequence[Line], at_blanks: bool = False) -> list[Grid]:
    """The grids of a text. Blank lines part them only where there are plainly several."""
    # A line as wide as the rows is a mistyped row, which must not be dropped as a title.
    widths = {len(line.row) for line in lines if line.is_row}
    starts = sum(line.row.count("S") for line in lines if line.is_row)
    keys = [line.key for line in lines]
    is_several = at_blanks or starts - keys.count("room") > 1 or keys.count("traps") > 1
    is_several |= keys.count("name") > 1 and not starts
    filled = [line for line in lines if line.row]
    sizes = dict(_sizes(filled))
    grids = [Grid(filled[0].number if filled else 1)]
    is_parted = follows_blank = False
    for line in lines:
        grid = grids[-1]
        if not line.row:
            (grid.lines if grid.room is None else grid.room).append(line)
            is_parted, follows_blank = is_parted or (is_several and grid.has_rows), True
            continue
        if sizes and line is filled[-1] and line.marks.split() == ["0", "0"]:
            break
        is_label = follows_blank and not starts and line.text.endswith(":")
        may_be_title = is_label or (
            (is_parted or not grid.has_rows) and len(line.row) not in widths
        )
        total = _TOTAL.fullmatch(line.text)
        is_remark = line.key is None and (total or _is_remark(line, may_be_title))
        if is_remark and not total:
            _warn_of_misspelling(line)
            is_parted = is_parted or (is_label and grid.has_rows and not line.text.startswith("# "))
            continue
        if (is_parted and line.key != "room") or (line.number in sizes and grid.has_rows):
            grids.append(grid := Grid(line.number))
        is_parted = follows_blank = False
        if total or line.number in sizes:
            grid.total = int(total[1] or total[2]) if total else sizes[line.number] or grid.total
            grid.lines = grid.lines if grid.has_rows else []
        else:
            _take(grid, line)
    return [grid for grid in grids if grid.has_rows or grid.settings]


def _take(grid: Grid, line: Line) -> None:
    setting = _setting(line.text)
    if setting is None or line.key is None:
        (grid.lines if grid.room is None else grid.room).append(line)
        grid.has_rows = True
    elif line.key in grid.settings:
        raise LevelError(f"line {line.number}: {quoted(line.key)} is given twice for one grid")
    else:
        grid.settings[line.key] = setting[2] or setting[3] or ""
        grid.indent = line.marks.removesuffix(line.marks.lstrip())
        if line.key == "room":
            grid.room, grid.has_rows = [], False


def _sizes(lines: Sequence[Line]) -> Iterator[tuple[int, int | None]]:
    """Each line that gives the size of the rows under it, in either order, and its total."""
    rows = [line for line in lines if line.is_row or line.size]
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
                yield rows[at].number, None if size[3] is None else int(size[3])
                at += 1 + height
                break
        else:
            return


def _is_remark(line: Line, may_be_title: bool) -> bool:
    """A comment anywhere, or a title above a grid. Either has a word that no row could be."""
    if line.is_row or not _WORD.search(line.text):
        return False
    return line.text.startswith(("# ", "//")) or (may_be_title and not set(line.row) & set("*?$"))


def _warn_of_misspelling(line: Line) -> None:
    label, colon, _ = line.text.partition(":")
    if colon and label.isalpha() and nearest(label[:40], _KEYS):
        warn_of_unknown([label], _KEYS, place=f"line {line.number}: ")
