"""A critique in sentences and as JSON, for the command and for the editor."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from gridproof.core.documents import Document
from gridproof.core.errors import counted
from gridproof.core.grid import Cell
from gridproof.core.puzzle import Puzzle, Report
from gridproof.rockets.designer.judge import Arrows
from gridproof.rockets.designer.review.critique import Critique, critique
from gridproof.rockets.designer.review.edits import NOUNS, Edit
from gridproof.rockets.designer.review.suggestions import Suggestion
from gridproof.rockets.formats.document import write, write_directed
from gridproof.rockets.level import Arrow, Level

_MOST_SHOWN = 8
_GAINS = {
    "winnable": "the level can be won",
    "no_shortcut": "the shortcut is gone",
    "more_arrows": "more arrows are needed",
    "no_spare": "no arrow is spare",
    "unique": "the solution is unique",
    "fewer_solutions": "there are fewer solutions",
}


class Finding(NamedTuple):
    """A fault, with the tiles and arrows that show it."""

    kind: str
    text: str
    cells: tuple[Cell, ...] = ()
    arrows: Arrows = ()
    remedy: Edit | None = None


def report(puzzle: Puzzle[Level, Arrow], timeout_ms: int) -> Report:
    found = critique(puzzle.level, puzzle.solution, timeout_ms)
    return Report(found.status == "solved", described(found), written(found))


def described(found: Critique) -> str:
    lines = [finding.text for finding in findings(found)] or ["No fault was found."]
    lines += [f"Try this: {advice(suggestion)}" for suggestion in found.suggestions]
    return "\n  ".join([summary(found), *lines, *filter(None, [caveat(found)]), measured(found)])


def summary(found: Critique) -> str:
    if found.status == "unsolvable":
        return f"Cannot be won with {counted(found.level.budget, 'arrow')}."
    if found.fewest is None:
        best = found.intended if found.shortcut is None else found.shortcut
        win = "no win is known" if best is None else f"{len(best)} are enough"
        return f"Too hard to settle. It needs at least {counted(found.at_least, 'arrow')}; {win}."
    rating = "The rating is not settled" if found.rating is None else f"Rating {found.rating:g}"
    return f"{rating}. {_needs(found.fewest, found.solution_count, found.solutions_complete)}."


def findings(found: Critique) -> Iterator[Finding]:
    if found.status == "unsolvable":
        cause = "No arrows within the budget win" if found.level.rockets else "There is no rocket"
        if doomed := found.doomed:
            who = "mice" if doomed[1:] else "mouse"
            cause = f"No number of arrows saves the {who} at {'; '.join(map(str, doomed))}"
        yield Finding("unwinnable", f"{cause}.", found.doomed)
    if found.intended_fault:
        yield Finding(
            "stored_solution", f"The stored solution does not win. {found.intended_fault}"
        )
    if found.fewest == 0:
        yield Finding("no_arrow", "The mice win with no arrow, so there is nothing to solve.")
    if (short := found.shortcut) is not None:
        text = f"A shortcut beats the stored solution of {len(found.intended or ())} arrows"
        yield Finding("shortcut", f"{text}: {listed(short)}.", arrows=short)
    if found.spare and found.fewest:
        text = f"{found.spare} of the {found.level.budget} arrows can be left unused"
        if found.shortcut is None:
            short = found.intended or found.solutions[0]
            yield Finding("spare", f"{text}: {listed(short)} will do.", arrows=short)
        else:
            yield Finding("spare", f"{text}.")
    if found.solution_count > 1 and found.shortcut is None:
        first = set(found.intended or found.solutions[0])
        other = next(arrows for arrows in found.solutions if set(arrows) != first)
        text = f"The solution is not unique. Another is {listed(other)}."
        yield Finding("not_unique", text, arrows=other)
    yield from _idle(found)


def advice(one: Suggestion) -> str:
    needs = _needs(len(one.solution), one.solution_count, one.solutions_complete)
    return f"{one.edit}, and {_GAINS[one.goal]}. {needs}."


def caveat(found: Critique) -> str:
    """What the review leaves open."""
    doubts = []
    if found.undecided:
        doubts.append(f"{counted(len(found.undecided), 'piece')} may or may not be idle.")
    if found.status != "gave_up" and not found.suggestions_complete:
        doubts.append("Not every edit could be tried.")
    elif not found.suggestions and (
        found.status == "unsolvable" or found.spare or found.solution_count > 1
    ):
        doubts.append("No single edit that was tried mends this.")
    return " ".join(doubts)


def measured(found: Critique) -> str:
    known = (f"{name} {round(v, 2):,}" for name, v in found.measures.items() if v is not None)
    return f"Measures: {', '.join(known)}."


def written(found: Critique) -> Document:
    is_known = found.status != "gave_up"
    is_stored = found.intended is not None or found.intended_fault is not None
    return {
        "status": found.status,
        "rating": found.rating,
        "fewest": found.fewest,
        "at_least": None if found.status == "unsolvable" else found.at_least,
        "spare": found.spare,
        "solution": write_directed(found.solutions[0]) if found.solutions else None,
        "solution_count": found.solution_count if is_known else None,
        "solutions_complete": found.solutions_complete,
        "stored_solution_wins": found.intended is not None if is_stored else None,
        "shortcut": None if found.shortcut is None else write_directed(found.shortcut),
        "doomed": [list(cell) for cell in found.doomed],
        "idle": [
            {"kind": removal.kind, "cell": list(removal.cell), "in_pattern": is_in_pattern}
            for removal, is_in_pattern in found.idle
        ],
        "undecided": [{"kind": one.kind, "cell": list(one.cell)} for one in found.undecided],
        "measures": found.measures,
        "findings": [{"kind": one.kind, "text": one.text} for one in findings(found)],
        "suggestions": [
            {
                "goal": one.goal,
                "text": advice(one),
                "edit": one.edit.written(),
                "fewest": len(one.solution),
                "solution_count": one.solution_count,
                "solutions_complete": one.solutions_complete,
                "level": write(one.level, one.solution),
            }
            for one in found.suggestions
        ],
        "suggestions_complete": found.suggestions_complete,
    }


def _idle(found: Critique) -> Iterator[Finding]:
    """Pieces of a kind share one sentence once there are many, or if they complete a pattern."""
    groups: dict[tuple[str, bool], list[Edit]] = {}
    for removal, is_in_pattern in found.idle:
        groups.setdefault((NOUNS[removal.kind], is_in_pattern), []).append(removal)
    for (noun, is_in_pattern), removals in groups.items():
        pattern = ", but completes a pattern" * is_in_pattern
        if len(removals) == 1 or (len(removals) <= _MOST_SHOWN and not is_in_pattern):
            for one in removals:
                text = f"The {noun} at {one.cell} changes nothing{pattern}."
                yield Finding("idle", text, (one.cell,), remedy=one)
        else:
            cells = tuple(removal.cell for removal in removals)
            text = f"Each of these {len(cells)} {noun}s changes nothing{pattern}"
            yield Finding("idle", f"{text}: {'; '.join(map(str, cells))}.", cells)


def _needs(fewest: int, count: int, is_complete: bool) -> str:
    if not fewest:
        return "It needs no arrow"
    solutions = "at least " * (not is_complete) + counted(count, "shortest solution")
    return f"It needs {counted(fewest, 'arrow')}, and has {solutions}"


def listed(arrows: Arrows) -> str:
    return "; ".join(f"{way} at {cell}" for cell, way in arrows) or "no arrow at all"
