"""The solver on an allowance: many questions about a level and its edits share one sum of work."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from gridproof.core.constants import UNSOLVABLE
from gridproof.core.errors import GridproofError
from gridproof.rockets.level import Arrow, Level
from gridproof.rockets.rules import check_arrows
from gridproof.rockets.settings import MAX_COUNTED, WORK_PER_MS

Arrows = tuple[Arrow, ...]
MOST_LISTED = 4096
# What Python spends around a search, in milliseconds: for each question, and each thing handled.
_QUESTION_COST, _ITEM_COST = 0.1, 0.002


class Wins(NamedTuple):
    """The shortest solutions that a search found."""

    listed: list[Arrows]
    total: int
    is_settled: bool
    """Whether there is no other, or none at all within the depth that was asked for."""
    is_unwinnable: bool = False

    @property
    def fewest(self) -> int | None:
        return len(self.listed[0]) if self.listed else None


class Judge:
    """One search may use a quarter of `timeout_ms`, so that a hard one leaves work for the rest."""

    def __init__(self, timeout_ms: int, stop: Callable[[], bool] | None = None) -> None:
        self.longest = max(1, timeout_ms // 4)
        self._whole, self._left, self._stop = timeout_ms, float(timeout_ms), stop

    @property
    def spent(self) -> float:
        """As a share of the whole."""
        return 1 - max(0, self._left) / self._whole

    @property
    def left(self) -> float:
        return 0 if self._stop and self._stop() else max(0, self._left)

    def shortest(
        self,
        level: Level,
        wanted: int = MAX_COUNTED,
        *,
        within: int | None = None,
        placed: Arrows = (),
        share: float = 1,
    ) -> Wins:
        """Up to `wanted` solutions of at most `within` new arrows, on a `share` of the work."""
        from gridproof.rockets.solve.fast import solve_level

        limit = int(min(self.longest, share * self.left) * WORK_PER_MS)
        task: Any
        task, listed = solve_level(
            level,
            placed,
            min(wanted, MOST_LISTED),
            wanted=wanted,
            depth_cap=level.budget if within is None else within,
            work_limit=limit,
        )
        work, total = int(task["work"]), int(task["found"])
        lists = (level.walls, level.mice, level.cats, level.rockets, level.holes, *listed)
        self._left -= work / WORK_PER_MS + _QUESTION_COST + _ITEM_COST * sum(map(len, lists))
        is_settled = bool(task["is_complete"]) if total else work <= limit
        solutions = [placed + arrows for arrows in listed]
        return Wins(solutions, total, is_settled, bool(task["status"] == UNSOLVABLE))

    def wins(self, level: Level, arrows: Arrows) -> bool | None:
        """Whether these arrows may be placed, and win. None if the work runs out first."""
        try:
            check_arrows(level, arrows)
        except GridproofError:
            return False
        found = self.shortest(level, 1, within=0, placed=arrows)
        return True if found.total else False if found.is_settled else None
