"""Quick questions about a draft, asked of a board array, since a `Level` is slow to make."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from gridproof.core.constants import GAVE_UP
from gridproof.rockets.designer.compose.site import BITS
from gridproof.rockets.designer.review.marks import Mark, Size
from gridproof.rockets.level import Arrow, Stock
from gridproof.rockets.settings import WORK_PER_MS
from gridproof.rockets.solve import fast

TIMEOUT_MS = 8
"""The most for a question about many arrows. A draft that needs more is dropped."""
COUNTED = 32


class Asker:
    """Puts one search's questions to the solver, and adds up the work."""

    def __init__(self, rules: str, stock: bool) -> None:
        self.work, self._rules, self._stock = 0, rules, stock

    def aim_at(self, size: Size, budget: int) -> None:
        self._size = size
        self._first = fast.new_tasks(
            1,
            width=size[0],
            height=size[1],
            arcade=self._rules == "arcade",
            budget=budget,
            depth_cap=budget,
            work_limit=min(TIMEOUT_MS, 1 + budget) * WORK_PER_MS,
        )

    def solve(self, tiles: list[int]) -> list[Arrow]:
        """A shortest solution, of the draft that the other questions are then about."""
        self._board = np.array(tiles, np.uint32).reshape(1, *self._size[::-1])
        self._tasks = tasks = self._first.copy()
        codes = fast.solve_boards(self._board, tasks)[0, 0]
        self.work += int(tasks["work"][0])
        solution = [fast.arrow_of(code) for code in codes[: tasks["length"][0]].tolist()]
        tasks["budget"] = len(solution)
        if self._stock:
            tasks["stock"] = Stock.of(solution)
        return solution

    def count(self) -> int:
        """How many shortest solutions it has, up to COUNTED."""
        tasks = self._tasks.copy()
        tasks["wanted"], tasks["fewest"] = COUNTED, tasks["budget"]
        fast.solve_boards(self._board, tasks)
        self.work += int(tasks["work"][0])
        return int(tasks["found"][0]) if tasks["is_complete"][0] else COUNTED

    def idle(self, pieces: Sequence[Mark], total: int) -> list[Mark]:
        """Those without which it seems to have the same `total` solutions."""
        boards, tasks = self._board.repeat(len(pieces), axis=0), self._tasks.repeat(len(pieces))
        for board, (kind, x, y, heading) in zip(boards, pieces, strict=True):
            board[y // 2, x // 2] &= ~np.uint32(BITS[kind] << heading)
        tasks["wanted"] = min(total + 1, COUNTED)
        fast.solve_boards(boards, tasks)
        self.work += int(tasks["work"].sum())
        is_same = (tasks["found"] == total) & (tasks["length"] == tasks["budget"])
        is_idle = is_same | (tasks["status"] == GAVE_UP)
        return [piece for piece, one in zip(pieces, is_idle, strict=True) if one]
