"""A file of answers, keyed by hash: JSON Lines, JSON, CSV or Parquet, however it was saved.

A bad row spoils only itself. It is kept with its fault, so that it can be reported and counted.
"""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from gridproof.core.columns import Column
from gridproof.core.documents import parse_json
from gridproof.core.errors import LevelError, located, quoted
from gridproof.core.files import MAX_LEVEL_BYTES, UserFile
from gridproof.corpus import spreadsheet
from gridproof.corpus.opened import Opened
from gridproof.learn.corpus import Corpus

_KEYS = ("hash", "seed")
_MOVES, _ACTIONS = ("solution", "bfs_solution"), ("actions", "solution_actions")
_NEEDED = "a `hash`, and a `solution` or `actions`"
_HASH = re.compile("[0-9a-f]{16}")
_PYTHON_TO_JSON = str.maketrans("()'", '[]"')

Key = str | int
"""A level's hash, or else its seed."""


class Prediction(NamedTuple):
    place: str
    is_actions: bool = False
    answer: Any = None
    fault: str | None = None


class Predictions:
    """Every answer in a file. Memory grows with the file, since its order is not the corpus's."""

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self.answers: dict[Key, Prediction] = {}
        self.unkeyed: list[Prediction] = []
        """Rows so broken that they name no level."""
        with located(str(path)), path.open("rb") as file:
            for place, row in _rows(Opened(path.name, file)):
                self._add(place, row)
            if not self.answers:
                cause = "".join(f"; {row.place}: {row.fault}" for row in self.unkeyed[:1])
                raise LevelError(f"holds no prediction with {_NEEDED}{cause}")

    def faults(self) -> list[str]:
        return [f"{self.name}: {row.place}: {row.fault}" for row in self.unkeyed]

    def strays(self, *corpora: Corpus) -> list[str]:
        """The rows that belong to no level. Answers for another split are not among them."""
        strays = dict(self.answers)
        for table in (
            one for rows in corpora for one in rows.unfiltered().tables(["hash", "seed"])
        ):
            for name in {"hash", "seed"}.intersection(table.column_names):
                for key in table[name].to_pylist():
                    strays.pop(key.lower() if isinstance(key, str) else key, None)
        return self.faults() + [
            f"{self.name}: {row.place}: {key} is not in the corpus" for key, row in strays.items()
        ]

    def _add(self, place: str, content: Any) -> None:
        key = None
        try:
            row = _named(parse_json(content, None) if isinstance(content, _Line) else content)
            key = _read_key(row)
            prediction = Prediction(place, *_read_answer(row))
        except LevelError as error:
            prediction = Prediction(place, fault=str(error))
            if key is None and isinstance(content, _Line):
                key = next(iter(_HASH.findall(content.lower())), None)
        if key is None:
            self.unkeyed.append(prediction)
        elif (first := self.answers.setdefault(key, prediction))[1:] != prediction[1:]:
            fault = f"a level gets one try, and {first.place} gives it another answer"
            self.answers[key] = Prediction(place, fault=fault)


class _Line(str):
    """A line of JSON that is not yet parsed."""


def _rows(file: Opened) -> Iterator[tuple[str, Any]]:
    if file.is_parquet:
        rows = file.parquet_rows(lambda name: _name(name) in (*_KEYS, *_MOVES, *_ACTIONS))
        yield from ((f"row {number}", row) for number, row in enumerate(rows))
    elif file.is_json_lines:
        lines = enumerate(file.lines(), start=1)
        yield from ((f"line {number}", _Line(line)) for number, line in lines if line.strip())
    elif file.is_json:
        yield from _json_rows(file.whole())
    else:
        yield from _csv_rows(file.lines(), _find_header(file.head.text))


def _json_rows(data: bytes) -> Iterator[tuple[str, Any]]:
    if len(data) > MAX_LEVEL_BYTES:
        raise LevelError(f"JSON may hold at most {MAX_LEVEL_BYTES // 2**20} MiB; use JSON Lines")
    parsed = parse_json(UserFile("", data).text)
    if isinstance(parsed, dict):
        is_one_row = not set(_KEYS).isdisjoint(map(_name, parsed))
        parsed = [parsed] if is_one_row else [{"hash": k, "solution": v} for k, v in parsed.items()]
    yield from ((f"entry {number}", row) for number, row in enumerate(parsed, start=1))


def _find_header(head: str) -> spreadsheet.Header:
    for header in spreadsheet.possible_headers(head):
        if set(header.names) & set(_KEYS) and set(header.names) & {*_MOVES, *_ACTIONS}:
            return header
    raise LevelError(f"expected JSON, Parquet, or CSV whose header names {_NEEDED}")


def _csv_rows(lines: Iterator[str], header: spreadsheet.Header) -> Iterator[tuple[str, Any]]:
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_LEVEL_BYTES))
    is_answer_last = header.names[-1] in (*_MOVES, *_ACTIONS)
    for number, line in _records(islice(enumerate(lines, start=1), header.line, None), header):
        cells = _cells(line, header)
        if not any(map(str.strip, cells)) or [_name(cell) for cell in cells] == header.names:
            continue
        last = len(header.names) - 1
        if is_answer_last and any(map(str.strip, cells[last + 1 :])):
            # A list that was typed without quotes around it.
            cells[last:] = line.split(header.delimiter, last)[-1:]
        yield f"line {number}", dict(zip(header.names, cells, strict=False))


def _records(
    lines: Iterable[tuple[int, str]], header: spreadsheet.Header
) -> Iterator[tuple[int, str]]:
    """Lines, joined where a quoted cell runs over several and they make one whole row.

    A CSV reader would let a quote that is never closed swallow every row after it.
    """
    held: list[tuple[int, str]] = []
    size = 0
    for number, line in lines:
        has_open_quote = line.count('"') % 2 == 1
        if held and has_open_quote:
            joined = "".join(text for _, text in held) + line
            if _is_whole_row(joined, header):
                yield held[0][0], joined
                held, size = [], 0
                continue
        if has_open_quote or size > MAX_LEVEL_BYTES // 2:
            yield from held
            held, size = [], 0
        if held or has_open_quote:
            held.append((number, line))
            size += len(line)
        else:
            yield number, line
    yield from held


def _is_whole_row(text: str, header: spreadsheet.Header) -> bool:
    try:
        return len(_cells(text, header, strict=True)) == len(header.names)
    except csv.Error:
        return False


def _cells(text: str, header: spreadsheet.Header, strict: bool = False) -> list[str]:
    form: dict[str, Any] = {
        "delimiter": header.delimiter,
        "skipinitialspace": True,
        "strict": strict,
    }
    return next(csv.reader([text.strip("\n")], **form))


def _name(cell: object) -> str:
    return spreadsheet.column_name(str(cell))


def _named(row: object) -> dict[str, Any]:
    if not isinstance(row, dict):
        raise LevelError(f"expected an object with {_NEEDED}, found {quoted(row)}")
    return {_name(name): value for name, value in row.items() if value not in (None, "")}


def _read_key(row: dict[str, Any]) -> Key:
    if "hash" not in row and "seed" in row:
        with located("seed"):
            return int(spreadsheet.read_cell(str(row["seed"]).strip(), Column("seed", "int")))
    if "hash" not in row:
        raise LevelError("hash: missing")
    if not _HASH.fullmatch(text := str(row["hash"]).strip().lstrip("'").lower()):
        raise LevelError(f"hash: expected 16 hexadecimal digits, found {quoted(row['hash'])}")
    return text


def _read_answer(row: dict[str, Any]) -> tuple[bool, list[Any]]:
    """Whether the answer is numbered actions, and its items."""
    name = next((name for name in (*_MOVES, *_ACTIONS) if name in row), None)
    if name is None:
        raise LevelError("gives no `solution` and no `actions`")
    answer = row[name]
    with located(name):
        if isinstance(answer, str):
            answer = parse_json(answer.translate(_PYTHON_TO_JSON), first_line=None)
        if not isinstance(answer, list):
            raise LevelError(f"expected a list, found {quoted(answer)}")
    return name in _ACTIONS or any(type(item) is int for item in answer[:1]), answer
