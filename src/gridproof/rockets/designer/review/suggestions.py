"""Single edits that mend a fault. The solver has solved each edited level that is offered."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal, NamedTuple

from gridproof.rockets.constants import MAX_ARROWS
from gridproof.rockets.designer.judge import Arrows, Judge, Wins
from gridproof.rockets.designer.review.edits import Budget, Edit, new_sprites, rescues, small_edits
from gridproof.rockets.level import Level, Stock

Goal = Literal["winnable", "no_shortcut", "more_arrows", "no_spare", "unique", "fewer_solutions"]
MOST_OFFERED = 3
"""For each fault."""
_MOST_RIVALS, _MOST_COUNTED, _LONG_SHOTS, _MORE_ARROWS = 8, 256, 12, 2
_SHARE = 1 / 16
"""Of the work that is left, what one edit's search may use."""


@dataclass(frozen=True)
class Suggestion:
    """An edit, the level that it gives, and what the solver proved about that level."""

    goal: Goal
    edit: Edit | Budget
    level: Level
    solution: Arrows
    """One of its shortest solutions."""
    solution_count: int
    solutions_complete: bool


class _Aim(NamedTuple):
    within: int
    """The most arrows that the edited level may need."""
    verdict: Callable[[Wins], tuple[Goal, bool] | None]
    """What an edit achieves, if anything, and whether that is all that could be wished."""
    kept: Arrows | None = None
    """The author's solution, which must still win."""
    rivals: tuple[Arrows, ...] = ()
    survivors: int = 0
    """Of the rivals, how many may still win after an edit that does all that is wished."""
    most_counted: int = _MOST_COUNTED


class Adviser:
    """Looks for edits to one level. `is_exhaustive` tells whether every search was finished."""

    def __init__(self, level: Level, judge: Judge) -> None:
        self.level, self.judge = level, judge
        self.is_exhaustive = True

    def make_winnable(self) -> list[Suggestion]:
        level = self.level
        lavish = self.judge.shortest(replace(level, arrows=MAX_ARROWS), 1, share=1 / 4)
        aim = _Aim(level.budget, lambda wins: ("winnable", bool(wins.fewest) or not level.budget))
        edits = chain(small_edits(level) if level.rockets else (), rescues(level))
        budgets = [self._just_enough(arrows) for arrows in lavish.listed]
        return self._best(aim._replace(within=MAX_ARROWS), budgets) + self._best(aim, edits)

    def lengthen(self, wins: Wins, intended: Arrows | None) -> list[Suggestion]:
        """Edits after which more arrows are needed: as many as the author's, if there are any."""
        level, fewest = self.level, len(wins.listed[0])
        target = len(intended) if intended else min(level.budget, fewest + _MORE_ARROWS)

        def verdict(after: Wins) -> tuple[Goal, bool] | None:
            is_full = after.fewest == target
            goal: Goal = "no_shortcut" if intended and is_full else "more_arrows"
            return (goal, is_full) if len(after.listed[0]) > fewest else None

        aim = _Aim(target, verdict, intended, tuple(wins.listed[:_MOST_RIVALS]))
        return self._best(aim, self._stocks(intended), small_edits(level), new_sprites(level))

    def make_unique(self, wins: Wins, intended: Arrows | None) -> list[Suggestion]:
        """Edits that keep the fewest arrows and leave one solution, or else fewer."""
        level, fewest = self.level, len(wins.listed[0])

        def verdict(after: Wins) -> tuple[Goal, bool] | None:
            if after.fewest != fewest or not after.is_settled or after.total >= wins.total:
                return None
            return ("unique", True) if after.total == 1 else ("fewer_solutions", False)

        others = [arrows for arrows in wins.listed if set(arrows) != set(intended or ())]
        rivals = tuple(others[:: -(-len(others) // _MOST_RIVALS)])
        aim = _Aim(fewest, verdict, intended, rivals, 0 if intended else 1, wins.total)
        stocks = self._stocks(*[intended] if intended else rivals)
        return self._best(aim, stocks, small_edits(level), new_sprites(level))

    def trim(self, solution: Arrows) -> list[Suggestion]:
        aim = _Aim(len(solution), lambda _: ("no_spare", True))
        return self._best(aim, [self._just_enough(solution)])

    def _just_enough(self, solution: Arrows) -> Budget:
        is_stock = isinstance(self.level.arrows, Stock)
        return Budget(Stock.of(solution) if is_stock else len(solution))

    def _stocks(self, *solutions: Arrows | None) -> list[Budget]:
        stocks = dict.fromkeys(Stock.of(solution) for solution in solutions if solution)
        return [Budget(stock) for stock in stocks if stock != self.level.arrows]

    def _best(self, aim: _Aim, *rounds: Iterable[Edit | Budget]) -> list[Suggestion]:
        """The first few edits that do all that is wished, or else those that come nearest."""
        full: list[Suggestion] = []
        partial: list[Suggestion] = []
        # Half of the work is left for the level's other faults.
        floor = self.judge.left / 2
        for edit, edited in self._promising(aim, chain(*rounds), floor):
            after = self.judge.shortest(edited, aim.most_counted, within=aim.within, share=_SHARE)
            self.is_exhaustive &= after.is_settled or after.total == aim.most_counted
            if after.listed and (verdict := aim.verdict(after)):
                goal, is_full = verdict
                is_kept = aim.kept is not None and len(aim.kept) == after.fewest
                solution = aim.kept if aim.kept and is_kept else after.listed[0]
                found = Suggestion(goal, edit, edited, solution, after.total, after.is_settled)
                (full if is_full else partial).append(found)
            if len(_varied(full)) == MOST_OFFERED:
                break
        ranked = sorted(full or partial, key=lambda one: (-len(one.solution), one.solution_count))
        return _varied(ranked)[:MOST_OFFERED]

    def _promising(
        self, aim: _Aim, edits: Iterable[Edit | Budget], floor: float
    ) -> Iterator[tuple[Edit | Budget, Level]]:
        """Playing known solutions costs far less than a search, and rules out most edits."""
        long_shots: list[tuple[int, Edit | Budget]] = []
        for edit in edits:
            if self.judge.left <= floor:
                self.is_exhaustive = False
                break
            edited = edit.applied(self.level)
            if aim.kept and not self.judge.wins(edited, aim.kept):
                continue
            alive = sum(bool(self.judge.wins(edited, rival)) for rival in aim.rivals)
            if alive <= aim.survivors:
                yield edit, edited
            elif alive < len(aim.rivals):
                long_shots.append((alive, edit))
        for _, edit in sorted(long_shots, key=lambda shot: shot[0])[:_LONG_SHOTS]:
            yield edit, edit.applied(self.level)


def _varied(suggestions: list[Suggestion]) -> list[Suggestion]:
    """Of those that differ only in a direction, the first."""
    firsts: dict[object, Suggestion] = {}
    for one in suggestions:
        firsts.setdefault(one.edit[:3], one)
    return list(firsts.values())
