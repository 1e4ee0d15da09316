"""Levels, positions, moves and events as JSON."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from gridproof.core.documents import Document, check_header, header
from gridproof.core.errors import IllegalMoveError, LevelError, located, quoted
from gridproof.core.game import Puzzle
from gridproof.core.grid import Cell
from gridproof.forest.constants import MAX_SIDE
from gridproof.forest.level import Level
from gridproof.forest.moves import Event, Move
from gridproof.forest.position import Position

MAX_MOVES = 20_000
MAX_CLUES = 64
_MOVE_SHAPE = 'a move is [x, y], [x, y, "dig"], [x, y, "dig", tier, clues] or ["exit"]'


def read(document: Mapping[str, Any]) -> Puzzle[Level, Move]:
    """A level and its stored solution, checked in full. Unknown keys are ignored."""
    check_header(_as_object(document), "forest")
    if "view" in document and "rows" not in document:
        raise LevelError("this is a position, which only `hint` reads; a level has `rows`")
    room = document.get("room")
    if room is not None:
        with located("room"):
            room = _read_board(_as_object(room), None)
    level, steps = _read_board(document, room), document.get("solution")
    return Puzzle(level, None if steps is None else read_solution(steps))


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


def read_position(document: Mapping[str, Any]) -> Position:
    """A position from its `view` and `traps`. A player's view is such a document."""
    check_header(_as_object(document), "forest")
    if "traps" not in document:
        raise LevelError('traps: missing; give the total of traps, as in "traps": 10')
    return Position(_read_rows(document, "view"), _whole(document["traps"]))


def read_solution(steps: object) -> tuple[Move, ...]:
    if not isinstance(steps, list | tuple):
        raise LevelError(f"solution: must be a list of moves, not {quoted(steps)}")
    if len(steps) > MAX_MOVES:
        raise LevelError(f"solution: may hold at most {MAX_MOVES:,} moves")
    moves: list[Move] = []
    try:
        moves.extend(map(read_move, steps))
    except LevelError as error:
        raise LevelError(f"solution[{len(moves)}]: {error}") from None
    return tuple(moves)


def read_move(step: object) -> Move:
    """A move from `[x, y]` (a dig), `[x, y, "flag"]`, `["exit"]` or a step of a chain."""
    try:
        match step:
            case str(action) | [str(action)]:
                return Move(action.strip().lower())
            case [x, y]:
                return Move("dig", _read_cell([x, y]))
            case [x, y, str(action)]:
                return Move(action.strip().lower(), _read_cell([x, y]))
            case [x, y, str(action), 1 | 2 | 3 as tier, [*clues]] if len(clues) <= MAX_CLUES:
                cells = tuple(map(_read_cell, clues))
                return Move(action.strip().lower(), _read_cell([x, y]), int(tier), cells)
    except IllegalMoveError as error:
        raise LevelError(str(error)) from None
    raise LevelError(f"{_MOVE_SHAPE}, not {quoted(step)}")


def write_move(move: Move) -> list[Any]:
    reason = [move.tier, [list(clue) for clue in move.clues]] if move.tier else []
    return [*(move.cell or ()), move.action.value, *reason]


def write_event(event: Event) -> Document:
    return vars(event) | {"cell": event.cell and list(event.cell)}


def _as_object(value: object) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise LevelError(f'expected an object with "rows", found {quoted(value)}')
    return value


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


def _whole(value: Any) -> Any:
    """Some writers of JSON spell 3 as 3.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _read_cell(pair: object) -> Cell:
    if isinstance(pair, list | tuple) and len(pair) == 2:
        x, y = map(_whole, pair)
        if type(x) is int and type(y) is int and 0 <= x < MAX_SIDE and 0 <= y < MAX_SIDE:
            return Cell(x, y)
    raise LevelError(f"a cell is [x, y], each from 0 to {MAX_SIDE - 1}, not {quoted(pair)}")
