"""Puzzles in memory, written as a corpus."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa

from gridproof.contracts.columns import Column
from gridproof.core.documents import dump_json
from gridproof.core.hashing import Identity
from gridproof.core.outputs import check_output, drafted
from gridproof.corpus.columns import schema_of
from gridproof.corpus.make.write import write_tables
from gridproof.corpus.manifest import manifest_path
from gridproof.corpus.read.batches import ROW_GROUP, in_batches, text_bytes
from gridproof.corpus.read.records import Record
from gridproof.corpus.read.sources import Given, all_records

_COLUMNS = (
    *(Column(name, "text") for name in Identity._fields),
    *(Column(name, "json") for name in ("level", "solution")),
)
"""There is no `length`, which would claim that no shorter solution wins."""


def save(given: Given, path: Path, force: bool) -> int:
    """Write every puzzle or, after an error, none. Gives their number."""
    check_output(path, (".csv", ".json", ".jsonl", ".parquet"), force, [])
    records, count = all_records(given), 0

    def tables() -> Iterator[pa.Table]:
        nonlocal count
        for rows in in_batches(map(_row, records), ROW_GROUP, text_bytes):
            count += len(rows)
            yield pa.Table.from_pylist(rows, schema_of(_COLUMNS))

    with drafted(path, force) as draft:
        write_tables(draft, path.suffix.lower(), _COLUMNS, tables())
    manifest_path(path).unlink(missing_ok=True)  # It told of the file that was replaced.
    return count


def _row(record: Record) -> dict[str, Any]:
    entry = record.entry()
    puzzle = entry.puzzle()
    level = entry.game.rules.write(puzzle.level, puzzle.solution)
    moves = level.pop("solution", None)
    texts = {"level": dump_json(level), "solution": dump_json(moves)}
    return entry.identity()._asdict() | texts
