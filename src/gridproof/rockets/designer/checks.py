"""What a designed row claims, checked from its level alone, since its search is not repeated."""

from __future__ import annotations

from collections.abc import Iterator

from gridproof.contracts.columns import Row
from gridproof.contracts.rows import Finding, Unsettled
from gridproof.core.errors import counted, quoted
from gridproof.core.puzzle import Puzzle
from gridproof.rockets.build.claims import check_claims
from gridproof.rockets.build.row_checks import check_columns
from gridproof.rockets.designer.catch import any_wins, catch_of
from gridproof.rockets.designer.compose.briefs import SKETCH
from gridproof.rockets.designer.compose.pieces import (
    MOST_SOLUTIONS,
    matters,
    shortest_solutions,
    unexcused,
)
from gridproof.rockets.designer.compose.themes import THEMES
from gridproof.rockets.designer.ideas import IDEAS, RETIRED
from gridproof.rockets.designer.review.marks import CAT, marks_of, on_tile
from gridproof.rockets.designer.settings import DESIGNER_VERSION, DesignSettings
from gridproof.rockets.designer.story import Story
from gridproof.rockets.level import Arrow, Level, Stock
from gridproof.rockets.settings import Settings

_TIMEOUT_MS = 10_000


def check_row(
    row: Row, puzzle: Puzzle[Level, Arrow], settings: DesignSettings | None
) -> Iterator[Finding]:
    level, length = puzzle.level, len(puzzle.solution or ())
    yield from (f"{name} is missing" for name in ("theme", "idea", "rating") if name not in row)
    versions = [settings.designer] if settings else range(1, DESIGNER_VERSION + 1)
    if row.get("designer") not in versions:
        yield f"designer is {quoted(row.get('designer'))}, but should be {versions[-1]}"
    if row.get("theme", SKETCH) not in (*THEMES, SKETCH):
        yield f"{quoted(row['theme'])} is not a theme"
    if level.budget != length:
        yield f"its budget has {counted(level.budget - length, 'arrow')} to spare"
    if settings is not None:
        yield from _check_request(row, level, settings)
    yield from check_columns(row, puzzle, Settings())
    yield from check_claims(row, puzzle, None)
    yield from _check_craft(row, level, settings)


def unchecked(row: Row) -> Iterator[str]:
    yield "the request that the levels were designed for, and the pack's order and variety"
    if row.get("theme") == SKETCH:
        yield "which holes and rockets of a completed sketch have to matter"


def _check_request(row: Row, level: Level, settings: DesignSettings) -> Iterator[str]:
    counts = {kind: len(getattr(level, kind)) for kind in settings.limits}
    sides = zip(settings.size, (level.width, level.height), strict=True)
    ideas = [IDEAS[name].sentence for name in settings.ideas]
    is_met = {
        "size": all(low <= side <= high for (low, high), side in sides),
        "arrows": settings.arrows.low <= level.budget <= settings.arrows.high,
        **{kind: low <= counts[kind] <= high for kind, (low, high) in settings.limits.items()},
        "idea": not ideas or row.get("idea") in ideas,
        "theme": row.get("theme") in (settings.themes or (SKETCH,)),
        "rules": level.rules == settings.rules,
        "stock": isinstance(level.arrows, Stock) == settings.stock,
        "from": settings.sketch is None or settings.sketch.marks <= marks_of(level),
    }
    return (f"it does not meet the manifest's --{name}" for name in is_met if not is_met[name])


def _check_craft(row: Row, level: Level, settings: DesignSettings | None) -> Iterator[Finding]:
    solutions = shortest_solutions(level, MOST_SOLUTIONS + 1, _TIMEOUT_MS)
    if solutions is None:
        yield Unsettled("the solver could not count the shortest solutions")
        return
    if len(solutions) > (most := settings.most_solutions if settings else MOST_SOLUTIONS):
        yield f"it has more than {counted(most, 'shortest solution')}"
        return
    if settings and settings.like and any_wins(settings.like.level, solutions):
        yield "its solution wins the original too"
    wins = [Story.of(level, solution) for solution in solutions]
    named = (idea for idea in (*IDEAS.values(), RETIRED) if idea.sentence == row.get("idea"))
    told = [idea for idea in named if all(idea.nearness(win) >= 1 for win in wins)]
    if "idea" in row and not told:
        yield f"its idea, {quoted(row['idea'])}, is not true of every shortest solution"
    # Designer 1 promised no catch.
    if row.get("designer") != 1 and told and not told[0].is_lesson and not catch_of(level):
        yield "it has no catch: the short way wins"
    sketched = settings.sketch.marks if settings and settings.sketch else frozenset()
    if settings is None and row.get("theme") == SKETCH:
        sketched = marks_of(level)
    for piece in unexcused(level, solutions, _TIMEOUT_MS):
        if piece.kind != CAT and on_tile(piece.kind, *piece.cell) in sketched:
            continue
        what = f"the {piece.kind.removesuffix('s')} at {piece.cell}"
        if matters(level, piece, solutions, _TIMEOUT_MS) is None:
            yield Unsettled(f"the solver could not settle whether {what} matters")
        else:
            yield f"{what} changes nothing"
