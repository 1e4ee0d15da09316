"""Rows of answers, each keyed by its level: JSON Lines, JSON, CSV or Parquet, however it was saved.

A bad row spoils only itself. It is kept with its fault, so that it can be reported and counted.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from gridproof.contracts.columns import Column
from gridproof.core.documents import parse_json
from gridproof.core.errors import LevelError, located, quoted
from gridproof.core.files import MAX_LEVEL_BYTES, UserFile
from gridproof.corpus.read import spreadsheet
from gridproof.corpus.read.opened import Opened

_KEYS = ("id", "hash", "seed")
_ID = re.compile("[c-f][0-9a-f]{15}")
_HASH = re.compile("[0-9a-f]{16}")

Key = str | int
"""A level's id, or else its hash, or else its seed."""


class Wanted(NamedTuple):
    names: tuple[str, ...]
    """The columns that may hold the answer."""
    phrase: str
    """What a row needs, for messages."""
    may_be_empty: bool = False
    """Whether a file in which no row has an answer is scored all the same."""
    also: tuple[str, ...] = ()
    """Further columns to read."""


class CsvCell(str):
    """Text that may be a list or an object, as some program printed it."""


class KeyedRow(NamedTuple):
    place: str
    key: Key | None
    cells: dict[str, Any]
    """Those that are not empty, by their names in lower case."""
    fault: str | None = None


def keyed_rows(path: Path, wanted: Wanted) -> Iterator[KeyedRow]:
    with path.open("rb") as file:
        for place, content in _rows(Opened(path.name, file), wanted):
            is_line = isinstance(content, _Line)
            try:
                cells = _named(parse_json(content, None) if is_line else content, wanted)
                row = KeyedRow(place, _read_key(cells), cells)
            except LevelError as error:
                key = _HASH.search(content.lower()) if is_line else None
                row = KeyedRow(place, key[0] if key else None, {}, str(error))
            yield row


class _Line(str):
    """A line of JSON that is not yet parsed."""


def _rows(file: Opened, wanted: Wanted) -> Iterator[tuple[str, Any]]:
    if file.is_parquet:
        rows = file.parquet_rows(lambda name: _name(name) in (*_KEYS, *wanted.names, *wanted.also))
        yield from ((f"row {number}", row) for number, row in enumerate(rows))
    elif file.is_json_lines:
        lines = enumerate(file.lines(), start=1)
        yield from ((f"line {number}", _Line(line)) for number, line in lines if line.strip())
    elif file.is_json:
        yield from _json_rows(file.whole(), wanted.names[0])
    else:
        yield from _csv_rows(file.lines(), _find_header(file.head.text, wanted), wanted)


def _json_rows(data: bytes, name: str) -> Iterator[tuple[str, Any]]:
    if len(data) > MAX_LEVEL_BYTES:
        raise LevelError(f"JSON may hold at most {MAX_LEVEL_BYTES // 2**20} MiB; use JSON Lines")
    parsed = parse_json(UserFile("", data).text)
    if isinstance(parsed, dict):
        is_one_row = not set(_KEYS).isdisjoint(map(_name, parsed))
        parsed = [parsed] if is_one_row else [{"hash": k, name: v} for k, v in parsed.items()]
    yield from ((f"entry {number}", row) for number, row in enumerate(parsed, start=1))


def _find_header(head: str, wanted: Wanted) -> spreadsheet.Header:
    for header in spreadsheet.possible_headers(head):
        if set(header.names) & set(_KEYS) and set(header.names) & set(wanted.names):
            return header
    raise LevelError(f"expected JSON, Parquet, or CSV whose header names {wanted.phrase}")


def _csv_rows(
    lines: Iterator[str], header: spreadsheet.Header, wanted: Wanted
) -> Iterator[tuple[str, Any]]:
    is_answer_last = header.names[-1] in wanted.names
    for number, line, cells in spreadsheet.read_cells(lines, header):
        last = len(header.names) - 1
        if is_answer_last and any(map(str.strip, cells[last + 1 :])):
            # A list that was typed without quotes around it.
            cells[last:] = line.split(header.delimiter, last)[-1:]
        yield f"line {number}", dict(zip(header.names, map(CsvCell, cells), strict=False))


def _name(cell: object) -> str:
    return spreadsheet.column_name(str(cell))


def _named(row: object, wanted: Wanted) -> dict[str, Any]:
    if not isinstance(row, dict):
        raise LevelError(f"expected an object with {wanted.phrase}, found {quoted(row)}")
    return {_name(name): value for name, value in row.items() if value not in (None, "")}


def _read_key(row: dict[str, Any]) -> Key:
    """An `id` that is not like ours is the user's own, and is passed over."""
    if _ID.fullmatch(text := _key_text(row.get("id"))):
        return text
    if "hash" not in row and "seed" in row:
        with located("seed"):
            return int(spreadsheet.read_cell(str(row["seed"]).strip(), Column("seed", "int")))
    name = "hash" if "hash" in row else "id"
    if name not in row:
        raise LevelError("id: missing")
    if not _HASH.fullmatch(text := _key_text(row[name])):
        raise LevelError(f"{name}: expected 16 hexadecimal digits, found {quoted(row[name])}")
    return text


def _key_text(cell: object) -> str:
    return str(cell).strip().lstrip("'").lower()
