"""Finding the levels in any file: a corpus, a level in JSON, or a format of one game.

The content decides the format, since people rename files. Corpora stream, whatever their size.
"""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import MappingProxyType

from gridproof.core.documents import Document, parse_json
from gridproof.core.errors import LevelError, counted, located
from gridproof.core.files import UserFile, read_file
from gridproof.core.options import Options
from gridproof.core.values import whole
from gridproof.corpus import spreadsheet
from gridproof.corpus.opened import Opened
from gridproof.corpus.records import CsvRecord, Entry, LineRecord, ParquetRecord, Record
from gridproof.games import all_games

NO_OPTIONS: Options = MappingProxyType({})


def read_entries(name: str | os.PathLike[str], options: Options = NO_OPTIONS) -> Iterator[Entry]:
    """Every level in a file, in order. Stops with an error at the first bad one."""
    return (record.entry() for record in read_records(name, options))


def read_entry(name: str | os.PathLike[str], row: int, options: Options = NO_OPTIONS) -> Entry:
    """One level of a file, counting from 0. Those before it are not parsed."""
    rows = 0
    for rows, record in enumerate(read_records(name, options), start=1):
        if rows == row + 1:
            return record.entry()
    raise LevelError(f"{name}: has no row {row}; it holds {counted(rows, 'level')}, counted from 0")


def read_records(name: str | os.PathLike[str], options: Options = NO_OPTIONS) -> Iterator[Record]:
    """The records of a file, or of a level given in place of a file's name, such as a game ID."""
    rows = 0
    for record in found_records(name, options):
        rows += 1
        yield record
    warn_unless_whole(name, rows)


def warn_unless_whole(name: str | os.PathLike[str], rows: int) -> None:
    """Warn if a corpus has another number of rows than its manifest lists."""
    manifest = f"{os.fspath(name)}.manifest.json"
    try:
        listed = whole(parse_json(read_file(Path(manifest)).text)["rows"])
    except (OSError, ValueError, LookupError, TypeError):
        return  # Reading needs no manifest, and `verify` reports a broken one.
    if listed not in (None, rows):
        warnings.warn(
            f"{os.fspath(name)} holds {counted(rows, 'row')}, but its manifest lists {listed:,}; "
            "it was cut short or changed",
            stacklevel=2,
        )


def found_records(name: str | os.PathLike[str], options: Options = NO_OPTIONS) -> Iterator[Record]:
    """As `read_records`, with no look at the manifest."""
    name = os.fspath(name)
    with located(name):
        if os.path.exists(name):  # noqa: PTH110 (Path.exists raises on a name that is too long)
            with Path(name).open("rb") as file:
                yield from _file_records(Opened(name, file), options)
        else:
            yield from _argument_records(name)


def source_records(source: UserFile) -> Iterator[Record]:
    """The records of something that is already in memory, such as an upload."""
    with located(source.name):
        yield from _file_records(Opened(source.name, io.BytesIO(source.data)))


def _file_records(file: Opened, options: Options = NO_OPTIONS) -> Iterator[Record]:
    name = file.head.name
    if file.is_parquet:
        for number, row in enumerate(file.parquet_rows()):
            if number == 0 and not {"level", "game", "seed"} & row.keys():
                raise LevelError("this Parquet file has no `level` column")
            yield ParquetRecord(f"{name}: row {number}", row)
    elif file.is_long_list:
        yield from _list_records(name, file.lines())
    elif file.is_json_lines:
        for number, line in enumerate(file.lines(), start=1):
            if line.strip():
                yield LineRecord(f"{name}: line {number}", line)
    elif not file.is_json and (header := spreadsheet.find_header(file.head.text)):
        for number, cells in spreadsheet.read_cells(file.lines(), header):
            yield CsvRecord(f"{name}: line {number}", cells, header)
    elif not file.is_json and file.head.suffix in (".csv", ".tsv"):
        raise LevelError(
            f"no header with a `seed` column in the first {spreadsheet.MAX_TITLE_LINES} lines"
        )
    else:
        yield from _level_records(UserFile(name, file.whole(), options), file.is_json)


def _list_records(name: str, lines: Iterator[str]) -> Iterator[Record]:
    filled = ((number, line.strip()) for number, line in enumerate(lines, start=1) if line.strip())
    next(filled)  # The opening bracket.
    for number, line in filled:
        if line == "]":
            break
        yield LineRecord(f"{name}: line {number}", line.removesuffix(","))
    else:
        raise LevelError("cut short: the list has no closing ] on a line of its own")
    if extra := next(filled, None):
        raise LevelError(f"line {extra[0]}: there is more after the end of the list")


def _level_records(source: UserFile, is_json: bool) -> list[Record]:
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
    documents = _convert(UserFile(argument, os.fsencode(argument))) if could_be_level else None
    if documents is None:
        raise LevelError("no such file")
    return _numbered(argument, documents)


def _convert(source: UserFile) -> list[Document] | None:
    converted = (game.rules.convert(source) for game in all_games())
    return next((documents for documents in converted if documents is not None), None)


def _numbered(name: str, documents: Sequence[object]) -> list[Record]:
    if len(documents) == 1:
        return [Record(name, documents[0])]
    return [Record(f"{name}: level {n}", document) for n, document in enumerate(documents, start=1)]
