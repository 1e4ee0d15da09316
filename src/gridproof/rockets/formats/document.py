"""A level as a JSON object, and the JSON form of a run."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any

from gridproof.core.documents import (
    Document,
    check_header,
    dump_json,
    header,
    parse_json,
    warn_of_unknown,
)
from gridproof.core.errors import LevelError, quoted
from gridproof.core.grid import Cell, Direction
from gridproof.core.puzzle import Puzzle
from gridproof.core.values import read_whole, refuse_misspelt, whole, word
from gridproof.rockets.constants import MAX_SIDE
from gridproof.rockets.level import Arrow, Level, Stock
from gridproof.rockets.play import Move, Remove
from gridproof.rockets.rules import Event, Frame, Pose, Replay, Start

MAX_TRACE_POSES = 2_000_000
_LEVEL_KEYS = tuple(field.name for field in fields(Level))
_KEYS = ("format", "game", *_LEVEL_KEYS, "solution")
_RULING_KEYS = tuple(key for key in _KEYS if key not in ("format", "game", "name"))
_REQUIRED = ("width", "height", "mice", "rockets")
_SYNONYMS = {"budget": "arrows", "stock": "arrows", "arrow_budget": "arrows", "mouse": "mice"}
_COLUMNS = frozenset({
    "seed", "hash", "split", "length", "level", "board_w", "board_h", "num_walls", "num_mice",
    "num_rockets", "num_cats", "num_holes", "num_gaps", "arrow_budget", "bfs_solution",
    "difficulty_label", "difficulty_score", "work", "solution_actions", "solution_count",
    "solutions", "solutions_complete", "rating", "rating_version", "theme", "idea", "designer",
    "id",
})  # fmt: skip
_KNOWN = _COLUMNS.union(_KEYS)


def read(document: Mapping[str, Any]) -> Puzzle[Level, Arrow]:
    """The level in a document, with its solution if it has one. Raises LevelError."""
    check_header(document, "rockets")
    if not _KNOWN.issuperset(document):
        refuse_misspelt(document, _RULING_KEYS, _COLUMNS, _SYNONYMS)
        warn_of_unknown(document, _KEYS, _COLUMNS)
    for key in _REQUIRED:
        if document.get(key) is None:
            raise LevelError(f"{key}: missing")
    level = Level(**{key: document[key] for key in _LEVEL_KEYS if document.get(key) is not None})
    solution = document.get("solution")
    return Puzzle(level, None if solution is None else level.read_arrows("solution", solution))


def write(level: Level, solution: Iterable[Arrow] | None = None) -> Document:
    """The document that `read` turns back into this level."""
    document = header("rockets") | ({"name": level.name} if level.name else {})
    document |= {
        "width": level.width,
        "height": level.height,
        "rules": level.rules,
        "walls": write_directed(level.walls),
        "gaps": write_directed(level.gaps),
        "mice": write_directed(level.mice),
        "cats": write_directed(level.cats),
        "rockets": [list(cell) for cell in level.rockets],
        "holes": [list(cell) for cell in level.holes],
        "arrows": level.arrows._asdict() if isinstance(level.arrows, Stock) else level.arrows,
    }
    if solution is not None:
        document["solution"] = write_directed(level.read_arrows("solution", list(solution)))
    return document


def loads(text: str) -> Puzzle[Level, Arrow]:
    """Read the JSON text of a level."""
    return read(parse_json(text))


def dumps(level: Level, solution: Iterable[Arrow] | None = None) -> str:
    """A level as one line of JSON."""
    return dump_json(write(level, solution))


def read_move(written: object) -> Move:
    """The move that `write_move` wrote. Whether it is legal is for the rules to say."""
    match written:
        case [action] if word(action) == "start":
            return Start()
        case [x, y, action] if whole(x) in range(MAX_SIDE) and whole(y) in range(MAX_SIDE):
            cell = Cell(read_whole(x), read_whole(y))
            if word(action) == "remove":
                return Remove(cell)
            return Arrow(cell, Direction.parse(action))
    raise LevelError(
        f'{quoted(written)} is not a move; write [x, y, direction], [x, y, "remove"] or ["start"]'
    )


def write_move(move: Move) -> list[int | str]:
    """`[2, 0, "east"]` for an arrow, `[2, 0, "remove"]` or `["start"]`."""
    match move:
        case Arrow((x, y), direction):
            return [int(x), int(y), str(Direction.parse(direction))]
        case Remove((x, y)):
            return [int(x), int(y), "remove"]
        case Start():
            return ["start"]
    raise LevelError(f"{quoted(move)} is not a move; expected an Arrow, a Remove or Start()")


def write_directed(items: Iterable[tuple[Cell, Direction]]) -> list[list[int | str]]:
    """Arrows, sprites or walls as `[x, y, direction]`."""
    return [[cell.x, cell.y, str(direction)] for cell, direction in items]


def write_event(event: Event) -> Document:
    named = event._asdict() | {"cell": list(event.cell)}
    return {key: value for key, value in named.items() if value is not None}


def write_trace(run: Replay) -> list[Document]:
    """Every tick of a run. Raises LevelError if it is too long to hold."""
    poses = (run.tick + 1) * (len(run.level.mice) + len(run.level.cats))
    if poses > MAX_TRACE_POSES:
        raise LevelError(
            f"a trace holds at most {MAX_TRACE_POSES:,} positions, and this run has {poses:,}"
        )
    return [write_frame(frame) for frame in run.frames()]


def write_frame(frame: Frame) -> Document:
    return {
        "tick": frame.tick,
        "mice": [_write_pose(pose) for pose in frame.mice],
        "cats": [_write_pose(pose) for pose in frame.cats],
        "events": [write_event(event) for event in frame.events],
    }


def _write_pose(pose: Pose | None) -> list[int | str] | None:
    return None if pose is None else [pose.x, pose.y, str(pose.heading)]
