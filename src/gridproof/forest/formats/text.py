"""Plain text grids, in our own marks or in those of other programs.

    name: Glade         traps: 3
    ..*.E               ?????
    .D...               1121?
    S....               0001?
    room:
    ...*G
    S....

A grid with a start is a level in the marks of `rows`. Any other goes to `meanings`.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from itertools import groupby

from gridproof.core.documents import Document, header
from gridproof.core.errors import LevelError, located, quoted
from gridproof.core.files import UserFile
from gridproof.core.grid import Cell
from gridproof.core.readings import DoubtError, Fit, Format
from gridproof.forest.formats.boards import check_total, given_start, own_start, started
from gridproof.forest.formats.documents import read, read_position
from gridproof.forest.formats.layouts import (
    is_parted,
    layouts,
    squeezed,
    without_labels,
    without_minus_ones,
)
from gridproof.forest.formats.lines import Grid, Line, check_count, read_lines, split
from gridproof.forest.formats.marks import BLANK, read_marks
from gridproof.forest.formats.meanings import Facts, interpret
from gridproof.forest.formats.spoilers import SPOILERS
from gridproof.forest.level import Level, Tile, checked_rows
from gridproof.forest.position import Position

_HEAD = 10_000
_TILES = "".join(Tile)


def parse(text: str) -> Level:
    """The level that a text grid draws. It is the inverse of `str(level)`."""
    return read(_only(read_grids(text))).level


def parse_position(text: str) -> Position:
    """The position that a text grid draws. It is the inverse of `str(position)`."""
    return read_position(_only(read_grids(text)))


def read_grids(
    text: str, start: Cell | None = None, marks: object = None, at_blanks: bool = False
) -> list[Document]:
    """Each grid of a text as a checked document."""
    given = read_marks(marks)
    grids = split(read_lines(text, "".join(given)), at_blanks)
    check_count(len(grids), sum(len(line.row) for grid in grids for line in grid.lines))
    documents = []
    for grid in grids:
        with located(f"the grid at line {grid.line}"):
            document = _document(grid, Facts(_total(grid), start, given))
            named = {"name": grid.settings["name"]} if "name" in grid.settings else {}
            documents.append(header("forest") | named | document)
    return documents


def _total(grid: Grid) -> int | None:
    """The total that a grid states. A number alone above the rows is one, and is taken out."""
    if (stated := grid.settings.get("traps")) is not None:
        if not re.fullmatch("[0-9]{1,9}", stated):
            raise LevelError(f"the total is a number, as in `traps: 10`, not {quoted(stated)}")
        return int(stated)
    rows = [line for line in grid.lines if line.row]
    if grid.total is not None or len(rows) < 2:
        return grid.total
    first, *below = rows
    if not re.fullmatch(r'"?[0-9]{1,4}"?[\s,;]*', first.text):
        return None
    is_trimmed = len({len(line.marks) for line in below}) > 1 and len(first.row) > 1
    is_as_wide = len(first.row) == len(below[0].row) or len(first.marks) == len(below[0].marks)
    if (is_as_wide or is_trimmed) and not all(is_parted(line.marks) for line in below):
        return None
    grid.lines = grid.lines[grid.lines.index(first) + 1 :]
    return int(first.row)


def _document(grid: Grid, facts: Facts) -> Document:
    lines = without_labels([line.marks.removeprefix(grid.indent) for line in grid.lines])
    tiles = str.maketrans({mark: to.replace("0", ".") for mark, to in facts.marks.items()})
    marks = set(squeezed("".join(lines)).translate(tiles))
    is_ours = "S" in marks or grid.room is not None or ({".", "*"} <= marks <= set(_TILES))
    if is_ours and not marks & set("?012345678") and "*" not in facts.marks:
        shapes = list(layouts(lines, wants_level=True))
        is_sparse = len(set(map(len, shapes[0].rows))) > 1 or re.search("[,;]", "".join(lines))
        has_blanks = facts.marks.get(BLANK) or (
            "." not in marks and shapes[0].oddness and is_sparse
        )
        rows = shapes[1 if has_blanks and len(shapes) > 1 else 0].rows
        return _level(grid, [row.translate(tiles).replace(BLANK, ".") for row in rows], facts)
    try:
        return interpret(without_minus_ones(lines), facts)
    except DoubtError:
        raise
    except LevelError:
        _check_size(grid.lines)
        raise


def _level(grid: Grid, rows: list[str], facts: Facts) -> Document:
    try:
        checked_rows("rows", rows, _TILES)
    except LevelError:
        _check_size(grid.lines)
        raise
    has_start = "S" in "".join(rows)
    document = header("forest") | {"rows": rows if has_start else started(rows, facts.start)}
    if grid.room is not None:
        document["room"] = header("forest") | {"rows": [one.row for one in grid.room if one.row]}
    level = read(document).level
    own_start(level.start, facts.start)
    if "traps" in grid.settings or not has_start:
        check_total(facts.total, len(level.traps))
    return document


def _check_size(lines: Sequence[Line]) -> None:
    """A size that is left among the rows is one that they do not have."""
    rows = [line for line in lines if line.row]
    if len(rows) > 1 and rows[0].size and len(rows[0].row) != len(rows[1].row):
        raise LevelError(
            f"line {rows[0].number} gives the size {quoted(rows[0].text)}, but the rows under it "
            f"do not match: there are {len(rows) - 1}, and the first has {len(rows[1].row)} cells"
        )


def _only(documents: list[Document]) -> Document:
    if len(documents) != 1:
        raise LevelError(f"expected one grid, found {len(documents)}")
    return documents[0]


def _head(file: UserFile) -> list[Line]:
    head = file.text[:_HEAD]
    if head.lstrip().startswith(("<", "{", "[")) or re.search(r"\+[-+ ]{2}[- ]*\+[- ]+\+", head):
        return []
    if SPOILERS.fit(file):
        return []
    return read_lines(head, "".join(read_marks(file.options.get("marks"))))


def _fit(file: UserFile) -> Fit:
    lines = _head(file)
    rows = [line.row for line in lines if line.is_row]
    has_marks = any(set(row) & set("S.*?") for row in rows)
    # Full rows of digits could be any table, and one row of other marks any rule or word.
    is_table = "".join(rows).isdigit() and len(set(map(len, rows))) == 1
    is_board = len(rows) > 1 and (not is_table or file.options.get("start"))
    possibly = has_marks or is_board
    return Fit.of(possibly and any(line.key for line in lines), possibly)


def _parted_fit(file: UserFile) -> Fit:
    """Without starts, totals or sizes, a blank line may part two grids or be a stray one."""
    lines = _head(file)
    if any(line.key or (line.is_row and "S" in line.row) for line in lines):
        return Fit.NO
    rows = [line for line in lines if line.is_row]
    if len(rows) > 1 and rows[0].size and len(rows[0].row) != len(rows[1].row):
        return Fit.NO
    # Where no mark is written for an empty cell, a line of blanks is a row of them.
    has_blank_cells = not any(set(line.row) & set(".0") for line in rows)
    blocks = groupby(lines, lambda line: bool(line.marks if has_blank_cells else line.row))
    heights = [height for _, block in blocks if (height := sum(line.is_row for line in block))]
    return _fit(file) if len(heights) > 1 and min(heights) > 1 else Fit.NO


def _read(file: UserFile, at_blanks: bool = False) -> list[Document]:
    return read_grids(file.text, given_start(file), file.options.get("marks"), at_blanks)


GRID = Format("grid", "one Forest grid", _fit, _read)
GRIDS = Format(
    "grids", "Forest grids between blank lines", _parted_fit, partial(_read, at_blanks=True)
)
