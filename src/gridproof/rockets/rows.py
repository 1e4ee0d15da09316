"""What a corpus row holds, and how to check one without trusting it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from math import comb, isclose
from typing import Any

from gridproof.core.columns import COMMON_COLUMNS, Block, Column, Row, wrong_columns
from gridproof.core.contracts.rows import Pace, Rows
from gridproof.core.documents import Document, parse_json
from gridproof.core.errors import GridproofError, LevelError, counted, quoted
from gridproof.core.game import Puzzle
from gridproof.rockets.builder import BoardBuilder, build_level
from gridproof.rockets.difficulty import LABELS, THRESHOLDS, DifficultyScorer, label_of
from gridproof.rockets.formats import write
from gridproof.rockets.level import Arrow, Level, Stock
from gridproof.rockets.plain import trials
from gridproof.rockets.play import action_of, action_side
from gridproof.rockets.rules import replay
from gridproof.rockets.settings import (
    MAX_LISTED,
    NUMBER_COLUMNS,
    PACK_OPTIONS,
    Numbers,
    Settings,
    check_csv,
)

CSV_COLUMNS = (
    "seed",
    *(name for name in NUMBER_COLUMNS if name != "num_gaps"),
    *("bfs_solution", "difficulty_label"),
)
COLUMNS = (
    *(Column(name, "int") for name in CSV_COLUMNS[:-2]),
    *(Column(name, "text") for name in CSV_COLUMNS[-2:]),
    *(column for column in COMMON_COLUMNS if column.name != "seed"),
    Column("num_gaps", "int"),
    Column("solution_actions", "ints"),
    Column("difficulty_score", "float"),
    Column("work", "int"),
)
COUNT_COLUMNS = (
    Column("solution_count", "int"),
    Column("solutions", "json"),
    Column("solutions_complete", "bool"),
)
MAX_PLAIN_TRIALS = 6_000
"""`verify --minimal` takes on a row if it has at most this many shorter sets of arrows."""
_MAX_SOLUTION_TEXT = 4_000
_AS_JSON = str.maketrans("()'\u2018\u2019", '[]"""')

# A CSV row is built once to be read and once more to be checked.
_rebuild = lru_cache(maxsize=4)(build_level)


def row_document(row: Row) -> Document:
    for name in CSV_COLUMNS[:-1]:
        if row.get(name) is None:
            raise LevelError(f"{name}: missing")
    level = _rebuild(
        row["seed"], Numbers(*(row.get(name) or 0 for name in NUMBER_COLUMNS)), "standard"
    )
    return write(level, _read_tuples(level, row["bfs_solution"]))


def _read_tuples(level: Level, text: str) -> tuple[Arrow, ...]:
    try:
        arrows = parse_json(str(text)[:_MAX_SOLUTION_TEXT].translate(_AS_JSON))
    except LevelError:
        raise LevelError(
            f"bfs_solution: expected a list like [((2, 0), 'south')], found {quoted(text)}"
        ) from None
    return level.read_arrows("bfs_solution", arrows)


def check_row(row: Row, puzzle: Puzzle[Level, Arrow], settings: Settings | None) -> Iterator[str]:
    """Every way in which a row's columns disagree with its level, its seed or the settings."""
    level, solution = puzzle.level, puzzle.solution or ()
    pieces = (level.walls, level.mice, level.rockets, level.cats, level.holes, level.gaps)
    numbers = Numbers._make([level.width, level.height, *map(len, pieces), level.budget])
    facts: dict[str, Any] = dict(zip(NUMBER_COLUMNS, numbers, strict=True))
    facts["solution_actions"] = [action_of(arrow, action_side(level)) for arrow in solution]
    score = (settings.scorer if settings else DifficultyScorer()).score(level, solution)
    stored_score = row.get("difficulty_score")
    # Without a manifest the weights are unknown, so a stored score has to be taken at its word.
    if stored_score is not None and (settings is None or isclose(stored_score, score)):
        score = stored_score
    facts |= {"difficulty_score": score, "difficulty_label": label_of(score)}
    yield from wrong_columns(row, facts)
    if "bfs_solution" in row and set(_read_tuples(level, row["bfs_solution"])) != set(solution):
        yield "bfs_solution and solution differ"
    if row.get("solutions") is not None:
        yield from _check_solutions(row, level, len(solution))
    if row.get("seed") is not None:
        yield from _check_seed(row["seed"], level, numbers)
        if settings is not None:
            yield from _check_settings(row["seed"], level, numbers, len(solution), settings)


def _check_solutions(row: Row, level: Level, length: int) -> Iterator[str]:
    if not isinstance(row["solutions"], list) or not 0 < len(row["solutions"]) <= MAX_LISTED:
        yield f"solutions should list from 1 to {MAX_LISTED} solutions"
        return
    solutions = [level.read_arrows("solutions", arrows) for arrows in row["solutions"]]
    if len(set(map(frozenset, solutions))) < len(solutions):
        yield "solutions lists one twice"
    if min(row.get("solution_count") or len(solutions), MAX_LISTED) != len(solutions):
        yield f"solution_count is {row['solution_count']}, but {len(solutions)} are listed"
    for index, arrows in enumerate(solutions):
        if len(arrows) != length or not replay(level, arrows).won:
            yield f"solutions[{index}] is not a win with {counted(length, 'arrow')}"


def _check_seed(seed: int, level: Level, numbers: Numbers) -> Iterator[str]:
    try:
        built = _rebuild(seed, numbers, level.rules)
    except GridproofError as error:
        yield f"no seed gives this board: {error}"
        return
    layout = ("walls", "gaps", "mice", "cats", "rockets", "holes")
    if any(getattr(built, name) != getattr(level, name) for name in layout):
        yield f"seed {seed} gives another board"


def _check_settings(
    seed: int, level: Level, numbers: Numbers, length: int, settings: Settings
) -> Iterator[str]:
    drawn = BoardBuilder(settings).numbers(seed)
    if settings.is_tight and length <= drawn.arrows:
        drawn = drawn._replace(arrows=length)
    for name, found, wanted in zip(NUMBER_COLUMNS, numbers, drawn, strict=True):
        if found != wanted:
            yield f"{name} is {found}, but with the manifest's settings seed {seed} gives {wanted}"
    if level.rules != settings.rules:
        yield f"its rules are {level.rules}, but the manifest's are {settings.rules}"
    if isinstance(level.arrows, Stock) != settings.stock:
        yield "its budget and the manifest disagree about --stock"
    if length not in settings.lengths:
        yield f"the manifest's settings keep no solution of {counted(length, 'arrow')}"


def is_minimal(puzzle: Puzzle[Level, Arrow]) -> bool | None:
    """Whether the plain solver finds no shorter win. None if there are too many sets to try."""
    level, solution = puzzle.level, puzzle.solution or ()
    free = len(level.cells) - len(level.rockets) - len(level.holes)
    if sum(comb(free, size) * 4**size for size in range(len(solution))) > MAX_PLAIN_TRIALS:
        return None
    shorter = trials(level, (), len(solution) - 1, nearest_first=True) if solution else ()
    return not any(trial.won for trial in shorter)


def reachable(settings: Settings, column: str) -> list[Any] | None:
    if column == "difficulty_label":
        return _reachable_labels(settings)
    if column == "length" or (column == "arrow_budget" and settings.is_tight):
        return list(settings.lengths)
    if column not in NUMBER_COLUMNS:
        return None
    return _reachable_numbers(settings, Numbers._fields[NUMBER_COLUMNS.index(column)])


def _reachable_numbers(settings: Settings, name: str) -> list[int]:
    """The values of one setting that fit, when the others leave it all the room they can."""
    lows, highs = settings.lows, settings.highs
    roomiest = lows._replace(width=highs.width, height=highs.height)
    floors = {"arrows": settings.lengths.start, "cats": int(settings.cats_matter)}
    values = range(max(getattr(lows, name), floors.get(name, 0)), getattr(highs, name) + 1)
    tried = ((value, roomiest._replace(**{name: value})) for value in values)
    return [value for value, one in tried if not one.misfit(one.width, one.height)]


def _reachable_labels(settings: Settings) -> list[str]:
    import numpy as np

    cats, holes = np.meshgrid(*(_reachable_numbers(settings, name) for name in ("cats", "holes")))
    lows, highs = settings.lows, settings.highs
    fits = cats + holes + lows.mice + lows.rockets <= highs.width * highs.height
    bands: set[int] = set()
    for length in settings.lengths:
        scores = settings.scorer.weigh(length, cats[fits], holes[fits])
        bands.update(np.flatnonzero(np.bincount(np.searchsorted(THRESHOLDS, scores))).tolist())
    return [LABELS[band] for band in sorted(bands)]


def pace(settings: Settings) -> Pace:
    """From a rough guess at a seed's cost, which triples with every arrow, up to the timeout."""
    middle = Numbers(
        *((low + high) // 2 for low, high in zip(settings.lows, settings.highs, strict=True))
    )
    crowd = middle.width * middle.height * (middle.mice + middle.cats**2)
    # Keeping cats out of rockets costs about as much as two more arrows.
    depth = settings.lengths.stop - 1 + (2 if settings.rules == "arcade" and middle.cats else 0)
    microseconds = 5 + min(crowd * 3.0 ** (depth - 5) / 4, 1000 * settings.timeout_ms)
    return Pace(
        block_size=min(max(round(250_000 / microseconds), 8), 4096),
        patience=min(max(round(60_000_000 / microseconds), 1_000), 1_000_000),
    )


class RocketsRows(Rows):
    label_column = "difficulty_label"
    csv_columns = CSV_COLUMNS
    releases_gil = True
    pack_options = PACK_OPTIONS
    difficulty_columns = ("length", "difficulty_score", "work")
    variety_columns = ("board_w", "board_h", "num_mice", "num_cats", "num_holes")
    check_csv = staticmethod(check_csv)
    check_row = staticmethod(check_row)
    is_minimal = staticmethod(is_minimal)
    pace = staticmethod(pace)
    reachable = staticmethod(reachable)
    row_document = staticmethod(row_document)

    def columns(self, settings: Settings | None) -> tuple[Column, ...]:
        is_counted = settings is None or settings.all_solutions
        return COLUMNS + COUNT_COLUMNS if is_counted else COLUMNS

    def build_block(self, settings: Settings, first_seed: int, count: int) -> Block:
        from gridproof.rockets.columns import build_block

        return build_block(settings, first_seed, count)
