"""Levels, positions, moves and events as JSON."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from gridproof.core.documents import (
    Document,
    check_header,
    dump_json,
    header,
    parse_json,
    warn_of_unknown,
)
from gridproof.core.errors import IllegalMoveError, LevelError, located, quoted
from gridproof.core.grid import Cell
from gridproof.core.puzzle import Puzzle
from gridproof.core.values import read_list, refuse_misspelt, whole, word
from gridproof.forest.constants import MAX_SIDE
from gridproof.forest.level import Level
from gridproof.forest.moves import Event, Move
from gridproof.forest.position import Position

MAX_MOVES = 20_000
MAX_CLUES = 64
_TIERS = (1, 2, 3, "1", "2", "3")
_BOARD_KEYS = ("format", "game", "name", "rows")
_COLUMNS = frozenset({
    "seed", "id", "hash", "split", "label", "tier", "tier2_steps", "tier3_steps", "opening",
    "length", "level_number", "width", "height", "trap_count", "obstacle_count", "level",
})  # fmt: skip
_MOVE_SHAPE = 'a move is [x, y], [x, y, "dig"], [x, y, "dig", tier, clues] or ["exit"]'


def read(document: Mapping[str, Any]) -> Puzzle[Level, Move]:
    """A level and its stored solution, checked in full. An unknown key gives a warning."""
    check_header(document, "forest")
    if "view" in document and "rows" not in document:
        raise LevelError(
            "this is a position, which only `hint` reads; a level has `rows`, "
            "or comes from a grid that shows every trap, with --start X,Y"
        )
    refuse_misspelt(document, ("rows", "room", "solution"), _COLUMNS)
    warn_of_unknown(document, (*_BOARD_KEYS, "room", "solution"), _COLUMNS)
    if (room := document.get("room")) is not None:
        with located("room"):
            if not isinstance(room, Mapping):
                raise LevelError(f'expected an object with "rows", found {quoted(room)}')
            keys, room = list(room), _read_board(room, None)
            warn_of_unknown(keys, _BOARD_KEYS, place="room: ")
    level, steps = _read_board(document, room), document.get("solution")
    if steps is None:
        return Puzzle(level)
    return Puzzle(level, tuple(read_list("solution", steps, read_move, MAX_MOVES)))


def write(level: Level, solution: Sequence[Move] | None = None) -> Document:
    document = header("forest")
    if level.name:
        document["name"] = level.name
    document["rows"] = list(level.rows)
    if level.room is not None:
        document["room"] = write(level.room)
    if solution is not None:
        document["solution"] = [write_move(move) for move in solution]
    return document


def loads(text: str) -> Puzzle[Level, Move]:
    """Read the JSON text of a level."""
    return read(parse_json(text))


def dumps(level: Level, solution: Sequence[Move] | None = None) -> str:
    """A level as one line of JSON."""
    return dump_json(write(level, solution))


def read_position(document: Mapping[str, Any]) -> Position:
    """A position from its `view` and `traps`. A player's view is such a document."""
    check_header(document, "forest")
    if "traps" not in document:
        raise LevelError('traps: missing; give the total of traps, as in "traps": 10, or null')
    return Position(_read_rows(document, "view"), document["traps"])


def read_move(step: object) -> Move:
    """A move from `[x, y]` (a dig), `[x, y, "flag"]`, `["exit"]` or a step of a chain."""
    try:
        match step:
            case str(action) | [str(action)]:
                return Move(word(action))
            case [x, y]:
                return Move("dig", _read_cell([x, y]))
            case [x, y, str(action)]:
                return Move(word(action), _read_cell([x, y]))
            case [x, y, str(action), tier, [*clues]] if tier in _TIERS and len(clues) <= MAX_CLUES:
                cells = tuple(map(_read_cell, clues))
                return Move(word(action), _read_cell([x, y]), int(tier), cells)
    except IllegalMoveError as error:
        raise LevelError(str(error)) from None
    raise LevelError(f"{_MOVE_SHAPE}, not {quoted(step)}")


def write_move(move: Move) -> list[Any]:
    reason = [move.tier, [list(clue) for clue in move.clues]] if move.tier else []
    return [*(move.cell or ()), move.action.value, *reason]


def write_event(event: Event) -> Document:
    return vars(event) | {"cell": event.cell and list(event.cell)}


def _read_board(document: Mapping[str, Any], room: Level | None) -> Level:
    name = document.get("name")
    return Level(_read_rows(document, "rows"), room, "" if name is None else name)


def _read_rows(document: Mapping[str, Any], key: str) -> Any:
    if key not in document:
        raise LevelError(f"{key}: missing")
    rows = document[key]
    if not isinstance(rows, list | tuple) or len(rows) > MAX_SIDE:
        return rows
    return [tidy(row) if isinstance(row, str) else row for row in rows]


def tidy(row: str) -> str:
    """A row without the spaces around it, in capitals."""
    return row.strip().translate(_CAPITALS)


_CAPITALS = str.maketrans("semgdf", "SEMGDF")


def _read_cell(pair: object) -> Cell:
    if isinstance(pair, list | tuple) and len(pair) == 2:
        x, y = map(whole, pair)
        if x is not None and y is not None and 0 <= x < MAX_SIDE and 0 <= y < MAX_SIDE:
            return Cell(x, y)
    raise LevelError(f"a cell is [x, y], each from 0 to {MAX_SIDE - 1}, not {quoted(pair)}")
