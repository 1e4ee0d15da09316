"""Any corpus as Parquet row groups, which can be read in any order and by any process.

A Parquet corpus is read where it lies. Any other file is parsed once, into a temporary Parquet file
that lasts as long as the `Corpus`, so that later epochs are as fast and memory stays flat.
"""

from __future__ import annotations

import os
import tempfile
import weakref
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from gridproof.core.contracts.encoding import AnyPuzzle, Encoding
from gridproof.core.contracts.game import Game
from gridproof.core.documents import dump_json, parse_json
from gridproof.core.errors import LevelError, SettingsError, located, quoted
from gridproof.core.hashing import SPLITS, hash_text, split_of
from gridproof.core.options import Options, read_choice
from gridproof.corpus.batches import BATCH_BYTES, in_batches, parquet_batches, text_bytes
from gridproof.corpus.blocks import schema_of
from gridproof.corpus.read import checked_options, read_records, warn_unless_whole
from gridproof.corpus.records import Entry, ParquetRecord, Record
from gridproof.corpus.write import ROW_GROUP
from gridproof.learn.encoding import encoding_for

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


class Corpus:
    """The rows of a file that have the wanted split and labels."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        split: str,
        label: Labels = None,
        reading: Options | None = None,
    ) -> None:
        self.name = os.fspath(path)
        split = read_choice("split", split, (*SPLITS, ALL))
        records = read_records(self.name, checked_options(reading) if reading else {})
        if (first := next(records, None)) is None:
            raise LevelError(f"{self.name}: holds no level")
        self.game: Game = first.entry().game
        self.selection = Selection(split, _read_labels(self.game, label))
        self._path = Path(self.name).absolute()
        found = _parquet_schema(self._path)
        if not (is_in_place := _is_complete(found, self.game)):
            self._path = self._temporary_file()
            _convert(self.game, chain([first], records), found, self._path)
        with self._opened() as file:
            self.schema: pa.Schema = file.schema_arrow
            sizes = [file.metadata.row_group(n).num_rows for n in range(file.num_row_groups)]
        self._first_rows = np.cumsum([0, *sizes])
        self.groups = len(sizes)
        if is_in_place:
            warn_unless_whole(self.name, sum(sizes))

    def tables(
        self, columns: Sequence[str], groups: Iterable[int] | None = None
    ) -> Iterator[pa.Table]:
        """The selected rows of some row groups, with those of these columns that exist."""
        label = self.game.rows.label_column
        names = [name for name in self.schema.names if name in (*columns, "split", label)]
        with self._opened() as file:
            for group in range(self.groups) if groups is None else groups:
                first = self._first_rows[group]
                for batch in parquet_batches(self._path, file, group, names, ROW_GROUP):
                    numbers = pa.array(np.arange(first, first + len(batch)))
                    first += len(batch)
                    if len(table := self._selected(pa.table(batch).append_column(ROW, numbers))):
                        yield table

    def count_and_encoding(self, side: int | None) -> tuple[int, Encoding]:
        """How many rows are selected, and an encoding that holds them all."""
        rows = sum(map(len, self.tables([])))
        if rows == 0:
            advice = f"; the split `{ALL}` takes every row" * (self.selection.split != ALL)
            raise SettingsError(f"{self.name}: has no row{self.selection}{advice}")
        kind = self.game.part("encoding")
        needed = kind.usual_side
        if kind.most_side > kind.usual_side:
            # Every split counts, so that a policy trained on one fits the others.
            tables = self.unfiltered().tables(["level"])
            needed = max(self.game.part("samples").side_for(self, table) for table in tables)
        return rows, encoding_for(self.game, needed, side)

    def unfiltered(self) -> Corpus:
        """The same file with every row selected. It lasts only as long as this corpus."""
        whole = copy(self)
        whole.selection = Selection(ALL, None)
        return whole

    def place(self, row: dict[str, Any]) -> str:
        return f"{self.name}: row {row[ROW]}"

    def entry(self, row: dict[str, Any]) -> Entry:
        """A row of `tables`, checked as every other command checks it."""
        entry = ParquetRecord(self.place(row), row).entry()
        _check_game(entry, self.game)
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

    def _selected(self, table: pa.Table) -> pa.Table:
        split, labels = self.selection
        if split != ALL:
            table = table.filter(pc.equal(pc.utf8_lower(table["split"]), split))
        if labels is not None:
            wanted = pa.array([label.lower() for label in labels])
            table = table.filter(
                pc.is_in(pc.utf8_lower(table[self.game.rows.label_column]), wanted)
            )
        return table

    @contextmanager
    def _opened(self) -> Iterator[pq.ParquetFile]:
        try:
            file = pq.ParquetFile(self._path, pre_buffer=False, buffer_size=2**20)
            with file, located(self.name):
                yield file
        except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
            raise LevelError(f"{self.name}: not readable as Parquet ({error})") from None

    def _temporary_file(self) -> Path:
        handle, name = tempfile.mkstemp(prefix="gridproof-", suffix=".parquet")
        os.close(handle)
        weakref.finalize(self, _remove, Path(name), os.getpid())
        return Path(name)


def _remove(path: Path, owner: int) -> None:
    """A forked worker that ends must leave the file to its parent."""
    if os.getpid() == owner:
        with suppress(OSError):
            path.unlink()


def _read_labels(game: Game, given: Labels) -> tuple[str, ...] | None:
    if given is None:
        return None
    known = {label.lower(): label for label in game.source.labels}
    words = given if isinstance(given, Collection) and not isinstance(given, str) else [given]
    return tuple(known[read_choice("label", word, list(known))] for word in words)


def _check_game(entry: Entry, game: Game) -> None:
    if entry.game.name != game.name:
        raise LevelError(f"{entry.place}: a {entry.game.name} level among {game.name} levels")


def _parquet_schema(path: Path) -> pa.Schema:
    """Empty for any other kind of file."""
    try:
        return pq.read_schema(path) if path.is_file() else pa.schema([])
    except (pa.ArrowException, OSError):
        return pa.schema([])


def _is_complete(found: pa.Schema, game: Game) -> bool:
    """Whether a file has the columns that rows are chosen and scored by, as we write them."""
    ours = schema_of(game.rows.columns(None))
    needed = {"level", "solution", "hash", "split", "length", game.rows.label_column}
    shared = needed.union(found.names).intersection(ours.names)
    return all(
        found.names.count(name) == 1 and _narrow(found.field(name).type) == ours.field(name).type
        for name in shared
    )


def _narrow(kind: pa.DataType) -> pa.DataType:
    """pandas and Polars save text and lists with wider offsets."""
    if pa.types.is_large_list(kind):
        return pa.list_(kind.value_type)
    return pa.string() if kind == pa.large_string() else kind


def _convert(game: Game, records: Iterator[Record], found: pa.Schema, path: Path) -> None:
    """Write our columns as we do, and keep those that the user added to a Parquet file."""
    ours = schema_of(game.rows.columns(None))
    added = {one.name: one for one in found if one.name not in ours.names}
    schema = pa.schema([*ours, *added.values()])
    rows = (
        _complete_row(game, record.entry()) | {name: record.content[name] for name in added}
        for record in records
    )
    with pq.ParquetWriter(path, schema, compression="zstd") as writer:
        for group in in_batches(rows, ROW_GROUP, text_bytes, 4 * BATCH_BYTES):
            writer.write_table(pa.Table.from_pylist(group, schema))


def _complete_row(game: Game, entry: Entry) -> dict[str, Any]:
    """An entry's columns, with those that follow from its level worked out where it lacks them."""
    _check_game(entry, game)
    puzzle, row = entry.puzzle(), dict(entry.row)
    if "hash" not in row or "split" not in row:
        digest = game.source.digest(puzzle.level)
        row = {"hash": hash_text(digest), "split": split_of(digest)} | row
    level = game.rules.write(puzzle.level, puzzle.solution)
    row["solution"] = level.pop("solution", None)
    row["level"] = level
    if puzzle.solution is not None:
        row.setdefault("length", len(puzzle.solution))
    with located(entry.place):
        return {
            name: _storable(name, kind, row[name])
            for name, kind in game.rows.columns(None)
            if row.get(name) is not None
        }


def _storable(name: str, kind: str, value: Any) -> Any:
    if kind == "json":
        return dump_json(value)
    if kind == "text":
        return value.encode(errors="replace").decode()
    for number in value if kind == "ints" else [value]:
        is_whole = isinstance(number, int)
        if (is_whole and abs(number) > 2**53) or (kind == "ints" and type(number) is not int):
            raise LevelError(f"{name}: {quoted(number)} is not a number that the column can hold")
    return value
