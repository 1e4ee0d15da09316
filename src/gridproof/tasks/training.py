"""Rewards and a dataset in the shapes that TRL takes. Nothing here imports it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any

from gridproof.core.extras import import_extra
from gridproof.tasks.replies import judge

if TYPE_CHECKING:
    from gridproof.corpus.read.sources import Given


def reward(completions: Sequence[Any], level: Sequence[Any], **columns: Any) -> list[float]:
    """1 for each completion that wins its level, and 0 for any other."""
    return _rewards(completions, level, partial=False)


def partial_reward(completions: Sequence[Any], level: Sequence[Any], **columns: Any) -> list[float]:
    """As `reward`, with up to 0.5 for a loss that made progress."""
    return _rewards(completions, level, partial=True)


def _rewards(completions: Sequence[Any], levels: Sequence[Any], partial: bool) -> list[float]:
    pairs = zip(levels, completions, strict=True)
    return [judge(level, reply, partial, seeks_optimum=False).reward for level, reply in pairs]


def dataset(
    corpus: Given,
    *,
    split: str = "train",
    label: str | Collection[str] | None = None,
    limit: int | None = None,
    seed: int = 0,
    reasoning: bool = False,
    images: bool = False,
) -> Any:
    """The rows that the command `tasks` writes, as a `datasets.Dataset` in memory."""
    import pyarrow as pa

    from gridproof.corpus.read.levels import Levels
    from gridproof.tasks.rows import TaskRows

    datasets = import_extra("datasets", "trl")
    rows = TaskRows(Levels(corpus, split, label, None, limit, seed, bool(limit)), reasoning, images)
    return datasets.Dataset(pa.concat_tables(rows.tables()))
