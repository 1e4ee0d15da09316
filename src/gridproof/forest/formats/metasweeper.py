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
from gridproof.forest.formats.boards import Facts, given
from gridproof.forest.formats.layouts import squeezed
from gridproof.forest.formats.lines import read_lines
from gridproof.forest.formats.meanings import interpret

_PART = re.compile(r'^[ \t"]*\[(real|view)\][ \t",;]*$', re.IGNORECASE | re.MULTILINE)
_VIEW_MARKS = {"X": "*", "x": "*"}


def _fit(file: UserFile) -> Fit:
    return Fit.of(_PART.search(file.text[:100_000]))


def _read(file: UserFile) -> list[Document]:
    settings: dict[str, str] = {}
    parts: dict[str, list[str]] = {}
    rows = None
    for line in read_lines(file.text):
        if part := _PART.fullmatch(line.text):
            if part[1].lower() in parts:
                raise LevelError(f"line {line.number}: {part[0]} is given twice")
            rows = parts[part[1].lower()] = []
        elif rows is None:
            key, _, value = squeezed(line.text).partition(":")
            settings[key.lower()] = value
        elif line.row and not re.match(r"# .*[a-z]{3}", line.text):
            rows.append(line.row)
    if not parts:
        raise LevelError("a Metasweeper board has a part named [real] or [view]")
    start, marks, _ = given(file)
    name = "real" if "view" not in parts or (start and "real" in parts) else "view"
    rows = parts[name]
    with located(f"[{name}]"):
        for key, found in (("rows", len(rows)), ("columns", len("".join(rows[:1])))):
            if (stated := _number(settings, key)) not in (None, found):
                raise LevelError(f"it has {found} {key}, but the file says {stated}")
        return [interpret(rows, Facts(start, {**_VIEW_MARKS, **marks}, _number(settings, "mines")))]


def _number(settings: dict[str, str], key: str) -> int | None:
    if key in settings and whole(settings[key]) is None:
        raise LevelError(f"{key}: expected a whole number, found {quoted(settings[key])}")
    return whole(settings.get(key))


METASWEEPER = Format("metasweeper", "a Metasweeper board", _fit, _read)
