"""ccr-ai's files. Its levels are read. Its corpora hold only seeds, so they are refused."""

from __future__ import annotations

import re
import warnings
from typing import Any

from gridproof.core.documents import MAX_NAME_LENGTH, Document, header, parse_json
from gridproof.core.errors import LevelError, located, quoted
from gridproof.core.files import UserFile
from gridproof.core.grid import DIRECTIONS
from gridproof.core.readings import Fit, Format
from gridproof.core.values import read_list, read_whole, word
from gridproof.rockets.constants import MAX_SIDE
from gridproof.rockets.level import MAX_ENTRIES

_KEY = re.compile(r'"sprite_manager"\s*:')
_INFINITY = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|-?Infinity')
_ARROW = re.compile(r"\[\s*[0-9]+\s*[,;]\s*[0-9]+\s*[,;]\s*(?:UP|DOWN|LEFT|RIGHT)\s*\]")
_TILES = {1: "holes", 2: "rockets"}
_SPRITES = {"mouse": "mice", "cat": "cats", "rocket": "rockets"}


def refuse_corpus(head: str) -> None:
    """Its CSV has our columns, and differs only in how it spells an arrow."""
    if arrow := _ARROW.search(head):
        raise LevelError(
            f"ccr-ai wrote this file, as arrows like {arrow[0]} show, and its seeds give different "
            "boards here; save the levels from ccr-ai as JSON, which Gridproof reads"
        )


def _fit(file: UserFile) -> Fit:
    is_json = file.text.lstrip().startswith(("{", "["))
    return Fit.of(is_json and _KEY.search(file.text) and '"gridproof/' not in file.text)


def _read(file: UserFile) -> list[Document]:
    # Python writes Infinity, which JSON lacks, for the pace of a sprite that never moves.
    parsed = parse_json(_INFINITY.sub(lambda found: found[1] or "null", file.text))
    return [_document(level) for level in (parsed if isinstance(parsed, list) else [parsed])]


def _document(level: object) -> Document:
    board, sprites = _object(level, "board"), _object(_object(level, "sprite_manager"), "sprites")
    assert isinstance(level, dict)
    lists: dict[str, list[Any]] = {"mice": [], "cats": [], "rockets": [], "holes": []}
    with located("board"):
        width, height = (read_whole(_member(board, side)) for side in ("width", "height"))
        grid = read_list("grid", _member(board, "grid"), _row, MAX_SIDE)
        if len(grid) != height or any(len(row) != width for row in grid):
            raise LevelError(f"grid: expected {height} rows of {width} tiles")
        walls = read_list("walls", board.get("walls", []), _wall, MAX_ENTRIES)
        arrows = _member(board, "max_arrows")
    for y, row in enumerate(grid):
        for x, tile in enumerate(row):
            if tile:
                lists[_TILES[tile]].append([x, y])
    for name, sprite in sprites.items():
        with located(f"sprite {quoted(name)}"):
            if (kind := _SPRITES.get(word(_member(sprite, "type")))) is None:
                raise LevelError(f"Rockets has no {quoted(sprite['type'])}")
            heading = [] if kind == "rockets" else [_member(sprite, "direction")]
            lists[kind].append([*(read_whole(_member(sprite, axis)) for axis in "xy"), *heading])
    if board.get("arrows") or level.get("initial_arrows"):
        warnings.warn("the arrows that lie on a ccr-ai board are left out", stacklevel=2)
    title = _object(level, "metadata").get("name") if level.get("metadata") else None
    inner = [wall for wall in walls if min(wall[:2]) >= 0]
    fields = {"width": width, "height": height, "walls": inner, "arrows": arrows}
    return header("rockets") | {"name": str(title or "")[:MAX_NAME_LENGTH]} | fields | lists


def _member(holder: object, key: str) -> Any:
    if not isinstance(holder, dict) or holder.get(key) is None:
        raise LevelError(f"{key}: missing")
    return holder[key]


def _object(holder: object, key: str) -> dict[str, Any]:
    if not isinstance(found := _member(holder, key), dict):
        raise LevelError(f"{key}: expected an object, found {quoted(found)}")
    return found


def _row(tiles: object) -> list[int]:
    row = read_list("tiles", tiles, read_whole, MAX_SIDE)
    if unknown := set(row) - {0, *_TILES}:
        raise LevelError(f"a tile is 0, 1 for a hole or 2 for a rocket, not {quoted(min(unknown))}")
    return row


def _wall(pair: object) -> list[Any]:
    """From the two tiles that it parts."""
    match pair:
        case [[x1, y1], [x2, y2]]:
            (x, y), other = sorted((read_whole(a), read_whole(b)) for a, b in ((x1, y1), (x2, y2)))
            for side in DIRECTIONS:
                if (x + side.delta[0], y + side.delta[1]) == other:
                    return [x, y, str(side)]
    raise LevelError(f"a wall lies between two tiles that touch, not {quoted(pair)}")


CCR_AI = Format("ccr-ai", "a ccr-ai level", _fit, _read)
