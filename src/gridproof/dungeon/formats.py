"""Levels as documents and as text."""

from collections.abc import Iterable

from gridproof.core.documents import Document, check_header, dump_json, header, parse_json
from gridproof.core.errors import LevelError, located, quoted
from gridproof.core.game import Puzzle
from gridproof.dungeon.level import EXPEDITION, Level
from gridproof.dungeon.moves import Move, read_move, write_move
from gridproof.dungeon.values import word

MAX_MOVES = 5000


def read(document: Document) -> Puzzle[Level, Move]:
    """A level and its solution, if it has one. Keys that mean nothing here are ignored."""
    if not isinstance(document, dict):
        raise LevelError(f"a level is a JSON object, not {quoted(document)}")
    check_header(document, "dungeon")
    given = {key: value for key, value in document.items() if value is not None}
    required = ["scenario", "heroes", "deck"]
    if word(given.get("scenario")) == EXPEDITION:
        required += ["relics", "oil"]
    for key in required:
        if key not in given:
            raise LevelError(f"{key}: missing")
    level = Level(
        given["scenario"],
        given["heroes"],
        given["deck"],
        given.get("relics", ()),
        given.get("oil"),
        given.get("name", ""),
    )
    return Puzzle(level, _read_solution(given["solution"]) if "solution" in given else None)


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
    return read(parse_json(text.lstrip("\ufeff")))


def dumps(level: Level, solution: Iterable[Move] | None = None) -> str:
    """A level as one line of JSON."""
    return dump_json(write(level, solution))


def _read_solution(written: object) -> tuple[Move, ...]:
    if not isinstance(written, list | tuple):
        raise LevelError(f"solution: expected a list of moves, found {quoted(written)}")
    if len(written) > MAX_MOVES:
        raise LevelError(f"solution: at most {MAX_MOVES:,} moves are read, not {len(written):,}")
    moves = []
    for index, move in enumerate(written):
        with located(f"solution[{index}]"):
            moves.append(read_move(move))
    return tuple(moves)
