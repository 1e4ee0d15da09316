"""One level of a file, first as it was found and then as a game understands it.

Finding a record is cheap and parsing it is not, so a reader can skip records, spread them over
processes, or carry on after a bad one.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from gridproof.contracts.columns import Column, Row, embedded_document
from gridproof.contracts.game import Game
from gridproof.core.documents import Document, parse_json
from gridproof.core.errors import LevelError, located, quoted
from gridproof.core.hashing import Identity
from gridproof.core.puzzle import Puzzle
from gridproof.core.values import whole
from gridproof.corpus.read import spreadsheet
from gridproof.corpus.read.batches import text_bytes
from gridproof.games import GAMES, game_named, game_of
from gridproof.upgrade.rows import is_old, upgrade_row

_KINDS: dict[str, tuple[tuple[type, ...], str]] = {
    "int": ((int,), "a whole number"),
    "float": ((int, float), "a number"),
    "bool": ((bool,), "true or false"),
    "text": ((str,), "text"),
    "ints": ((list,), "a list of numbers"),
}


@dataclass
class Entry:
    """A level's document, with the corpus columns that came with it."""

    place: str
    game: Game
    document: Document
    row: Row

    def puzzle(self) -> Puzzle[Any, Any]:
        return self._puzzle

    @cached_property
    def _puzzle(self) -> Puzzle[Any, Any]:
        with located(self.place):
            return self.game.rules.read(self.document)

    def check_game(self, game: Game) -> None:
        if self.game.name != game.name:
            raise LevelError(f"{self.place}: a {self.game.name} level among {game.name} levels")

    def identity(self) -> Identity:
        """The keys that follow from the level, whatever the row says."""
        level = self._puzzle.level
        return Identity.of(self.game.rules.write(level), self.game.source.digest(level))

    def caption(self, puzzle: Puzzle[Any, Any]) -> str:
        """`rating 4.2, length 3, seed 41`, as far as these are known, or a designed one's name."""
        if "designer" in self.row and "rating" in self.row:
            return f"{self.document.get('name', 'Unnamed')}, rating {self.row['rating']:.1f}"
        facts = [
            f"rating {self.row['rating']:.1f}" if "rating" in self.row else None,
            None if puzzle.solution is None else f"length {len(puzzle.solution)}",
            f"seed {self.row['seed']}" if "seed" in self.row else None,
        ]
        return ", ".join(filter(None, facts))


@dataclass(frozen=True)
class Record:
    """A document that is already parsed. Subclasses hold rawer content."""

    place: str
    content: Any

    def weight(self) -> int:
        return text_bytes(self.content)

    def entry(self) -> Entry:
        with located(self.place):
            entry = self._entry()
        if is_old(entry.row):
            with suppress(LevelError):  # It is raised again for whoever asks for the puzzle.
                entry.row = upgrade_row(entry.game, entry.puzzle().level, entry.row)
        return entry

    def _entry(self) -> Entry:
        return self._object_entry(self.content)

    def _object_entry(self, found: object) -> Entry:
        """A JSON object is a level with further keys, or else the columns of a flat row."""
        if isinstance(found, dict) and _is_flat(found):
            return self._cells_entry(found)
        game = _game_of(found)
        assert isinstance(found, dict)
        return Entry(self.place, game, found, checked_row(game, found))

    def _cells_entry(self, cells: dict[str, Any]) -> Entry:
        """Columns hold a level whole, or a column for each of its keys, or how to rebuild it."""
        if "level" in cells:
            game, row = _parse_cells(cells, None)
            return Entry(self.place, game, embedded_document(row), row)
        if {"format", "game"} <= cells.keys():
            texts = [one.name for one in _columns(_game_of(cells).name) if one.kind == "text"]
            return self._object_entry(spreadsheet.document_of(cells, texts))
        if (name := spreadsheet.game_with_columns(cells)) is None:
            raise LevelError(f"game: missing; it is one of {', '.join(GAMES)}")
        game, row = _parse_cells(cells, name)
        return Entry(self.place, game, game.rows.row_document(row), row)


class ValueRecord(Record):
    """A puzzle, a level or a level's document, in memory."""

    def _entry(self) -> Entry:
        if isinstance(self.content, dict):
            return super()._entry()
        puzzle = self.content if isinstance(self.content, Puzzle) else Puzzle(self.content)
        if (game := game_of(puzzle.level)) is None or not isinstance(puzzle.level, game.kinds[0]):
            raise LevelError(f"expected a level or a puzzle, found {quoted(self.content)}")
        entry = Entry(self.place, game, game.rules.write(puzzle.level, puzzle.solution), {})
        vars(entry)["_puzzle"] = puzzle
        return entry


class LineRecord(Record):
    """A line of JSON Lines."""

    def _entry(self) -> Entry:
        return self._object_entry(parse_json(self.content, first_line=None))


class ParquetRecord(Record):
    """Typed values by column, with JSON still as text."""

    def _entry(self) -> Entry:
        return self._cells_entry(self.content)


@dataclass(frozen=True)
class CsvRecord(Record):
    """The cells of a line of CSV."""

    header: spreadsheet.Header

    def _entry(self) -> Entry:
        cells = spreadsheet.name_cells(self.content, self.header)
        if self.header.game is not None:
            cells.pop("level", None)
        return self._cells_entry(cells)


def _is_flat(found: Document) -> bool:
    """A level that has been through CSV comes back with its lists as text."""
    if "game" not in found:
        return "format" not in found and ("level" in found or "seed" in found)
    solution = found.get("solution")
    return "format" in found and isinstance(solution, str) and solution.startswith("[")


def _game_of(document: object) -> Game:
    if not isinstance(document, dict):
        raise LevelError(f"a level is a JSON object, not {quoted(document)}")
    if "game" not in document:
        raise LevelError(f"game: missing; it is one of {', '.join(GAMES)}")
    with located("game"):
        return game_named(document["game"])


def _parse_cells(cells: dict[str, Any], game_name: str | None) -> tuple[Game, Row]:
    values = {}
    if game_name is None:
        with located("level"):
            if not isinstance(level := cells["level"], dict):
                level = spreadsheet.read_cell(str(level or ""), Column("", "json"))
            values["level"] = level
            game = _game_of(values["level"])
    else:
        game = game_named(game_name)
    for column in _columns(game.name):
        cell = cells.get(column.name)
        if cell is None or column.name in values:
            continue
        if cell == "" and (column.name == "id" or column.name not in game.rows.csv_columns):
            continue
        if isinstance(cell, str):
            with located(column.name):
                cell = spreadsheet.read_cell(cell, column)
        values[column.name] = cell
    return game, checked_row(game, values)


def checked_row(game: Game, values: Row) -> Row:
    """The game's columns among these values, each of the right type and in its usual case."""
    row: dict[str, Any] = {}
    for column in _columns(game.name):
        if (value := values.get(column.name)) is None:
            continue
        if column.kind in _KINDS:
            types, wanted = _KINDS[column.kind]
            if column.kind == "int" and (number := whole(value)) is not None:
                value = number
            if type(value) not in types:
                raise LevelError(f"{column.name}: expected {wanted}, found {quoted(value)}")
        row[column.name] = value
    for name in ("id", "hash", "split"):
        if name in row:
            row[name] = row[name].lower()
    for label in game.source.labels:
        if row.get(game.rows.label_column, "").lower() == label.lower():
            row[game.rows.label_column] = label
    return row


@cache
def _columns(game: str) -> tuple[Column, ...]:
    return game_named(game).columns(None)
