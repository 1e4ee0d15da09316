"""A whole run as JSON. It holds its level in full, hidden traps included, so it is for storage."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any

from gridproof.core.documents import Document, validate
from gridproof.core.errors import LevelError, located, quoted
from gridproof.forest.campaign import Rewards, Run, Terms
from gridproof.forest.formats.documents import read, write
from gridproof.forest.formats.upgrade import upgrade_run
from gridproof.forest.level import Level, cells_marked, checked_rows
from gridproof.forest.position import marked
from gridproof.forest.rules import Board, State

RUN_FORMAT = "gridproof-forest-run/2"
_MARKS = {"opened": "o", "flags": "f", "sprung": "x", "disarmed": "d"}
_UNTOUCHED = "."


def save_run(run: Run) -> Document:
    state = run.state
    boards = {"forest": _write_board(state.forest), "room": state.room and _write_board(state.room)}
    rewards = run.rewards and asdict(run.rewards) | {"medals": list(run.rewards.medals)}
    document: Document = {"format": RUN_FORMAT, "level": write(state.level)} | _fields(run)
    if (terms := document.pop("terms")) is not None:
        document["terms"] = asdict(terms)
    return document | {"state": _fields(state) | boards, "rewards": rewards}


def load_run(document: Mapping[str, Any]) -> Run:
    """The run that `save_run` wrote. Raises LevelError."""
    from gridproof.forest.formats.save_schema import SavedRun

    if not isinstance(document, Mapping):
        raise LevelError(f"a run is a JSON object, not {quoted(document)}")
    document = upgrade_run(dict(document))
    if (found := document.get("format")) != RUN_FORMAT:
        raise LevelError(f'format: expected "{RUN_FORMAT}", found {quoted(found)}')
    saved = validate(SavedRun, document).model_dump()
    with located("level"):
        level = read(saved.pop("level")).level
    if (rewards := saved["rewards"]) is not None:
        saved["rewards"] = Rewards(**rewards | {"medals": tuple(rewards["medals"])})
    saved["terms"] = saved["terms"] and Terms(**saved["terms"])
    with located("state"):
        saved["state"] = _read_state(level, saved["state"])
    run = Run(**saved)
    if (run.state.status == "won") != (run.rewards is not None):
        raise LevelError("rewards: a run has them when its level is won, and only then")
    if run.in_shop and (run.rewards is None or not run.number):
        raise LevelError("in_shop: the shop comes only after a campaign level that is won")
    return run


def _fields(value: Run | State) -> Document:
    return {field.name: getattr(value, field.name) for field in fields(value)}


def _write_board(board: Board) -> list[str]:
    rows = [_UNTOUCHED * board.level.width] * board.level.height
    for name, mark in _MARKS.items():
        rows = marked(rows, getattr(board, name), mark)
    return rows


def _read_state(level: Level, saved: Document) -> State:
    forest, room = _read_board("forest", level, saved["forest"]), None
    if saved["room"] is not None:
        if level.room is None or level.door not in forest.opened:
            raise LevelError("room: no door to it has been found")
        room = _read_board("room", level.room, saved["room"])
    elif saved["in_room"]:
        raise LevelError("in_room: the room has not been entered")
    if saved["took_exit"] and not forest.is_unlocked:
        raise LevelError("took_exit: the exit is still locked")
    saved.update(forest=forest, room=room)
    return State(**saved)


def _read_board(field: str, level: Level, saved: list[str]) -> Board:
    rows = checked_rows(field, saved, _UNTOUCHED + "".join(_MARKS.values()))
    if (len(rows[0]), len(rows)) != (level.width, level.height):
        raise LevelError(f"{field}: must be {level.width}x{level.height}, like its level")
    cells = {name: frozenset(cells_marked(rows, mark)) for name, mark in _MARKS.items()}
    board = Board(level, is_unlocked=False, **cells)
    misplaced = (
        (board.opened - level.ground)
        | ((board.sprung | board.disarmed) - level.traps)
        | (board.flags - level.ground - level.traps)
        | ({level.start} - board.opened)
    )
    if misplaced:
        raise LevelError(f"{field}: the mark at {min(misplaced)} does not fit the level")
    return board.opening(board.opened)
