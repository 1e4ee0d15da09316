"""Metasweeper's `.board` files: `key: value` lines, the mines under `[real]`, and under `[view]`
what the player saw. With a start the first is read, as a level; without one, the second.
"""

from __future__ import annotations

import re

from gridproof.core.documents import Document
from gridproof.core.errors import LevelError, located, quoted
from gridproof.core.files import UserFile
from gridproof.core.readings import Fit, Format
from gridproof.core.values import whole
from gridproof.forest.formats.boards import given_start
from gridproof.forest.formats.layouts import squeezed
from gridproof.forest.formats.lines import numbered_lines
from gridproof.forest.formats.marks import plain, read_marks
from gridproof.forest.formats.meanings import Facts, interpret

_PART = re.compile(r'^[ \t"]*\[(real|view)\][ \t",;]*$', re.IGNORECASE | re.MULTILINE)
_VIEW_MARKS = {"X": "*", "x": "*"}


def _fit(file: UserFile) -> Fit:
    return Fit.of(_PART.search(file.text[:100_000]))


def _read(file: UserFile) -> list[Document]:
    settings: dict[str, str] = {}
    parts: dict[str, list[str]] = {}
    rows = None
    for number, line in numbered_lines(file.text):
        if part := _PART.fullmatch(line):
            if part[1].lower() in parts:
                raise LevelError(f"line {number}: {part[0]} is given twice")
            rows = parts[part[1].lower()] = []
        elif rows is None:
            key, _, value = line.partition(":")
            settings[squeezed(key).lower()] = squeezed(value)
        elif not re.match(r"# .*[a-z]{3}", line) and (row := squeezed(plain(line))):
            rows.append(row)
    if not parts:
        raise LevelError("a Metasweeper board has a part named [real] or [view]")
    start = given_start(file)
    name = "real" if "view" not in parts or (start and "real" in parts) else "view"
    rows = parts[name]
    with located(f"[{name}]"):
        for key, found in (("rows", len(rows)), ("columns", len("".join(rows[:1])))):
            if (stated := _number(settings, key)) not in (None, found):
                raise LevelError(f"it has {found} {key}, but the file says {stated}")
        marks = _VIEW_MARKS | read_marks(file.options.get("marks"))
        return [interpret(rows, Facts(_number(settings, "mines"), start, marks))]


def _number(settings: dict[str, str], key: str) -> int | None:
    if key in settings and whole(settings[key]) is None:
        raise LevelError(f"{key}: expected a whole number, found {quoted(settings[key])}")
    return whole(settings.get(key))


METASWEEPER = Format("metasweeper", "a Metasweeper board", _fit, _read)
