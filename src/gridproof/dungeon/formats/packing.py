"""Dungeon as typed columns. A move is its verb and its numbers, of which a direction is one."""

from __future__ import annotations

from typing import Any

import pyarrow as pa

from gridproof.contracts.packing import Packing
from gridproof.core.documents import Document, header
from gridproof.core.grid import Direction

_WORDS = pa.list_(pa.string())


class DungeonPacking(Packing):
    level = pa.struct(
        {"name": pa.string(), "scenario": pa.string(), "heroes": _WORDS, "deck": _WORDS}
        | {"relics": pa.list_(pa.int16()), "oil": pa.int32()}
    )
    move = pa.struct({"verb": pa.string(), "numbers": pa.list_(pa.int16())})

    def pack_level(self, document: Document) -> Any:
        return document

    def unpack_level(self, value: Any) -> Document:
        return header("dungeon") | {key: one for key, one in value.items() if one is not None}

    def pack_move(self, written: Any) -> Any:
        match written:
            case ["clear", direction]:
                return "clear", [int(Direction.parse(direction))]
            case ["walk" | "place" | "swap" as verb, *numbers]:
                return verb, numbers
        raise ValueError("not a move as Gridproof writes it")

    def unpack_move(self, value: Any) -> Any:
        verb, numbers = value["verb"], value["numbers"]
        return [verb, str(Direction(*numbers))] if verb == "clear" else [verb, *numbers]


PACKING = DungeonPacking()
