"""The one reducer: it takes blocks in seed order and decides which rows a corpus keeps.

Each decision depends only on the seeds before it, so the result is the same however the seeds
were cut into blocks and whoever computed them.
"""

from __future__ import annotations

from collections import Counter
from typing import Any

import numpy as np
import pyarrow as pa

from gridproof.core.constants import DUPLICATE, FILTERED, GAVE_UP, KEPT, UNSOLVABLE
from gridproof.core.errors import counted
from gridproof.corpus.blocks import FinishedBlock
from gridproof.corpus.dedupe import HashSet
from gridproof.corpus.plan import Plan

DISCARDS = {
    "unsolvable": UNSOLVABLE,
    "gave_up": GAVE_UP,
    "filtered": FILTERED,
    "duplicate": DUPLICATE,
}


class Reducer:
    def __init__(self, plan: Plan, wanted: int) -> None:
        self.plan = plan
        self.wanted = wanted
        self.rows = 0
        self.seeds_tried = 0
        self._room = plan.quotas(wanted)
        self._seen = HashSet()
        self._outcomes = np.zeros(DUPLICATE + 1, dtype=np.int64)
        self._outcomes_at_last_row = self._outcomes.copy()
        self._stop_at = plan.patience

    @property
    def finished(self) -> bool:
        return self.seeds_tried >= self._stop_at

    @property
    def discards(self) -> dict[str, int]:
        return {name: int(self._outcomes[code]) for name, code in DISCARDS.items()}

    def take(self, block: FinishedBlock) -> pa.Table:
        """The rows of the next block that the corpus keeps."""
        outcomes = block.outcomes.copy()
        offsets = np.flatnonzero(outcomes == KEPT).tolist()
        digests = block.digests.tolist()
        known = self._seen.contains(block.digests).tolist()
        groups = self._groups(block.rows)
        kept: dict[int, int] = {}
        for row, offset in enumerate(offsets):
            if self.seeds_tried + offset >= self._stop_at:
                break
            if known[row] or digests[row] in kept:
                outcomes[offset] = DUPLICATE
            elif not self._room.get(groups[row]):
                outcomes[offset] = FILTERED
            else:
                kept[digests[row]] = row
                self._room[groups[row]] -= 1
                self.rows += 1
                wait = self.plan.patience if self.rows < self.wanted else 0
                self._stop_at = self.seeds_tried + offset + 1 + wait
        chosen = np.fromiter(kept.values(), np.int64, len(kept))
        self._seen.add(block.digests[chosen])
        self._tally(outcomes[: self._stop_at - self.seeds_tried])
        return block.rows.take(chosen)

    def shortfall(self) -> str | None:
        """Why the run ended with fewer rows than were wanted, if it did."""
        if self.rows == self.wanted:
            return None
        made = f"made {self.rows:,} of {counted(self.wanted, 'row')}"
        if not self.finished:
            return f"{made}, then ran out of seeds; lower --start-seed"
        lately = self._outcomes - self._outcomes_at_last_row
        name, times = Counter(
            {name: lately[code] for name, code in DISCARDS.items()}
        ).most_common()[0]
        reason = (
            f"{made}, then {counted(self.plan.patience, 'seed')} in a row gave none. "
            f"The commonest discard was {name} ({times / self.plan.patience:.0%})."
        )
        if self.plan.balance_by is not None:
            short = ", ".join(f"{value} ({room:,})" for value, room in self._room.items() if room)
            reason += f" Still wanted under {self.plan.balance_by}: {short}."
        return f"{reason} Loosen the settings, or raise --patience"

    def _groups(self, rows: pa.Table) -> list[Any]:
        column = self.plan.balance_by
        return [None] * len(rows) if column is None else list(rows[column].to_pylist())

    def _tally(self, outcomes: np.typing.NDArray[np.uint8]) -> None:
        kinds = len(self._outcomes)
        if len(fruitful := np.flatnonzero(outcomes == KEPT)):
            before = np.bincount(outcomes[: fruitful[-1]], minlength=kinds)
            self._outcomes_at_last_row = self._outcomes + before
        self._outcomes += np.bincount(outcomes, minlength=kinds)
        self.seeds_tried += len(outcomes)
