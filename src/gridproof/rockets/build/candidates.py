"""Build, solve and filter a run of seeds, wholly in arrays.

Every filter is one more question to the same solver, about the boards still in the running.
Each question gets `timeout_ms` of work, and a board with a question left open is given up.
"""

from __future__ import annotations

import numpy as np

from gridproof.contracts.columns import EVERYTHING, Need
from gridproof.core.constants import FILTERED, GAVE_UP, KEPT, UNSOLVABLE
from gridproof.core.kernels.jit import Array
from gridproof.rockets import constants
from gridproof.rockets.build import batch
from gridproof.rockets.settings import (
    CROWDED_FROM,
    MAX_COUNTED,
    MAX_LISTED,
    NEVER_CROWDED,
    WORK_PER_MS,
    Settings,
)
from gridproof.rockets.solve import fast
from gridproof.rockets.solve.rating import RATING_TIMEOUT_MS, rate_boards

COUNTS = ("solution_count", "solutions", "solutions_complete")


class Candidates:
    """`outcomes` and `ceilings` have an entry for every seed, and the rest for every kept one."""

    def __init__(self, settings: Settings, seeds: Array, need: Need = EVERYTHING) -> None:
        self.settings, self._need = settings, need
        self._shortest = max(settings.lengths.start, need.shortest)
        numbers = batch.draw_numbers(settings, seeds)
        self.outcomes = np.full(len(seeds), FILTERED, np.uint8)
        self._kept = np.flatnonzero(self._could_pass(numbers))
        self.numbers = numbers[self._kept]
        self.boards = batch.build_boards(seeds[self._kept], self.numbers)
        self.tasks = fast.new_tasks(
            len(self._kept),
            width=self.numbers[:, constants.WIDTH],
            height=self.numbers[:, constants.HEIGHT],
            budget=self.numbers[:, constants.BUDGET],
            depth_cap=min(settings.depth_cap, need.longest),
            work_limit=settings.timeout_ms * WORK_PER_MS,
            crowded_from=NEVER_CROWDED if settings.stock else CROWDED_FROM,
            arcade=settings.rules == "arcade",
        )
        self.solution = fast.solve_boards(self.boards, self.tasks)[:, 0]
        self.solutions = self.solution[:, None]
        self.ratings = np.zeros(len(self.tasks))
        status, is_short = self.tasks["status"], self.tasks["length"] < self._shortest
        self.ceilings = numbers[:, constants.BUDGET].copy()
        self.ceilings[self._kept[status == KEPT]] = self.tasks["length"][status == KEPT]
        self._keep(np.where(is_short & (status == KEPT), FILTERED, status))
        self._filter()

    def _could_pass(self, numbers: Array) -> Array:
        has_arrows = numbers[:, constants.BUDGET] >= self._shortest
        return has_arrows & (numbers[:, constants.CATS] >= self.settings.cats_matter)

    def _filter(self) -> None:
        settings = self.settings
        if settings.is_tight:
            self.numbers[:, constants.BUDGET] = self.tasks["length"]
        if settings.stock:
            is_used = np.arange(self.solution.shape[1]) < self.tasks["length"][:, None]
            ways = self.solution[:, :, None] % 4 == np.arange(4)
            self.tasks["stock"] = (ways & is_used[:, :, None]).sum(axis=1)
        if settings.cats_matter:
            self._keep_if_cats_matter()
        if settings.no_freebies:
            self._drop_freebies()
        lists = settings.all_solutions and self._need.has(*COUNTS)
        if lists or settings.solution_limit is not None:
            self._count_solutions()
        if settings.rate:
            self._rate()

    def confirm(self) -> None:
        """Give up any board with a solution that the checker does not see win."""
        from gridproof.rockets.solve.checker.replay import all_win

        tasks, counts = self.tasks, np.minimum(self.tasks["found"], self.solutions.shape[1])
        facts = np.column_stack([self.numbers[:, :2], tasks["arcade"], tasks["length"]])
        stocks = np.column_stack([tasks["stock"], self.numbers[:, constants.BUDGET]])
        wins = np.ones(len(tasks), bool)
        for arrows, listed in (
            (self.solution[:, None], counts.clip(max=1)),
            (self.solutions, counts),
        ):
            all_win(self.boards, facts, stocks, np.ascontiguousarray(arrows), listed, wins)
        self._keep(np.where(wins, KEPT, GAVE_UP))

    def _rate(self) -> None:
        tasks = self.tasks.copy()
        tasks["work_limit"] = np.maximum(tasks["work_limit"], RATING_TIMEOUT_MS * WORK_PER_MS)
        self.ratings, is_settled = rate_boards(self.boards, tasks)
        self._keep(np.where(is_settled, KEPT, GAVE_UP))

    def _keep_if_cats_matter(self) -> None:
        tasks = self.tasks.copy()
        tasks["budget"] = tasks["length"] - 1
        fast.solve_boards(batch.without_cats(self.boards), tasks)
        self._keep(np.where(tasks["status"] == UNSOLVABLE, FILTERED, tasks["status"]))

    def _drop_freebies(self) -> None:
        has_mouse = self.boards & 0xF << constants.MOUSE_BITS != 0
        tasks = self._tasks_of_same_length()
        fast.solve_boards(np.where(has_mouse, self.boards, self.boards | constants.NO_ARROW), tasks)
        status = tasks["status"]
        self._keep(np.select([status == KEPT, status == UNSOLVABLE], [FILTERED, KEPT], GAVE_UP))

    def _count_solutions(self) -> None:
        limit = self.settings.solution_limit
        tasks = self._tasks_of_same_length()
        tasks["wanted"] = MAX_COUNTED if limit is None else limit + 1
        listed = MAX_LISTED if self.settings.all_solutions else 1
        self.solutions = fast.solve_boards(self.boards, tasks, listed)
        # A count that ran out of work before its first find still knows one solution.
        unfound = tasks["found"] == 0
        self.solutions[unfound, 0] = self.solution[unfound, : self.solutions.shape[2]]
        self.tasks["found"] = np.maximum(tasks["found"], 1)
        self.tasks["is_complete"] = tasks["is_complete"]
        if limit is not None:
            is_complete = tasks["is_complete"] != 0
            self._keep(np.select([tasks["found"] > limit, is_complete], [FILTERED, KEPT], GAVE_UP))

    def _tasks_of_same_length(self) -> Array:
        tasks = self.tasks.copy()
        tasks["budget"] = tasks["fewest"] = tasks["length"]
        return tasks

    def _keep(self, outcomes: Array) -> None:
        self.outcomes[self._kept] = outcomes
        stays = np.flatnonzero(outcomes == KEPT)
        if len(stays) == len(outcomes):
            return
        for name in ("_kept", "numbers", "boards", "tasks", "solution", "solutions", "ratings"):
            setattr(self, name, getattr(self, name).take(stays, axis=0))
