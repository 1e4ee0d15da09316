"""Shortest solutions, by the fast method or the plain one, and hints that follow from them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from gridproof.core.arguments import checked
from gridproof.core.constants import GAVE_UP, KEPT, UNSOLVABLE
from gridproof.core.errors import counted
from gridproof.core.options import read_choice, read_number
from gridproof.core.puzzle import Hint
from gridproof.core.solving import DEFAULT_TIMEOUT_MS, in_batches
from gridproof.rockets.level import Arrow, Level
from gridproof.rockets.play import Move, Remove, action_of, action_side
from gridproof.rockets.rules import Start, check_arrows
from gridproof.rockets.settings import (
    CROWDED_FROM,
    MAX_COUNTED,
    MAX_LISTED,
    MAX_TIMEOUT_MS,
    WORK_PER_MS,
)
from gridproof.rockets.solve.plain import trials

Status = Literal["solved", "unsolvable", "gave_up"]
Arrows = tuple[Arrow, ...]

BRANCH_HINTS = ("nearest-mouse first", "reading order")
_STATUSES: dict[int, Status] = {KEPT: "solved", UNSOLVABLE: "unsolvable", GAVE_UP: "gave_up"}


@dataclass(frozen=True)
class Result:
    """`unsolvable` is a proof that nothing within the budget wins. `gave_up` proves nothing."""

    status: Status
    solution: Arrows | None
    """Any arrows that were already placed, then the fewest new ones that win."""
    solution_actions: list[int] | None
    work: int
    solutions: tuple[Arrows, ...] = field(default=(), repr=False)
    """The shortest solutions that were found, up to 256. Only `solve_all` looks for a second."""
    solution_count: int = 0
    solutions_complete: bool = False
    """Whether `solution_count` is known to be all of them."""

    @property
    def solved(self) -> bool:
        return self.status == "solved"

    @property
    def length(self) -> int | None:
        return None if self.solution is None else len(self.solution)


class _Found(NamedTuple):
    status: Status
    solutions: list[Arrows]
    total: int
    is_complete: bool
    work: int


@dataclass(frozen=True)
class BFSSolver:
    """Searches by number of arrows, so that its first win is a shortest one.

    `timeout_ms` is spent as counted work, never by the clock, so every result can be repeated.
    `branch_hint` orders the candidates and never drops one.
    """

    depth_cap: int = 40
    timeout_ms: int = 50
    branch_hint: str = "nearest-mouse first"
    method: str = "fast"

    def __post_init__(self) -> None:
        hint = str(self.branch_hint).replace("\N{NON-BREAKING HYPHEN}", "-")
        self.__dict__.update(
            depth_cap=read_number("depth_cap", self.depth_cap, 0, MAX_COUNTED),
            timeout_ms=read_number("timeout_ms", self.timeout_ms, 1, MAX_TIMEOUT_MS),
            branch_hint=read_choice("branch_hint", hint, BRANCH_HINTS),
            method=read_choice("method", self.method, ("fast", "plain")),
        )

    @checked
    def solve(self, level: Level, placed: Iterable[Any] = ()) -> Result:
        """The fewest arrows that win, on top of any that are `placed` already."""
        placed = check_arrows(level, placed, "placed")
        found = self._search(level, placed, wanted=1)
        return _result(level, placed, found, found)

    @checked
    def solve_many(self, levels: Iterable[Level], workers: int | None = None) -> list[Result]:
        """What `solve` gives for each level, on all cores."""
        return in_batches(self._solve_batch, list(levels), workers)

    @checked
    def solve_all(self, level: Level, placed: Iterable[Any] = ()) -> Result:
        """As `solve`, and then count every shortest solution, with `timeout_ms` over again."""
        placed = check_arrows(level, placed, "placed")
        first = every = self._search(level, placed, wanted=1)
        if first.solutions:
            every = self._search(level, placed, MAX_COUNTED, fewest=len(first.solutions[0]))
        return _result(level, placed, first, every if every.solutions else first)

    @checked
    def hint(self, level: Level, placed: Iterable[Any] = ()) -> Hint[Move]:
        """An arrow that extends the player's own to a win, or else one of theirs to remove."""
        placed = check_arrows(level, placed, "placed")
        result = self.solve(level, placed)
        if result.solution is not None:
            return _extend(result.solution[len(placed) :])
        afresh = self.solve(level) if placed else result
        if afresh.status == "unsolvable":
            return Hint(None, "No arrows within the budget win this level.")
        if afresh.solution is not None and set(placed) <= set(afresh.solution):
            return _extend(tuple(arrow for arrow in afresh.solution if arrow not in placed))
        culprit = self._culprit(level, placed, afresh.solution)
        if culprit is None:
            return Hint(None, "The solver gave up before it found a way to win.")
        verdict = (
            "cannot be completed" if result.status == "unsolvable" else "led to no win in time"
        )
        text = f"These arrows {verdict}. Remove the one at {culprit.cell}."
        return Hint(Remove(culprit.cell), text, {"proved": result.status == "unsolvable"})

    def _solve_batch(self, levels: Sequence[Level]) -> Iterable[Result]:
        if self.method == "plain":
            return map(self.solve, levels)
        from gridproof.rockets.solve.fast import solve_levels

        founds = (_found(*answer) for answer in solve_levels(levels, **self._question))
        return (_result(level, (), one, one) for level, one in zip(levels, founds, strict=True))

    @property
    def _question(self) -> dict[str, Any]:
        return {
            "crowded_from": CROWDED_FROM,
            "depth_cap": self.depth_cap,
            "work_limit": self.timeout_ms * WORK_PER_MS,
            "nearest_first": self.branch_hint == BRANCH_HINTS[0],
        }

    def _culprit(self, level: Level, placed: Arrows, solution: Arrows | None) -> Arrow | None:
        """The latest arrow without which the rest can win, or else the latest not in `solution`."""
        suspects = [arrow for arrow in reversed(placed) if arrow not in (solution or ())]
        # The suspects share one budget, so that a hint never takes more than three solves.
        quick = BFSSolver(self.depth_cap, max(1, self.timeout_ms // max(1, len(suspects))))
        for suspect in suspects:
            if quick.solve(level, [arrow for arrow in placed if arrow != suspect]).solved:
                return suspect
        return None if solution is None else suspects[0]

    def _search(self, level: Level, placed: Arrows, wanted: int, fewest: int = 0) -> _Found:
        if self.method == "plain":
            return self._search_plainly(level, placed, wanted)
        from gridproof.rockets.solve.fast import solve_level

        question = self._question | {"fewest": fewest, "wanted": wanted}
        return _found(*solve_level(level, placed, min(wanted, MAX_LISTED), (), **question))

    def _search_plainly(self, level: Level, placed: Arrows, wanted: int) -> _Found:
        wins: list[Arrows] = []
        work, is_finished = 0, True
        for trial in trials(level, placed, self.depth_cap, self.branch_hint == BRANCH_HINTS[0]):
            if wins and len(trial.arrows) > len(wins[0]):
                break
            work += trial.work
            wins += [trial.arrows] if trial.won else []
            if len(wins) == wanted or work > self.timeout_ms * WORK_PER_MS:
                is_finished = False
                break
        if wins:
            return _Found("solved", wins[:MAX_LISTED], len(wins), is_finished, work)
        room = min(level.budget, len(level.cells) - len(level.rockets) - len(level.holes))
        is_proof = is_finished and self.depth_cap >= room - len(placed)
        return _Found("unsolvable" if is_proof else "gave_up", [], 0, False, work)


@dataclass(frozen=True)
class Solver(BFSSolver):
    """`BFSSolver` with the first argument and the default that every game's solver has."""

    depth_cap: int = field(default=BFSSolver.depth_cap, kw_only=True)
    timeout_ms: int = DEFAULT_TIMEOUT_MS


def _found(task: Any, solutions: list[Arrows]) -> _Found:
    status, total, work = _STATUSES[int(task["status"])], int(task["found"]), int(task["work"])
    return _Found(status, solutions, total, bool(task["is_complete"]), work)


def _result(level: Level, placed: Arrows, first: _Found, every: _Found) -> Result:
    if not first.solutions:
        return Result(first.status, None, None, first.work)
    solution = placed + first.solutions[0]
    actions = [action_of(arrow, action_side(level)) for arrow in solution]
    solutions = tuple(placed + arrows for arrows in every.solutions)
    return Result(
        "solved", solution, actions, first.work, solutions, every.total, every.is_complete
    )


def _extend(missing: Arrows) -> Hint[Move]:
    if not missing:
        return Hint(Start(), "These arrows win. Press Start.", {"arrows_needed": 0})
    arrow = missing[0]
    after = f"{counted(len(missing) - 1, 'more arrow')} will" if missing[1:] else "that will"
    text = f"Point an arrow {arrow.direction} at {arrow.cell}; {after} win."
    return Hint(arrow, text, {"arrows_needed": len(missing)})
