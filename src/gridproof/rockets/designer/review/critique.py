"""A review of any level: what the solver can prove about it, and single edits that improve it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any, NamedTuple

from gridproof.contracts.critic import CRITIQUE_TIMEOUT_MS
from gridproof.core.drawing.picture import drawn_by
from gridproof.core.errors import GridproofError
from gridproof.core.grid import Cell
from gridproof.core.options import read_number
from gridproof.rockets.constants import MAX_ARROWS
from gridproof.rockets.designer.compose.pieces import Piece, is_in_pattern, pieces_of
from gridproof.rockets.designer.judge import Arrows, Judge, Wins
from gridproof.rockets.designer.review import measures
from gridproof.rockets.designer.review.edits import Edit
from gridproof.rockets.designer.review.marks import CAT, HOLE, ROCKET
from gridproof.rockets.designer.review.suggestions import Adviser, Suggestion
from gridproof.rockets.level import Level
from gridproof.rockets.rules import MAX_LEGS, replay
from gridproof.rockets.settings import MAX_TIMEOUT_MS
from gridproof.rockets.solve.rating import RATING_TIMEOUT_MS, rate
from gridproof.rockets.solve.solver import Status

_MOST_COUNTED = 10_000
_MOST_REPLACED = 3


class Idle(NamedTuple):
    """A piece without which the shortest solutions are the same."""

    removal: Edit
    is_in_pattern: bool


@dataclass(frozen=True)
class Critique:
    """What is None or empty could not be settled, or does not apply."""

    level: Level = field(repr=False)
    status: Status
    measures: dict[str, float | None]
    intended: Arrows | None = None
    """The author's solution, if it wins."""
    intended_fault: str | None = None
    """Why the author's solution does not win."""
    at_least: int = 0
    """It is proved that fewer arrows cannot win."""
    rating: float | None = None
    solutions: tuple[Arrows, ...] = field(default=(), repr=False)
    solution_count: int = 0
    solutions_complete: bool = False
    shortcut: Arrows | None = None
    """A win with fewer arrows than the author's."""
    doomed: tuple[Cell, ...] = ()
    """The mice that no number of arrows saves, even with no other mouse on the board."""
    idle: tuple[Idle, ...] = ()
    undecided: tuple[Piece, ...] = ()
    """The pieces that may or may not be idle."""
    suggestions: tuple[Suggestion, ...] = ()
    suggestions_complete: bool = True
    """False if the work ran out while there were edits left to try."""

    def __str__(self) -> str:
        return str(drawn_by("gridproof.rockets.designer.review.findings:described", self))

    @property
    def fewest(self) -> int | None:
        return len(self.solutions[0]) if self.solutions else None

    @property
    def spare(self) -> int | None:
        return None if self.fewest is None else self.level.budget - self.fewest


def critique(
    level: Level, solution: Iterable[Any] | None = None, timeout_ms: int = CRITIQUE_TIMEOUT_MS
) -> Critique:
    """Review a level, and its author's `solution` if given. `timeout_ms` is counted work."""
    judge = Judge(read_number("timeout_ms", timeout_ms, 1, MAX_TIMEOUT_MS))
    return review(level, None if solution is None else list(solution), judge)


def review(level: Level, solution: Iterable[Any] | None, judge: Judge) -> Critique:
    intended, fault = _checked(level, solution)
    wins = judge.shortest(level, _MOST_COUNTED)
    shown = next(iter(wins.listed), None) if intended is None else intended
    facts = Critique(level, "solved", _measures(level, shown), intended, fault)
    adviser = Adviser(level, judge)
    if wins.listed:
        facts = _of_solved(facts, wins, judge)
        suggestions = list(_suggestions(facts, wins, adviser))
    elif wins.is_unwinnable:
        facts = replace(
            facts, status="unsolvable", solutions_complete=True, doomed=_doomed(level, judge)
        )
        suggestions = adviser.make_winnable()
    else:
        return _of_too_hard(facts, judge)
    return replace(
        facts, suggestions=tuple(suggestions), suggestions_complete=adviser.is_exhaustive
    )


def _checked(level: Level, solution: Iterable[Any] | None) -> tuple[Arrows | None, str | None]:
    """The author's solution if it wins, or else the reason why not."""
    if solution is None:
        return None, None
    try:
        run = replay(level, solution)
    except GridproofError as error:
        return None, f"{str(error)[:1].upper()}{str(error)[1:]}."
    return (run.arrows, None) if run.won else (None, run.reason)


def _measures(level: Level, solution: Arrows | None) -> dict[str, float | None]:
    found: dict[str, float | None] = dict.fromkeys(measures.Measures._fields)
    found.update(order=measures.order(level), formation=measures.formation(level))
    if solution is not None:
        win = replay(level, solution)
        crossed = measures.crossed(win) if win.steps <= MAX_LEGS else None
        found.update(under=measures.under(win), ticks=win.tick, crossed=crossed)
    return {name: value and round(value, 3) for name, value in found.items()}


def _of_solved(facts: Critique, wins: Wins, judge: Judge) -> Critique:
    level, shortest = facts.level, wins.listed[0]
    idle, undecided = [], []
    floor = judge.left / 2
    for piece in (piece for kind in (CAT, HOLE, ROCKET) for piece in pieces_of(level, kind)):
        heading = level.cats[piece.place].heading if piece.kind == CAT else None
        removal = Edit("remove", piece.kind, piece.cell, heading)
        is_same = _has_same(removal.applied(level), wins, judge) if judge.left > floor else None
        if is_same:
            idle.append(Idle(removal, is_in_pattern(level, piece)))
        elif is_same is None:
            undecided.append(piece)
    return replace(
        facts,
        at_least=len(shortest),
        rating=rate(level, min(judge.longest, 10 * RATING_TIMEOUT_MS)),
        solutions=tuple(wins.listed),
        solution_count=wins.total,
        solutions_complete=wins.is_settled,
        shortcut=shortest if len(facts.intended or ()) > len(shortest) else None,
        idle=tuple(idle),
        undecided=tuple(undecided),
    )


def _has_same(edited: Level, wins: Wins, judge: Judge) -> bool | None:
    """Whether these are its shortest solutions too. None if that cannot be told."""
    if judge.wins(edited, wins.listed[0]) is False:
        return False
    is_listed = wins.is_settled and wins.total == len(wins.listed)
    wanted = wins.total + 1 if wins.is_settled else 1
    after = judge.shortest(edited, wanted, within=wins.fewest, share=1 / 4)
    if after.listed and after.fewest != wins.fewest:
        return False
    if (
        wins.is_settled
        and after.total != wins.total
        and (after.is_settled or after.total == wanted)
    ):
        return False
    return set(after.listed) == set(wins.listed) if is_listed and after.is_settled else None


def _suggestions(facts: Critique, wins: Wins, adviser: Adviser) -> Iterator[Suggestion]:
    if facts.shortcut is not None:
        yield from adviser.lengthen(wins, facts.intended)
        return
    if wins.total > 1:
        yield from adviser.make_unique(wins, facts.intended)
    if facts.spare and facts.fewest:
        yield from adviser.trim(facts.intended or wins.listed[0])
    # With no solution to go by, arrows to spare are the sign of a shortcut.
    if facts.spare and not facts.intended:
        yield from adviser.lengthen(wins, None)


def _doomed(level: Level, judge: Judge) -> tuple[Cell, ...]:
    floor, doomed = judge.left * 3 / 4, []
    for mouse in level.mice if level.rockets else ():
        if judge.left > floor:
            alone = replace(level, mice=(mouse,), arrows=MAX_ARROWS)
            doomed += [mouse.cell] * judge.shortest(alone, 1, share=1 / 32).is_unwinnable
    return tuple(dict.fromkeys(doomed))


def _of_too_hard(facts: Critique, judge: Judge) -> Critique:
    """Shallow searches bound the fewest arrows from below, and the author's win from above."""
    level, at_least = facts.level, 0
    while at_least < level.budget:
        shallow = judge.shortest(level, 1, within=at_least, share=1 / 8)
        if shallow.listed or not shallow.is_settled:
            break
        at_least += 1
    shortcut, shortest = None, facts.intended
    while shortest and (shortest := _shortened(level, shortest, judge)) is not None:
        shortcut = shortest
    return replace(
        facts, status="gave_up", at_least=at_least, shortcut=shortcut, suggestions_complete=False
    )


def _shortened(level: Level, solution: Arrows, judge: Judge) -> Arrows | None:
    """A win in which a few of these arrows are replaced by fewer."""
    for dropped in range(1, min(_MOST_REPLACED, len(solution)) + 1):
        for kept in combinations(solution, len(solution) - dropped):
            if not judge.left:
                return None
            found = judge.shortest(level, 1, within=dropped - 1, placed=kept, share=1 / 16)
            if found.listed:
                return found.listed[0]
    return None
