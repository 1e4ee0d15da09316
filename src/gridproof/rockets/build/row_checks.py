"""Checking a row's columns against its level, and its level against its seed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import isclose
from typing import Any

from gridproof.contracts.columns import Row, is_bare, wrong_columns
from gridproof.contracts.rows import Finding
from gridproof.core.documents import parse_json
from gridproof.core.errors import GridproofError, LevelError, quoted
from gridproof.core.puzzle import Puzzle
from gridproof.rockets.build.claims import check_claims
from gridproof.rockets.build.dealing import deal, draw_numbers
from gridproof.rockets.formats.ccr_ai import refuse_corpus
from gridproof.rockets.level import Arrow, Level
from gridproof.rockets.play import action_of, action_side
from gridproof.rockets.settings import NUMBER_COLUMNS, Numbers, Settings
from gridproof.rockets.solve.difficulty import LABELS, label_of

_MAX_SOLUTION_TEXT = 4_000
_AS_JSON = str.maketrans("()'\u2018\u2019", '[]"""')

# A CSV row is dealt once to be read and once more to be checked.
redeal = lru_cache(maxsize=4)(deal)


def read_tuples(level: Level, text: str) -> tuple[Arrow, ...]:
    try:
        arrows = parse_json(str(text)[:_MAX_SOLUTION_TEXT].translate(_AS_JSON))
    except LevelError:
        refuse_corpus(str(text))
        raise LevelError(
            f"bfs_solution: expected a list like [((2, 0), 'south')], found {quoted(text)}"
        ) from None
    return level.read_arrows("bfs_solution", arrows)


def write_tuples(arrows: Iterable[Arrow]) -> str:
    return str([((x, y), str(way)) for (x, y), way in arrows])


def check_row(
    row: Row, puzzle: Puzzle[Level, Arrow], settings: Settings | None
) -> Iterator[Finding]:
    """Every way in which a row disagrees with its level, its seed or the settings."""
    yield from check_columns(row, puzzle, settings)
    if row.get("seed") is not None:
        yield from _check_seed(row["seed"], puzzle, settings)
    elif settings is not None:
        yield "seed is missing"
    if settings is not None or not is_bare(row):
        yield from check_claims(row, puzzle, settings)


def unchecked(row: Row) -> Iterator[str]:
    if is_bare(row):
        yield "that the solution of a level with no corpus columns is a shortest one"
        return
    yield "the ranges and filters that the rows were made with"
    if "difficulty_score" in row:
        yield "the difficulty scores, which depend on --weights"
    elif "difficulty_label" in row:
        yield "the difficulty labels, which depend on --weights"


def check_columns(
    row: Row, puzzle: Puzzle[Level, Arrow], settings: Settings | None
) -> Iterator[str]:
    """The columns that follow from the level and its solution, with no seed and no search."""
    level, solution = puzzle.level, puzzle.solution or ()
    facts = plain_facts(level, solution)
    # Without a manifest the weights are unknown, so a stored score has to be taken at its word.
    score = row.get("difficulty_score")
    if settings is not None:
        true_score = settings.scorer.score(level, solution)
        score = score if score is not None and isclose(score, true_score) else true_score
    if score is not None:
        facts |= {"difficulty_score": score, "difficulty_label": label_of(score)}
    elif row.get("difficulty_label", LABELS[0]) not in LABELS:
        yield f"difficulty_label is {quoted(row['difficulty_label'])}, which no weights give"
    yield from wrong_columns(row, facts)
    usual = write_tuples(solution)
    text = row.get("bfs_solution", usual)
    if text != usual and set(read_tuples(level, text)) != set(solution):
        yield "bfs_solution and solution differ"


def plain_facts(level: Level, solution: tuple[Arrow, ...]) -> dict[str, Any]:
    facts = {"solution_actions": [action_of(arrow, action_side(level)) for arrow in solution]}
    return facts | dict(zip(NUMBER_COLUMNS, _numbers_of(level), strict=True))


def _numbers_of(level: Level) -> Numbers:
    pieces = (level.walls, level.mice, level.rockets, level.cats, level.holes, level.gaps)
    return Numbers._make([level.width, level.height, *map(len, pieces), level.budget])


def _check_seed(
    seed: int, puzzle: Puzzle[Level, Arrow], settings: Settings | None
) -> Iterator[str]:
    level, length = puzzle.level, len(puzzle.solution or ())
    numbers = _numbers_of(level)
    try:
        dealt = redeal(seed, numbers)
    except GridproofError as error:
        yield f"no seed gives this board: {error}"
        return
    if any(set(pieces) != set(getattr(level, name)) for name, pieces in dealt.items()):
        yield f"seed {seed} gives another board"
    if settings is None:
        return
    drawn = draw_numbers(settings, seed)
    if settings.is_tight and length <= drawn.arrows:
        drawn = drawn._replace(arrows=length)
    for name, found, wanted in zip(NUMBER_COLUMNS, numbers, drawn, strict=True):
        if found != wanted:
            yield f"{name} is {found}, but with the manifest's settings seed {seed} gives {wanted}"
