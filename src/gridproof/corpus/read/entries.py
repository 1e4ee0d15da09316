"""Finding the levels in any file: a corpus, a level in JSON, or a format of one game.

The content decides the format, since people rename files. Corpora stream, whatever their size.
"""

from __future__ import annotations

import io
import os
import re
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import MappingProxyType

from gridproof.core.documents import parse_json
from gridproof.core.errors import LevelError, counted, located
from gridproof.core.files import UserFile, read_file
from gridproof.core.options import Option, Options, merge_options
from gridproof.core.readings import JSON, Fit, Format, read_as
from gridproof.core.values import whole
from gridproof.corpus.read import spreadsheet
from gridproof.corpus.read.opened import Opened
from gridproof.corpus.read.records import CsvRecord, Entry, LineRecord, ParquetRecord, Record
from gridproof.corpus.read.tiled import ON_DISK, TILED
from gridproof.games import all_games, game_named

NO_OPTIONS: Options = MappingProxyType({})
_HEADER_WORD = re.compile("seed|level", re.IGNORECASE)
"""Every header has one, and to look for it is far quicker than to split each line."""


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
                yield from _file_records(Opened(name, file), {**options, ON_DISK: True})
        else:
            yield from _argument_records(name, options)


def source_records(source: UserFile) -> Iterator[Record]:
    """The records of something that is already in memory, such as an upload."""
    with located(source.name):
        yield from _file_records(Opened(source.name, io.BytesIO(source.data)), source.options)


def _file_records(file: Opened, options: Options = NO_OPTIONS) -> Iterator[Record]:
    name = file.head.name
    if file.is_parquet:
        for number, row in enumerate(file.parquet_rows()):
            if number == 0 and not {"level", "game", "seed"} & row.keys():
                raise LevelError("this Parquet file has no `level` column")
            yield ParquetRecord(f"{name}: row {number}", row)
    elif TILED.fit(file.head) and "format" not in options:
        yield from _numbered(name, TILED.read(UserFile(name, file.whole(), options)))
    elif file.is_long_list:
        yield from _list_records(name, file.lines())
    elif file.is_json_lines:
        for number, line in enumerate(file.lines(), start=1):
            if line.strip():
                yield LineRecord(f"{name}: line {number}", line)
    else:
        yield from _sheet_or_level_records(file, options)


def _sheet_or_level_records(file: Opened, options: Options) -> Iterator[Record]:
    name, fault = file.head.name, None
    try:
        is_sheet = not file.is_json and _HEADER_WORD.search(file.head.text)
        header = spreadsheet.find_header(file.head.text) if is_sheet else None
    except LevelError as error:
        header, fault = None, error
    if header is None:
        yield from _level_records(file, options, fault)
        return
    if header.game is not None:
        game_named(header.game).rows.check_origin(file.head.text)
    for number, _, cells in spreadsheet.read_cells(file.lines(), header):
        yield CsvRecord(f"{name}: line {number}", cells, header)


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


def _level_records(file: Opened, options: Options, header_fault: LevelError | None) -> list[Record]:
    """A line that only looks like a header, such as a name with commas, yields to a sure format."""
    head = UserFile(file.head.name, file.head.data, options)
    if "format" not in options and (header_fault or head.suffix in (".csv", ".tsv")):
        fit = max(one.fit(head) for one in level_formats())
        if header_fault is not None and fit < Fit.SURELY:
            raise header_fault
        if not fit:
            raise LevelError(
                f"no header with a `seed` column in the first {spreadsheet.MAX_TITLE_LINES} lines"
            )
    source = UserFile(head.name, file.whole(), options)
    if not source.text.strip():
        raise LevelError("the file is empty")
    if (documents := read_as(level_formats(), source)) is None:
        advice = "; for a campaign, name the file of one of its levels" * (head.suffix == ".toml")
        raise LevelError(f"not a level or a corpus in any format that Gridproof reads{advice}")
    return _numbered(source.name, documents)


def _argument_records(argument: str, options: Options) -> list[Record]:
    source = UserFile(argument, os.fsencode(argument), options)
    could_be_level = "://" in argument or (":" in argument and not source.suffix)
    fits = (one.fit(source) for one in level_formats() if one is not JSON)
    if not could_be_level or not any(fits):
        raise LevelError("no such file")
    return _numbered(argument, read_as(level_formats(), source) or [])


def level_formats() -> list[Format]:
    return [JSON, TILED, *(one for game in all_games() for one in game.rules.formats)]


def reading_options() -> list[Option]:
    """What a user may say about a file: its format, and whatever the games' formats ask for."""
    names = ", ".join(one.name for one in level_formats())
    own = Option("format", f"Read level files as one of: {names}.  [default: by content]", "NAME")
    offered = {one.name: one for game in all_games() for one in game.rules.read_options}
    return [own, *offered.values()]


def checked_options(given: Options) -> Options:
    """Reading options that did not come through the command line, which checks their names."""
    return merge_options("reading a file", reading_options(), [given])


def _numbered(name: str, documents: Sequence[object]) -> list[Record]:
    if len(documents) == 1:
        return [Record(name, documents[0])]
    return [Record(f"{name}: level {n}", document) for n, document in enumerate(documents, start=1)]
