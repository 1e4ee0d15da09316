"""Levels as maps for the Tiled editor: a file for each, in TMX or JSON, and a game's tileset."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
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
from gridproof.core.outputs import drafted_set
from gridproof.corpus.read.records import Entry
from gridproof.corpus.read.sample import fair_sample
from gridproof.corpus.read.tiled import VERSIONS
from gridproof.upgrade.rows import STORED

_VERSIONS = {"version": "1.8", "tiledversion": "1.8.2"}
"""Of the TMX format, and of the editor that the maps are tested with. Readers insist on both."""
_LEFT_OUT = ("level", "width", "height", *STORED.values())
"""A map has a width and a height of its own, and some readers refuse properties named so."""
_COLUMNS = 8
_MOST_INT = 2**31 - 1
_TYPES: dict[type, str] = {bool: "bool", float: "float"}
_PLAIN = {"name": "", "rotation": 0, "visible": True}
"""What JSON says of every object, and TMX leaves unsaid."""


def export_tiled(
    source: Path,
    entries: Callable[[], Iterable[Entry]],
    out: Path,
    limit: int | None = None,
    force: bool = False,
    progress: Callable[[int, int | None], None] = lambda done, total: None,
    seed: int = 0,
    as_json: bool = False,
) -> int:
    """Write the maps and count the levels. After an error the folder holds nothing new."""
    stem = re.sub(r"[^\w.-]", "_", source.stem)[:100]
    chosen = _sample(entries(), limit, seed) if limit else None
    tilesets: dict[str, _Tileset] = {}
    levels, ending = 0, "tmj" if as_json else "tmx"
    with drafted_set(out, force, partial(_is_map_of, stem, ending)) as drafts:
        for row, entry in enumerate(entries()):
            if chosen is not None and row not in chosen:
                continue
            if entry.game.name not in tilesets:
                with located(entry.place):
                    tilesets[entry.game.name] = _Tileset(entry.game)
                tilesets[entry.game.name].write(drafts, as_json)
            _write_map(
                drafts / f"{stem}-{row:03}.{ending}", _map_of(entry), tilesets[entry.game.name]
            )
            progress(levels := levels + 1, None)
        if levels == 0:
            raise LevelError(f"{source}: holds no level")
    return levels


def _sample(entries: Iterable[Entry], limit: int, seed: int) -> set[int]:
    facts = [
        (int(entry.identity().id, 16), len(entry.puzzle().solution or ())) for entry in entries
    ]
    ids, lengths = np.array(facts, np.uint64).reshape(-1, 2).T
    return set(fair_sample(ids, lengths.astype(np.int64), limit, seed).tolist())


def _is_map_of(stem: str, ending: str, path: Path) -> bool:
    """Whether an export of a file with this name wrote it."""
    is_named_so = re.fullmatch(rf"{re.escape(stem)}-[0-9]{{3,}}(-[a-z]+)?\.{ending}", path.name)
    return bool(is_named_so) and path.is_file() and b'"gridproof-tiled/' in path.read_bytes()


class _Tileset:
    def __init__(self, game: Game) -> None:
        self.name = game.name
        self.tiles: Mapping[str, Picture] = game.maps().tiles()
        self.side = int(next(iter(self.tiles.values())).width)
        self.size = {"tilewidth": self.side, "tileheight": self.side}
        self.gids = {name: gid for gid, name in enumerate(self.tiles, start=1)}
        rows = -(-len(self.tiles) // _COLUMNS)
        self.facts = {
            "name": self.name,
            **self.size,
            "tilecount": rows * _COLUMNS,
            "columns": _COLUMNS,
        }
        self.image, self.width, self.height = (
            f"{self.name}.png",
            _COLUMNS * self.side,
            rows * self.side,
        )

    def write(self, folder: Path, is_embedded: bool) -> None:
        body = "".join(
            tile.svg(xmlns=None, x=place % _COLUMNS * self.side, y=place // _COLUMNS * self.side)
            for place, tile in enumerate(self.tiles.values())
        )
        (folder / self.image).write_bytes(png(Picture(self.width, self.height, body, self.name)))
        if not is_embedded:
            parts = [
                element("image", source=self.image, width=self.width, height=self.height),
                *(element("tile", id=gid - 1, type=name) for name, gid in self.gids.items()),
            ]
            _write_xml(folder / f"{self.name}.tsx", "tileset", parts, self.facts)

    def embedded(self) -> Document:
        image = {"image": self.image, "imagewidth": self.width, "imageheight": self.height}
        tiles = [{"id": gid - 1, "type": name} for name, gid in self.gids.items()]
        return {"firstgid": 1, **self.facts, **image, "margin": 0, "spacing": 0, "tiles": tiles}


def _map_of(entry: Entry) -> Map:
    puzzle = entry.puzzle()
    made: Map = entry.game.maps().map_of(puzzle.level, puzzle.solution)
    document = entry.game.rules.write(puzzle.level, puzzle.solution)
    properties = {key: value for key, value in entry.row.items() if key not in _LEFT_OUT}
    if "seed" in properties:  # Half of all seeds are past Tiled's whole numbers.
        properties["seed"] = str(properties["seed"])
    properties |= {key: document[key] for key in ("name", "solution") if key in document}
    return made._replace(properties=properties | made.properties)


def _write_map(path: Path, board: Map, tileset: _Tileset) -> None:
    """The map is laid out as Tiled's JSON has it, and TMX is written from that."""
    named: Document = {"format": VERSIONS[-1], "game": tileset.name, **board.properties}
    for name, annex in board.annexes:
        _write_map(other := path.with_stem(f"{path.stem}-{name}"), annex, tileset)
        named[name] = Path(other.name)
    properties, object_ids = [_property(key, value) for key, value in named.items()], count(1)
    layers = [
        _layer(layer, number, board, tileset, object_ids)
        for number, layer in enumerate(board.layers, start=1)
    ]
    facts: Document = {"orientation": "orthogonal", "renderorder": "right-down", "infinite": False}
    facts |= {"width": board.width, "height": board.height, **tileset.size}
    facts |= {"nextlayerid": len(board.layers) + 1, "nextobjectid": next(object_ids)}
    if path.suffix == ".tmj":
        lists = {"properties": properties, "tilesets": [tileset.embedded()], "layers": layers}
        path.write_text(dump_json({"type": "map", **_VERSIONS, **facts, **lists}) + "\n")
        return
    parts = [
        element("properties", _lines([_xml_property(**one) for one in properties])),
        element("tileset", firstgid=1, source=f"{tileset.name}.tsx"),
        *map(_xml_layer, layers),
    ]
    _write_xml(path, "map", parts, facts | {"infinite": 0})


def _layer(
    layer: Layer, number: int, board: Map, tileset: _Tileset, ids: Iterator[int]
) -> Document:
    facts = {
        "id": number,
        "name": layer.name,
        "visible": layer.is_visible,
        "opacity": 1,
        "x": 0,
        "y": 0,
    }
    if layer.holds_objects:
        side, objects = tileset.side, []
        for (x, y), name in layer.tiles:
            # Tiled places an object by its bottom left corner.
            box = {"x": x * side, "y": (y + 1) * side, "width": side, "height": side}
            objects.append(
                {"id": next(ids), "type": name, "gid": tileset.gids[name], **box} | _PLAIN
            )
        return facts | {"type": "objectgroup", "draworder": "topdown", "objects": objects}
    gids = {cell: tileset.gids[name] for cell, name in layer.tiles}
    data = [gids.get(Cell(x, y), 0) for y in range(board.height) for x in range(board.width)]
    return facts | {"type": "tilelayer", "width": board.width, "height": board.height, "data": data}


def _property(name: str, value: object) -> Document:
    if isinstance(value, Path):
        return {"name": name, "type": "file", "value": str(value)}
    is_int = type(value) is int and abs(value) <= _MOST_INT
    if kind := "int" if is_int else _TYPES.get(type(value)):
        return {"name": name, "type": kind, "value": value}
    text = value if isinstance(value, str) else dump_json(value)
    return {"name": name, "type": "string", "value": text}


def _xml_layer(layer: Document) -> str:
    facts = {"id": layer["id"], "name": layer["name"], "visible": int(layer["visible"])}
    if "objects" in layer:
        objects = [element("object", **one | dict.fromkeys(_PLAIN)) for one in layer["objects"]]
        return element("objectgroup", _lines(objects), **facts)
    gids, width = layer["data"], layer["width"]
    rows = ",\n".join(
        ",".join(map(str, gids[at : at + width])) for at in range(0, len(gids), width)
    )
    data = element("data", _lines([rows]), encoding="csv")
    return element("layer", data, **facts, width=width, height=layer["height"])


def _xml_property(name: str, type: str, value: object) -> str:
    text = value if isinstance(value, str) else dump_json(value)
    return element("property", name=name, type=None if type == "string" else type, value=text)


def _write_xml(path: Path, tag: str, parts: list[str], facts: Mapping[str, object]) -> None:
    root = element(tag, _lines(parts), **_VERSIONS, **facts)
    path.write_bytes(f'<?xml version="1.0" encoding="UTF-8"?>\n{root}\n'.encode())


def _lines(parts: list[str]) -> str:
    return "\n".join(["", *parts, ""])
