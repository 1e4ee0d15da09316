"""The one reader: chosen levels from any source, as typed columns that any process can read."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gridproof.contracts.columns import embedded_document
from gridproof.contracts.encoding import AnyPuzzle, Array, Encoding
from gridproof.contracts.game import Game
from gridproof.contracts.packing import PACKED
from gridproof.contracts.shown import encoding_for
from gridproof.core.calls import read_limit
from gridproof.core.constants import MAX_SEED
from gridproof.core.errors import LevelError, SettingsError, located
from gridproof.core.hashing import SPLITS
from gridproof.core.options import Options, read_choice, read_number
from gridproof.corpus.columns import key_numbers
from gridproof.corpus.dedupe import HashSet
from gridproof.corpus.read.entries import checked_options
from gridproof.corpus.read.records import Entry, ValueRecord, checked_row
from gridproof.corpus.read.sample import fair_sample
from gridproof.corpus.read.sources import Endless, Given, sources_of
from gridproof.corpus.read.tables import Tables
from gridproof.upgrade.rows import STORED

ALL = "all"
ROW = "_row"
"""The column, added on reading, that numbers the rows from 0."""
Labels = str | Collection[str] | None
_MOST_PASSED_OVER = 100
"""Of a stream, for each level that is wanted. One level in twenty is in the smallest split."""


class Selection(NamedTuple):
    """Which rows to use."""

    split: str
    labels: tuple[str, ...] | None = None
    needs_a_move: bool = False

    def __str__(self) -> str:
        labels = "" if self.labels is None else f" with the label {' or '.join(self.labels)}"
        split = "" if self.split == ALL else f" in the split `{self.split}`"
        return split + labels + " that needs a move" * self.needs_a_move

    @property
    def advice(self) -> str:
        """The end of a message which says that nothing was selected."""
        return f"; the split `{ALL}` takes every row" * (self.split != ALL)


class Levels:
    """The rows that have the wanted split and labels. They are numbered on from file to file.

    With a `limit` they are a fair sample, which `seed` chooses. Of a stream they are its first.
    """

    def __init__(
        self,
        given: Given,
        split: str,
        label: Labels = None,
        reading: Options | None = None,
        limit: int | None = None,
        seed: int = 0,
        needs_a_move: bool = False,
    ) -> None:
        split, self.limit = read_choice("split", split, (*SPLITS, ALL)), read_limit(limit)
        self.seed = read_number("seed", seed, 0, MAX_SEED)
        if isinstance(given, Endless) and self.limit:
            given = _first_of(given, split, self.limit)
        self.name, sources = sources_of(given)
        options = checked_options(reading) if reading else {}
        self.files = [Tables(source, options) for source in sources]
        self.game: Game = self.files[0].game
        for file in self.files:
            if file.game.name != self.game.name:
                raise LevelError(f"{file.name}: {file.game.name} among {self.game.name} levels")
        self.selection = Selection(split, _read_labels(self.game, label), needs_a_move)
        fields = {one.name: one for file in reversed(self.files) for one in file.schema}
        self.schema: pa.Schema = pa.schema(fields.values())
        self._first_rows = np.cumsum([0, *(sum(file.sizes) for file in self.files)])
        self._groups = [(n, g) for n, file in enumerate(self.files) for g in range(len(file.sizes))]
        self.groups = len(self._groups)
        self._repeats = np.zeros(0, np.int64)
        self._sample: Array | None = None
        if len(self.files) > 1:
            self._repeats = self._find_repeats()
        self._count = sum(map(len, self.tables([])))
        if self._count == 0:
            raise SettingsError(f"{self.name}: has no row{self.selection}{self.selection.advice}")
        if self.limit and self.limit < self._count:
            self._sample, self._count = self._draw_sample(self.limit), self.limit

    def __len__(self) -> int:
        return self._count

    def tables(
        self, columns: Sequence[str], groups: Iterable[int] | None = None
    ) -> Iterator[pa.Table]:
        """The selected rows of some row groups, with those of these columns that exist."""
        chosen_by = "split", "length", self.game.rows.label_column
        names = [name for name in self.schema.names if name in (*columns, *chosen_by)]
        places = self._groups if groups is None else map(self._groups.__getitem__, groups)
        for number, run in groupby(places, itemgetter(0)):
            file, offset = self.files[number], self._first_rows[number]
            for first, table in file.tables(names, (group for _, group in run)):
                table = table.append_column(ROW, pa.array(np.arange(len(table)) + first + offset))
                if len(table := self._selected(table)):
                    rows = table[ROW]
                    table = file.typed(table, names, rows.to_numpy() - offset)
                    if len(self.files) > 1:
                        table = self._like_the_others(table, names, file)
                    yield table.append_column(ROW, rows)

    def rows(self, columns: Sequence[str]) -> Iterator[dict[str, Any]]:
        batches = (part for table in self.tables(columns) for part in table.to_batches(256))
        return (row for batch in batches for row in batch.to_pylist())

    def plain_columns(self) -> list[str]:
        """Those of single values, which leaves out lists and levels."""
        names = (one.name for one in self.schema if not pa.types.is_nested(one.type))
        return [name for name in names if name not in (*PACKED, *STORED.values())]

    def filled_columns(self) -> list[str]:
        """The plain columns in which some selected row has a value."""
        names = self.plain_columns()
        tables = self.tables(names)
        filled = {name for one in tables for name in names if one[name].null_count < len(one)}
        return [name for name in names if name in filled]

    def encoding(self, side: int | None = None) -> Encoding:
        """One that holds the levels of every split, so that a policy for one fits the others."""
        kind, packing = self.game.encoding(), self.game.packing()
        needed = kind.usual_side
        if kind.most_side > kind.usual_side:
            needed = max(
                packing.side(table["level"])
                or max(max(level.width, level.height) for level in self.levels(table))
                for table in self.unfiltered().tables(["level"])
            )
        return encoding_for(self.game, needed, side)

    def unfiltered(self) -> Levels:
        """The same sources with every row selected."""
        whole = copy(self)
        whole.selection, whole._sample = Selection(ALL), None
        whole._count = int(self._first_rows[-1]) - len(self._repeats)
        return whole

    def place(self, row: dict[str, Any]) -> str:
        number = int(np.searchsorted(self._first_rows, row[ROW], "right")) - 1
        return f"{self.files[number].name}: row {row[ROW] - self._first_rows[number]}"

    def entry(self, row: dict[str, Any]) -> Entry:
        """A row of `tables`, as every other command sees one."""
        packing, place = self.game.packing(), self.place(row)
        with located(place):
            written = {name: packing.unpack(name, row[name]) for name in PACKED if name in row}
            cells = checked_row(self.game, row | written)
            return Entry(place, self.game, embedded_document(written), cells)

    def puzzle(self, row: dict[str, Any]) -> AnyPuzzle:
        """A row that can be played."""
        puzzle = self.entry(row).puzzle()
        if self.game.rules.view(self.game.rules.start(puzzle.level))["status"] != "playing":
            raise LevelError(f"{self.place(row)}: is over before the first move")
        return puzzle

    def levels(self, rows: pa.Table) -> Iterator[Any]:
        """The level of each row. This skips its other columns, which take longer to read."""
        unpack = self.game.packing().unpack_level
        for row in rows.select(["level", ROW]).to_pylist():
            with located(f"{self.place(row)}: level"):
                level = self.game.rules.read(unpack(row["level"])).level
            yield level

    @contextmanager
    def solved(self, row: dict[str, Any]) -> Iterator[AnyPuzzle]:
        """A row that can be learnt from. An error raised inside the block names the row."""
        puzzle = self.puzzle(row)
        with located(self.place(row)):
            if puzzle.solution is None:
                raise LevelError("has no stored solution to learn from")
            yield puzzle

    def _find_repeats(self) -> Array:
        """The rows whose id an earlier row has, in order."""
        seen, repeats = HashSet(), []
        whole = copy(self)
        whole.selection = Selection(ALL)
        for table in whole.tables(["id"]):
            is_new = seen.first_sightings(ids := key_numbers(table["id"]))
            seen.add(ids[is_new])
            repeats.append(table[ROW].to_numpy()[~is_new])
        return np.concatenate(repeats)

    def _draw_sample(self, size: int) -> Array:
        parts = [
            (key_numbers(one["id"]), one["length"].fill_null(-1).to_numpy(), one[ROW].to_numpy())
            for one in self.tables(["id"])
        ]
        ids, lengths, rows = map(np.concatenate, zip(*parts, strict=True))
        sample: Array = rows[fair_sample(ids, lengths, size, self.seed)]
        return sample

    def _like_the_others(self, table: pa.Table, names: list[str], file: Tables) -> pa.Table:
        """A column that only other files have is empty."""
        has = table.column_names
        columns = {name: table[name] if name in has else pa.nulls(len(table)) for name in names}
        try:
            return pa.table(columns).cast(pa.schema(map(self.schema.field, names)))
        except pa.ArrowException as error:
            raise LevelError(f"{file.name}: a column differs between the files ({error})") from None

    def _selected(self, table: pa.Table) -> pa.Table:
        split, labels, needs_a_move = self.selection
        if self._sample is not None:
            return table.filter(_among(self._sample, table[ROW].to_numpy()))
        if len(self._repeats):
            table = table.filter(~_among(self._repeats, table[ROW].to_numpy()))
        if split != ALL:
            table = table.filter(pc.equal(pc.utf8_lower(table["split"]), split))
        if labels is not None:
            wanted, column = [label.lower() for label in labels], self.game.rows.label_column
            table = table.filter(pc.is_in(pc.utf8_lower(table[column]), pa.array(wanted)))
        if needs_a_move:
            table = table.filter(pc.not_equal(table["length"], 0).fill_null(True))
        return table


def _among(rising: Array, rows: Array) -> Array:
    found: Array = rising.take(np.searchsorted(rising, rows), mode="clip") == rows
    return found


def _first_of(stream: Endless, split: str, count: int) -> list[AnyPuzzle]:
    seen = islice(stream, _MOST_PASSED_OVER * count + 1000)
    chosen = (one for one in seen if split in (ALL, ValueRecord("", one).entry().identity().split))
    if not (puzzles := list(islice(chosen, count))):
        raise SettingsError(f"the stream gives no level in the split `{split}`")
    return puzzles


def _read_labels(game: Game, given: Labels) -> tuple[str, ...] | None:
    if given is None:
        return None
    known = {label.lower(): label for label in game.source.labels}
    words = given if isinstance(given, Collection) and not isinstance(given, str) else [given]
    return tuple(known[read_choice("label", word, list(known))] for word in words)
