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
    return _rewards(completions, level, False, columns)


def partial_reward(completions: Sequence[Any], level: Sequence[Any], **columns: Any) -> list[float]:
    """As `reward`, with up to 0.5 for a loss that made progress."""
    return _rewards(completions, level, True, columns)


def _rewards(
    completions: Sequence[Any], levels: Sequence[Any], partial: bool, columns: dict[str, Any]
) -> list[float]:
    prompts = columns.get("prompts") or [None] * len(levels)
    stops = _stop_reasons(columns.get("completion_ids") or [()] * len(levels))
    rows = zip(levels, completions, prompts, stops, strict=True)
    return [judge(level, reply, partial, False, *rest).reward for level, reply, *rest in rows]


def _stop_reasons(completions: Sequence[Sequence[int]]) -> list[str | None]:
    """TRL gives no reason for stopping, but its tokens show it.

    The limit can have cut only the longest completions, and those that it cut do not end in the
    token that ends the others.
    """
    longest = max(map(len, completions), default=0)
    ends = {ids[-1] for ids in completions if 0 < len(ids) < longest}
    last = {ids[-1] for ids in completions if len(ids)}
    ends = ends or (last if len(last) == 1 else set())
    return ["length" if len(ids) and ids[-1] not in ends else None for ids in completions]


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

    datasets = import_extra("datasets", "datasets")
    rows = TaskRows(Levels(corpus, split, label, None, limit, seed, bool(limit)), reasoning, images)
    return datasets.Dataset(pa.concat_tables(rows.tables()))
