"""chuchusolver's levels: nine lines, each with twelve walls, twelve pieces and any of the stock.

A wall is `|` on a tile's west side, `_` on its south side or `L` on both. Mice are `n`, `e`, `s`
and `w`, and cats the same in capitals. `R` is a rocket and `H` a hole. The rules are the arcade's.
A dot or a space stands for nothing.
"""

from __future__ import annotations

import re
from collections import Counter
from typing import Any

from gridproof.core.documents import Document, header
from gridproof.core.errors import LevelError, counted, quoted
from gridproof.core.files import UserFile
from gridproof.core.grid import Direction
from gridproof.core.readings import Fit, Format

WIDTH, HEIGHT = 12, 9
MAX_LEVELS = 1_000
_WALLS = re.compile(r"^[ \t]{0,40}([|_L. ]{10,14})[ \t]{1,40}[.a-zA-Z]{10}", re.MULTILINE)
_FLOOR = re.compile(r"^[ \t]{0,40}L[_L. ]{0,6}_{5}", re.MULTILINE)
_STOCK = r"((?:\s[\sNESWnesw]*)?)"
_DOTTED_ROW = re.compile(r"([|_L.]{12})\s+([.neswNESWRH]{12})" + _STOCK)
_SPACED_ROW = re.compile(r"([|_L. ]{12})\s([. neswNESWRH]{12})" + _STOCK)
_ROW_LENGTH = 2 * WIDTH + 1


def _fit(file: UserFile) -> Fit:
    head = file.text[:10_000]
    return Fit.of(any(walls.strip(". ") for walls in _WALLS.findall(head)) or _FLOOR.search(head))


def _read(file: UserFile) -> list[Document]:
    rows: list[re.Match[str]] = []
    lines = file.text.split("\n")
    # Where spaces are cells, only their columns tell them apart, and editors trim a line's end.
    walled = (text for text in lines if text.lstrip().startswith(("|", "L_")))
    indent = min((len(text) - len(text.lstrip()) for text in walled), default=0)
    for number, text in enumerate(lines, start=1):
        line, row = text.strip(), _DOTTED_ROW.fullmatch(text.strip())
        is_rule = not line.strip("_") and len(rows) % HEIGHT == 0
        if line and not (row or is_rule) and not text[:indent].strip():
            row = _SPACED_ROW.fullmatch(text[indent:].rstrip().ljust(_ROW_LENGTH))
        if row:
            rows.append(row)
        elif line and not line.startswith(("#", "//")) and (len(rows) % HEIGHT or ".." in line):
            raise LevelError(
                f"line {number}: expected {WIDTH} of | _ L . for walls, a space, {WIDTH} of "
                f"n e s w N E S W R H . for pieces, and any arrows; found {quoted(line)}"
            )
        if len(rows) > HEIGHT * MAX_LEVELS:
            raise LevelError(f"a chuchusolver file may hold at most {MAX_LEVELS:,} levels")
    if not rows or len(rows) % HEIGHT:
        raise LevelError(
            f"a chuchusolver level has {HEIGHT} rows; found {counted(len(rows), 'row')}"
        )
    return [_document(rows[top : top + HEIGHT]) for top in range(0, len(rows), HEIGHT)]


def _document(rows: list[re.Match[str]]) -> Document:
    lists: dict[str, list[Any]] = {
        kind: [] for kind in ("walls", "gaps", "mice", "cats", "rockets", "holes")
    }
    for y, row in enumerate(rows):
        for x, (wall, piece) in enumerate(zip(row[1], row[2], strict=True)):
            for side, marks, is_border in (
                ("west", "|L", x == 0),
                ("south", "_L", y == HEIGHT - 1),
            ):
                if (wall in marks) != is_border:
                    lists["gaps" if is_border else "walls"].append([x, y, side])
            if piece in "RH":
                lists["rockets" if piece == "R" else "holes"].append([x, y])
            elif piece not in ". ":
                lists["mice" if piece.islower() else "cats"].append([x, y, piece])
    stock = Counter(str(Direction.parse(way)) for row in rows for way in "".join(row[3].split()))
    board = {"width": WIDTH, "height": HEIGHT, "rules": "arcade", "arrows": dict(stock)}
    return header("rockets") | board | lists


CHUCHUSOLVER = Format("chuchusolver", "a chuchusolver level", _fit, _read)
