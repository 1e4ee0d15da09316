"""Reading whole columns of JSON at once, where they are written as Gridproof writes them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gridproof.core.contracts.encoding import Array
from gridproof.core.kernels.scan import FIELDS, scan

T = TypeVar("T")

NUMBER = "(?:0|[1-9][0-9]?)"


class UnusualTextError(Exception):
    """Some row needs the game's own reader, which will tidy it or say what is wrong."""


class Items(NamedTuple):
    """What `scan` found, one array for each of its fields."""

    text: Array
    key: Array
    list: Array
    depth: Array
    x: Array
    y: Array
    letter: Array

    def where(self, chosen: Array) -> Items:
        return Items(*np.compress(chosen, self, axis=1))


def list_of(item: str) -> str:
    """The pattern of a JSON list."""
    return rf"\[(?:{item}(?:,{item})*)?\]"


def require(condition: Any) -> None:
    if not np.all(condition):
        raise UnusualTextError


def text_bytes(texts: pa.ChunkedArray, pattern: str) -> tuple[Array, Array]:
    """The bytes of a column whose every text fits a pattern, and where each text starts."""
    joined = texts.cast(pa.large_binary()).combine_chunks()
    require(pc.all(pc.match_substring_regex(joined, f"^(?:{pattern})$"), skip_nulls=False).as_py())
    _, offsets, data = joined.buffers()
    starts = np.frombuffer(offsets, np.int64)[joined.offset :][: len(joined) + 1]
    return np.frombuffer(data, np.uint8), starts


def items_of(texts: pa.ChunkedArray, pattern: str) -> Items:
    data, offsets = text_bytes(texts, pattern)
    # No item takes fewer than four bytes. Pages that are never written cost nothing.
    items = np.empty((FIELDS, (offsets[-1] - offsets[0]) // 4 + 1), np.int32)
    return Items(*items[:, : scan(data, offsets, items)])


def starts_of(owners: Array, count: int) -> Array:
    """For items sorted by owner, where each owner's begin, and then their total."""
    return np.searchsorted(owners, np.arange(count + 1))


def decoded(
    rows: pa.Table,
    decode: Callable[[pa.Table], T],
    tidy: Callable[[dict[str, Any]], dict[str, str]],
) -> T:
    """Decode rows as they are, or failing that, as `tidy` writes each of them again."""
    try:
        return decode(rows)
    except UnusualTextError:
        return decode(pa.Table.from_pylist([tidy(row) for row in rows.to_pylist()]))
