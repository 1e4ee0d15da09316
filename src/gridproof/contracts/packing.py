"""Packing: a game's levels and solutions as typed Arrow columns, which is how `Levels` holds them.

A game that has no packing of its own keeps each level, and each move, as its JSON text.
"""

from __future__ import annotations

import json
from typing import Any

import pyarrow as pa

from gridproof.core.documents import Document, dump_json

PACKED = ("level", "solution", "solutions")
"""The columns that a file holds as JSON: a level, its moves, and several lists of moves."""


class Packing:
    """Packing checks types and not values, which is left to whoever reads a column."""

    level: pa.DataType = pa.string()
    move: pa.DataType = pa.string()

    def pack_level(self, document: Document) -> Any:
        return dump_json(document)

    def unpack_level(self, value: Any) -> Document:
        document: Document = json.loads(value)
        return document

    def pack_move(self, written: Any) -> Any:
        return dump_json(written)

    def unpack_move(self, value: Any) -> Any:
        return json.loads(value)

    def side(self, levels: pa.ChunkedArray) -> int | None:
        """The longest side of these levels, if it shows without unpacking them."""
        return None

    def parse(self, column: str, texts: pa.ChunkedArray) -> pa.Array:
        """A column of JSON text as Gridproof writes it. Other text may raise any of `UNTIDY`."""
        values = (self.pack(column, json.loads(text or "null")) for text in texts.to_pylist())
        return pa.array(values, self.type_of(column))

    def type_of(self, column: str) -> pa.DataType:
        moves = pa.list_(self.move)
        return {"level": self.level, "solution": moves, "solutions": pa.list_(moves)}[column]

    def pack(self, column: str, written: Any) -> Any:
        return _each(column, written, self.pack_level, self.pack_move)

    def unpack(self, column: str, value: Any) -> Any:
        return _each(column, value, self.unpack_level, self.unpack_move)


UNTIDY = (pa.ArrowException, ValueError, TypeError, LookupError, OverflowError, RecursionError)


def _each(column: str, value: Any, level: Any, move: Any) -> Any:
    if value is None:
        return None
    if column == "level":
        return level(value)
    if not isinstance(value, list):
        raise TypeError(f"{column} is not a list")
    if column == "solution":
        return list(map(move, value))
    return [_each("solution", moves, level, move) for moves in value]
