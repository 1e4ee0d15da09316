"""Reading CSV as Gridproof writes it and as spreadsheets save it."""

from __future__ import annotations

import ast
import csv
import json
import re
import warnings
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from gridproof.contracts.columns import PLAIN_CSV, Column
from gridproof.core.documents import Document, parse_json
from gridproof.core.errors import LevelError, located, quoted
from gridproof.core.files import MAX_LEVEL_BYTES
from gridproof.games import GAMES, game_named

MAX_TITLE_LINES = 20

_DELIMITERS = ",;\t|"
_WHOLE_NUMBER = re.compile(
    r"\+?(-?[0-9]{1,18})(?:[.,]0{1,2})?"  # plain, or as a float with nothing after the point
    r"|([0-9]{1,3}(?:[, '\u2019\u00a0\u202f][0-9]{3}){1,5})"  # with thousands set apart
)
_ROW_NUMBERS = re.compile(r"(?i)unnamed:.\d+|__index_level_\d+__")
_LITERAL = re.compile(r"[\[{]|(?:[Tt]rue|[Ff]alse|-?[0-9]+(?:\.[0-9]+)?)$")
_TOKEN = re.compile(
    r"""(?P<text>"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+')|(?P<word>[-+\w.]++)|(?P<mark>\S)""",
    re.DOTALL,
)
_AS_JSON = {"True": "true", "False": "false", "None": "null", "NULL": "null", "(": "[", ")": "]"}


class Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]
    game: str | None
    """None where each row's `level` says which game it is."""


def possible_headers(head: str) -> Iterator[Header]:
    """Each of the first lines, split at each delimiter in use."""
    for number, line in enumerate(islice(head.split("\n"), MAX_TITLE_LINES + 1), start=1):
        for delimiter in _DELIMITERS:
            names = [column_name(cell) for cell in line[:4096].split(delimiter)]
            yield Header(number, delimiter, names, None)


def find_header(head: str) -> Header | None:
    """The first line that names a `seed` and some other columns, or a level and its solution."""
    for line, delimiter, names, _ in possible_headers(head):
        if ("seed" in names and len(set(names)) > 2) or {"level", "solution"} <= set(names):
            return _check_header(line, delimiter, names)
    return None


def read_cells(lines: Iterable[str], header: Header) -> Iterator[tuple[int, str, list[str]]]:
    """Each row's line number, text and cells, less blank rows and repeated headers."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_LEVEL_BYTES))
    place, name = next((place, name) for place, name in enumerate(header.names) if name)
    for number, text in _records(islice(enumerate(lines, start=1), header.line, None), header):
        try:
            cells = _cells(text, header)
        except csv.Error as error:
            raise LevelError(f"line {number}: not valid CSV ({error})") from None
        is_header = len(cells) > place and column_name(cells[place][:99]) == name
        if any(map(str.strip, cells)) and not is_header:
            yield number, text, cells


def _records(lines: Iterable[tuple[int, str]], header: Header) -> Iterator[tuple[int, str]]:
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


def _is_whole_row(text: str, header: Header) -> bool:
    try:
        return len(_cells(text, header, strict=True)) == len(header.names)
    except csv.Error:
        return False


def _cells(text: str, header: Header, strict: bool = False) -> list[str]:
    form: dict[str, Any] = {
        "delimiter": header.delimiter,
        "skipinitialspace": True,
        "strict": strict,
    }
    return next(csv.reader([text.strip("\n")], **form))


def name_cells(cells: list[str], header: Header) -> dict[str, str]:
    needed = max(place for place, name in enumerate(header.names, start=1) if name)
    if len(cells) < needed or any(cell.strip() for cell in cells[len(header.names) :]):
        doubt = "; perhaps a quote is not closed" * (len(cells) < needed)
        raise LevelError(f"has {len(cells)} cells, but the header has {len(header.names)}{doubt}")
    return {name: cell.strip() for name, cell in zip(header.names, cells, strict=False) if name}


def read_cell(text: str, column: Column) -> Any:
    """A cell's text as a value of its column's kind."""
    if not text:
        raise LevelError("the cell is empty")
    if len(text) > MAX_LEVEL_BYTES:
        raise LevelError(f"the cell is longer than {MAX_LEVEL_BYTES // 2**20} MiB")
    if column.kind == "text":
        return text
    if column.kind == "int":
        if match := _WHOLE_NUMBER.fullmatch(text.lstrip("'")):
            return int(re.sub("[^-0-9]", "", match[1] or match[2]))
        raise LevelError(f"{quoted(text)} is not a whole number written out in digits")
    if column.kind in ("float", "bool"):
        text = text.lower().replace(",", ".")
    return read_literal(text)


def read_literal(text: str) -> Any:
    """A value as JSON writes it, or as Python or NumPy print it into a cell."""
    try:
        return parse_json(text, first_line=None)
    except LevelError as fault:
        try:
            return parse_json("".join(_json_tokens(text)), first_line=None)
        except (ValueError, SyntaxError):
            raise fault from None


def _json_tokens(text: str) -> Iterator[str]:
    """NumPy prints no commas, and Python prints one at the end of a tuple of one."""
    has_value = has_comma = False
    for match in _TOKEN.finditer(text):
        token = _AS_JSON.get(match[0], match[0])
        if token == "," and has_value and not has_comma:
            has_comma = True
            continue
        if has_value and token not in ("]", "}", ":"):
            yield ","
        yield json.dumps(_unquoted(token)) if match["text"] else token
        has_value, has_comma = token not in ("[", "{", ":"), False


def _unquoted(token: str) -> str:
    """A backslash that escapes nothing, as in LaTeX, stays."""
    with warnings.catch_warnings(action="ignore"):
        return str(ast.literal_eval(token.replace("\n", "\\n"))) if "\\" in token else token[1:-1]


def document_of(cells: Mapping[str, Any], texts: Container[str] = ()) -> Document:
    """A line of JSON Lines again, after a program gave each of its keys a column."""
    return {
        name: cell if name == "name" or name in texts else _value_of(name, cell)
        for name, cell in cells.items()
        if cell not in (None, "") and not _ROW_NUMBERS.fullmatch(name)
    }


def game_with_columns(names: Container[str]) -> str | None:
    """The game whose own CSV layout is among these columns."""
    own = {columns: game for columns, game in _layouts().items() if columns != PLAIN_CSV}
    return next((own[columns] for columns in own if all(one in names for one in columns)), None)


def _value_of(name: str, cell: Any) -> Any:
    """pandas writes lists and objects into CSV as Python prints them."""
    if isinstance(cell, dict):
        return document_of(cell)
    if not isinstance(cell, str) or not _LITERAL.match(cell):
        return cell
    with located(name):
        return read_literal(cell)


@cache
def _layouts() -> dict[tuple[str, ...], str]:
    return {game_named(name).rows.csv_columns: name for name in GAMES}


def column_name(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", cell.strip().strip("\"'\ufeff").strip().lower())


def _check_header(line: int, delimiter: str, names: list[str]) -> Header:
    if repeated := [name for name in names if name and names.count(name) > 1]:
        raise LevelError(f"line {line}: the column {quoted(repeated[0])} is there twice")
    if {"level", "solution"} <= set(names) or {"format", "game"} <= set(names):
        return Header(line, delimiter, names, None)
    layouts = _layouts()
    nearest = max(layouts, key=lambda columns: len(set(columns) & set(names)))
    if missing := [name for name in nearest if name not in names]:
        raise LevelError(f"line {line}: the header lacks {', '.join(missing)}")
    return Header(line, delimiter, names, None if nearest == PLAIN_CSV else layouts[nearest])
