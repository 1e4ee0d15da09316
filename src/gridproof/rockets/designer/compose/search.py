"""The search for one level: simulated annealing over a few groups, in a scene that a theme drew.

A draft loses points for each promise that it breaks and each way in which it misses its brief, and
gains some for looking and playing well. The best draft that breaks no promise is kept. A search
that finds none turns to a more modest brief. Effort is counted, not timed, so a seed repeats.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from gridproof.core.errors import counted
from gridproof.core.options import Span
from gridproof.core.random import Random
from gridproof.rockets.designer.catch import Catch, any_wins, catch_of
from gridproof.rockets.designer.compose import drafts, taste
from gridproof.rockets.designer.compose.briefs import Brief
from gridproof.rockets.designer.compose.moves import Draft, Mover
from gridproof.rockets.designer.compose.pieces import shortest_solutions, unexcused
from gridproof.rockets.designer.ideas import IDEAS, PLAIN, true_ideas
from gridproof.rockets.designer.review.marks import CAT, GAP, MOUSE, Mark, level_of, on_tile
from gridproof.rockets.designer.settings import DesignSettings
from gridproof.rockets.designer.story import Story
from gridproof.rockets.level import Arrow, Level, Stock
from gridproof.rockets.settings import WORK_PER_MS

# Effort is in nominal milliseconds. The polish is for each tile, and the stall for each arrow.
_MOST_EFFORT, _SETTLE, _POLISH, _STALL = 15_000, 1_800, 5, 120
_DRAFT_COST, _SOLVE_COST, _STORY_COST, _INSPECTION_COST = 0.1, 0.15, 0.3, 3
_INSPECTION_MS = 4 * drafts.TIMEOUT_MS
_PER_ARROW, _PER_PIECE, _PER_IDLE, _PER_CHANGE, _NO_IDEA = 2.5, 2.2, 1.4, 0.1, 3
"""What a draft loses for an arrow or piece too few, an idle piece, and so on."""
_AS_BRIEFED, _TEMPERATURE = 3, 0.4
_MICE_WATCHED = 5


class Found(NamedTuple):
    level: Level
    solutions: list[tuple[Arrow, ...]]
    theme: str
    idea: str
    catch: Catch | None


class Search:
    def __init__(
        self,
        settings: DesignSettings,
        briefs: tuple[Brief, Brief],
        random: Random,
        stop: Callable[[], bool] | None = None,
    ) -> None:
        self.settings, (self.brief, self._modest), self.random = settings, briefs, random
        self.nearest = 0, f"No draft could be won with {counted(self._modest.arrows, 'arrow')}"
        """How far the best of the drafts that failed got, and what was wrong with it."""
        self.best: Found | None = None
        self._stop, self._limits = stop or (lambda: False), settings.limits
        self._asker = drafts.Asker(settings.rules, settings.stock)
        self._spent, self._best_score, self._deadline = 0.0, -math.inf, 0.0
        self._original = settings.like and settings.like.marks
        self._sketched = settings.sketch.marks if settings.sketch else frozenset()

    @property
    def effort(self) -> float:
        return self._spent + self._asker.work / WORK_PER_MS

    def run(self, effort: float | None = None) -> Found | None:
        self._deadline = effort or _MOST_EFFORT
        while self.effort < self._deadline and not self._stop():
            if not self.best and self.effort > 2 * _SETTLE:
                self.brief = self._modest
            self._anneal()
        return self.best

    def _anneal(self) -> None:
        """Improve a draft in a new scene until it stalls."""
        self._asker.aim_at(self.brief.size, self.brief.arrows)
        self._mover = mover = Mover(self.settings, self.brief, self.random)
        draft, score, idle = mover.fresh(), -math.inf, list[Mark]()
        seen, peak, ends_at = set(), score, self.effort + _STALL / 2
        while self.effort < min(self._deadline, ends_at) and not self._stop():
            tried = mover.fresh() if score == -math.inf else mover.changed(draft, idle)
            bar = score + _TEMPERATURE * math.log((1 + self.random.below(1000)) / 1000)
            self._spent += _DRAFT_COST
            self._idle: list[Mark] = []
            if tried not in seen and (worth := self._score(tried, bar)) > bar:
                draft, score, idle = tried, worth, self._idle
            seen.add(tried)
            if score > peak + 0.2:
                peak, ends_at = score, self.effort + _STALL * self.brief.arrows

    def _score(self, draft: Draft, bar: float) -> float:
        """Its worth. The dearer checks are skipped once it cannot reach the bar."""
        brief, site, most = self.brief, self._mover.site, self.settings.most_solutions
        if (marks := self._mover.laid_out(draft)) is None:
            return -math.inf
        has = Counter(mark.kind for mark in marks)
        has[GAP] //= 2
        if any(has[kind] > span.high for kind, span in brief.counts.items()):
            return -math.inf
        missed = _PER_PIECE * _shortfall(has, brief.counts)
        untidy, clutter = taste.untidiness(draft), taste.clutter(draft)
        if self._original:
            untidy, clutter = 0, _PER_CHANGE * len(marks ^ self._original)
        score = taste.BEST_RUN - missed - untidy - clutter
        if score <= bar or not has[MOUSE]:
            return -math.inf
        self._spent += _SOLVE_COST
        if not (solution := self._asker.solve(tiles := site.tiles_with(marks))):
            return -math.inf
        lost = _PER_ARROW * (brief.arrows - len(solution))
        if (score := score - lost) <= bar:
            return -math.inf
        mice, cats = (sorted(mark for mark in marks if mark.kind == kind) for kind in (MOUSE, CAT))
        win = self._story(tiles, mice[:: 1 + len(mice) // _MICE_WATCHED], cats, solution)
        starts = {(mark.x // 2, mark.y // 2) for mark in mice + cats}
        unmet = _NO_IDEA * max(0, 1 - IDEAS[brief.idea].nearness(win))
        score += taste.run(win, sum(one.cell in starts for one in solution)) - taste.BEST_RUN
        if (score := score - unmet) <= bar:
            return -math.inf
        self._spent += _SOLVE_COST
        total = self._asker.count()
        if (score := score - max(0, math.log2(total / most))) <= bar:
            return -math.inf
        if cats:
            self._spent += _SOLVE_COST
            self._idle = self._asker.idle(cats, total)
            score -= _PER_IDLE * len(self._idle)
        is_as_briefed = not lost + unmet and untidy < taste.TIDY + 0.3 * len(cats)
        if len(solution) < self.settings.arrows.low:
            self._fell_short(1, f"Every draft could be won with fewer than {brief.arrows} arrows")
        elif _shortfall(has, self._limits):
            self._fell_short(2, "No draft that could be won had as many pieces as were asked for")
        elif total > most:
            self._fell_short(3, f"Every draft had more than {counted(most, 'shortest solution')}")
        elif self._idle:
            self._fell_short(4, "In the best drafts, a cat changed nothing")
        elif unmet and self.settings.ideas:
            self._fell_short(5, f"No sound draft had the idea {brief.idea}")
        elif score > bar and not missed:
            arrows = Stock.of(solution) if self.settings.stock else len(solution)
            return self._inspect(marks, arrows, score, is_as_briefed)
        return score - _PER_IDLE

    def _story(
        self, tiles: list[int], mice: list[Mark], cats: list[Mark], solution: list[Arrow]
    ) -> Story:
        width = self.brief.size[0]
        first, second = (
            [(y // 2 * width + x // 2, heading) for _, x, y, heading in kind]
            for kind in (mice, cats)
        )
        arrows = {y * width + x: int(way) for (x, y), way in solution}
        win = Story(self.brief.size, tiles, (first, second), arrows)
        self._spent += _STORY_COST * (0.3 + win.ticks * (len(mice) + len(cats)) / 2000)
        return win

    def _fell_short(self, stage: int, reason: str) -> None:
        self.nearest = max(self.nearest, (stage, reason))

    def _inspect(
        self, marks: set[Mark], arrows: int | Stock, score: float, is_as_briefed: bool
    ) -> float:
        """Check every promise on the real level, and keep it if it is the best so far."""
        if score + taste.TEMPTING + _AS_BRIEFED * is_as_briefed <= self._best_score:
            return score
        settings, most = self.settings, self.settings.most_solutions
        self._spent += _INSPECTION_COST
        level = level_of(marks, self.brief.size, arrows=arrows, rules=settings.rules)
        solutions = shortest_solutions(level, most + 1, _INSPECTION_MS)
        if not solutions or len(solutions) > most:
            return -math.inf
        if settings.like and any_wins(settings.like.level, solutions):
            self._fell_short(6, "Every variation was won by a solution of the original")
            return score - _PER_IDLE
        catch = catch_of(level)
        ideas = true_ideas(Story.of(level, solution) for solution in solutions)
        ideas = [name for name in ideas if catch or IDEAS[name].is_lesson]
        if self.brief.idea in ideas and (settings.ideas or self.brief.idea != PLAIN):
            ideas = [self.brief.idea]
        elif ideas and not settings.ideas:
            is_as_briefed &= self.brief.idea == PLAIN
        else:
            self._fell_short(6, f"No sound draft had both a catch and the idea {self.brief.idea}")
            return score - _PER_IDLE
        for kind, _, cell in unexcused(level, solutions, _INSPECTION_MS):
            if kind == CAT or on_tile(kind, *cell) not in self._sketched:
                self._fell_short(7, f"In the best drafts, the piece at {cell} changed nothing")
                self._idle = [on_tile(kind, *cell)]
                return score - _PER_IDLE
        worth = (
            score + taste.TEMPTING * bool(catch and catch.is_tempting) + _AS_BRIEFED * is_as_briefed
        )
        if worth > self._best_score:
            theme, idea = self.brief.theme, self.random.choice(ideas[: (len(ideas) + 2) // 3])
            polished = self.effort + _POLISH * min(len(level.cells), 120)
            self._deadline = min(
                self._deadline, polished if is_as_briefed else max(polished, _SETTLE)
            )
            self.best, self._best_score = Found(level, sorted(solutions), theme, idea, catch), worth
        return score


def _shortfall(has: Counter[str], wanted: dict[str, Span]) -> int:
    return sum(max(0, span.low - has[kind]) for kind, span in wanted.items())
