"""Batches of rows that are bounded by their decoded bytes, as well as by their number.

Parquet stores a repeated value once, so a file of a few kilobytes can decode to gigabytes.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, TypeVar

from gridproof.core.errors import LevelError
from gridproof.core.files import MAX_LEVEL_BYTES

T = TypeVar("T")

ROW_GROUP = 4096
"""Fixed, so that a Parquet file's bytes do not depend on how its rows arrived."""
BATCH_BYTES = 16 * 2**20
MAX_ROW_GROUP_BYTES = 512 * 2**20
_NUMBER_BYTES = 8


def in_batches(
    items: Iterable[T], most: int, weigh: Callable[[T], int], most_bytes: int = BATCH_BYTES
) -> Iterator[list[T]]:
    batch: list[T] = []
    weight = 0
    for item in items:
        batch.append(item)
        weight += weigh(item)
        if len(batch) == most or weight >= most_bytes:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch


def text_bytes(value: object) -> int:
    """Roughly what a line of text, or the cells of a row, take up."""
    if isinstance(value, str | bytes):
        return len(value)
    cells = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return sum(len(cell) for cell in cells if isinstance(cell, str | bytes | list))


def parquet_batches(
    source: Any, table: Any, group: int, names: Collection[str], most: int
) -> Iterator[Any]:
    """Some columns of a row group of `table`, which is a ParquetFile of the file `source`."""
    facts = table.metadata.row_group(group)
    limit = f"{MAX_ROW_GROUP_BYTES // 2**20} MiB; write the file with a smaller row_group_size"
    if facts.total_byte_size > MAX_ROW_GROUP_BYTES:
        raise LevelError(f"row group {group} unpacks to over {limit}")
    at_worst = in_lists = 0
    for number, path in enumerate(table.reader.column_paths):
        if path[0] in names:
            chunk, column = facts.column(number), table.schema.column(number)
            repeats = chunk.num_values * _widest(source, table, group, chunk, column)
            at_worst += max(repeats, chunk.total_uncompressed_size)
            in_lists += repeats * (column.max_repetition_level > 0)
    # One row can hold all the values of a column of lists, so no batch size bounds those.
    if in_lists > MAX_ROW_GROUP_BYTES:
        raise LevelError(f"the lists of row group {group} may unpack to over {limit}")
    size = max(1, min(most, BATCH_BYTES * facts.num_rows // max(at_worst, 1)))
    for batch in table.iter_batches(size, [group], list(names), use_threads=False):
        yield from _cut(batch)


def _cut(batch: Any) -> Iterator[Any]:
    """Rows that were far larger than their neighbours, in smaller batches."""
    if batch.nbytes <= 2 * BATCH_BYTES:
        yield batch
    elif len(batch) == 1:
        raise LevelError(f"a row unpacks to far over {MAX_LEVEL_BYTES // 2**20} MiB")
    else:
        yield from _cut(batch.slice(0, len(batch) // 2))
        yield from _cut(batch.slice(len(batch) // 2))


def _widest(source: Any, table: Any, group: int, chunk: Any, column: Any) -> int:
    """The longest value that the chunk could repeat without storing it again."""
    import pyarrow as pa
    import pyarrow.compute as pc
    import pyarrow.parquet as pq

    if column.physical_type != "BYTE_ARRAY":
        return int(max(_NUMBER_BYTES, column.length))
    stored = int(chunk.total_uncompressed_size)
    if "DELTA_BYTE_ARRAY" in chunk.encodings or stored * chunk.num_values <= BATCH_BYTES:
        return stored
    if not chunk.has_dictionary_page:
        return 0
    # Left encoded, the first row brings the whole dictionary with it.
    encoded = pq.ParquetFile(source, metadata=table.metadata, read_dictionary=[column.path])
    values = next(encoded.iter_batches(1, [group], [column.path], use_threads=False)).column(0)
    while pa.types.is_nested(values.type):
        values = values.field(0) if pa.types.is_struct(values.type) else values.values
    if not pa.types.is_dictionary(values.type):
        return stored
    return int(pc.max(pc.binary_length(values.dictionary)).as_py() or 0)
