"""Designed packs: the pipeline's rows, admitted by the game's judge and sorted by difficulty."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

import numpy as np
import pyarrow as pa

from gridproof.contracts.designer import Designer
from gridproof.core.constants import FILTERED, KEPT
from gridproof.core.documents import parse_json
from gridproof.core.errors import counted
from gridproof.corpus.make.blocks import FinishedBlock
from gridproof.corpus.make.pack import SheetJob
from gridproof.corpus.make.parts import Parts
from gridproof.corpus.make.plan import Plan
from gridproof.corpus.make.reduce import Reducer
from gridproof.corpus.manifest import Manifest
from gridproof.corpus.read.entries import read_entries


class DesignJob(SheetJob):
    def reducer(self) -> Reducer:
        return _Judged(self.plan, self.plan.count)

    def kept_rows(self, parts: Parts, reducer: Reducer) -> Iterator[pa.Table]:
        order = [(name, "ascending") for name in self.plan.game.rows.difficulty_columns]
        yield pa.concat_tables(super().kept_rows(parts, reducer)).sort_by(order)


class _Judged(Reducer):
    def __init__(self, plan: Plan, wanted: int) -> None:
        super().__init__(plan, wanted)
        self._designer = cast(Designer, plan.game.rows)
        self._judge = self._designer.judge(plan.settings, wanted)

    def take(self, block: FinishedBlock) -> pa.Table:
        documents = map(parse_json, block.rows["level"].to_pylist())
        levels = (self.plan.game.rules.read(document).level for document in documents)
        admitted = np.array([self._judge(level) is None for level in levels], bool)
        outcomes = block.outcomes.copy()
        outcomes[outcomes == KEPT] = np.where(admitted, KEPT, FILTERED)
        rows = block.rows.filter(admitted)
        return super().take(FinishedBlock(outcomes, block.digests[admitted], rows))

    def shortfall(self) -> str | None:
        if self.rows == self.wanted:
            return None
        return (
            f"made {self.rows:,} of {counted(self.wanted, 'level')}, then "
            f"{counted(self.plan.patience, 'search', 'searches')} in a row gave no new one. "
            f"{self._designer.obstacle(self.plan.settings)}. To search longer, give --resume "
            "and a larger --patience"
        )


def pack_faults(path: Path, manifest: Manifest) -> Iterator[str]:
    """Where a pack of sound rows breaks the promises about its variety and order."""
    designer = cast(Designer, manifest.maker().rows)
    judge, hardest = designer.judge(manifest.game_settings(), manifest.count), list[Any]()
    for entry in read_entries(path):
        if objection := judge(entry.puzzle().level):
            yield f"{entry.place}: {objection}"
        if (difficulty := [entry.row[name] for name in designer.difficulty_columns]) < hardest:
            yield f"{entry.place}: easier than the row before it"
        hardest = difficulty
