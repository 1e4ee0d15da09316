"""A corpus as shuffled batches of samples, in memory that does not grow with the file.

Row groups are read in a shuffled order, a window of rows at a time, and the samples of a window are
shuffled together. Observations exist only for the batch that is being made.
"""

from __future__ import annotations

import sys
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from gridproof.contracts.samples import Batch, Samples, Window
from gridproof.contracts.shown import native_for, shown_shape
from gridproof.core.calls import none_means_default
from gridproof.core.constants import MAX_SEED
from gridproof.core.errors import SettingsError
from gridproof.core.options import read_number
from gridproof.corpus.read.levels import ROW, Labels, Levels
from gridproof.corpus.read.sources import Given
from gridproof.learn.notes import Notes

MAX_BATCH = 2**16
_GROUPS_PER_READER = 4
_WINDOW_BYTES = 128 * 2**20


class Share(NamedTuple):
    """One of several readers, which between them read every row once."""

    number: int
    total: int


class Loader:
    """Streams a corpus as batches of observation, legal-action mask and target.

    Each iteration gives the next epoch, from 0 on, and `epoch(n)` any one of them. Inside a worker
    of a PyTorch DataLoader it reads only that worker's rows. `rank` and `world_size` divide the
    rows once more, between processes that PyTorch did not start as workers.
    """

    @none_means_default
    def __init__(
        self,
        corpus: Given,
        split: str = "train",
        label: Labels = None,
        *,
        batch_size: int = 256,
        seed: int = 0,
        rotate: bool = False,
        side: int | None = None,
        rank: int = 0,
        world_size: int = 1,
    ) -> None:
        self.batch_size = read_number("batch_size", batch_size, 1, MAX_BATCH)
        self.seed = read_number("seed", seed, 0, MAX_SEED)
        total = read_number("world_size", world_size, 1, 2**20)
        self._share = Share(read_number("rank", rank, 0, total - 1), total)
        self._corpus = Levels(corpus, split, label)
        self.rows, encoding = len(self._corpus), self._corpus.encoding(side)
        self._encoding, kind = encoding, self._corpus.game.samples()
        self.side, self.actions = encoding.side, encoding.actions
        self.observation_shape = shown_shape(encoding)
        self._rotate = bool(rotate)
        if rotate and not kind.can_rotate:
            raise SettingsError(f"{self._corpus.game.name} samples cannot be rotated")
        self._notes, self._epochs_begun = Notes(), 0

    def __iter__(self) -> Iterator[Batch]:
        return self.epoch(self._next_epoch())

    def epoch(self, number: int) -> Iterator[Batch]:
        """Every sample once, in an order that depends on the seed and this number."""
        return Epoch(self, read_number("epoch", number, 0, MAX_SEED))

    def _next_epoch(self) -> int:
        """A worker has only a copy of the loader, and may be new each epoch. It counts on disk."""
        if (worker := _torch_worker()) is not None:
            return self._epochs_begun + self._notes.count(f"worker {worker.number}")
        self._epochs_begun += 1
        return self._epochs_begun - 1


class Epoch(Iterator[Batch]):
    """It begins to read only when first asked, so it can be sent to a worker process."""

    def __init__(self, loader: Loader, number: int, done: int = 0) -> None:
        self._loader, self._number, self._done = loader, number, done
        self._batches = _batches(loader, number, done)
        self.close = self._batches.close

    def __next__(self) -> Batch:
        batch = next(self._batches)
        self._done += 1
        return batch

    def __reduce__(self) -> tuple[Any, ...]:
        return Epoch, (self._loader, self._number, self._done)


def _batches(loader: Loader, epoch: int, skipped: int) -> Generator[Batch]:
    reader = Reader(loader)
    random = reader.random(epoch)
    groups = random.permutation(reader.groups()).tolist()
    tables = reader.tables(reader.kind.columns, groups)
    stream = Stream(reader, windows(tables, reader.window), random)
    while size := stream.fill(batch := reader.blank(loader.batch_size)):
        if (skipped := skipped - 1) < 0:
            yield part_of(batch, 0, size)


class Reader:
    """One process's part of a loader's rows."""

    def __init__(self, loader: Loader) -> None:
        self.corpus, self.seed, self.rotate = loader._corpus, loader.seed, loader._rotate
        self.encoding, self.kind = loader._encoding, self.corpus.game.samples()
        self.native, self.notes = native_for(self.corpus.game, self.encoding), loader._notes
        self.window = self.kind.window(self.encoding)
        self.worker = worker = _torch_worker() or Share(0, 1)
        rank = loader._share
        self.share = Share(rank.number * worker.total + worker.number, rank.total * worker.total)

    def random(self, *key: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, self.share.number, *key])

    def groups(self) -> Sequence[int]:
        number, total = self.share if self._shares_groups else (0, 1)
        return range(number, self.corpus.groups, total)

    def tables(self, columns: Sequence[str], groups: Iterable[int]) -> Iterator[pa.Table]:
        def parsed(group: int) -> Iterator[pa.Table]:
            tables = self.corpus.tables(columns, [group])
            return self.notes.tables(f"{group} {columns}", tables) if "level" in columns else tables

        for table in chain.from_iterable(map(parsed, groups)):
            if not self._shares_groups and self.share.total > 1:
                table = table.filter(table[ROW].to_numpy() % self.share.total == self.share.number)
            yield table

    def blank(self, size: int) -> Batch:
        space, actions = self.encoding.space, self.encoding.actions
        return Batch(
            np.zeros((size, *shown_shape(self.encoding)), space.dtype),
            np.zeros((size, actions), bool),
            np.zeros((size, actions), bool),
            np.zeros(size, np.int64),
            np.zeros(size, np.int64),
        )

    @property
    def _shares_groups(self) -> bool:
        """With few row groups each reader opens all of them, so that none goes without."""
        return self.corpus.groups >= _GROUPS_PER_READER * self.share.total


class Stream:
    """The samples of a run of windows, handed out in any amounts."""

    def __init__(
        self, reader: Reader, windows: Iterator[pa.Table], random: np.random.Generator
    ) -> None:
        self._reader, self._windows, self._random = reader, windows, random
        self._samples: Samples | None = None
        self.made = 0
        """How many samples its windows have had so far."""
        self._numbers = self._rows = self._steps = np.zeros(0, np.int64)

    def fill(self, batch: Batch) -> int:
        """Write the next samples into a batch of zeros, and say how many there were."""
        done = 0
        while done < len(batch.row) and (len(self._rows) or self._next_window()):
            if not len(self._rows):
                continue
            size = min(len(batch.row) - done, len(self._rows))
            rows, self._rows = np.split(self._rows, [size])
            steps, self._steps = np.split(self._steps, [size])
            turns = self._random.integers(4 if self._reader.rotate else 1, size=size)
            part = part_of(batch, done, done + size)
            assert self._samples is not None
            self._samples.fill(rows, steps, turns, part)
            part.row[:] = self._numbers[rows]
            done += size
        return done

    def _next_window(self) -> bool:
        if (table := next(self._windows, None)) is None:
            return False
        reader = self._reader
        self._numbers = table[ROW].to_numpy()
        window = Window(reader.corpus, table, self._numbers, reader.notes, self._random)
        self._samples = reader.kind(reader.native, window)
        counts = self._samples.counts
        rows = np.repeat(np.arange(len(counts)), counts)
        steps = np.arange(len(rows)) - (np.cumsum(counts) - counts)[rows]
        order = self._random.permutation(len(rows))
        self._rows, self._steps = rows[order], steps[order]
        self.made += len(rows)
        return True


def windows(tables: Iterable[pa.Table], size: int) -> Iterator[pa.Table]:
    """The same rows in tables of `size`, or fewer at the end and where rows are huge."""
    waiting: list[pa.Table] = []
    weight = 0
    for table in filter(len, tables):
        waiting.append(table)
        weight += table.nbytes
        while sum(map(len, waiting)) >= size:
            joined = pa.concat_tables(waiting)
            waiting = [joined.slice(size)]
            weight = waiting[0].nbytes
            yield joined.slice(0, size)
        if weight > _WINDOW_BYTES:
            yield pa.concat_tables(waiting)
            waiting, weight = [], 0
    if sum(map(len, waiting)):
        yield pa.concat_tables(waiting)


def part_of(batch: Batch, start: int, stop: int) -> Batch:
    return Batch(*(array[start:stop] for array in batch))


def _torch_worker() -> Share | None:
    """Asks PyTorch only if the program has imported it."""
    data = sys.modules.get("torch.utils.data")
    worker = None if data is None else data.get_worker_info()
    return None if worker is None else Share(worker.id, worker.num_workers)
