"""The search for one level: simulated annealing over a theme's dials and a few groups.

A draft loses points for each promise that it breaks, and gains some for looking and playing well.
The best draft that breaks none is kept. Effort is counted, not timed, so a seed repeats.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from gridproof.core.errors import counted
from gridproof.core.random import Random
from gridproof.rockets.designer.compose import drafts, taste
from gridproof.rockets.designer.compose.groups import Group, changed, laid_out, new_group
from gridproof.rockets.designer.compose.pen import DIALS, Scene
from gridproof.rockets.designer.compose.pieces import MOST_SOLUTIONS, shortest_solutions, unexcused
from gridproof.rockets.designer.ideas import true_ideas
from gridproof.rockets.designer.review.marks import (
    CAT,
    HOLE,
    MOUSE,
    ROCKET,
    WALL,
    Marks,
    level_of,
    on_tile,
)
from gridproof.rockets.level import Arrow, Level, Stock
from gridproof.rockets.rules import replay
from gridproof.rockets.settings import WORK_PER_MS

# Effort is in nominal milliseconds.
_MOST_EFFORT, _POLISH, _STALL = 15_000, 1_200, 600
_DRAFT_COST, _SOLVE_COST, _INSPECTION_COST = 0.1, 0.3, 3
_INSPECTION_MS = 2 * drafts.TIMEOUT_MS
_PER_ARROW, _PER_IDLE = 3, 1.2
"""What a draft loses for each arrow too few, and until it is known to have no idle piece."""
_TEMPERATURE = 0.45
_MOST_GROUPS = {MOUSE: 3, CAT: 4, ROCKET: 2, HOLE: 1, WALL: 2}
_MOST_FOR_SKETCHES = _MOST_GROUPS | {HOLE: 4, WALL: 8}


@dataclass(frozen=True)
class Request:
    scene: Callable[[tuple[int, ...]], Scene]
    """What is drawn for some dials."""
    arrows: int
    cats: range
    rules: str
    stock: bool
    wish: str
    """The idea to favour."""
    insists: bool = False
    """Whether a level without that idea is of no use."""
    sketched: Marks | None = None
    """What a maker drew. Its holes and rockets stay even if they are idle."""


class Draft(NamedTuple):
    dials: tuple[int, ...]
    groups: tuple[Group, ...]


class Found(NamedTuple):
    level: Level
    solutions: list[tuple[Arrow, ...]]
    ideas: list[str]


class Search:
    def __init__(
        self, request: Request, random: Random, stop: Callable[[], bool] | None = None
    ) -> None:
        self.request, self.random, self._stop = request, random, stop or (lambda: False)
        self.nearest = 0, f"No draft could be won with {counted(request.arrows, 'arrow')}"
        """How far the best of the drafts that failed got, and what was wrong with it."""
        self._most_groups = _MOST_GROUPS if request.sketched is None else _MOST_FOR_SKETCHES
        self.effort = 0.0
        self.best: Found | None = None
        self._best_score, self._deadline = -math.inf, 0.0
        self._scene = lru_cache(maxsize=64)(request.scene)

    def run(self, effort: float | None = None) -> Found | None:
        self._deadline = effort or _MOST_EFFORT
        while self.effort < self._deadline and not self._stop():
            self._anneal()
        return self.best

    def _anneal(self) -> None:
        """Improve a new draft until it stalls."""
        draft, score = self._fresh(), -math.inf
        seen, peak, peak_at = set(), score, self.effort
        while self.effort < min(self._deadline, peak_at + _STALL) and not self._stop():
            tried = self._fresh() if score == -math.inf else self._changed(draft)
            bar = score + _TEMPERATURE * math.log((1 + self.random.below(1000)) / 1000)
            self.effort += _DRAFT_COST
            if tried not in seen and (worth := self._score(tried, bar)) > bar:
                draft, score = tried, worth
            seen.add(tried)
            if score > peak + 0.1:
                peak, peak_at = score, self.effort

    def _fresh(self) -> Draft:
        dials = tuple(self.random.bits() for _ in range(DIALS))
        scene = self._scene(dials)
        has = Counter(mark.kind for mark in scene.marks)
        kinds = [kind for kind in (MOUSE, ROCKET) if not has[kind]]
        kinds += [CAT] * min(self.request.cats.start - has[CAT], _MOST_GROUPS[CAT])
        kinds += [self.random.choice((MOUSE, CAT, WALL))] * self.random.below(2)
        return Draft(dials, tuple(new_group(kind, scene, self.random) for kind in kinds))

    def _changed(self, draft: Draft) -> Draft:
        random, groups, scene = self.random, list(draft.groups), self._scene(draft.dials)
        place, roll = random.below(len(groups)), random.below(20)
        if roll < 2:
            dials = list(draft.dials)
            dials[random.below(DIALS)] = random.bits()
            return Draft(tuple(dials), draft.groups)
        if roll < 6 or not groups:
            kinds = (MOUSE, WALL, WALL, HOLE, ROCKET, *[CAT, CAT] * (self.request.cats.stop > 1))
            kind = random.choice(kinds)
            if sum(group.kind == kind for group in groups) < self._most_groups[kind]:
                groups.append(new_group(kind, scene, random))
        elif roll < 8:
            del groups[place]
        else:
            groups[place] = changed(groups[place], scene, random)
        return Draft(draft.dials, tuple(groups))

    def _score(self, draft: Draft, bar: float) -> float:
        """Its worth. The dearer checks are skipped once it cannot reach the bar."""
        request, scene = self.request, self._scene(draft.dials)
        if (added := laid_out(scene, draft.groups)) is None:
            return -math.inf
        marks = [*scene.marks, *added]
        has = Counter(mark.kind for mark in marks)
        if has[CAT] not in request.cats or not has[ROCKET] or not has[MOUSE]:
            return -math.inf
        score = taste.looks(scene, draft.groups, added)
        if score + taste.BEST_RUN <= bar:
            return -math.inf
        board = drafts.board_of(scene, added)
        solution, total, work = drafts.solve(board, request.arrows, request.rules, request.stock)
        self.effort += _SOLVE_COST + work / WORK_PER_MS
        if not solution:
            return -math.inf
        if len(solution) < request.arrows:
            self._fell_short(1, f"Every draft could be won with fewer than {request.arrows} arrows")
        elif total > MOST_SOLUTIONS:
            self._fell_short(2, f"Every draft had more than {MOST_SOLUTIONS} shortest solutions")
        faults: float = _PER_ARROW * (request.arrows - len(solution))
        faults += max(0, math.log2(total / MOST_SOLUTIONS))
        starts = {(mark.x // 2, mark.y // 2) for mark in marks if mark.kind in (MOUSE, CAT)}
        score -= faults + taste.UNDER * sum(arrow.cell in starts for arrow in solution)
        if score + taste.BEST_RUN <= bar:
            return -math.inf
        ticks, crossed, nearness = drafts.rough_run(board, marks, solution)
        unmet = (1 - nearness.get(request.wish, 1)) * (3 if request.insists else 1)
        score += taste.run(ticks, crossed) - taste.UNMET_WISH * unmet
        if faults or score <= bar:
            return score - _PER_IDLE
        arrows = Stock.of(solution) if request.stock else len(solution)
        level = level_of(marks, scene.size, arrows=arrows, rules=request.rules)
        return self._inspect(level, score)

    def _fell_short(self, stage: int, reason: str) -> None:
        self.nearest = max(self.nearest, (stage, reason))

    def _inspect(self, level: Level, score: float) -> float:
        """Look for idle pieces, and keep the level if it has none and is the best so far."""
        self.effort += _INSPECTION_COST
        solutions = shortest_solutions(level, MOST_SOLUTIONS + 1, _INSPECTION_MS)
        if not solutions or len(solutions) > MOST_SOLUTIONS:
            return -math.inf
        for kind, _, cell in unexcused(level, solutions, _INSPECTION_MS):
            score -= _PER_IDLE
            if kind == CAT or on_tile(kind, *cell) not in (self.request.sketched or ()):
                self._fell_short(3, f"In the best drafts, the piece at {cell} changed nothing")
                return score
        if score + taste.BEST_IDEAS > self._best_score:
            self.effort += _INSPECTION_COST * len(solutions)
            ideas = true_ideas([replay(level, solution) for solution in solutions])
            if self.request.insists and self.request.wish not in ideas:
                return score - _PER_IDLE
            if (worth := score + taste.ideas(ideas, self.request.wish)) > self._best_score:
                self._deadline = self._deadline if self.best else self.effort + _POLISH
                self.best, self._best_score = Found(level, sorted(solutions), ideas), worth
        return score
