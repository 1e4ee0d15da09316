"""Game IDs of Simon Tatham's Mines: `WxH:x,y,uHEX`, or `mHEX` when masked.

`x,y` is the first click. HEX holds a bit for each cell, in reading order, high bit first.
"""

import hashlib
import re

from gridproof.core.errors import LevelError, located, quoted
from gridproof.core.grid import Cell
from gridproof.forest.formats.mbf import check_size, classic_level
from gridproof.forest.formats.text import check_count, numbered_lines
from gridproof.forest.level import Level

_OPENING = re.compile(r"^[ \t\"']*+[0-9]++x[0-9]++[a-z0-9]*+[:#]", re.IGNORECASE | re.MULTILINE)
_GAME_ID = re.compile(
    r"([0-9]{1,4})x([0-9]{1,4})(?:n[0-9]++)?a?:([0-9]{1,4}),([0-9]{1,4}),([um]?)([0-9a-f]++)"
)
_SEEDED = re.compile(r"[0-9a-z]++(?:#|:r)")
_GAPS = re.compile(r"[\s,;\"']++")


def holds_game_ids(text: str) -> bool:
    return _OPENING.search(text[:1000]) is not None and not text.lstrip().startswith("<")


def read_game_ids(text: str) -> list[Level]:
    """One game ID on each line. Blank lines, `#` comments and a title line are skipped."""
    lines = [(number, _rejoined(line)) for number, line in numbered_lines(text)]
    lines = [(number, line) for number, line in lines if line and line[0] != "#"]
    if len(lines) > 1 and not lines[0][1][0].isdigit() and ":" not in lines[0][1]:
        del lines[0]
    check_count(len(lines), sum(len(line) for _, line in lines) * 4)
    if len(lines) == 1:
        return [read_game_id(lines[0][1])]
    levels = []
    for number, line in lines:
        with located(f"line {number}"):
            levels.append(read_game_id(line))
    return levels


def read_game_id(game_id: str) -> Level:
    """A classic level that starts at the ID's first click."""
    text = _rejoined(game_id).lower()
    match = _GAME_ID.fullmatch(text)
    if match is None:
        if _SEEDED.match(text):
            raise LevelError(
                "this ID holds a random seed, not the mines; "
                "make the first click in Mines, then copy the ID from Game > Specific"
            )
        raise LevelError(f"a game ID looks like 9x9:4,4,m0123abcd..., not {quoted(game_id)}")
    width, height, x, y = map(int, match.groups()[:4])
    check_size(width, height)
    cells, digits = width * height, match[6]
    if len(digits) != (expected := (cells + 3) // 4):
        raise LevelError(f"a {width}x{height} game ID has {expected} hex digits, not {len(digits)}")
    bitmap = bytes.fromhex(digits + "0" * (len(digits) % 2))
    if match[5] == "m":
        bitmap = unmask(bitmap, cells)
    mines = [Cell(i % width, i // width) for i in range(cells) if bitmap[i // 8] << i % 8 & 0x80]
    return classic_level(width, height, mines, Cell(x, y))


def _rejoined(line: str) -> str:
    """An ID as it was before a spreadsheet split it at its commas."""
    return _GAPS.sub(",", line).strip(",").replace(":,", ":")


def unmask(bitmap: bytes, bits: int) -> bytes:
    """Undo the two rounds in which each half of the bitmap was scrambled with the other."""
    front, back = bitmap[: len(bitmap) // 2], bitmap[len(bitmap) // 2 :]
    back = _xor_stream(back, key=front)
    back = back[:-1] + bytes([back[-1] & 0xFF << -bits % 8])
    return _xor_stream(front, key=back) + back


def _xor_stream(data: bytes, key: bytes) -> bytes:
    blocks = range(len(data) // 20 + 1)
    stream = b"".join(hashlib.sha1(key + b"%d" % n, usedforsecurity=False).digest() for n in blocks)
    return bytes(byte ^ mask for byte, mask in zip(data, stream, strict=False))
