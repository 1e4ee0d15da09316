"""Forest as typed columns. A move on no cell, such as `exit`, has only its `action`."""

from __future__ import annotations

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from gridproof.contracts.packing import Packing
from gridproof.core.documents import Document, header

_BOARD = {"name": pa.string(), "rows": pa.list_(pa.string())}
_STEP = {"x": pa.int16(), "y": pa.int16(), "action": pa.string()}
_STEP |= {"tier": pa.int8(), "clues": pa.list_(pa.list_(pa.int16()))}


class ForestPacking(Packing):
    level = pa.struct(_BOARD | {"room": pa.struct(_BOARD)})
    move = pa.struct(_STEP)

    def pack_level(self, document: Document) -> Any:
        return document

    def unpack_level(self, value: Any) -> Document:
        document = header("forest") | {key: one for key, one in value.items() if one is not None}
        return document | ({"room": self.unpack_level(value["room"])} if "room" in document else {})

    def pack_move(self, written: Any) -> Any:
        match written:
            case [_, _, "dig" | "flag", _, _]:
                return tuple(written)
            case [x, y, str(action)] if action.islower():
                return x, y, action, None, None
            case [str(action)] if action.islower():
                return None, None, action, None, None
        raise ValueError("not a move as Gridproof writes it")

    def unpack_move(self, value: Any) -> Any:
        return [part for part in value.values() if part is not None]

    def side(self, levels: pa.ChunkedArray) -> int:
        rows = pc.struct_field(levels, "rows")
        lengths = pc.list_value_length(rows), pc.utf8_length(pc.list_flatten(rows))
        return int(max(pc.max(one).as_py() for one in lengths))


PACKING = ForestPacking()
