"""Plain text grids, in the characters of `rows` or of `view`.

    name: Glade         traps: 3
    ..*.E               ?????
    .D...               1121?
    S....               0001?
    room:
    ...*G
    S....

A grid with a `?` or a digit is a position. Cells may be set apart by spaces, tabs, commas or
semicolons. A file may hold several grids, with blank lines between them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from gridproof.core.documents import Document, header, nearest, warn_of_unknown
from gridproof.core.errors import LevelError, located, quoted
from gridproof.forest.formats.documents import read, read_position, tidy
from gridproof.forest.level import Level
from gridproof.forest.position import Position

MAX_LINES = 100_000
MAX_GRIDS = 10_000
MAX_CELLS = 2_000_000

_SEPARATORS = re.compile(r'[\s,;"]+')
_KEYS = ("name", "traps", "mines", "room")
_SETTING = re.compile(r"(name|traps|mines|room)\s*+(?:[:=]\s*+(.*)|([0-9]++)|)", re.IGNORECASE)
_ROW = re.compile(r"[SE.*!#$MGD?F0-8]+")
_WORD = re.compile(r"[^\W\d_]{3}")
_SEEN = re.compile(r"[?0-8]")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    if text.count("\n") > MAX_LINES:
        raise LevelError(f"a text file may hold at most {MAX_LINES:,} lines")
    return enumerate(map(str.strip, text.split("\n")), start=1)


def check_count(levels: int, cells: int) -> None:
    if levels > MAX_GRIDS or cells > MAX_CELLS:
        raise LevelError(
            f"a text file may hold at most {MAX_GRIDS:,} levels and {MAX_CELLS:,} cells; "
            "use a corpus for more"
        )


def is_grid(text: str) -> bool:
    """Whether a text opens with something like a forest, so that its faults are ours to name."""
    head = text[:2000].strip()
    if head.startswith(("<", "{", "[")) or re.search(r"^\s*\+[-+ ]{2}", head, re.MULTILINE):
        return False
    rows = [row for row in map(_cells, head.split("\n")) if _ROW.fullmatch(row)]
    return any(mark in row for row in rows for mark in "S.*?")


def parse(text: str) -> Level:
    """The level that a text grid draws. It is the inverse of `str(level)`."""
    return read(_only(read_grids(text))).level


def parse_position(text: str) -> Position:
    """The position that a text grid draws. It is the inverse of `str(position)`."""
    return read_position(_only(read_grids(text)))


def read_grids(text: str) -> list[Document]:
    """Each grid of a text as a checked document."""
    grids = _split(text)
    check_count(len(grids), sum(len(row) for grid in grids for row in grid.rows))
    documents = []
    for grid in grids:
        with located(f"the grid at line {grid.line}"):
            documents.append(grid.document())
    return documents


@dataclass
class _Grid:
    line: int
    rows: list[str] = field(default_factory=list)
    room: list[str] | None = None
    settings: dict[str, str] = field(default_factory=dict)

    @property
    def has_rows(self) -> bool:
        """Whether the part being read, the forest or its room, has begun."""
        return bool(self.rows if self.room is None else self.room)

    @property
    def is_position(self) -> bool:
        return any(map(_SEEN.search, self.rows))

    def document(self) -> Document:
        document = header("forest")
        if "name" in self.settings:
            document["name"] = self.settings["name"]
        if self.is_position:
            total = self.settings.get("traps", "")
            if not re.fullmatch("[0-9]{1,9}", total):
                raise LevelError("a position needs its total, on a line like `traps: 10`")
            document |= {"view": [row.replace(".", "0") for row in self.rows], "traps": int(total)}
            read_position(document)
        else:
            document["rows"] = self.rows
            if self.room is not None:
                document["room"] = header("forest") | {"rows": self.room}
            found, stated = len(read(document).level.traps), self.settings.get("traps")
            if stated not in (None, str(found)):
                raise LevelError(f"it says {quoted(stated)[1:-1]} traps, but the grid has {found}")
        return document


def _split(text: str) -> list[_Grid]:
    lines = [(number, line, _cells(line)) for number, line in numbered_lines(text)]
    rows = [row for _, _, row in lines if _ROW.fullmatch(row)]
    # A line as wide as the rows is a mistyped row, which must not be dropped as a title.
    widths = set(map(len, rows))
    # Blank lines part grids only where there are several, so a stray one does no harm.
    starts = sum(row.count("S") for row in rows)
    keys = [_key(line) for _, line, _ in lines]
    is_several = starts - keys.count("room") > 1 or keys.count("traps") > 1
    grids: list[_Grid] = []
    is_parted = True
    for (number, line, row), key in zip(lines, keys, strict=True):
        if not row:
            is_parted = is_parted or (is_several and grids[-1].has_rows)
            continue
        may_be_title = (is_parted or not grids[-1].rows) and len(row) not in widths
        if key is None and _is_remark(line, row, may_be_title):
            label, colon, _ = line.partition(":")
            if colon and label.isalpha() and nearest(label[:40], _KEYS):
                warn_of_unknown([label], _KEYS, place=f"line {number}: ")
            continue
        if not grids or (is_parted and key != "room"):
            grids.append(_Grid(number))
        is_parted = False
        _take(grids[-1], number, line, row)
    return grids


def _take(grid: _Grid, number: int, line: str, row: str) -> None:
    setting, key = _SETTING.fullmatch(line), _key(line)
    if setting is None or key is None:
        (grid.rows if grid.room is None else grid.room).append(row)
    elif key in grid.settings:
        raise LevelError(f"line {number}: {quoted(key)} is given twice for one grid")
    else:
        grid.settings[key] = setting[2] or setting[3] or ""
        if key == "room":
            grid.room = []


def _key(line: str) -> str | None:
    setting = _SETTING.fullmatch(line)
    return setting and setting[1].lower().replace("mines", "traps")


def _is_remark(line: str, row: str, may_be_title: bool) -> bool:
    """A comment anywhere, or a title above a grid. Either has a word that no row could be."""
    if _ROW.fullmatch(row) or not _WORD.search(line):
        return False
    return line.startswith(("# ", "//")) or (may_be_title and not set(row) & set("*?$"))


def _cells(line: str) -> str:
    return tidy(_SEPARATORS.sub("", line.replace("\N{HORIZONTAL ELLIPSIS}", "...")))


def _only(documents: list[Document]) -> Document:
    if len(documents) != 1:
        raise LevelError(f"expected one grid, found {len(documents)}")
    return documents[0]
