"""What a row and its manifest claim about a level's solutions. No check here needs a seed.

Each claim is a question for a search. `check_claims` asks the solver and `reprove` the checker.
Only lengths and counts are compared, since a solver may return any of the shortest solutions.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import partial

from gridproof.contracts.columns import Row
from gridproof.contracts.rows import Finding, Unsettled
from gridproof.core.constants import KEPT, UNSOLVABLE
from gridproof.core.errors import counted
from gridproof.core.grid import Cell
from gridproof.core.puzzle import Puzzle
from gridproof.rockets.level import Arrow, Level, Stock
from gridproof.rockets.rules import replay
from gridproof.rockets.settings import CROWDED_FROM, MAX_COUNTED, MAX_LISTED, WORK_PER_MS, Settings
from gridproof.rockets.solve.checker.answer import Answer
from gridproof.rockets.solve.rating import check_rating

Search = Callable[[Level, int, int, Collection[Cell] | None], Answer]
"""Takes a level, the most arrows, how far to count solutions, and the only cells to use."""

_LEAST_TIMEOUT_MS = 10_000
_TIMEOUT_FACTOR = 10
_COUNT_COLUMNS = ("solutions", "solution_count", "solutions_complete")


def check_claims(
    row: Row, puzzle: Puzzle[Level, Arrow], settings: Settings | None
) -> Iterator[Finding]:
    """Check a winning row's length, its list and count of solutions, and the settings' filters."""
    level, solution = puzzle.level, puzzle.solution or ()
    if row.get("solutions") is not None:
        yield from _check_list(row, level, len(solution))
    if settings is not None:
        yield from _check_settings(row, level, solution, settings)
    timeout_ms = _TIMEOUT_FACTOR * settings.timeout_ms if settings else 0
    solve = partial(_solve, max(timeout_ms, _LEAST_TIMEOUT_MS))
    yield from _search_claims(row, puzzle, settings, solve, "the solver")
    if "rating" in row:
        yield from check_rating(row, level)


def reprove(row: Row, puzzle: Puzzle[Level, Arrow], settings: Settings | None) -> Iterator[Finding]:
    """Put the questions of `check_claims` to the checker."""
    from gridproof.rockets.solve.checker.search import fewest_arrows

    return _search_claims(row, puzzle, settings, fewest_arrows, "the checker")


def _check_list(row: Row, level: Level, length: int) -> Iterator[str]:
    """Distinct shortest wins. With a true count, such a list can have none missing."""
    if not isinstance(row["solutions"], list) or not 0 < len(row["solutions"]) <= MAX_LISTED:
        yield f"solutions should list from 1 to {MAX_LISTED} solutions"
        return
    solutions = [level.read_arrows("solutions", arrows) for arrows in row["solutions"]]
    if len(set(map(frozenset, solutions))) < len(solutions):
        yield "solutions lists one twice"
    if min(row.get("solution_count", len(solutions)), MAX_LISTED) != len(solutions):
        yield f"solution_count is {row['solution_count']}, but {len(solutions)} are listed"
    for index, arrows in enumerate(solutions):
        if len(arrows) != length or not replay(level, arrows).won:
            yield f"solutions[{index}] is not a win with {counted(length, 'arrow')}"


def _check_settings(
    row: Row, level: Level, solution: tuple[Arrow, ...], settings: Settings
) -> Iterator[str]:
    length = len(solution)
    if level.rules != settings.rules:
        yield f"its rules are {level.rules}, but the manifest's are {settings.rules}"
    if length not in settings.lengths:
        yield f"the manifest's settings keep no solution of {counted(length, 'arrow')}"
    if isinstance(level.arrows, Stock) != settings.stock:
        yield "its budget and the manifest disagree about --stock"
    if settings.is_tight and level.budget != length:
        yield f"the manifest claims --tight, but the budget has {level.budget - length} to spare"
    if settings.all_solutions and (missing := [one for one in _COUNT_COLUMNS if one not in row]):
        yield f"the manifest claims --all-solutions, but {missing[0]} is missing"
    if settings.rate and "rating" not in row:
        yield "the manifest claims --rate, but rating is missing"


def _search_claims(
    row: Row, puzzle: Puzzle[Level, Arrow], settings: Settings | None, search: Search, who: str
) -> Iterator[Finding]:
    level, length = puzzle.level, len(puzzle.solution or ())
    shorter = search(level, length - 1, 1, None) if length else Answer("unsolvable")
    if shorter.length is not None:
        yield f"{who} found a shorter solution, of {counted(shorter.length, 'arrow')}"
        return
    if shorter.status == "unsettled":
        yield Unsettled(f"{who} could not settle whether fewer arrows win")
        return
    yield from _check_count(row, level, length, settings, search, who)
    if settings is not None and settings.cats_matter and length:
        without_cats = search(replace(level, cats=()), length - 1, 1, None)
        if without_cats.status == "unsolvable":
            yield f"the manifest claims --cats-matter, but {who} needs as many arrows without cats"
        elif without_cats.status == "unsettled":
            yield Unsettled(f"{who} could not settle --cats-matter")
    if settings is not None and settings.no_freebies:
        under_mice = search(level, length, 1, {mouse.cell for mouse in level.mice})
        if under_mice.status == "solved":
            yield f"the manifest claims --no-freebies, but {who} won with arrows under mice alone"
        elif under_mice.status == "unsettled":
            yield Unsettled(f"{who} could not settle --no-freebies")


def _check_count(
    row: Row, level: Level, length: int, settings: Settings | None, search: Search, who: str
) -> Iterator[Finding]:
    limit = settings.solution_limit if settings else None
    listed = len(row["solutions"]) if isinstance(row.get("solutions"), list) else 0
    claimed = row.get("solution_count", listed)
    # A full list with no count beside it may stand for any larger number.
    is_exact = row.get("solutions_complete") and ("solution_count" in row or listed < MAX_LISTED)
    if limit is None and not is_exact and claimed == listed:
        return
    enough = max(claimed + bool(is_exact), (limit or 0) + 1)
    answer = search(level, length, min(enough, MAX_COUNTED + 1), None)
    if answer.status == "unsettled":
        yield Unsettled(f"{who} could not count the shortest solutions")
        return
    found = "at least " * (answer.solutions == enough)
    found += counted(answer.solutions, "shortest solution")
    if answer.solutions < max(claimed, 1) or (is_exact and answer.solutions != claimed):
        yield f"the row counts {counted(claimed, 'solution')}, but {who} found {found}"
    if settings is not None and limit is not None and answer.solutions > limit:
        option = "--unique" if settings.unique else f"--max-solutions {limit}"
        yield f"the manifest claims {option}, but {who} found {found}"


def _solve(
    timeout_ms: int, level: Level, most: int, count_to: int, cells: Collection[Cell] | None
) -> Answer:
    from gridproof.rockets.solve.fast import solve_level

    barred = [] if cells is None else [cell for cell in level.cells if cell not in cells]
    question = {"budget": most, "depth_cap": most, "wanted": count_to, "crowded_from": CROWDED_FROM}
    task, _ = solve_level(level, (), 1, barred, work_limit=timeout_ms * WORK_PER_MS, **question)
    if task["status"] == KEPT and (task["is_complete"] or task["found"] == count_to):
        return Answer("solved", int(task["length"]), int(task["found"]))
    return Answer("unsolvable" if task["status"] == UNSOLVABLE else "unsettled")
