"""What a loader must remember from one epoch to the next, in a temporary file.

So memory stays flat, and PyTorch's workers, which may be new in each epoch, all share it.
"""

from __future__ import annotations

import os
import sqlite3
import tempfile
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from gridproof.contracts.encoding import Array
from gridproof.core.errors import GridproofError

_LARGEST_GROUP, _FULL = 2**26, 2**30
"""In bytes. Parsed rows are not kept if their group is larger, or once the file is full."""
_TABLES = """
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS solved (row INTEGER PRIMARY KEY, answer BLOB);
CREATE TABLE IF NOT EXISTS parsed (name TEXT PRIMARY KEY, tables BLOB);
CREATE TABLE IF NOT EXISTS counts (name TEXT PRIMARY KEY, count INTEGER);
"""


class Notes:
    def __init__(self, shared: Path | None = None) -> None:
        """A copy shares its original's file, if that is still there."""
        if shared is None or not shared.exists():
            handle, name = tempfile.mkstemp(prefix="gridproof-", suffix=".notes")
            os.close(handle)
            weakref.finalize(self, _remove, shared := Path(name), os.getpid())
        self._path = shared

    def __reduce__(self) -> tuple[Any, ...]:
        return Notes, (self._path,)

    def recall(self, rows: Array, work: Callable[[Array], Iterable[Array]]) -> list[bytes]:
        """An array's bytes for each row. `work` gets the places of the rows that have none yet."""
        if not (numbers := rows.tolist()):
            return []
        with self._opened() as notes:
            query = "SELECT row, answer FROM solved WHERE row IN (SELECT value FROM json_each(?))"
            known = dict(notes.execute(query, [str(numbers)]))
        if places := [place for place, row in enumerate(numbers) if row not in known]:
            answers = zip(places, work(np.array(places)), strict=True)
            new = {numbers[place]: answer.tobytes() for place, answer in answers}
            with self._opened() as notes:
                notes.executemany("INSERT OR IGNORE INTO solved VALUES (?, ?)", new.items())
            known |= new
        return [known[row] for row in numbers]

    def tables(self, name: str, parsed: Iterator[pa.Table]) -> Iterator[pa.Table]:
        """The same tables, which need not be parsed if they were once read under this name."""
        with self._opened() as notes:
            found = notes.execute("SELECT tables FROM parsed WHERE name = ?", [name]).fetchone()
        if found is not None:
            yield from map(
                pa.table,
                pa.ipc.open_stream(found[0], options=pa.ipc.IpcReadOptions(use_threads=False)),
            )
            return
        tables, weight = [], 0
        for table in parsed:
            tables.append(table := table.combine_chunks())
            if (weight := weight + table.nbytes) > _LARGEST_GROUP:
                yield from chain(tables, parsed)
                return
        if tables and self._path.stat().st_size < _FULL:
            sink, options = (
                pa.BufferOutputStream(),
                pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False),
            )
            with pa.ipc.new_stream(sink, tables[0].schema, options=options) as writer:
                writer.write_table(pa.concat_tables(tables))
            with self._opened() as notes:
                notes.execute("INSERT OR IGNORE INTO parsed VALUES (?, ?)", [name, sink.getvalue()])
        yield from tables

    def count(self, name: str) -> int:
        """How often this was asked before."""
        with self._opened() as notes:
            notes.execute(
                "INSERT INTO counts VALUES (?, 0) "
                "ON CONFLICT (name) DO UPDATE SET count = count + 1",
                [name],
            )
            return int(
                notes.execute("SELECT count FROM counts WHERE name = ?", [name]).fetchone()[0]
            )

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        """Anew each time, since a connection may not be used after a fork."""
        if not self._path.exists():
            Notes.__init__(self)
        try:
            with closing(sqlite3.connect(self._path, timeout=600)) as notes, notes:
                notes.executescript(_TABLES)
                yield notes
        except sqlite3.Error as error:
            raise GridproofError(
                f"{self._path}: cannot keep the loader's notes ({error})"
            ) from None


def _remove(path: Path, owner: int) -> None:
    """A forked worker that ends must leave the file to its parent."""
    if os.getpid() == owner:
        path.unlink(missing_ok=True)
