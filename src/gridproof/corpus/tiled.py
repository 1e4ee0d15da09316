"""Levels as maps for the Tiled editor: a TMX file for each, and a tileset for each game."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np

from gridproof.contracts.game import Game
from gridproof.contracts.maps import Layer, Map
from gridproof.core.documents import Document, dump_json
from gridproof.core.drawing.picture import Picture, element
from gridproof.core.drawing.png import png
from gridproof.core.errors import LevelError, located
from gridproof.core.grid import Cell
from gridproof.core.options import Options
from gridproof.core.outputs import drafted_set
from gridproof.corpus.read.entries import NO_OPTIONS, read_entries
from gridproof.corpus.read.records import Entry
from gridproof.corpus.read.sample import fair_sample
from gridproof.upgrade.rows import STORED

FORMAT = "gridproof-tiled/2"
_VERSIONS = {"version": "1.8", "tiledversion": "1.8.2"}
"""Of the TMX format, and of the editor that the maps are tested with. Readers insist on both."""
_LEFT_OUT = ("level", "width", "height", *STORED.values())
"""A map has a width and a height of its own, and some readers refuse properties named so."""
_COLUMNS = 8
_MOST_INT = 2**31 - 1
_TYPES: dict[type, str] = {bool: "bool", float: "float"}


def export_tiled(
    corpus: Path,
    out: Path,
    limit: int | None = None,
    force: bool = False,
    progress: Callable[[int, int | None], None] = lambda done, total: None,
    reading: Options = NO_OPTIONS,
    seed: int = 0,
) -> int:
    """Write the maps and count the levels. After an error the folder holds nothing new."""
    stem = re.sub(r"[^\w.-]", "_", corpus.stem)[:100]
    chosen = _sample(corpus, reading, limit, seed) if limit else None
    tilesets: dict[str, _Tileset] = {}
    levels = 0
    with drafted_set(out, force, partial(_is_map_of, stem)) as drafts:
        for row, entry in enumerate(read_entries(corpus, reading)):
            if chosen is not None and row not in chosen:
                continue
            if entry.game.name not in tilesets:
                with located(entry.place):
                    tilesets[entry.game.name] = _Tileset(entry.game)
                tilesets[entry.game.name].write(drafts)
            _write_map(drafts, f"{stem}-{row:03}", _map_of(entry), tilesets[entry.game.name])
            progress(levels := levels + 1, None)
        if levels == 0:
            raise LevelError(f"{corpus}: holds no level")
    return levels


def _sample(corpus: Path, reading: Options, limit: int, seed: int) -> set[int]:
    facts = [
        (int(entry.identity().id, 16), len(entry.puzzle().solution or ()))
        for entry in read_entries(corpus, reading)
    ]
    ids, lengths = np.array(facts, np.uint64).reshape(-1, 2).T
    return set(fair_sample(ids, lengths.astype(np.int64), limit, seed).tolist())


def _is_map_of(stem: str, path: Path) -> bool:
    """Whether an export of a file with this name wrote it."""
    is_named_so = re.fullmatch(rf"{re.escape(stem)}-[0-9]{{3,}}(-[a-z]+)?\.tmx", path.name)
    return bool(is_named_so) and path.is_file() and b'value="gridproof-tiled/' in path.read_bytes()


class _Tileset:
    def __init__(self, game: Game) -> None:
        self.name = game.name
        self.tiles: Mapping[str, Picture] = game.maps().tiles()
        self.side = int(next(iter(self.tiles.values())).width)
        self.size = {"tilewidth": self.side, "tileheight": self.side}
        self.gids = {name: gid for gid, name in enumerate(self.tiles, start=1)}

    def write(self, folder: Path) -> None:
        rows = -(-len(self.tiles) // _COLUMNS)
        width, height = _COLUMNS * self.side, rows * self.side
        body = "".join(
            tile.svg(xmlns=None, x=place % _COLUMNS * self.side, y=place // _COLUMNS * self.side)
            for place, tile in enumerate(self.tiles.values())
        )
        (folder / f"{self.name}.png").write_bytes(png(Picture(width, height, body, self.name)))
        parts = [
            element("image", source=f"{self.name}.png", width=width, height=height),
            *(element("tile", id=gid - 1, type=name) for name, gid in self.gids.items()),
        ]
        facts = {"name": self.name, **self.size, "tilecount": rows * _COLUMNS, "columns": _COLUMNS}
        _write_xml(folder / f"{self.name}.tsx", "tileset", parts, facts)


def _map_of(entry: Entry) -> Map:
    puzzle = entry.puzzle()
    made: Map = entry.game.maps().map_of(puzzle.level, puzzle.solution)
    document = entry.game.rules.write(puzzle.level, puzzle.solution)
    properties = {key: value for key, value in entry.row.items() if key not in _LEFT_OUT}
    if "seed" in properties:  # Half of all seeds are past Tiled's whole numbers.
        properties["seed"] = str(properties["seed"])
    properties |= {key: document[key] for key in ("name", "solution") if key in document}
    return made._replace(properties=properties | made.properties)


def _write_map(folder: Path, stem: str, board: Map, tileset: _Tileset) -> None:
    named: Document = {"format": FORMAT, "game": tileset.name, **board.properties}
    for name, annex in board.annexes:
        _write_map(folder, f"{stem}-{name}", annex, tileset)
        named[name] = Path(f"{stem}-{name}.tmx")
    object_ids = count(1)
    parts = [
        element("properties", _lines([_property(key, value) for key, value in named.items()])),
        element("tileset", firstgid=1, source=f"{tileset.name}.tsx"),
        *(
            _layer(layer, number, board, tileset, object_ids)
            for number, layer in enumerate(board.layers, start=1)
        ),
    ]
    facts = {"orientation": "orthogonal", "renderorder": "right-down", "infinite": 0}
    facts |= {"width": board.width, "height": board.height, **tileset.size}
    facts |= {"nextlayerid": len(board.layers) + 1, "nextobjectid": next(object_ids)}
    _write_xml(folder / f"{stem}.tmx", "map", parts, facts)


def _layer(layer: Layer, number: int, board: Map, tileset: _Tileset, ids: Iterator[int]) -> str:
    facts = {"id": number, "name": layer.name, "visible": int(layer.is_visible)}
    if layer.holds_objects:
        side, objects = tileset.side, []
        for (x, y), name in layer.tiles:
            # Tiled places an object by its bottom left corner.
            box = {"x": x * side, "y": (y + 1) * side, "width": side, "height": side}
            objects.append(
                element("object", id=next(ids), type=name, gid=tileset.gids[name], **box)
            )
        return element("objectgroup", _lines(objects), **facts)
    gids = {cell: tileset.gids[name] for cell, name in layer.tiles}
    rows = ",\n".join(
        ",".join(str(gids.get(Cell(x, y), 0)) for x in range(board.width))
        for y in range(board.height)
    )
    data = element("data", _lines([rows]), encoding="csv")
    return element("layer", data, **facts, width=board.width, height=board.height)


def _property(name: str, value: object) -> str:
    if isinstance(value, Path):
        return element("property", name=name, type="file", value=value)
    is_int = type(value) is int and abs(value) <= _MOST_INT
    kind = "int" if is_int else _TYPES.get(type(value))
    text = value if isinstance(value, str) else dump_json(value)
    return element("property", name=name, type=kind, value=text)


def _write_xml(path: Path, tag: str, parts: list[str], facts: Mapping[str, object]) -> None:
    root = element(tag, _lines(parts), **_VERSIONS, **facts)
    path.write_bytes(f'<?xml version="1.0" encoding="UTF-8"?>\n{root}\n'.encode())


def _lines(parts: list[str]) -> str:
    return "\n".join(["", *parts, ""])
