"""Dungeons as rows of a corpus."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from types import MappingProxyType
from typing import Any

from gridproof.contracts.columns import COMMON_COLUMNS, Block, Column, Row, wrong_columns
from gridproof.contracts.rows import Pace, Rows
from gridproof.core.constants import GAVE_UP, KEPT
from gridproof.core.documents import dump_json
from gridproof.core.errors import BuildError, quoted
from gridproof.core.puzzle import Puzzle
from gridproof.core.random import fold
from gridproof.dungeon.build.builder import PATIENCE, BoardBuilder, Proved
from gridproof.dungeon.constants import HINTS_VERSION
from gridproof.dungeon.formats.documents import write
from gridproof.dungeon.level import FIRST_STEPS, Level
from gridproof.dungeon.moves import Move, write_move
from gridproof.dungeon.rules import replay, start
from gridproof.dungeon.settings import DIFFICULTIES, Settings, oil_for
from gridproof.dungeon.solve.hints import hinted_line
from gridproof.dungeon.state import State
from gridproof.dungeon.table.tiles import SHAPES

COLUMNS = (
    *COMMON_COLUMNS,
    Column("label", "text"),
    Column("party_size", "int"),
    Column("deck_size", "int"),
    Column("par", "int"),
    Column("turns", "int"),
    Column("pressure", "float"),
    Column("work", "int"),
)
FAIR = Column("fair", "int")
"""The version of the hints that the solution follows. Only fair corpora have it."""


def digest(level: Level) -> int:
    """The shapes in the deck and the relics' places. Looks, party and oil are not layout."""
    cards = (
        SHAPES[tile_type] << 1 | (place in level.relics)
        for place, tile_type in enumerate(level.deck)
    )
    return reduce(fold, cards, len(level.deck))


def build_block(settings: Settings, first_seed: int, count: int) -> Block:
    builder = BoardBuilder(settings)
    outcomes, kept = [], []
    for seed in range(first_seed, first_seed + count):
        try:
            kept.append(builder.prove(seed))
            outcomes.append(KEPT)
        except BuildError:
            outcomes.append(GAVE_UP)
    rows = [_row(proved) for proved in kept]
    names = [column.name for column in COLUMNS if column.name not in ("seed", "hash", "split")]
    columns = {name: [row[name] for row in rows] for name in names}
    if settings.fair:
        columns[FAIR.name] = [settings.fair] * len(rows)
    return Block(outcomes, [digest(proved.level) for proved in kept], columns)


def check_row(row: Row, puzzle: Puzzle[Level, Move], settings: Settings | None) -> Iterator[str]:
    level = puzzle.level
    expected = _measures(replay(level, puzzle.solution or ()).state)
    if (label := _label(level)) is not None:
        expected["label"] = label
    elif row.get("label") is not None:
        yield f"label is {quoted(row['label'])}, but no difficulty gives {level.oil} oil here"
    if settings is not None:
        expected["fair"] = settings.fair
    yield from wrong_columns(row, expected)
    if version := expected.get("fair") or row.get("fair"):
        yield from _fairness_faults(puzzle, version)
    if row.get("seed") is not None:
        dealt = BoardBuilder(settings or _settings_of(level, label)).deal(row["seed"])
        if settings is None and label is None:
            dealt = replace(dealt, oil=level.oil)  # The difficulty, and so the oil, is unknown.
        if dealt != replace(level, name=""):
            yield f"the level is not the one that seed {row['seed']} gives"


def _fairness_faults(puzzle: Puzzle[Level, Move], version: int) -> Iterator[str]:
    """The solution is known to win, so the level is fair if the hints give its every move."""
    if version != HINTS_VERSION:
        yield f"fair is {version}, but only version {HINTS_VERSION} of the hints exists"
        return
    pairs = zip(puzzle.solution or (), hinted_line(start(puzzle.level)), strict=False)
    for index, (move, (hinted, _)) in enumerate(pairs):
        if move != hinted:
            stored, advised = dump_json(write_move(move)), dump_json(write_move(hinted))
            yield f"it is claimed fair, but solution[{index}] is {stored} and the hint {advised}"
            return


def _row(proved: Proved) -> dict[str, Any]:
    solution = proved.plan.solution or ()
    return {
        "length": len(solution),
        "level": dump_json(write(proved.level)),
        "solution": dump_json([write_move(move) for move in solution]),
        "label": proved.difficulty,
        "work": proved.plan.work,
        **_measures(replay(proved.level, solution).state),
    }


def _measures(end: State) -> dict[str, Any]:
    level = end.level
    return {
        "party_size": len(level.heroes),
        "deck_size": len(level.deck),
        "par": end.spent,
        "turns": end.turn,
        "pressure": round(end.spent / level.oil, 3) if level.oil else 0.0,
    }


def _label(level: Level) -> str | None:
    if not level.is_expedition:
        return DIFFICULTIES[0]
    size = len(level.heroes), len(level.deck)
    return next((name for name in DIFFICULTIES if oil_for(*size, name) == level.oil), None)


def _settings_of(level: Level, label: str | None) -> Settings:
    return Settings(
        scenario=level.scenario, heroes=level.heroes, tiles=len(level.deck), difficulty=label
    )


class DungeonRows(Rows):
    pack_options = MappingProxyType({"tiles": "12-16", "difficulty": ",".join(DIFFICULTIES)})
    difficulty_columns = ("label", "pressure", "par")
    variety_columns = ("party_size", "deck_size", "par")
    build_block = staticmethod(build_block)
    check_row = staticmethod(check_row)

    def columns(self, settings: Settings | None) -> tuple[Column, ...]:
        return (*COLUMNS, FAIR) if settings is None or settings.fair else COLUMNS

    def unchecked(self, row: Row) -> list[str]:
        drawn = ["the party, deck size and difficulty that each seed draws"] * ("seed" in row)
        return drawn + ["fairness, which these rows do not claim"] * (not row.get("fair"))

    def pace(self, settings: Settings) -> Pace:
        if settings.scenario == FIRST_STEPS:
            # The last of its 1,680 layouts takes about that many seeds to turn up.
            return Pace(32, 8000)
        return Pace(4 if settings.deck_sizes.high <= 20 and not settings.fair else 1, PATIENCE)

    def reachable(self, settings: Settings, column: str) -> Sequence[Any] | None:
        values: dict[str, Sequence[Any]] = {
            "label": settings.difficulties,
            "party_size": range(settings.party_sizes.low, settings.party_sizes.high + 1),
            "deck_size": range(settings.deck_sizes.low, settings.deck_sizes.high + 1),
        }
        return values.get(column)
