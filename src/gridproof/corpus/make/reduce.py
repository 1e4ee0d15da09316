"""The one reducer: it takes blocks in seed order and decides which rows a corpus keeps.

Each decision depends only on the seeds before it, so the result is the same however the seeds
were cut into blocks and whoever computed them.
"""

from __future__ import annotations

from collections import Counter
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from gridproof.core.constants import DUPLICATE, FILTERED, GAVE_UP, KEPT, UNSOLVABLE
from gridproof.core.errors import counted
from gridproof.corpus.dedupe import HashSet
from gridproof.corpus.make.blocks import FinishedBlock
from gridproof.corpus.make.plan import Plan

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
        self._room = Counter(plan.quotas(wanted))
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

    @property
    def shortest(self) -> int:
        """In a corpus that is balanced by length, the least length that still has room."""
        return self._shortest_in(self._room)

    def _shortest_in(self, room: Counter[Any]) -> int:
        return min(+room, default=0) if self.plan.balance_by == "length" else 0

    def take(self, block: FinishedBlock) -> pa.Table:
        """The rows of the next block that the corpus keeps."""
        offsets = np.flatnonzero(block.outcomes == KEPT)
        outcomes = block.outcomes.copy()
        if self.plan.balance_by is None:
            verdicts = np.where(self._seen.first_sightings(block.digests), KEPT, DUPLICATE)
        else:
            verdicts, floors = self._share_out(block)
            if block.ceilings is not None:
                # A block may have skipped these seeds, so what it says of them must not count.
                rows_before = np.searchsorted(offsets, np.arange(len(outcomes)))
                is_short = block.ceilings < floors[rows_before]
                outcomes[is_short], verdicts[is_short[offsets]] = FILTERED, FILTERED
        chosen = np.flatnonzero(verdicts == KEPT)[: self.wanted - self.rows]
        chosen = chosen[: self._advance(self.seeds_tried + offsets[chosen])]
        self._seen.add(block.digests[chosen])
        if self.plan.balance_by is not None:
            self._room.subtract(self.plan.groups(block.rows.take(chosen)))
        outcomes[offsets] = verdicts
        self._tally(outcomes[: self._stop_at - self.seeds_tried])
        return block.rows if len(chosen) == len(block.rows) else block.rows.take(chosen)

    def _share_out(self, block: FinishedBlock) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Each row's verdict, and `shortest` before each row and after the last.

        It goes row by row, since a row past its quota does not make a later copy a duplicate.
        """
        room, kept, verdicts = +self._room, set(), list[int]()
        floors = np.full(len(block.digests) + 1, self.shortest)
        known = self._seen.contains(block.digests).tolist()
        groups = self.plan.groups(block.rows)
        for digest, is_known, group in zip(block.digests.tolist(), known, groups, strict=True):
            if is_known or digest in kept:
                verdicts.append(DUPLICATE)
            elif room.get(group):
                room[group] -= 1
                kept.add(digest)
                verdicts.append(KEPT)
                if not room[group]:
                    floors[len(verdicts) :] = self._shortest_in(room)
            else:
                verdicts.append(FILTERED)
        return np.array(verdicts, np.int64), floors

    def _advance(self, places: NDArray[np.int64]) -> int:
        """Count in the rows at these places in the run of seeds, while patience lasts."""
        deadlines = np.append(self._stop_at, places + 1 + self.plan.patience)
        in_time = int(np.append(places < deadlines[:-1], False).argmin())
        self.rows += in_time
        self._stop_at = int(deadlines[in_time]) - self.plan.patience * (self.rows == self.wanted)
        return in_time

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

    def _tally(self, outcomes: NDArray[np.uint8]) -> None:
        kinds = len(self._outcomes)
        if len(fruitful := np.flatnonzero(outcomes == KEPT)):
            before = np.bincount(outcomes[: fruitful[-1]], minlength=kinds)
            self._outcomes_at_last_row = self._outcomes + before
        self._outcomes += np.bincount(outcomes, minlength=kinds)
        self.seeds_tried += len(outcomes)
