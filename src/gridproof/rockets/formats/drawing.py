"""A level drawn in text, which people can type and `show` prints.

    name: Corner
    arrows: 3
    +---+---+---+
    |M>   .   v |
    +   +---+   +
    | O  C^   R |
    +---+---+---+

`M` is a mouse and `C` a cat, each followed by its heading. `R` is a rocket, `O` a hole, and a
heading alone is an arrow of the solution. A break in the border is a gap.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from gridproof.core.documents import Document
from gridproof.core.errors import LevelError, located, quoted
from gridproof.core.files import UserFile
from gridproof.core.grid import DIRECTIONS, Cell, Direction
from gridproof.core.puzzle import Puzzle
from gridproof.core.readings import Fit, Format
from gridproof.rockets.constants import MAX_SIDE
from gridproof.rockets.formats.document import write
from gridproof.rockets.level import EAST, NORTH, SOUTH, WEST, Arrow, Level

MAX_LINES = 1_000
MAX_CHARACTERS = 2**19
_HEADINGS = "^>v<"
_BORDER = re.compile(r"^[ \t\xa0]*\+[-_= \xa0]+\+[-_= \xa0+]*$", re.MULTILINE)
_PIECE = re.compile(r"[mc][\^>v<]|[^\s.]")
_MOUSE = re.compile(r"[Mm] *[\^>vV<]")
_STOCK = re.compile(r"([0-9]{1,9}) *([a-z]+)|([a-z]+)[ =:]*([0-9]{1,9})")


class _Line(NamedTuple):
    number: int
    text: str


def draw(level: Level, solution: Iterable[Arrow] | None = None) -> str:
    """The drawing that `read_drawing` turns back into this level."""
    arrows = None if solution is None else level.read_arrows("solution", list(solution))
    marks = _marks(level, arrows or ())
    span = max(3, *map(len, marks.values()))
    name = "".join(letter if letter.isprintable() else " " for letter in level.name).strip()
    lines = [f"name: {name}"] if name else []
    lines += [f"rules: {level.rules}", f"arrows: {level.arrows}"]
    if arrows == ():
        lines.append("solution: no arrows")
    rows = [level.cells[top : top + level.width] for top in range(0, len(level.cells), level.width)]
    for row in rows:
        lines.append(_rule(level, row, NORTH, span))
        tiles = (_bar(level, cell, WEST) + f"{marks[cell] or '.':^{span}}" for cell in row)
        lines.append(("".join(tiles) + _bar(level, row[-1], EAST)).rstrip())
    return "\n".join([*lines, _rule(level, rows[-1], SOUTH, span)])


def _marks(level: Level, arrows: Iterable[Arrow]) -> dict[Cell, str]:
    marks = dict.fromkeys(level.cells, "")
    for letter, sprites in (("M", level.mice), ("C", level.cats)):
        for cell, heading in sprites:
            marks[cell] += letter + _HEADINGS[heading]
    for letter, cells in (("R", level.rockets), ("O", level.holes)):
        for cell in cells:
            marks[cell] += letter
    for cell, direction in arrows:
        marks[cell] += _HEADINGS[direction]
    return marks


def _rule(level: Level, row: Iterable[Cell], side: Direction, span: int) -> str:
    return "+" + "".join(("-" if level.has_wall(cell, side) else " ") * span + "+" for cell in row)


def _bar(level: Level, cell: Cell, side: Direction) -> str:
    return "|" if level.has_wall(cell, side) else " "


def is_drawing(text: str) -> bool:
    return _BORDER.search(text[:MAX_CHARACTERS]) is not None


def _fit(file: UserFile) -> Fit:
    """A lattice with no mouse in it may be around another game's grid."""
    head = file.text[:MAX_CHARACTERS]
    border = _BORDER.search(head)
    return Fit.of(border and border[0].count("+") > 2 and _MOUSE.search(head), border)


def _read(file: UserFile) -> list[Document]:
    puzzle = read_drawing(file.text)
    return [write(puzzle.level, puzzle.solution)]


DRAWING = Format("drawing", "a Rockets drawing", _fit, _read)


def read_drawing(text: str) -> Puzzle[Level, Arrow]:
    """The level in a drawing. Its arrows, if it shows any, are the solution."""
    fields, solution = drawn_fields(text)
    return Puzzle(Level(**fields), solution)


def drawn_fields(text: str) -> tuple[dict[str, Any], tuple[Arrow, ...] | None]:
    """What a drawing shows, as a level's fields, though they may not make a level yet."""
    if len(text) > MAX_CHARACTERS or text.count("\n") > MAX_LINES:
        raise LevelError(
            f"a drawing has at most {MAX_LINES:,} lines and {MAX_CHARACTERS:,} letters"
        )
    lines = [
        _Line(number, line.replace("\xa0", " ").expandtabs().rstrip())
        for number, line in enumerate(text.splitlines(), 1)
        if line.strip() and not line.lstrip().startswith("#")
    ]
    rules = [index for index, line in enumerate(lines) if line.text.lstrip().startswith("+")]
    if len(rules) < 2:
        raise LevelError("a drawing needs lines like +---+---+ above and below each row of tiles")
    settings = _read_settings(lines[: rules[0]] + lines[rules[-1] + 1 :])
    board = _Board(lines[rules[0]], len(rules) - 1)
    for y, (above, below) in enumerate(pairwise(rules)):
        if below - above > 2:
            raise LevelError(f"line {lines[above + 2].number}: expected a line like +---+   +")
        board.read_rule(lines[above], y, NORTH)
        board.read_tiles(lines[above + 1] if below - above == 2 else _Line(0, ""), y)
    board.read_rule(lines[rules[-1]], board.height - 1, SOUTH)
    has_solution = settings.pop("solution", False) or board.arrows
    fields = {"width": board.width, "height": board.height, **board.pieces, **settings}
    return fields, tuple(board.arrows) if has_solution else None


def _read_settings(lines: list[_Line]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for number, text in lines:
        key, _, value = (part.strip() for part in text.partition(":"))
        key = key.lower()
        with located(f"line {number}"):
            if key not in ("name", "rules", "arrows", "solution"):
                raise LevelError(
                    "outside the board, expected name:, rules:, arrows: or a # comment; "
                    f"found {quoted(text.strip())}"
                )
            if key in settings:
                raise LevelError(f"{key} is given twice")
            if key == "solution" and value.lower() != "no arrows":
                raise LevelError('draw the solution on the board, or write "solution: no arrows"')
            settings[key] = _read_budget(value.lower()) if key == "arrows" else value
    return settings


def _read_budget(text: str) -> int | dict[Direction, int]:
    if re.fullmatch("[0-9]{1,9}", text):
        return int(text)
    stock = {}
    for part in text.split(","):
        if (match := _STOCK.fullmatch(part.strip())) is None:
            raise LevelError(f'arrows: expected "3" or "1 north, 2 east", found {quoted(text)}')
        direction = Direction.parse(match[2] or match[3])
        if direction in stock:
            raise LevelError(f"arrows: {direction} is given twice")
        stock[direction] = int(match[1] or match[4])
    return stock


def _fault(line: _Line, column: int, cause: str) -> LevelError:
    return LevelError(f"line {line.number}, column {column + 1}: {cause}")


class _Board:
    """The pieces read so far. The corners of the top line fix the columns for all the others."""

    def __init__(self, top: _Line, height: int) -> None:
        self.corners = [column for column, letter in enumerate(top.text) if letter == "+"]
        self.width, self.height = len(self.corners) - 1, height
        if max(self.width, self.height) > MAX_SIDE or self.width < 1:
            raise LevelError(f"line {top.number}: a board has 2 to {MAX_SIDE} tiles on each side")
        kinds = ("mice", "cats", "rockets", "holes", "walls", "gaps")
        self.pieces: dict[str, Any] = {kind: [] for kind in kinds}
        self.arrows: list[Arrow] = []

    def read_rule(self, line: _Line, y: int, side: Direction) -> None:
        if [column for column, letter in enumerate(line.text) if letter == "+"] != self.corners:
            raise LevelError(
                f"line {line.number}: its + signs must lie under those of the top line"
            )
        self._check_ends(line)
        for x, (left, right) in enumerate(pairwise(self.corners)):
            segment = line.text[left + 1 : right]
            if segment.strip("-_= "):
                raise _fault(
                    line, left + 1, f"expected a wall (---) or spaces, found {quoted(segment)}"
                )
            if (closed := bool(segment.strip())) or y == 0 or side == SOUTH:
                self._add_side(line, left + 1, Cell(x, y), side, closed)

    def read_tiles(self, line: _Line, y: int) -> None:
        self._check_ends(line)
        text = line.text.lower().ljust(self.corners[-1] + 1)
        for x, column in enumerate(self.corners):
            if text[column] not in "| ":
                raise _fault(
                    line, column, f"expected | or a space under +, found {quoted(text[column])}"
                )
            if (closed := text[column] == "|") or x in (0, self.width):
                cell, side = Cell(min(x, self.width - 1), y), WEST if x < self.width else EAST
                self._add_side(line, column, cell, side, closed)
        for x, (left, right) in enumerate(pairwise(self.corners)):
            for piece in _PIECE.findall(text, left + 1, right):
                with located(f"line {line.number}, column {left + 2}"):
                    self._add_piece(Cell(x, y), piece)

    def _check_ends(self, line: _Line) -> None:
        if line.text[: self.corners[0]].strip() or len(line.text) > self.corners[-1] + 1:
            raise LevelError(f"line {line.number}: it sticks out beyond the top line")

    def _add_side(
        self, line: _Line, column: int, cell: Cell, side: Direction, closed: bool
    ) -> None:
        """A wall, or a piece of the border whether closed or not."""
        if side in (EAST, SOUTH):
            far = (Cell(0, cell.y), WEST) if side == EAST else (Cell(cell.x, 0), NORTH)
            if closed == (far in self.pieces["gaps"]):
                raise _fault(line, column, "a gap must be open at both ends of its row or column")
        elif closed:
            self.pieces["walls"].append((cell, side))
        else:
            self.pieces["gaps"].append((cell, side))

    def _add_piece(self, cell: Cell, piece: str) -> None:
        if len(piece) == 2:
            heading = DIRECTIONS[_HEADINGS.index(piece[1])]
            self.pieces["mice" if piece[0] == "m" else "cats"].append((cell, heading))
        elif piece in _HEADINGS:
            self.arrows.append(Arrow(cell, DIRECTIONS[_HEADINGS.index(piece)]))
        elif piece in "roh":
            self.pieces["rockets" if piece == "r" else "holes"].append(cell)
        elif piece in "mc":
            raise LevelError(f"{piece.upper()} needs a heading right after it: ^, >, v or <")
        else:
            raise LevelError(f"{quoted(piece)} is not a piece; use M>, C>, R, O, an arrow or a dot")
