"""Finding the levels in any file: a corpus, a level in JSON, or a format of one game.

The content decides the format, since people rename files. Corpora stream, whatever their size.
"""

from __future__ import annotations

import io
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any

from gridproof.core.documents import Document, parse_json
from gridproof.core.errors import LevelError, counted, located
from gridproof.core.source import MAX_LEVEL_BYTES, Source, encoding_of
from gridproof.corpus import spreadsheet
from gridproof.corpus.records import CsvRecord, Entry, LineRecord, ParquetRecord, Record
from gridproof.games import GAMES, game_named

MAX_ROW_GROUP_BYTES = 512 * 2**20

_HEAD_BYTES = 2**16
_OTHER_PROGRAMS = {
    b"PK\x03\x04": "a zip file or a workbook; unpack it, or save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "a workbook; save the sheet as CSV",
    b"\x1f\x8b\x08": "compressed with gzip; unpack it first",
}


def read_entries(name: str | os.PathLike[str]) -> Iterator[Entry]:
    """Every level in a file, in order. Stops with an error at the first bad one."""
    return (record.entry() for record in read_records(name))


def read_entry(name: str | os.PathLike[str], row: int) -> Entry:
    """One level of a file, counting from 0. Those before it are not parsed."""
    rows = 0
    for rows, record in enumerate(read_records(name), start=1):
        if rows == row + 1:
            return record.entry()
    raise LevelError(f"{name}: has no row {row}; it holds {counted(rows, 'level')}, counted from 0")


def read_records(name: str | os.PathLike[str]) -> Iterator[Record]:
    """The records of a file, or of a level given in place of a file's name, such as a game ID."""
    name = os.fspath(name)
    with located(name):
        if os.path.exists(name):  # noqa: PTH110 (Path.exists raises on a name that is too long)
            with Path(name).open("rb", buffering=_HEAD_BYTES) as file:
                yield from _file_records(name, file)
        else:
            yield from _argument_records(name)


def source_records(source: Source) -> Iterator[Record]:
    """The records of something that is already in memory, such as an upload."""
    with located(source.name):
        yield from _file_records(source.name, io.BytesIO(source.data))


def _file_records(name: str, file: IO[bytes]) -> Iterator[Record]:
    if not file.seekable():
        file = io.BytesIO(Source(name, file.read(MAX_LEVEL_BYTES + 1)).data)
    head = Source(name, file.read(_HEAD_BYTES))
    file.seek(0)
    for magic, what in _OTHER_PROGRAMS.items():
        if head.data.startswith(magic):
            raise LevelError(f"this is {what}")
    is_json = head.text.lstrip().startswith(("{", "["))
    if head.data.startswith(b"PAR1"):
        yield from _parquet_records(name, file)
    elif _is_json_lines(head):
        for number, line in enumerate(_lines(file, head), start=1):
            if line.strip():
                yield LineRecord(f"{name}: line {number}", line)
    elif not is_json and (header := spreadsheet.find_header(head.text)):
        for number, cells in spreadsheet.read_cells(_lines(file, head), header):
            yield CsvRecord(f"{name}: line {number}", cells, header)
    elif head.suffix in (".csv", ".tsv") and not is_json:
        raise LevelError(
            f"no header with a `seed` column in the first {spreadsheet.MAX_TITLE_LINES} lines"
        )
    else:
        yield from _level_records(Source(name, file.read(MAX_LEVEL_BYTES + 1)), is_json)


def _is_json_lines(head: Source) -> bool:
    lines = [line.strip() for line in head.text.lstrip().split("\n", 20) if line.strip()]
    if head.suffix in (".jsonl", ".ndjson"):
        return not lines or lines[0] not in ("{", "[")
    return len(lines) > 1 and lines[0][0] + lines[0][-1] + lines[1][0] == "{}{"


def _lines(file: IO[bytes], head: Source) -> Iterator[str]:
    with io.TextIOWrapper(file, encoding_of(head.data), errors="replace") as text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_LEVEL_BYTES + 1), ""), 1):
            if len(line) > MAX_LEVEL_BYTES:
                raise LevelError(f"line {number}: longer than {MAX_LEVEL_BYTES // 2**20} MiB")
            yield line.lstrip("\ufeff").rstrip("\x1a")


def _parquet_records(name: str, file: IO[bytes]) -> Iterator[Record]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        table = pq.ParquetFile(file, pre_buffer=False)
        if "level" not in table.schema_arrow.names:
            raise LevelError("this Parquet file has no `level` column")
        check_row_groups(table)
        batches = table.iter_batches(batch_size=256, use_threads=False)
        for number, row in enumerate(row for batch in batches for row in batch.to_pylist()):
            yield ParquetRecord(f"{name}: row {number}", row)
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        raise LevelError(f"damaged or cut short, so not readable as Parquet ({error})") from None


def check_row_groups(table: Any) -> None:
    """Refuse a Parquet file that is small on disk but would not fit in memory."""
    for number in range(table.num_row_groups):
        if table.metadata.row_group(number).total_byte_size > MAX_ROW_GROUP_BYTES:
            raise LevelError(
                f"row group {number} unpacks to over {MAX_ROW_GROUP_BYTES // 2**20} MiB; "
                "write the file again with a smaller row_group_size"
            )


def _level_records(source: Source, is_json: bool) -> list[Record]:
    if not source.text.strip():
        raise LevelError("the file is empty")
    # A binary board can begin with the byte of a bracket.
    if source.suffix == ".json" or (is_json and "\0" not in source.text):
        parsed = parse_json(source.text)
        return _numbered(source.name, parsed if isinstance(parsed, list) else [parsed])
    if (documents := _convert(source)) is None:
        raise LevelError("not a level or a corpus in any format that Gridproof reads")
    return _numbered(source.name, documents)


def _argument_records(argument: str) -> list[Record]:
    could_be_level = ":" in argument and not Path(argument).suffix
    documents = _convert(Source(argument, os.fsencode(argument))) if could_be_level else None
    if documents is None:
        raise LevelError("no such file")
    return _numbered(argument, documents)


def _convert(source: Source) -> list[Document] | None:
    converted = (game_named(name).convert(source) for name in GAMES)
    return next((documents for documents in converted if documents is not None), None)


def _numbered(name: str, documents: Sequence[object]) -> list[Record]:
    if len(documents) == 1:
        return [Record(name, documents[0])]
    return [Record(f"{name}: level {n}", document) for n, document in enumerate(documents, start=1)]
