"""The columns of a corpus, and a block of its rows."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from gridproof.core.documents import Document
from gridproof.core.errors import LevelError, quoted

Row = Mapping[str, Any]
"""One row of a corpus, with `json` columns parsed. A file may hold only some of the columns."""


class Column(NamedTuple):
    """A column of a corpus. `json` is JSON text, which JSON Lines embeds as a value."""

    name: str
    kind: Literal["int", "float", "bool", "text", "ints", "json"]


COMMON_COLUMNS = (
    Column("seed", "int"),
    Column("hash", "text"),
    Column("split", "text"),
    Column("length", "int"),
    Column("level", "json"),
    Column("solution", "json"),
)
"""In every game's rows. `level` is a document without its solution, `length` counts moves."""

PLAIN_CSV = ("seed", "hash", "split", "label", "level", "solution", "id")
"""The CSV of a game whose specification names no columns of its own."""


class Block(NamedTuple):
    """What a run of seeds gave. Values are lists, NumPy arrays or Arrow arrays."""

    outcomes: Any
    """For every seed: KEPT, UNSOLVABLE, GAVE_UP or FILTERED, from `core.constants`."""
    digests: Any
    """For every kept seed: `Source.digest` of its level."""
    columns: Mapping[str, Any]
    """For every kept seed: all of `Rows.columns` but `seed`, `hash` and `split`."""
    ceilings: Any = None
    """For every seed, if the game heeds `Need.shortest`: its length, or else the most it can be."""


class Need(NamedTuple):
    """What will be used of a block. A game may skip the rest, if that changes no other row."""

    columns: tuple[str, ...] | None = None
    """None stands for all."""
    shortest: int = 0
    longest: int = sys.maxsize
    """Rows of a `length` beyond these will be dropped."""

    def has(self, *names: str) -> bool:
        """Whether any of these columns is wanted."""
        return self.columns is None or any(name in self.columns for name in names)


EVERYTHING = Need()


def embedded_document(row: Row) -> Document:
    """The document of a row that has `level` and `solution` columns."""
    if not isinstance(row["level"], dict):
        raise LevelError("level: expected a JSON object")
    return {**row["level"], "solution": row.get("solution")}


def is_bare(row: Row) -> bool:
    """Whether this is a level as a file or `save` holds it, which claims only that it is won."""
    return row.keys() <= {"level", "solution", "id", "hash", "split"}


def wrong_columns(row: Row, truth: Row) -> Iterator[str]:
    """A fault for each column that the row has and that differs from its true value."""
    for name, value in truth.items():
        if row.get(name) is not None and _folded(row[name]) != _folded(value):
            yield f"{name} is {quoted(row[name])} but should be {quoted(value)}"


def _folded(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value
