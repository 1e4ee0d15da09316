"""A corpus's columns as Arrow arrays: their types, and whole columns of keys."""

from __future__ import annotations

import json
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from gridproof.contracts.columns import Column
from gridproof.core.hashing import HASH_MARK, id_bytes, id_of

Keys = NDArray[np.uint64]
_TYPES = {
    "int": pa.int64(),
    "float": pa.float64(),
    "bool": pa.bool_(),
    "text": pa.string(),
    "ints": pa.list_(pa.int64()),
    "json": pa.string(),
}


def schema_of(columns: Iterable[Column]) -> pa.Schema:
    return pa.schema([(column.name, _TYPES[column.kind]) for column in columns])


def ids_of(levels: pa.Array | pa.ChunkedArray) -> Keys:
    """The id of each level, if its JSON is as Gridproof writes it."""
    texts = levels.cast(pa.large_binary()).fill_null(b"").to_pylist()
    ids = (_named_id(text) if b'"name":' in text else id_bytes(text) for text in texts)
    keys: Keys = np.frombuffer(b"".join(ids), ">u8") | np.uint64(HASH_MARK)
    return keys


def _named_id(text: bytes) -> bytes:
    return id_of(json.loads(text)).to_bytes(8)


def key_texts(keys: Keys) -> pa.Array:
    text = keys.astype(">u8").tobytes().hex().encode()
    offsets = np.arange(len(keys) + 1, dtype=np.int32) * 16
    return pa.StringArray.from_buffers(len(keys), pa.py_buffer(offsets), pa.py_buffer(text))


def key_numbers(texts: pa.ChunkedArray) -> Keys:
    return np.frombuffer(bytes.fromhex("".join(texts.to_pylist())), ">u8").astype(np.uint64)
