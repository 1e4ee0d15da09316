"""A fixed number of batches whose mix of rows shifts as training goes on."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import inf, nextafter
from numbers import Real
from typing import Any, SupportsFloat

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gridproof.contracts.encoding import Array
from gridproof.contracts.samples import Batch
from gridproof.core.calls import expect, none_means_default
from gridproof.core.errors import SettingsError, quoted
from gridproof.core.options import read_number
from gridproof.core.ranges import ranges
from gridproof.corpus.read.levels import Levels
from gridproof.learn.loader import Loader, Reader, Stream, part_of, windows

MAX_TIERS = 64
_DEFAULT_TIERS = 8
_SAMPLED_ROWS = 2**16

Tier = Any
"""A value of the column, or `(low, high)` for the numbers between, both included."""


class Curriculum:
    """Draws `steps` full batches from a loader's rows, in a mix that moves through `stages`.

    A stage maps tiers of the column `by` to weights. A tier is a value, or `(low, high)`. The
    stages are spread evenly over the steps, and the mix slides from each to the next. By default
    the easiest tier starts alone and the others join in turn, until at half way they have the
    shares that they have in the corpus. A tier that runs out of rows starts over. Without `by`
    it goes by the rating, if every row has one, and otherwise by the solution's length.
    """

    @none_means_default
    def __init__(
        self,
        loader: Loader,
        steps: int,
        by: str | None = None,
        stages: Sequence[Mapping[Tier, float]] | None = None,
    ) -> None:
        expect("loader", loader, Loader, "a learn.Loader")
        corpus = loader._corpus
        self._loader = loader
        self.steps = read_number("steps", steps, 1, 2**40)
        by = _default_column(corpus, stages) if by is None else by
        self.by = _read_column(corpus, by)
        self.tiers = _default_tiers(corpus, self.by) if stages is None else _tiers_in(stages)
        counts = np.zeros(len(self.tiers))
        for table in corpus.tables([self.by]):
            counts += [self._members(table, tier).sum() for tier in self.tiers]
        if not counts.all():
            missing = self.tiers[counts.argmin()]
            raise SettingsError(f"{corpus.name}: no row{corpus.selection} has {by} {missing!r}")
        if stages is None:
            widening = np.tril(np.ones((len(counts),) * 2)) * counts
            weights = np.vstack([widening, *[counts] * (len(counts) - 1)])
        else:
            weights = np.array([[stage.get(tier, 0) for tier in self.tiers] for stage in stages])
        self._stages = weights / weights.sum(axis=1, keepdims=True)

    def mix(self, step: int) -> dict[Tier, float]:
        """The share of samples that each tier gets at a step."""
        expect("step", step, SupportsFloat, "a number")
        return dict(zip(self.tiers, self._shares(step).tolist(), strict=True))

    def __len__(self) -> int:
        return self.steps

    def __iter__(self) -> Iterator[Batch]:
        """Workers of one DataLoader take the steps in turn, so that together they make `steps`."""
        reader = Reader(self._loader)
        homes, epoch = self._homes(reader), self._loader._next_epoch()
        streams = [self._stream(reader, epoch, *home) for home in enumerate(homes)]
        random = reader.random(epoch, 0, 0, 1)
        for step in range(reader.worker.number, self.steps, reader.worker.total):
            sizes = random.multinomial(self._loader.batch_size, self._shares(step))
            batch = reader.blank(self._loader.batch_size)
            for stream, size, end in zip(streams, sizes, np.cumsum(sizes), strict=True):
                stream.fill(part_of(batch, end - size, end))
            yield batch

    def _shares(self, step: int) -> Array:
        places = np.linspace(0, max(self.steps - 1, 1), len(self._stages))
        return np.array([np.interp(step, places, shares) for shares in self._stages.T])

    def _homes(self, reader: Reader) -> list[list[int]]:
        """For each tier, the row groups in which this reader has rows of it."""
        homes: list[list[int]] = [[] for _ in self.tiers]
        for group in reader.groups():
            tables = list(reader.tables([self.by], [group]))
            for tier, home in zip(self.tiers, homes, strict=True):
                if any(self._members(table, tier).any() for table in tables):
                    home.append(group)
        return homes

    def _stream(self, reader: Reader, epoch: int, number: int, groups: list[int]) -> Stream:
        random = reader.random(epoch, number, 1)
        columns = (*reader.kind.columns, self.by)
        size = max(reader.window // len(self.tiers), 1)

        def one_pass() -> Iterator[pa.Table]:
            # A tier can be too rare to give every reader a row. Those without one borrow.
            order = random.permutation(groups).tolist()
            tables = reader.tables(columns, order) if groups else reader.corpus.tables(columns)
            tier = self.tiers[number]
            return windows((table.filter(self._members(table, tier)) for table in tables), size)

        def passes() -> Iterator[pa.Table]:
            while True:
                count = 0
                for count, window in enumerate(one_pass(), start=1):  # noqa: B007
                    yield window
                if count == 0 or stream.made == 0:
                    raise SettingsError(
                        f"{reader.corpus.name}: no row of {self.by} {self.tiers[number]!r} "
                        "has a move that can be learnt"
                    )
                while count == 1:
                    yield window

        stream = Stream(reader, passes(), random)
        return stream

    def _members(self, table: pa.Table, tier: Tier) -> Array:
        values = table[self.by]
        try:
            if isinstance(tier, tuple):
                low, high = tier
                found = pc.and_(pc.greater_equal(values, low), pc.less_equal(values, high))
            elif isinstance(tier, str):
                found = pc.equal(pc.utf8_lower(values), tier.lower())
            else:
                found = pc.equal(values, tier)
        except (pa.ArrowException, TypeError, ValueError, OverflowError):
            raise SettingsError(f"{self.by} cannot be compared with {quoted(tier)}") from None
        members: Array = pc.fill_null(found, False).to_numpy()
        return members


def _default_column(corpus: Levels, stages: Sequence[Mapping[Tier, float]] | None) -> str:
    """Stages that name words can only mean labels."""
    if stages is not None and all(isinstance(tier, str) for tier in _tiers_in(stages)):
        return "label"
    is_rated = "rating" in corpus.schema.names and not any(
        table["rating"].null_count for table in corpus.tables(["rating"])
    )
    return "rating" if is_rated else "length"


def _read_column(corpus: Levels, by: str) -> str:
    name = corpus.game.rows.label_column if by == "label" else by
    usable = corpus.plain_columns()
    if name not in usable:
        raise SettingsError(f"{corpus.name}: cannot order by {quoted(by)}; use {', '.join(usable)}")
    return name


def _default_tiers(corpus: Levels, by: str) -> list[Tier]:
    """A column's values in order. Many numbers are cut into ranges of about equal size."""
    seen: set[Any] = set()
    sample: list[Any] = []
    for table in corpus.tables([by]):
        values = table[by].drop_null()
        if len(seen) <= MAX_TIERS:
            seen.update(pc.unique(values).to_pylist())
        if pa.types.is_integer(values.type) or pa.types.is_floating(values.type):
            numbers = values.to_numpy()[:: len(corpus) // _SAMPLED_ROWS + 1]
            sample += numbers[np.isfinite(numbers)].tolist()
    if not seen:
        raise SettingsError(f"{corpus.name}: has no values of {by}")
    if by == corpus.game.rows.label_column:
        order = [label.lower() for label in corpus.game.source.labels]
        labels = {label.lower(): label for label in seen}
        return [labels.pop(word) for word in order if word in labels] + sorted(labels.values())
    if len(seen) > _DEFAULT_TIERS and sample:
        return _open_ranges(sample)
    if len(seen) > MAX_TIERS:
        raise SettingsError(f"{by} has more than {MAX_TIERS} values; name some in `stages`")
    return sorted(seen)


def _open_ranges(sample: list[Any]) -> list[Tier]:
    """They leave no gap, since the rows that are not in the sample need a tier too."""
    highs = [high for _, high in ranges(sample, _DEFAULT_TIERS)[:-1]]
    lows = [high + 1 if isinstance(high, int) else nextafter(high, inf) for high in highs]
    return list(zip([-inf, *lows], [*highs, inf], strict=True))


def _tiers_in(stages: Sequence[Mapping[Tier, float]]) -> list[Tier]:
    if not isinstance(stages, Sequence) or not stages:
        raise SettingsError("stages: expected a list of at least one {tier: weight}")
    for number, stage in enumerate(stages):
        weights = list(stage.values()) if isinstance(stage, Mapping) else []
        if not all(isinstance(w, Real) and 0 <= float(w) < 1e300 for w in weights) or not any(
            weights
        ):
            raise SettingsError(
                f"stages[{number}]: expected {{tier: weight}} with no weight below 0 "
                f"and at least one above, found {quoted(stage)}"
            )
    tiers = list(dict.fromkeys(tier for stage in stages for tier in stage))
    if len(tiers) > MAX_TIERS:
        raise SettingsError(f"stages: at most {MAX_TIERS} tiers, not {len(tiers):,}")
    return tiers
