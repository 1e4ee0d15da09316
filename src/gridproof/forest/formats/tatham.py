"""Simon Tatham's Mines: game IDs, links to them, and saved games.

An ID is `WxH:x,y,uHEX`, or `mHEX` when masked. `x,y` is the first click, and may be left out, as
may the height of a square. HEX holds a bit for each cell, in reading order, high bit first.
"""

import hashlib
import re
from urllib.parse import unquote

from gridproof.core.documents import Document
from gridproof.core.errors import LevelError, located, quoted
from gridproof.core.files import UserFile
from gridproof.core.grid import Cell
from gridproof.core.readings import Fit, Format
from gridproof.forest.formats.boards import check_size, given, minefield, own_start, started
from gridproof.forest.formats.documents import write
from gridproof.forest.formats.lines import check_count, read_lines
from gridproof.forest.level import Level

_OPENING = re.compile(
    r"^[ \t\"']*+[0-9]++(?:x[0-9]++[a-z0-9]*+[:#]|n[0-9]++[a-z0-9]*+[:#]"
    r"|[a-z0-9]*+:(?:[0-9]++[\s,;\"]++){0,2}[um][0-9a-f])",
    re.IGNORECASE | re.MULTILINE,
)
_LINK = re.compile(
    r"(?:/(\w{1,20})\.html[#?]|\b(mines):)([0-9]++[a-z0-9]*+[:#%][\w:#%,;]*+)", re.IGNORECASE
)
_GAME_ID = re.compile(
    r"(?P<width>[0-9]{1,4})(?:x(?P<height>[0-9]{1,4}+)(?!y))?"
    r"(?:n[0-9]++|a|x(?P<first_x>[0-9]{1,4})y(?P<first_y>[0-9]{1,4}))*+:"
    r"(?:(?P<x>[0-9]{1,4}),(?P<y>[0-9]{1,4}),)?(?P<mask>[um]?)(?P<digits>[0-9a-f]++)"
)
_SEEDED = re.compile(r"[0-9a-z]++(?:#|:r)")
_GAPS = re.compile(r"[\s,;\"']++")
_DRAWN = re.compile(r"^[ \t]*[.*?S+][ ,.*?S+-]+$", re.MULTILINE)
_SAVED = re.compile(r'^[ \t"]*([A-Z]{2,8}) *:[0-9]{1,9}:(.*)', re.MULTILINE)


def _ids_fit(file: UserFile) -> Fit:
    head = file.text[:4000]
    if head.lstrip().startswith(("{", "[{")) or "<level" in head.lower():
        return Fit.NO
    # A link above a board only says where the board came from.
    is_linked = _LINK.search(head) and not _DRAWN.search(head)
    # A row of a grid may begin like a seed's ID, as 1x2# does.
    opening = _OPENING.search(head)
    return Fit.of(is_linked or (opening and ":" in opening[0]), opening)


def _read_ids(file: UserFile) -> list[Document]:
    """One ID or link on each line. Blank lines, `#` comments and a title line are skipped.

    So are all other words, where there are links.
    """
    lines = [(one.number, one.text) for one in read_lines(file.text) if one.row[:1] not in "#"]
    if any(_LINK.search(line) for _, line in lines):
        lines = [(n, line) for n, line in lines if _LINK.search(line) or _OPENING.match(line)]
    elif len(lines) > 1 and not _rejoined(lines[0][1])[0].isdigit() and ":" not in lines[0][1]:
        del lines[0]
    check_count(len(lines), sum(len(line) for _, line in lines) * 4)
    start = given(file).start
    if len(lines) == 1:
        return [write(_level(lines[0][1], start))]
    documents = []
    for number, line in lines:
        with located(f"line {number}"):
            documents.append(write(_level(line, start)))
    return documents


def _read_save(file: UserFile) -> list[Document]:
    lines = [(key, _rejoined(value)) for key, value in _SAVED.findall(file.text)]
    saved = dict(lines)
    _check_game(saved.get("GAME", "Mines"))
    size = saved.get("CPARAMS") or saved.get("PARAMS")
    if not size or "DESC" not in saved:
        raise LevelError("a saved game has lines named PARAMS and DESC; this one may be cut short")
    clicks = (re.match("O([0-9]{1,4}),([0-9]{1,4})", move) for key, move in lines if key == "MOVE")
    click = next((Cell(int(one[1]), int(one[2])) for one in clicks if one), None)
    start = given(file).start or (None if "," in saved["DESC"] else click)
    return [write(_level(f"{size}:{saved['DESC']}", start))]


def _check_game(name: str) -> None:
    if name.lower() != "mines":
        raise LevelError(f"this is Simon Tatham's {quoted(name)}, and only his Mines is read")


def read_game_id(game_id: str) -> Level:
    """A classic level that starts at the first click of an ID or a link."""
    return _level(game_id, None)


def _level(game_id: str, start: Cell | None) -> Level:
    if link := _LINK.search(_rejoined(game_id)):
        _check_game(link[1] or link[2])
    text = _rejoined(unquote(link[3]) if link else game_id).lower()
    match = _GAME_ID.match(text) if link else _GAME_ID.fullmatch(text)
    if match is None:
        if _SEEDED.match(text):
            raise LevelError(
                "this ID holds a random seed, not the mines; "
                "make the first click in Mines, then copy the ID from Game > Specific"
            )
        raise LevelError(f"a game ID looks like 9x9:4,4,m0123abcd..., not {quoted(game_id)}")
    width, height = int(match["width"]), int(match["height"] or match["width"])
    check_size(width, height)
    cells, digits = width * height, match["digits"]
    if len(digits) != (expected := (cells + 3) // 4):
        raise LevelError(f"a {width}x{height} game ID has {expected} hex digits, not {len(digits)}")
    bitmap = bytes.fromhex(digits + "0" * (len(digits) % 2))
    if match["mask"] == "m":
        bitmap = unmask(bitmap, cells)
    mines = [Cell(i % width, i // width) for i in range(cells) if bitmap[i // 8] << i % 8 & 0x80]
    x, y = match["x"] or match["first_x"], match["y"] or match["first_y"]
    first = own_start(Cell(int(x), int(y)) if x else None, start)
    return Level(started(minefield(width, height, mines), first))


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


def _save_fit(file: UserFile) -> Fit:
    return Fit.of(re.search(r"SAVEFILE:[0-9]+:Simon", file.text[:1000]))


GAME_IDS = Format("mines-id", "game IDs of Simon Tatham's Mines", _ids_fit, _read_ids)
SAVED_GAME = Format("mines-save", "a saved game of Simon Tatham's Mines", _save_fit, _read_save)
