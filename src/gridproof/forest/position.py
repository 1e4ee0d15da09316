"""What a player sees. Hints and learners get this and nothing else."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from gridproof.core.documents import Document, header
from gridproof.core.errors import LevelError, counted, quoted
from gridproof.core.grid import Cell
from gridproof.core.values import whole
from gridproof.forest.level import FINDS, cells_marked, checked_rows, neighbourhoods
from gridproof.forest.rules import MAX_LIVES, Board, State

DIGITS = "012345678"
HIDDEN, FLAG, KNOWN_TRAP, OBSTACLE, EXIT = "?F*#E"


@dataclass(frozen=True)
class Position:
    """One grid as it is seen: digits, `?` hidden, `F` flag, `*` known trap, `#` and `E`."""

    view: Sequence[str]
    traps: int | None
    """The total, known traps included. With None, only the numbers decide."""

    def __post_init__(self) -> None:
        alphabet = DIGITS + HIDDEN + FLAG + KNOWN_TRAP + OBSTACLE + EXIT
        object.__setattr__(self, "view", checked_rows("view", self.view, alphabet))
        if self.traps is None:
            return
        if (traps := whole(self.traps)) is None or traps < 0:
            raise LevelError(f"traps: must be a whole number, not {quoted(self.traps)}")
        object.__setattr__(self, "traps", traps)
        known, hidden = self.count(KNOWN_TRAP), self.count(HIDDEN + FLAG)
        if not known <= traps <= known + hidden:
            raise LevelError(
                f"traps: the total cannot be {quoted(self.traps)}, with "
                f"{counted(known, 'known trap')} and {counted(hidden, 'hidden cell')} in the view"
            )

    @cached_property
    def neighbours(self) -> Mapping[Cell, tuple[Cell, ...]]:
        return neighbourhoods(len(self.view[0]), len(self.view))

    @property
    def is_cleared(self) -> bool:
        """Whether only traps are left, which the total gives away."""
        return self.count(HIDDEN + FLAG) == self.traps_left

    @property
    def traps_left(self) -> int:
        """How many traps the total leaves for the hidden cells. Without a total, 0."""
        return 0 if self.traps is None else self.traps - self.count(KNOWN_TRAP)

    def count(self, marks: str) -> int:
        return sum(map("".join(self.view).count, marks))

    def find(self, marks: str) -> list[Cell]:
        return cells_marked(self.view, marks)

    def at(self, cell: Cell) -> str:
        return self.view[cell.y][cell.x]

    def around(self, cell: Cell, marks: str = HIDDEN + FLAG) -> list[Cell]:
        """The neighbours that show any of these marks: by default, the hidden ones."""
        return [near for near in self.neighbours[cell] if self.view[near.y][near.x] in marks]

    def need(self, clue: Cell) -> int:
        """How many traps a number has among its hidden neighbours."""
        return int(self.at(clue)) - len(self.around(clue, KNOWN_TRAP))

    def marking(self, cells: Iterable[Cell], mark: str) -> Position:
        """This position with a mark written on some cells."""
        return Position(marked(self.view, cells, mark), self.traps)

    def __str__(self) -> str:
        """The text grid that `parse_position` reads."""
        return "\n".join([*[f"traps: {self.traps}"] * (self.traps is not None), *self.view])


def marked(rows: Sequence[str], cells: Iterable[Cell], mark: str) -> list[str]:
    grid = [list(row) for row in rows]
    for x, y in cells:
        grid[y][x] = mark
    return ["".join(row) for row in grid]


def position_of(board: Board) -> Position:
    level = board.level
    grid = [[tile if tile in OBSTACLE + EXIT else HIDDEN for tile in row] for row in level.rows]
    for cell in board.opened:
        grid[cell.y][cell.x] = DIGITS[level.numbers[cell]]
    for cell in board.marked:
        grid[cell.y][cell.x] = FLAG if cell in board.flags else KNOWN_TRAP
    return Position(["".join(row) for row in grid], len(level.traps))


def write_position(position: Position) -> Document:
    return header("forest") | {"view": list(position.view), "traps": position.traps}


def view(state: State) -> Document:
    """All that the player sees, as JSON. It is also a position that `hint` reads."""
    board, level = state.board, state.board.level
    shown = [cell for cell in level.find(FINDS) if cell in board.opened]
    is_playing = state.status == "playing"
    return write_position(position_of(board)) | {
        "status": state.status,
        "width": level.width,
        "height": level.height,
        "traps_left": len(level.traps) - len(board.marked),
        "start": list(level.start),
        "exit": level.exit and list(level.exit),
        "exit_unlocked": board.is_unlocked,
        "finds": _named(board, shown),
        "sprung": _named(board, board.sprung),
        "disarmed": _named(board, board.disarmed),
        "chords": [list(cell) for cell in _chords(board)] if is_playing else [],
        "in_room": state.in_room,
        "door_found": state.level.door in state.forest.opened,
        "room_seen": state.room and write_position(position_of(state.room)),
        "room_cleared": state.is_room_cleared,
        "lives": state.lives,
        "max_lives": MAX_LIVES,
        "maps": state.maps,
        "picks": state.picks,
        "coins": state.coins,
        "gems": state.gems,
    }


def _named(board: Board, cells: Iterable[Cell]) -> list[list[int | str]]:
    return [[*cell, board.level.tile(cell).name.lower()] for cell in sorted(cells)]


def _chords(board: Board) -> list[Cell]:
    level = board.level
    unmarked = (level.ground | level.traps) - board.opened - board.marked
    beside = {near for cell in unmarked for near in level.neighbours[cell]} & board.opened
    return sorted(filter(board.chord, beside))
