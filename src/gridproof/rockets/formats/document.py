"""A level as a JSON object, and the JSON form of a run."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import fields
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from gridproof.core.documents import Document, check_header, header
from gridproof.core.errors import LevelError, quoted
from gridproof.core.game import Puzzle
from gridproof.core.grid import Cell, Direction
from gridproof.rockets.level import Arrow, Level, Stock
from gridproof.rockets.rules import Event, Frame, Pose, Replay

MAX_TRACE_POSES = 2_000_000
_LEVEL_KEYS = tuple(field.name for field in fields(Level))
_KEYS = (*_LEVEL_KEYS, "solution")
_REQUIRED = ("width", "height", "mice", "rockets")
_SYNONYMS = {"budget": "arrows", "stock": "arrows", "arrow_budget": "arrows", "mouse": "mice"}
_NOT_MISSPELLINGS = ("game", "solutions", "solution_count", "solution_actions", "bfs_solution")


def read(document: Mapping[str, Any]) -> Puzzle[Level, Arrow]:
    """The level in a document, with its solution if it has one. Raises LevelError."""
    if not isinstance(document, Mapping):
        raise LevelError(f"a level is a JSON object, not {quoted(document)}")
    check_header(document, "rockets")
    for key in document:
        if key not in _KEYS and (meant := _meant(str(key)[:40])) and meant not in document:
            raise LevelError(f'unknown key {quoted(key)}; did you mean "{meant}"?')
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


@lru_cache(maxsize=256)
def _meant(key: str) -> str | None:
    """The key that an unknown one plainly stands for. Ignoring it would change the board."""
    word = key.strip().lower()
    if word in _NOT_MISSPELLINGS or len(word) > len("solution") + 4:
        return None
    close = get_close_matches(word, [name for name in _KEYS if name != "name"], n=1, cutoff=0.75)
    return _SYNONYMS.get(word) or next(iter(close), None)
