"""Levels as documents and as text."""

from collections.abc import Iterable
from dataclasses import fields

from gridproof.core.documents import (
    Document,
    check_header,
    dump_json,
    header,
    parse_json,
    warn_of_unknown,
)
from gridproof.core.errors import LevelError
from gridproof.core.options import without_none
from gridproof.core.puzzle import Puzzle
from gridproof.core.values import read_list, refuse_misspelt, word
from gridproof.dungeon.level import EXPEDITION, Level
from gridproof.dungeon.moves import Move, read_move, write_move

MAX_MOVES = 5000
_LEVEL_KEYS = tuple(field.name for field in fields(Level))
_RULING_KEYS = (*(key for key in _LEVEL_KEYS if key != "name"), "solution")
_COLUMNS = frozenset({
    "seed", "hash", "split", "length", "level", "label", "party_size", "deck_size", "par", "turns",
    "pressure", "work", "fair", "id",
})  # fmt: skip


def read(document: Document) -> Puzzle[Level, Move]:
    """A level and its solution, if it has one. An unknown key gives a warning."""
    check_header(document, "dungeon")
    refuse_misspelt(document, _RULING_KEYS, _COLUMNS)
    warn_of_unknown(document, ("format", "game", *_LEVEL_KEYS, "solution"), _COLUMNS)
    given = without_none(document)
    required = ["scenario", "heroes", "deck"]
    if word(given.get("scenario")) == EXPEDITION:
        required += ["relics", "oil"]
    for key in required:
        if key not in given:
            raise LevelError(f"{key}: missing")
    level = Level(**{key: given[key] for key in _LEVEL_KEYS if key in given})
    if "solution" not in given:
        return Puzzle(level)
    return Puzzle(level, tuple(read_list("solution", given["solution"], read_move, MAX_MOVES)))


def write(level: Level, solution: Iterable[Move] | None = None) -> Document:
    document = header("dungeon")
    if level.name:
        document["name"] = level.name
    document |= {"scenario": level.scenario, "heroes": list(level.heroes), "deck": list(level.deck)}
    if level.is_expedition:
        document |= {"relics": list(level.relics), "oil": level.oil}
    if solution is not None:
        document["solution"] = [write_move(move) for move in solution]
    return document


def loads(text: str) -> Puzzle[Level, Move]:
    """Read the JSON text of a level."""
    return read(parse_json(text))


def dumps(level: Level, solution: Iterable[Move] | None = None) -> str:
    """A level as one line of JSON."""
    return dump_json(write(level, solution))
