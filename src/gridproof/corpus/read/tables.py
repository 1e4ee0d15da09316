"""One source of levels as typed row groups, which can be read in any order.

A Parquet file that is as Gridproof wrote it is read where it lies. Any other source is parsed once,
into a temporary Parquet file that lasts as long as its `Tables`, so that later epochs are as fast
and memory stays flat.
"""

from __future__ import annotations

import os
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import accumulate, chain
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from gridproof.contracts.game import Game
from gridproof.contracts.packing import PACKED, UNTIDY
from gridproof.core.errors import GridproofError, LevelError, located, quoted
from gridproof.core.options import Options
from gridproof.core.outputs import sha256_of
from gridproof.corpus.columns import ids_of, key_texts, schema_of
from gridproof.corpus.manifest import read_manifest
from gridproof.corpus.read.batches import BATCH_BYTES, ROW_GROUP, in_batches, parquet_batches
from gridproof.corpus.read.entries import warn_unless_whole
from gridproof.corpus.read.records import Entry, ParquetRecord, Record
from gridproof.corpus.read.sources import Source, name_of, records_of
from gridproof.upgrade.rows import STORED

_ROWS_AT_ONCE = 256


class Tables:
    def __init__(self, source: Source, reading: Options) -> None:
        self.name, records = name_of(source), records_of(source, reading)
        if (first := next(records, None)) is None:
            raise LevelError(f"{self.name}: holds no level")
        entry = first.entry()
        self.game: Game = entry.game
        self._path = Path(self.name).absolute()
        found = pa.schema([])
        if isinstance(first, ParquetRecord):
            with suppress(pa.ArrowException, OSError):  # A pipe cannot be read twice.
                found = pq.read_schema(self._path) if self._path.is_file() else found
        self._is_in_place = _is_complete(found, self.game) and self._is_tidy(found, entry)
        self.schema: pa.Schema = _typed(self.game, found, self._is_in_place)
        if not self._is_in_place:
            self._path = self._temporary_file()
            self._convert(chain([first], records))
        with self._opened() as file:
            sizes = [file.metadata.row_group(n).num_rows for n in range(file.num_row_groups)]
        self.sizes: list[int] = sizes
        """Of its row groups."""
        if self._is_in_place:
            warn_unless_whole(self.name, sum(sizes))

    def tables(self, names: Sequence[str], groups: Iterable[int]) -> Iterator[tuple[int, pa.Table]]:
        """What `typed` needs for these columns, each table with the number of its first row."""
        present, starts = [n for n in self.schema.names if n in names], [0, *accumulate(self.sizes)]
        with self._opened() as file:
            stored = {name if name in file.schema_arrow.names else "level" for name in present}
            if self._is_in_place and not stored.isdisjoint(PACKED):
                stored.add("level")
            for group in groups:
                first = starts[group]
                for batch in parquet_batches(self._path, file, group, stored, ROW_GROUP):
                    yield first, pa.table(batch)
                    first += len(batch)

    def _is_tidy(self, found: pa.Schema, first: Entry) -> bool:
        """Whether each level's JSON is as Gridproof writes it, and each row's keys are today's."""
        if "id" not in found.names:
            with suppress(GridproofError):
                manifest = None if STORED["hash"] in first.row else read_manifest(self._path)
                return manifest is not None and manifest.sha256 == sha256_of(self._path)
            return False
        with self._opened() as file, suppress(ValueError, AttributeError):
            return all(
                key_texts(ids_of(batch["level"])) == batch["id"].cast(pa.string())
                for group in range(file.num_row_groups)
                for batch in parquet_batches(self._path, file, group, ["id", "level"], ROW_GROUP)
            )
        return False

    def typed(self, table: pa.Table, names: list[str], numbers: Iterable[int]) -> pa.Table:
        """Those of the columns that it has. Past this edge of the file there is no JSON."""
        packing, columns = self.game.packing(), {}
        for name in (name for name in names if name in self.schema.names):
            if name not in table.column_names:
                columns[name] = key_texts(ids_of(table["level"]))
            elif name not in PACKED or not self._is_in_place:
                columns[name] = table[name]
            else:
                try:
                    columns[name] = packing.parse(name, table[name])
                except UNTIDY:  # The game's own reader tidies each row, or says what is wrong.
                    rows = zip(numbers, table.to_pylist(), strict=True)
                    entries = (
                        ParquetRecord(f"{self.name}: row {n}", row).entry() for n, row in rows
                    )
                    values = [_typed_row(self.game, entry).get(name) for entry in entries]
                    columns[name] = pa.array(values, packing.type_of(name))
        return pa.table(columns)

    def _convert(self, records: Iterator[Record]) -> None:
        """Write our columns as we do, and keep those that the user added to a Parquet file."""
        ours = _typed(self.game, pa.schema([]), is_in_place=False).names
        added = [name for name in self.schema.names if name not in ours]
        with pq.ParquetWriter(self._path, self.schema, compression="zstd") as writer:
            for group in in_batches(records, ROW_GROUP, Record.weight, 4 * BATCH_BYTES):
                parts = (
                    pa.Table.from_pylist([self._row(one, added) for one in some], self.schema)
                    for some in in_batches(group, _ROWS_AT_ONCE, Record.weight)
                )
                writer.write_table(pa.concat_tables(parts))

    def _row(self, record: Record, added: list[str]) -> dict[str, Any]:
        row = _typed_row(self.game, record.entry())
        return row | {name: record.content[name] for name in added}

    @contextmanager
    def _opened(self) -> Iterator[pq.ParquetFile]:
        # An unfinished epoch is closed as Python exits, when `pa` may have lost its names.
        faults = pa.ArrowException, OSError, UnicodeDecodeError
        try:
            file = pq.ParquetFile(self._path, pre_buffer=False, buffer_size=2**20)
            with file, located(self.name):
                yield file
        except faults as error:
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


def _is_complete(found: pa.Schema, game: Game) -> bool:
    """Whether a file has the columns that rows are chosen and scored by, as we write them."""
    ours = schema_of(game.columns(None))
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


def _typed(game: Game, found: pa.Schema, is_in_place: bool) -> pa.Schema:
    """The columns that a source gives, where `found` are those of its Parquet file."""
    types = {field.name: field.type for field in found}
    if not is_in_place:
        ours = {field.name: field.type for field in schema_of(game.columns(None))}
        ours |= dict.fromkeys(STORED.values(), pa.string())
        types = ours | types | ours
    types.setdefault("id", pa.string())
    return pa.schema(
        types | {name: game.packing().type_of(name) for name in PACKED if name in types}
    )


def _typed_row(game: Game, entry: Entry) -> dict[str, Any]:
    """An entry's columns, with those that follow from its level."""
    entry.check_game(game)
    puzzle, row, keys = entry.puzzle(), dict(entry.row), entry.identity()
    row = keys._asdict() | row | {"id": keys.id}
    level = game.rules.write(puzzle.level, puzzle.solution)
    row |= {"solution": level.pop("solution", None), "level": level}
    if puzzle.solution is not None:
        row["length"] = len(puzzle.solution)
    with located(entry.place):
        return {name: _storable(game, name, one, level) for name, one in row.items()}


def _storable(game: Game, name: str, value: Any, level: Any) -> Any:
    if name == "solutions":
        value = _tidy_solutions(game, level, value)
    if name == "level" and "name" in value:
        value = value | {"name": _storable(game, "name", value["name"], level)}
    if name in PACKED:
        return game.packing().pack(name, value)
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    for number in value if isinstance(value, list) else [value]:
        is_huge = isinstance(number, int) and abs(number) > 2**53
        if is_huge or (isinstance(value, list) and type(number) is not int):
            raise LevelError(f"{name}: {quoted(number)} is not a number that the column can hold")
    return value


def _tidy_solutions(game: Game, level: Any, listed: Any) -> Any:
    with suppress(*UNTIDY):
        packing = game.packing()
        pa.array([packing.pack("solutions", listed)], packing.type_of("solutions"))
        return listed
    if not isinstance(listed, list):
        raise LevelError(f"solutions: expected a list, found {quoted(listed)}")
    with located("solutions"):
        puzzles = [game.rules.read(level | {"solution": moves}) for moves in listed]
    return [game.rules.write(one.level, one.solution or ())["solution"] for one in puzzles]
