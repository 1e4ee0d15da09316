"""Rockets as typed columns. A cell is `[x, y]`, and a direction follows it as its number."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json

from gridproof.contracts.packing import Packing
from gridproof.core.documents import Document, header
from gridproof.core.grid import DIRECTIONS, Direction

_PLACE = pa.list_(pa.int16())
_DIRECTED = ("walls", "gaps", "mice", "cats")
_WORDS = {number: str(direction) for number, direction in enumerate(DIRECTIONS)}


class RocketsPacking(Packing):
    """A level has either `arrows` or, if its budget is by direction, `stock`."""

    move = _PLACE
    level = pa.struct(
        {"name": pa.string(), "width": pa.int16(), "height": pa.int16(), "rules": pa.string()}
        | dict.fromkeys((*_DIRECTED, "rockets", "holes"), pa.list_(_PLACE))
        | {"arrows": pa.int16(), "stock": pa.struct(dict.fromkeys(_WORDS.values(), pa.int16()))}
    )

    def pack_level(self, document: Document) -> Any:
        value = document | {key: list(map(self.pack_move, document[key])) for key in _DIRECTED}
        if isinstance(value["arrows"], dict):
            value["stock"] = value.pop("arrows")
        return value

    def unpack_level(self, value: Any) -> Document:
        document = header("rockets") | {key: one for key, one in value.items() if one is not None}
        if "stock" in document:
            document["arrows"] = document.pop("stock")
        return document | {key: list(map(self.unpack_move, value[key])) for key in _DIRECTED}

    def pack_move(self, written: Any) -> Any:
        x, y, direction = written
        return [x, y, int(Direction.parse(direction))]

    def unpack_move(self, value: Any) -> Any:
        return [*value[:2], *map(_WORDS.get, value[2:])] if value else value

    def side(self, levels: pa.ChunkedArray) -> int:
        return int(max(pc.max(pc.struct_field(levels, key)).as_py() for key in ("width", "height")))

    def parse(self, column: str, texts: pa.ChunkedArray) -> pa.Array:
        """Arrow's reader is many times faster than Python's, but takes no word among numbers."""
        values = pc.fill_null(texts.cast(pa.string()), "null")
        for number, word in _WORDS.items():
            values = pc.replace_substring(values, f'"{word}"]', f"{number}]")
        lines = pc.binary_join_element_wise('{"value":', values, "}\n", "").combine_chunks()
        data = pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "")[0].as_buffer()
        with suppress(pa.ArrowInvalid):  # As for a stock, which is an object in place of a number.
            read = pyarrow.json.read_json(
                pa.BufferReader(data),
                pyarrow.json.ReadOptions(use_threads=False, block_size=len(data) + 1),
                pyarrow.json.ParseOptions(
                    pa.schema({"value": self.type_of(column)}), unexpected_field_behavior="ignore"
                ),
            )
            if len(read) == len(texts):
                return read["value"].combine_chunks()
        return super().parse(column, texts)


PACKING = RocketsPacking()
