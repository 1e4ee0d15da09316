"""Mixing a balanced corpus evenly, so that any stretch of the file is balanced too.

Common values fill their quotas long before rare ones, so the rows wait on disk.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

import numpy as np
import pyarrow as pa

from gridproof.corpus.make.plan import Plan
from gridproof.corpus.read.batches import ROW_GROUP

_OPTIONS = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)


def mixed(plan: Plan, tables: Iterable[pa.Table], folder: Path) -> Iterator[pa.Table]:
    """Row i of a value with n rows comes i/n of the way through, so equal shares take turns."""
    with TemporaryFile(dir=folder) as file:
        places: dict[Any, list[int]] = {value: [] for value in plan.quotas(0)}
        counts = Counter[Any]()
        for table in tables:
            groups = np.array(plan.groups(table), object)
            counts.update(groups)
            for value in dict.fromkeys(groups):
                places[value].append(file.tell())
                with pa.ipc.new_stream(file, table.schema, options=_OPTIONS) as writer:
                    writer.write_table(table.filter(groups == value))
        queues = {value: _Queue(file, places[value]) for value in places if counts[value]}
        parts = -(-counts.total() // ROW_GROUP)
        for part in range(parts):
            taken, shares = [], []
            for value, queue in queues.items():
                first, last = (-(-counts[value] * end // parts) for end in (part, part + 1))
                taken += queue.take(last - first)
                shares.append(np.arange(first, last) / counts[value])
            yield pa.concat_tables(taken).take(np.argsort(np.concatenate(shares), kind="stable"))


class _Queue:
    """The rows of one value, from where they wait."""

    def __init__(self, file: IO[bytes], places: list[int]) -> None:
        self._file, self._places = file, iter(places)
        self._rest: pa.Table | None = None

    def take(self, count: int) -> list[pa.Table]:
        taken = []
        while count:
            if not self._rest:
                self._file.seek(next(self._places))
                self._rest = pa.ipc.open_stream(self._file).read_all()
            taken.append(self._rest.slice(0, count))
            count, self._rest = count - len(taken[-1]), self._rest.slice(len(taken[-1]))
        return taken
