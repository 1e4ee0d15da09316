"""Reading back a map that `export` wrote and Tiled has saved again, in TMX or in JSON.

Only layers and properties are parsed. Tiles are known by their places in the game's tileset, so no
file that a map names is opened but a further board beside it.
"""

from __future__ import annotations

import base64
import math
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from gridproof.contracts.game import Game
from gridproof.contracts.maps import Layer, Map
from gridproof.core.documents import Document, parse_json
from gridproof.core.errors import GridproofError, LevelError, located, quoted
from gridproof.core.files import UserFile, read_file
from gridproof.core.grid import Cell
from gridproof.core.readings import Fit, Format
from gridproof.games import game_named

VERSIONS = ("gridproof-tiled/1", "gridproof-tiled/2")
ON_DISK = "on disk"
"""Among a file's options if its name is a path that may be followed, which an upload's is not."""

_MOST_SIDE, _MOST_LAYERS = 256, 64
_XML = re.compile(r"\s*(<\?xml[^>]*>\s*)?(<!(--|DOCTYPE)[^>]*>\s*)*<map\s[^>]*tilewidth")
_JSON = re.compile(r'(?<!\\)"(layers"\s*:\s*\[|tilewidth"\s*:)')
_WAYS = ("north", "east", "south", "west")
_FLIPS = ((1 << 29, (3, 2, 1, 0)), (1 << 31, (0, 3, 2, 1)), (1 << 30, (2, 1, 0, 3)))
"""Tiled's flags in the order in which it applies them, and where each takes the four ways."""
_GID = (1 << 28) - 1


class _Parsed(NamedTuple):
    facts: Document
    properties: Document
    tilesets: dict[int, str]
    """By first gid, each one's name or file."""
    layers: list[Any]


def _fit(file: UserFile) -> Fit:
    head = file.text[: 2**16]
    is_json = head.lstrip().startswith("{") and '"gridproof/1"' not in head
    return Fit.of(_XML.match(head) or (is_json and _JSON.search(head)))


def _read(file: UserFile) -> list[Document]:
    game, board = _board(file)
    document = game.maps().document_of(board)
    if name := board.properties.get("name"):
        document["name"] = str(name)
    level = game.rules.read(document).level
    # An edit may have spoilt the solution, which is then no part of the level.
    with suppress(GridproofError, KeyError):
        solved = document | {"solution": parse_json(str(board.properties["solution"]))}
        if game.rules.replay(level, game.rules.read(solved).solution or ()).ok:
            return [solved]
    return [document]


def _board(file: UserFile, is_annex: bool = False) -> tuple[Game, Map]:
    try:
        parsed = _from_json(file.text) if file.text.lstrip()[:1] == "{" else _from_xml(file.text)
        if parsed.properties.get("format") not in VERSIONS:
            raise LevelError(
                "this Tiled map does not have the `format` property that `export` writes; "
                "begin from an exported map"
            )
        with located("game"):
            game = game_named(parsed.properties.get("game"))
        layers = list(_layers(parsed, game))
    except GridproofError:
        raise
    except Exception as error:  # The parsers check nothing, so bad input raises anything.
        raise LevelError(f"damaged or cut short: not readable as a Tiled map ({error})") from None
    named = {key: one for key, one in parsed.properties.items() if key in game.maps().annexes}
    annexes = [(key, _annex(file, key, str(one))) for key, one in named.items() if not is_annex]
    width, height = (int(parsed.facts[side]) for side in ("width", "height"))
    return game, Map(width, height, layers, parsed.properties, annexes)


def _annex(file: UserFile, key: str, name: str) -> Map:
    with located(f"{key} {quoted(name, 80)}"):
        if ON_DISK not in file.options:
            raise LevelError("it is a second file; import what `show MAP --json` prints instead")
        folder = Path(file.name).parent
        try:
            is_beside = (folder / name).resolve(strict=True).parent == folder.resolve()
        except (OSError, RuntimeError, ValueError):
            is_beside = False
        if not (is_beside and (folder / name).is_file()):
            raise LevelError("there is no such file beside the map")
        return _board(read_file(folder / name), is_annex=True)[1]


def _from_xml(text: str) -> _Parsed:
    from defusedxml.ElementTree import fromstring
    from pytiled_parser.parsers.tmx import layer, properties

    root = fromstring(text.lstrip())
    packed = [data.text or "" for data in root.iter("data") if data.get("compression")]
    has_template = any(one.get("template") for one in root.iter("object"))
    _check(root.attrib, len(root.findall(".//layer")), packed, has_template)
    own = root.find("properties")
    return _Parsed(
        root.attrib,
        {} if own is None else dict(properties.parse(own)),
        {
            int(one.attrib["firstgid"]): one.get("name") or one.attrib["source"]
            for one in root.findall("tileset")
        },
        [layer.parse(one, "utf-8") for one in root if one.tag in ("layer", "objectgroup", "group")],
    )


def _from_json(text: str) -> _Parsed:
    from pytiled_parser.parsers.json import layer, properties

    root = parse_json(text)
    every = [*root["layers"]]
    for one in every:
        every += one.get("layers", ())
    packed = [one["data"] for one in every if one.get("compression")]
    has_template = any("template" in thing for one in every for thing in one.get("objects", ()))
    _check(root, len(every), packed, has_template)
    return _Parsed(
        root,
        dict(properties.parse(root.get("properties", []))),
        {one["firstgid"]: one.get("name") or one["source"] for one in root["tilesets"]},
        [layer.parse(one, "utf-8") for one in root["layers"]],
    )


def _check(facts: Document, layers: int, packed: list[str], has_template: bool) -> None:
    """Refuse what a level cannot be, and what would unpack to too much, before it is parsed."""
    if facts["orientation"] != "orthogonal" or int(facts.get("infinite", 0)):
        raise LevelError("a level is an orthogonal map of a fixed size; turn off Infinite")
    if not all(0 < int(facts[side]) <= _MOST_SIDE for side in ("width", "height")):
        raise LevelError(f"a map may have at most {_MOST_SIDE} tiles a side")
    if layers > _MOST_LAYERS:
        raise LevelError(f"a map may have at most {_MOST_LAYERS} layers")
    if has_template:
        raise LevelError("an object comes from a template; select it and choose Detach")
    for text in packed:
        unpacker, data = zlib.decompressobj(zlib.MAX_WBITS | 32), base64.b64decode(text)
        with suppress(zlib.error):
            unpacker.decompress(data, 4 * int(facts["width"]) * int(facts["height"]) + 1)
        if not unpacker.eof or unpacker.unused_data:
            raise LevelError("a layer cannot be unpacked; set the Tile Layer Format to CSV or zlib")


def _layers(parsed: _Parsed, game: Game) -> Iterator[Layer]:
    """Tiles of any other tileset are decoration."""
    ours = [
        gid
        for gid, name in parsed.tilesets.items()
        if PurePosixPath(name).stem.lower() == game.name or len(parsed.tilesets) == 1
    ]
    if not ours:
        raise LevelError(f"none of the map's tilesets is named {game.name}")
    known = list(game.maps().tiles())
    names = {first + place: name for first in ours for place, name in enumerate(known)}
    width, height = int(parsed.facts["width"]), int(parsed.facts["height"])
    for layer in _flat(parsed.layers):
        tiles = []
        for cell, gid, turns in _placed(layer, parsed.facts):
            if (name := names.get(gid & _GID)) is None:
                continue
            if not (0 <= cell.x < width and 0 <= cell.y < height):
                raise LevelError(f"layer {quoted(layer.name)}: a {name} lies off the map")
            tiles.append((cell, _turned(name, gid, turns)))
        yield Layer(layer.name, tiles)


def _flat(layers: Iterable[Any]) -> Iterator[Any]:
    for layer in layers:
        yield from _flat(layer.layers or ()) if hasattr(layer, "layers") else [layer]


def _placed(layer: Any, facts: Document) -> Iterator[tuple[Cell, int, int]]:
    """Each tile's cell, gid and quarter turns. An object counts for the cell under its middle."""
    for y, row in enumerate(getattr(layer, "data", None) or ()):
        yield from ((Cell(x, y), gid, 0) for x, gid in enumerate(row) if gid)
    for one in getattr(layer, "tiled_objects", ()):
        if gid := getattr(one, "gid", 0):
            # Tiled places and turns an object by its bottom left corner.
            turn = complex(math.cos(angle := math.radians(one.rotation)), math.sin(angle))
            middle = complex(*one.coordinates) + turn * complex(one.size[0], -one.size[1]) / 2
            column, line = (
                middle.real // int(facts["tilewidth"]),
                middle.imag // int(facts["tileheight"]),
            )
            yield Cell(int(column), int(line)), gid, round(one.rotation / 90)


def _turned(name: str, gid: int, turns: int) -> str:
    """The name of the tile that this one looks like, once it is flipped and turned."""
    words = name.split("_")
    ways = [_WAYS.index(word) for word in words if word in _WAYS]
    for flag, goes_to in _FLIPS:
        ways = [goes_to[way] if gid & flag else way for way in ways]
    turned = [_WAYS[way] for way in sorted((way + turns) % 4 for way in ways)]
    return "_".join([*(word for word in words if word not in _WAYS), *turned])


TILED = Format("tiled", "a Tiled map", _fit, _read)
