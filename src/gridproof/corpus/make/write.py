"""Rows to CSV, JSON, JSON Lines or Parquet. Text is put together column by column, in Arrow."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gridproof.contracts.columns import Column
from gridproof.core.errors import SettingsError
from gridproof.core.hashing import SPLITS
from gridproof.corpus.columns import schema_of
from gridproof.corpus.make.plan import Plan
from gridproof.corpus.read.batches import ROW_GROUP

_FLAT, _LEVEL_START = "flat", b'{"format"'


Columns = tuple[Column, ...]


class Tally(NamedTuple):
    labels: dict[str, int]
    splits: dict[str, int]


def format_of(path: Path, plan: Plan, flat: bool = False) -> str:
    """The suffix that decides the format, if that format can hold the plan's rows."""
    suffix = path.suffix.lower()
    if suffix not in _WRITERS:
        raise SettingsError(f"{path} must end in .csv, .json, .jsonl or .parquet")
    if flat and suffix != ".jsonl":
        raise SettingsError(f"--flat is a form of JSON Lines, so {path} must end in .jsonl")
    if suffix == ".csv":
        plan.game.rows.check_csv(plan.settings)
    return _FLAT if flat else suffix


def is_flat(path: Path) -> bool:
    """Whether this is JSON Lines that `--flat` wrote, whose lines do not begin as a level does."""
    if path.suffix.lower() != ".jsonl" or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_LEVEL_START)) not in (_LEVEL_START, b"")


def write_rows(path: Path, suffix: str, plan: Plan, tables: Iterable[pa.Table]) -> Tally:
    labels, splits = Counter[str](), Counter[str]()

    def tallied() -> Iterator[pa.Table]:
        for table in filter(len, tables):
            for counter, column in ((labels, plan.game.rows.label_column), (splits, "split")):
                for entry in pc.value_counts(table[column]).to_pylist():
                    counter[entry["values"]] += entry["counts"]
            yield table

    columns = plan.game.columns(plan.settings)
    if suffix == ".csv":
        named = {column.name: column for column in columns}
        columns = tuple(named[name] for name in plan.game.rows.csv_columns)
    write_tables(path, suffix, columns, tallied())
    return Tally(
        {label: labels[label] for label in plan.game.source.labels},
        {split: splits[split] for split in SPLITS},
    )


def write_tables(path: Path, suffix: str, columns: Columns, tables: Iterable[pa.Table]) -> None:
    with path.open("wb") as file:
        _WRITERS[suffix](file, columns, tables)
        file.flush()
        os.fsync(file.fileno())


def _write_csv(file: BinaryIO, columns: Columns, tables: Iterable[pa.Table]) -> None:
    names = [column.name for column in columns]
    file.write(",".join(names).encode() + b"\n")
    for table in tables:
        pieces = [piece for name in names for piece in (",", *_csv_pieces(table[name]))]
        _write_lines(file, pieces[1:])


def _write_json_lines(file: BinaryIO, columns: Columns, tables: Iterable[pa.Table]) -> None:
    for table in tables:
        _write_lines(file, _json_objects(columns, table))


def _write_flat_lines(file: BinaryIO, columns: Columns, tables: Iterable[pa.Table]) -> None:
    for table in tables:
        _write_lines(file, _flat_objects(columns, table))


def json_lines(columns: Columns, table: pa.Table, flat: bool) -> list[str]:
    """The lines that a file of JSON Lines has for these rows."""
    pieces = (_flat_objects if flat else _json_objects)(columns, table)
    lines: list[str] = pc.binary_join_element_wise(*pieces, "").to_pylist()
    return lines


def _flat_objects(columns: Columns, table: pa.Table) -> list[str | pa.Array]:
    """JSON stays text, as in Parquet, since typed readers refuse lists of numbers and words."""
    columns = tuple(one._replace(kind="text") if one.kind == "json" else one for one in columns)
    first, *rest = _keys_and_values(columns, table)
    return ["{" + first[1:], *rest, "}"]


def _write_json_list(file: BinaryIO, columns: Columns, tables: Iterable[pa.Table]) -> None:
    """One level to a line, so that a list of any length can be read as a stream."""
    file.write(b"[\n")
    has_rows = False
    for table in tables:
        _write_lines(file, [*_json_objects(columns, table), ","])
        has_rows = True
    if has_rows:
        file.seek(-len(b",\n"), os.SEEK_CUR)
    file.write(b"\n]\n")


def _json_objects(columns: Columns, table: pa.Table) -> list[str | pa.Array]:
    """The pieces of text of each row's level, with the other columns as further keys."""
    level = pc.binary_slice(table["level"].cast(pa.binary()), 0, -1).cast(pa.string())
    others = (column for column in columns if column.name != "level")
    return [level, *_keys_and_values(others, table), "}"]


def _keys_and_values(columns: Iterable[Column], table: pa.Table) -> Iterator[str | pa.Array]:
    for column in columns:
        yield f',"{column.name}":'
        yield pc.fill_null(_json_text(table[column.name].combine_chunks(), column), "null")


def _write_parquet(file: BinaryIO, columns: Columns, tables: Iterable[pa.Table]) -> None:
    import pyarrow.parquet as pq

    schema = schema_of(columns)
    waiting = schema.empty_table()
    with pq.ParquetWriter(file, schema, compression="zstd") as writer:
        for table in tables:
            waiting = pa.concat_tables([waiting, table])
            while len(waiting) >= ROW_GROUP:
                writer.write_table(waiting.slice(0, ROW_GROUP).combine_chunks())
                waiting = waiting.slice(ROW_GROUP)
        if len(waiting):
            writer.write_table(waiting.combine_chunks())


_WRITERS = {
    ".csv": _write_csv,
    ".json": _write_json_list,
    ".jsonl": _write_json_lines,
    ".parquet": _write_parquet,
    _FLAT: _write_flat_lines,
}


def _write_lines(file: BinaryIO, pieces: list[str | pa.Array]) -> None:
    lines = pc.binary_join_element_wise(*pieces, "\n", "")
    for chunk in getattr(lines, "chunks", [lines]):
        _, offsets, data = chunk.buffers()
        ends = np.frombuffer(offsets, np.int32)[chunk.offset :]
        file.write(data[int(ends[0]) : int(ends[len(chunk)])])


def _csv_pieces(values: pa.ChunkedArray) -> list[pa.ChunkedArray]:
    if values.type != pa.string():
        return [values.cast(pa.string())]
    # Most columns have no comma or no quote in any cell, which one look at their bytes shows.
    data = [np.frombuffer(chunk.buffers()[2] or b"", np.uint8) for chunk in values.chunks]
    has_quote, has_comma = (any(mark in part for part in data) for mark in b'",')
    if not has_quote and not has_comma:
        return [values]
    quotes = pc.if_else(pc.match_substring_regex(values, '[,"]'), '"', "")
    return [quotes, pc.replace_substring(values, '"', '""') if has_quote else values, quotes]


def _json_text(values: pa.Array, column: Column) -> pa.Array:
    if column.kind == "text":
        for special in '\\"':
            values = pc.replace_substring(values, special, "\\" + special)
        return _wrapped('"', values, '"')
    if column.kind == "ints":
        return _wrapped("[", pc.binary_join(values.cast(pa.list_(pa.string())), ","), "]")
    if column.kind == "float":
        # Readers infer a column's type from its text, so a whole number keeps its point.
        return pc.replace_substring_regex(values.cast(pa.string()), r"^(-?\d+)$", r"\1.0")
    return values.cast(pa.string())


def _wrapped(before: str, values: pa.Array, after: str) -> pa.Array:
    return pc.binary_join_element_wise(before, values, after, "")
