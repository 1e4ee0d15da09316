"""The files of a corpus, each as Parquet row groups that can be read in any order.

A Parquet file is read where it lies. Any other file is parsed once, into a temporary Parquet file
that lasts as long as the `CorpusFile`, so that later epochs are as fast and memory stays flat.
"""

from __future__ import annotations

import glob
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
from gridproof.core.documents import dump_json
from gridproof.core.errors import LevelError, SettingsError, located, quoted
from gridproof.core.hashing import hash_text, split_of
from gridproof.core.options import Options
from gridproof.corpus.make.blocks import schema_of
from gridproof.corpus.make.write import ROW_GROUP
from gridproof.corpus.read.batches import BATCH_BYTES, in_batches, parquet_batches, text_bytes
from gridproof.corpus.read.entries import read_records, warn_unless_whole
from gridproof.corpus.read.records import Entry, Record

Paths = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]
"""A file, a folder, a pattern like `shards/*.parquet`, or a list of those."""

_SUFFIXES = (".csv", ".json", ".jsonl", ".parquet")


def named(paths: Paths) -> list[str]:
    names = [os.fspath(one) for one in (paths if isinstance(paths, list | tuple) else [paths])]  # type: ignore[arg-type]
    if not names:
        raise SettingsError("name at least one corpus")
    return names


def files_in(name: str) -> list[str]:
    """The corpora that a name stands for, in order and without what `generate` puts beside them."""
    if os.path.isdir(name):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        found = [str(path) for path in Path(name).iterdir() if path.suffix.lower() in _SUFFIXES]
    elif os.path.exists(name) or not set(name) & set("*?[") or "://" in name:  # noqa: PTH110
        return [name]
    else:
        found = glob.glob(name, recursive=True)  # noqa: PTH207
    corpora = [one for one in found if Path(one).is_file() and not _is_beside_a_corpus(one)]
    if not corpora:
        raise LevelError(f"{name}: no corpus is there")
    return sorted(corpora)


def _is_beside_a_corpus(name: str) -> bool:
    is_in_parts = Path(name).parent.suffix == ".parts"
    return is_in_parts or name.endswith((".manifest.json", ".svg"))


class CorpusFile:
    def __init__(self, name: str, reading: Options) -> None:
        self.name, records = name, read_records(name, reading)
        if (first := next(records, None)) is None:
            raise LevelError(f"{self.name}: holds no level")
        self.game: Game = first.entry().game
        self._path = Path(self.name).absolute()
        found = _parquet_schema(self._path)
        if not (is_in_place := _is_complete(found, self.game)):
            self._path = self._temporary_file()
            _convert(self.game, chain([first], records), found, self._path)
        with self._opened() as file:
            self.schema: pa.Schema = file.schema_arrow
            sizes = [file.metadata.row_group(n).num_rows for n in range(file.num_row_groups)]
        self.sizes: list[int] = sizes
        """Of its row groups."""
        if is_in_place:
            warn_unless_whole(self.name, sum(sizes))

    def tables(self, names: Sequence[str], groups: Iterable[int]) -> Iterator[tuple[int, pa.Table]]:
        """Those of the columns that it has, each table with the number of its first row."""
        present, starts = [n for n in self.schema.names if n in names], [0, *accumulate(self.sizes)]
        with self._opened() as file:
            for group in groups:
                first = starts[group]
                for batch in parquet_batches(self._path, file, group, present, ROW_GROUP):
                    yield first, pa.table(batch)
                    first += len(batch)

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


def check_game(entry: Entry, game: Game) -> None:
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
    check_game(entry, game)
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
