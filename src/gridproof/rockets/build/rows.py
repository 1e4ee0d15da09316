"""What a corpus row holds. `row_checks.py` checks one."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from gridproof.contracts.columns import COMMON_COLUMNS, EVERYTHING, Block, Column, Need, Row
from gridproof.contracts.rows import Pace, Rows
from gridproof.core.documents import Document
from gridproof.core.errors import LevelError
from gridproof.rockets.build.claims import reprove
from gridproof.rockets.build.row_checks import check_row, read_tuples, redeal, unchecked
from gridproof.rockets.formats.ccr_ai import refuse_corpus
from gridproof.rockets.formats.document import write, write_directed
from gridproof.rockets.level import Level
from gridproof.rockets.settings import (
    NUMBER_COLUMNS,
    PACK_OPTIONS,
    Numbers,
    Settings,
    check_csv,
)
from gridproof.rockets.solve.difficulty import LABELS, THRESHOLDS
from gridproof.rockets.solve.rating import RATING_COLUMNS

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
DESIGN_COLUMNS = (Column("theme", "text"), Column("idea", "text"), Column("designer", "int"))


def row_document(row: Row) -> Document:
    for name in CSV_COLUMNS[:-1]:
        if row.get(name) is None:
            raise LevelError(f"{name}: missing")
    numbers = Numbers(*(row.get(name) or 0 for name in NUMBER_COLUMNS))
    pieces = redeal(row["seed"], numbers)
    # The reader will check every piece, so only enough of a level to hold the arrows is made here.
    bare = Level(numbers.width, numbers.height, pieces["mice"][:1], arrows=numbers.arrows)
    document = write(bare, read_tuples(bare, row["bfs_solution"]))
    document |= {name: write_directed(pieces[name]) for name in ("walls", "gaps", "mice", "cats")}
    return document | {name: list(map(list, pieces[name])) for name in ("rockets", "holes")}


def reachable(settings: Settings, column: str) -> list[Any] | None:
    if column == "difficulty_label":
        return _reachable_labels(settings)
    if column == "length" or (column == "arrow_budget" and settings.is_tight):
        return list(settings.lengths)
    if column == "rating":
        return _reachable_ratings(settings)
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


@lru_cache(maxsize=8)
def _reachable_ratings(settings: Settings) -> list[int]:
    """The whole parts that one row in a hundred has, among the first few seeds' rows."""
    import numpy as np

    from gridproof.rockets.build.candidates import Candidates

    ratings = Candidates(settings, np.arange(2 * pace(settings).block_size)).ratings
    counts = np.bincount(ratings.astype(int))
    return [whole for whole, count in enumerate(counts) if 100 * count >= len(ratings)]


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
    """From a rough guess at a seed's cost, which multiplies with every arrow, up to the timeout."""
    middle = Numbers(
        *((low + high) // 2 for low, high in zip(settings.lows, settings.highs, strict=True))
    )
    crowd = middle.width * middle.height * (middle.mice + middle.cats**2)
    # Keeping cats out of rockets costs about as much as two more arrows.
    depth = settings.lengths.stop - 1 + (2 if settings.rules == "arcade" and middle.cats else 0)

    def seeds_in(microseconds: int, factor: float) -> int:
        each = 5 + min(crowd * factor ** (depth - 5) / 4, 1000 * settings.timeout_ms)
        return round(microseconds / each)

    return Pace(
        block_size=min(max(seeds_in(250_000, 3 if depth < 5 else 2), 8), 8192),
        patience=min(max(seeds_in(60_000_000, 3), 1_000), 1_000_000),
        seeds_per_row=2 ** max(settings.lengths.start - 3, 0),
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
    unchecked = staticmethod(unchecked)
    reprove = staticmethod(reprove)
    pace = staticmethod(pace)
    reachable = staticmethod(reachable)
    row_document = staticmethod(row_document)
    check_origin = staticmethod(refuse_corpus)

    def columns(self, settings: Settings | None) -> tuple[Column, ...]:
        if settings is None:
            return COLUMNS + COUNT_COLUMNS + RATING_COLUMNS + DESIGN_COLUMNS
        return COLUMNS + COUNT_COLUMNS * settings.all_solutions + RATING_COLUMNS * settings.rate

    def build_block(self, settings: Settings, first_seed: int, count: int) -> Block:
        return self.build_needed(settings, first_seed, count, EVERYTHING)

    def build_needed(self, settings: Settings, first_seed: int, count: int, need: Need) -> Block:
        import numpy as np

        from gridproof.rockets.build.candidates import Candidates
        from gridproof.rockets.build.columns import block_of

        return block_of(Candidates(settings, np.arange(first_seed, first_seed + count), need), need)

    def rebuild(self, settings: Settings, seeds: Sequence[int], need: Need) -> Block:
        import numpy as np

        from gridproof.rockets.build.candidates import Candidates
        from gridproof.rockets.build.columns import block_of

        kept = Candidates(settings, np.array(seeds, np.int64), need)
        kept.confirm()
        return block_of(kept, need)
