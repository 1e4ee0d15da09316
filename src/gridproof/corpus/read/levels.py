"""The chosen rows of one or more files, which any process can read in any order."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gridproof.contracts.encoding import AnyPuzzle, Array, Encoding
from gridproof.contracts.game import Game
from gridproof.contracts.shown import encoding_for
from gridproof.core.documents import parse_json
from gridproof.core.errors import LevelError, SettingsError, located
from gridproof.core.hashing import SPLITS
from gridproof.core.options import Options, read_choice
from gridproof.corpus.dedupe import HashSet
from gridproof.corpus.read.entries import checked_options
from gridproof.corpus.read.records import Entry, ParquetRecord
from gridproof.corpus.read.tables import CorpusFile, Paths, check_game, files_in, named

ALL = "all"
ROW = "_row"
"""The column, added on reading, that numbers the rows from 0."""

Labels = str | Collection[str] | None


class Selection(NamedTuple):
    """Which rows to use."""

    split: str
    labels: tuple[str, ...] | None

    def __str__(self) -> str:
        labels = "" if self.labels is None else f" with the label {' or '.join(self.labels)}"
        return ("" if self.split == ALL else f" in the split `{self.split}`") + labels

    @property
    def advice(self) -> str:
        """The end of a message which says that nothing was selected."""
        return f"; the split `{ALL}` takes every row" * (self.split != ALL)


class Levels:
    """The rows that have the wanted split and labels. They are numbered on from file to file."""

    def __init__(
        self, paths: Paths, split: str, label: Labels = None, reading: Options | None = None
    ) -> None:
        self.name = ", ".join(names := named(paths))
        split = read_choice("split", split, (*SPLITS, ALL))
        options = checked_options(reading) if reading else {}
        self.files = [CorpusFile(one, options) for name in names for one in files_in(name)]
        self.game: Game = self.files[0].game
        for file in self.files:
            if file.game.name != self.game.name:
                raise LevelError(f"{file.name}: {file.game.name} among {self.game.name} levels")
        self.selection = Selection(split, _read_labels(self.game, label))
        fields = {one.name: one for file in reversed(self.files) for one in file.schema}
        self.schema: pa.Schema = pa.schema(fields.values())
        self._first_rows = np.cumsum([0, *(sum(file.sizes) for file in self.files)])
        self._groups = [(n, g) for n, file in enumerate(self.files) for g in range(len(file.sizes))]
        self.groups = len(self._groups)
        self._repeats = np.zeros(0, np.int64)
        if len(self.files) > 1:
            self._repeats = self._find_repeats()

    def tables(
        self, columns: Sequence[str], groups: Iterable[int] | None = None
    ) -> Iterator[pa.Table]:
        """The selected rows of some row groups, with those of these columns that exist."""
        label = self.game.rows.label_column
        names = [name for name in self.schema.names if name in (*columns, "split", label)]
        places = self._groups if groups is None else map(self._groups.__getitem__, groups)
        for number, run in groupby(places, itemgetter(0)):
            for first, table in self.files[number].tables(names, (group for _, group in run)):
                numbers = np.arange(len(table)) + first + self._first_rows[number]
                if len(self.files) > 1:
                    table = self._like_the_others(table, names, self.files[number])
                if len(table := self._selected(table.append_column(ROW, pa.array(numbers)))):
                    yield table

    def rows(self, columns: Sequence[str]) -> Iterator[dict[str, Any]]:
        return (row for table in self.tables(columns) for row in table.to_pylist())

    def plain_columns(self) -> list[str]:
        """Those of single values, which leaves out lists and documents."""
        documents = {one.name for one in self.game.rows.columns(None) if one.kind == "json"}
        names = (one.name for one in self.schema if not pa.types.is_nested(one.type))
        return [name for name in names if name not in documents]

    def count_and_encoding(self, side: int | None) -> tuple[int, Encoding]:
        """How many rows are selected, and an encoding that holds them all."""
        rows = sum(map(len, self.tables([])))
        if rows == 0:
            raise SettingsError(f"{self.name}: has no row{self.selection}{self.selection.advice}")
        kind = self.game.encoding()
        needed = kind.usual_side
        if kind.most_side > kind.usual_side:
            # Every split counts, so that a policy trained on one fits the others.
            tables = self.unfiltered().tables(["level"])
            needed = max(self.game.samples().side_for(self, table) for table in tables)
        return rows, encoding_for(self.game, needed, side)

    def unfiltered(self) -> Levels:
        """The same files with every row selected."""
        whole = copy(self)
        whole.selection = Selection(ALL, None)
        return whole

    def place(self, row: dict[str, Any]) -> str:
        number = int(np.searchsorted(self._first_rows, row[ROW], "right")) - 1
        return f"{self.files[number].name}: row {row[ROW] - self._first_rows[number]}"

    def entry(self, row: dict[str, Any]) -> Entry:
        """A row of `tables`, checked as every other command checks it."""
        entry = ParquetRecord(self.place(row), row).entry()
        check_game(entry, self.game)
        return entry

    def levels(self, rows: pa.Table) -> Iterator[Any]:
        """The level of each row. This skips its other columns, which take longer to read."""
        for row in rows.select(["level", ROW]).to_pylist():
            with located(f"{self.place(row)}: level"):
                level = self.game.rules.read(parse_json(row["level"] or "", first_line=None)).level
            yield level

    def playable_puzzle(self, row: dict[str, Any]) -> AnyPuzzle:
        puzzle = self.entry(row).puzzle()
        if self.game.rules.view(self.game.rules.start(puzzle.level))["status"] != "playing":
            raise LevelError(f"{self.place(row)}: is over before the first move")
        return puzzle

    @contextmanager
    def solved(self, row: dict[str, Any]) -> Iterator[AnyPuzzle]:
        """A row that can be learnt from. An error raised inside the block names the row."""
        puzzle = self.playable_puzzle(row)
        with located(self.place(row)):
            if puzzle.solution is None:
                raise LevelError("has no stored solution to learn from")
            yield puzzle

    def _find_repeats(self) -> Array:
        """The rows whose hash an earlier row has, in order."""
        seen, repeats = HashSet(), []
        for table in self.unfiltered().tables(["hash"]):
            table = table.filter(pc.match_substring_regex(table["hash"], "^[0-9a-fA-F]{16}$"))
            digests = np.frombuffer(bytes.fromhex("".join(table["hash"].to_pylist())), np.uint64)
            is_new = seen.first_sightings(digests)
            seen.add(digests[is_new])
            repeats.append(table[ROW].to_numpy()[~is_new])
        return np.concatenate(repeats)

    def _like_the_others(self, table: pa.Table, names: list[str], file: CorpusFile) -> pa.Table:
        """A column that only other files have is empty."""
        has = table.column_names
        columns = {name: table[name] if name in has else pa.nulls(len(table)) for name in names}
        try:
            return pa.table(columns).cast(pa.schema(map(self.schema.field, names)))
        except pa.ArrowException as error:
            raise LevelError(f"{file.name}: a column differs between the files ({error})") from None

    def _selected(self, table: pa.Table) -> pa.Table:
        split, labels = self.selection
        if len(self._repeats):
            rows = table[ROW].to_numpy()
            nearest = self._repeats.take(np.searchsorted(self._repeats, rows), mode="clip")
            table = table.filter(nearest != rows)
        if split != ALL:
            table = table.filter(pc.equal(pc.utf8_lower(table["split"]), split))
        if labels is not None:
            wanted = pa.array([label.lower() for label in labels])
            table = table.filter(
                pc.is_in(pc.utf8_lower(table[self.game.rows.label_column]), wanted)
            )
        return table


def _read_labels(game: Game, given: Labels) -> tuple[str, ...] | None:
    if given is None:
        return None
    known = {label.lower(): label for label in game.source.labels}
    words = given if isinstance(given, Collection) and not isinstance(given, str) else [given]
    return tuple(known[read_choice("label", word, list(known))] for word in words)
