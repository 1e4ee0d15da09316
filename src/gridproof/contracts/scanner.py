"""Reading whole columns of JSON at once, where they are written as Gridproof writes them.

Arrow checks each text against a pattern and cuts it at every `[`. The same few pieces come up again
and again, so Python reads each distinct one once. PyArrow's JSON reader refuses lists that mix
numbers and words, and is slower than this even once the words are replaced.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gridproof.contracts.encoding import Array

T = TypeVar("T")

NUMBER = "(?:0|[1-9][0-9]?)"
_PIECE = re.compile(rb'([0-9]*),?([0-9]*),?(?:"(.))?')


class UnusualTextError(Exception):
    """Some row needs the game's own reader, which will tidy it or say what is wrong."""


class Items(NamedTuple):
    """Lists such as `[1,2,"word"]`, with one array for each fact about them."""

    text: Array
    """The row that it is in."""
    group: Array
    """The list around it, counted from 0 in each row."""
    x: Array
    y: Array
    """-1 if it is missing, as is `x`."""
    letter: Array
    """The first byte of its word, or 0."""


def list_of(item: str) -> str:
    """The pattern of a JSON list."""
    return rf"\[(?:{item}(?:,{item})*)?\]"


def require(condition: Any) -> None:
    if not np.all(condition):
        raise UnusualTextError


def read_each(texts: pa.Array, read: Callable[[bytes], Sequence[int]]) -> Array:
    """A row of numbers for each text. Texts that are the same are read only once."""
    coded = texts.dictionary_encode()
    numbers = np.array([read(text) for text in coded.dictionary.to_pylist()], np.int32)
    return np.asarray(numbers.take(coded.indices.to_numpy(), axis=0))


def items_of(texts: pa.ChunkedArray, pattern: str, depth: int) -> Items:
    """The lists that lie `depth` lists deep, in a column whose every text must fit a pattern."""
    joined = texts.cast(pa.large_binary()).combine_chunks()
    require(pc.all(pc.match_substring_regex(joined, f"^(?:{pattern})$"), skip_nulls=False).as_py())
    pieces = pc.split_pattern(joined, "[")
    firsts, facts = pieces.offsets.to_numpy()[:-1], read_each(pieces.flatten(), _read_piece)
    # A piece follows a `[`, unless it is the first of its text.
    opened = np.ones(len(facts), np.int32)
    opened[firsts] = 0
    depths = np.cumsum(opened - facts[:, 0]) + facts[:, 0]
    chosen, groups = np.flatnonzero(depths == depth), np.cumsum(depths == depth - 1)
    text = pc.list_parent_indices(pieces).to_numpy()[chosen]
    return Items(text, groups[chosen] - groups[firsts][text] - 1, *facts.take(chosen, 0).T[1:])


@lru_cache(maxsize=2**16)
def _read_piece(piece: bytes) -> tuple[int, int, int, int]:
    """How many lists it closes, and the numbers and the letter that it starts with."""
    match = _PIECE.match(piece)
    assert match is not None
    return piece.count(b"]"), int(match[1] or -1), int(match[2] or -1), ord(match[3] or b"\0")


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
