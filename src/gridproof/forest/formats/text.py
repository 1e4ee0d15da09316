"""Text grids. One with a start is a level in our own marks, and any other goes to `meanings`."""

from __future__ import annotations

import re
from functools import lru_cache, partial
from itertools import groupby

from gridproof.core.documents import Document, header
from gridproof.core.errors import LevelError, located, quoted
from gridproof.core.files import UserFile
from gridproof.core.readings import DoubtError, Fit, Format
from gridproof.forest.formats.boards import Facts, check_total, given, own_start, started
from gridproof.forest.formats.documents import read, read_position
from gridproof.forest.formats.layouts import bare, is_parted, layouts, squeezed
from gridproof.forest.formats.lines import Grid, Line, read_lines, split
from gridproof.forest.formats.marks import BLANK
from gridproof.forest.formats.meanings import interpret
from gridproof.forest.formats.spoilers import SPOILERS
from gridproof.forest.level import Level, Tile, checked_rows
from gridproof.forest.position import Position

_TILES = "".join(Tile)
_LATTICE = re.compile(r"\+[-+ ]{2}[- ]*\+[- ]+\+")


def parse(text: str) -> Level:
    """The level that a text grid draws. It is the inverse of `str(level)`."""
    return read(_only(text)).level


def parse_position(text: str) -> Position:
    """The position that a text grid draws. It is the inverse of `str(position)`."""
    return read_position(_only(text))


def _only(text: str) -> Document:
    if len(documents := _documents(text, Facts())) != 1:
        raise LevelError(f"expected one grid, found {len(documents)}")
    return documents[0]


def _documents(text: str, facts: Facts, at_blanks: bool = False) -> list[Document]:
    documents = []
    for grid in split(read_lines(text, "".join(facts.marks)), at_blanks):
        named = {"name": grid.settings["name"]} if "name" in grid.settings else {}
        with located(f"the grid at line {grid.line}"):
            try:
                document = _document(grid, facts._replace(total=_total(grid)))
            except LevelError as fault:
                rows = [line for line in grid.parts[0] if line.row]
                if isinstance(fault, DoubtError) or not _has_size(rows):
                    raise
                raise LevelError(
                    f"line {rows[0].number} gives the size {quoted(rows[0].text)}, but the rows "
                    f"under it do not match: there are {len(rows) - 1}, and the first has "
                    f"{len(rows[1].row)} cells"
                ) from None
        documents.append(header("forest") | named | document)
    return documents


def _has_size(rows: list[Line]) -> bool:
    return len(rows) > 1 and bool(rows[0].size) and len(rows[0].row) != len(rows[1].row)


def _total(grid: Grid) -> int | None:
    """The total that a grid states. A number alone above the rows is one, and is taken out."""
    if (stated := grid.settings.get("traps")) is not None:
        if not re.fullmatch("[0-9]{1,9}", stated):
            raise LevelError(f"the total is a number, as in `traps: 10`, not {quoted(stated)}")
        return int(stated)
    rows = [line for line in grid.parts[0] if line.row]
    if len(rows) < 2 or not re.fullmatch(r'"?[0-9]{1,4}"?[\s,;]*', rows[0].text):
        return None
    first, *below = rows
    is_trimmed = len({len(line.marks) for line in below}) > 1 and len(first.row) > 1
    is_as_wide = len(first.row) == len(below[0].row) or len(first.marks) == len(below[0].marks)
    if (is_as_wide or is_trimmed) and not all(is_parted(line.marks) for line in below):
        return None
    del grid.parts[0][: grid.parts[0].index(first) + 1]
    return int(first.row)


def _document(grid: Grid, facts: Facts) -> Document:
    board, *rooms = grid.parts
    lines = bare([line.marks.removeprefix(grid.indent) for line in board])
    tiles = str.maketrans({mark: to.replace("0", ".") for mark, to in facts.marks.items()})
    marks = set(squeezed("".join(lines)).translate(tiles))
    is_ours = "S" in marks or rooms or {".", "*"} <= marks <= set(_TILES)
    if not is_ours or marks & set("?012345678") or "*" in facts.marks:
        return interpret(lines, facts)
    tight, *loose = layouts(lines, wants_level=True)
    is_sparse = len(set(map(len, tight.rows))) > 1 or re.search("[,;]", "".join(lines))
    has_blanks = facts.marks.get(BLANK) or ("." not in marks and tight.oddness and is_sparse)
    shape = loose[0] if has_blanks and loose else tight
    rows = [row.translate(tiles).replace(BLANK, ".") for row in shape.rows]
    checked_rows("rows", rows, _TILES)
    document = header("forest") | {"rows": rows if "S" in marks else started(rows, facts.start)}
    if len(rooms) > 1:
        raise LevelError("'room' is given twice for one grid")
    if rooms:
        document["room"] = header("forest") | {"rows": [one.row for one in rooms[0] if one.row]}
    level = read(document).level
    own_start(level.start, facts.start)
    check_total(facts.total, len(level.traps))
    return document


def _head(file: UserFile) -> list[Line]:
    head = file.text[:10_000]
    if head.lstrip().startswith(("<", "{", "[")) or SPOILERS.fit(file):
        return []
    return _lines_of_head(head, "".join(given(file).marks))


_lines_of_head = lru_cache(maxsize=1)(read_lines)
"""Both formats look at the same head."""


def _fit(file: UserFile) -> Fit:
    lines = _head(file)
    rows = [line.row for line in lines if line.is_row]
    if _LATTICE.search(file.text[:10_000]):
        # Other games draw in a lattice too, but put no numbers or mines in it.
        cells = [line for line in lines[:-1] or lines if "|" in line.text]
        is_known = all(line.is_row for line in cells)
        return Fit.of(is_known and any(re.search(r"\|.*[0-9*?#]", line.marks) for line in cells))
    # Full rows of digits could be any table, and one row of other marks any rule or word.
    is_table = "".join(rows).isdigit() and len(set(map(len, rows))) == 1
    is_board = len(rows) > 1 and (not is_table or file.options.get("start"))
    possibly = is_board or set("".join(rows)) & set("S.*?")
    return Fit.of(possibly and any(line.key for line in lines), possibly)


def _parted_fit(file: UserFile) -> Fit:
    """Without starts, totals or sizes, a blank line may part two grids or be a stray one."""
    lines = _head(file)
    rows = [line for line in lines if line.is_row]
    marks = set("".join(line.row for line in rows))
    if "S" in marks or _has_size(rows) or any(line.key for line in lines):
        return Fit.NO
    # Where no mark is written for an empty cell, a line of blanks is a row of them.
    blocks = groupby(lines, lambda line: bool(line.row if marks & set(".0") else line.marks))
    heights = [height for _, block in blocks if (height := sum(line.is_row for line in block))]
    return _fit(file) if len(heights) > 1 and min(heights) > 1 else Fit.NO


def _read(file: UserFile, at_blanks: bool = False) -> list[Document]:
    return _documents(file.text, given(file), at_blanks)


GRID = Format("grid", "one Forest grid", _fit, _read)
GRIDS = Format(
    "grids", "Forest grids between blank lines", _parted_fit, partial(_read, at_blanks=True)
)
