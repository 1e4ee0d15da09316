"""Corpus rows: building a block of them, and checking one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from gridproof.contracts.columns import Block, Column, Row, wrong_columns
from gridproof.contracts.rows import Finding, Pace, Rows, Unsettled
from gridproof.core import constants as outcomes
from gridproof.core.errors import BuildError
from gridproof.core.puzzle import Puzzle
from gridproof.forest import rules
from gridproof.forest.build.builder import BoardBuilder, build_batch, trial_effort
from gridproof.forest.constants import SOLVED
from gridproof.forest.level import Level, Tile
from gridproof.forest.moves import Move
from gridproof.forest.settings import Settings
from gridproof.forest.solve.proof import chain_fault, is_solved_by, is_won_by
from gridproof.forest.solve.solver import Solver, tier_of

LABELS = ("easy", "medium", "hard")
"""For tiers 1, 2 and 3."""

_FROM_RECIPE = {
    "level_number": "level_number",
    "width": "width",
    "height": "height",
    "trap_count": "traps",
    "obstacle_count": "obstacles",
}
_FROM_KERNEL = ("tier", "tier2_steps", "tier3_steps", "opening", "length")
COLUMNS = (
    Column("seed", "int"),
    Column("hash", "text"),
    Column("split", "text"),
    Column("label", "text"),
    *(Column(name, "int") for name in (*_FROM_KERNEL, *_FROM_RECIPE)),
    Column("level", "json"),
    Column("solution", "json"),
)

_CHECK_TIMEOUT_MS = 60_000
_EFFORT_PER_BLOCK = 2_000_000
_EFFORT_OF_PATIENCE = 100_000_000
_LEAST_PATIENCE = 40
_USUAL_PASSES = 6


def pace(settings: Settings) -> Pace:
    """Seeds differ ten-thousandfold in effort from one density to another, so try a few."""
    area = max(recipe.width * recipe.height for recipe in settings.extremes())
    effort = max(trial_effort(settings), _USUAL_PASSES * area)
    patience = max(_LEAST_PATIENCE, _EFFORT_OF_PATIENCE // effort)
    return Pace(max(1, _EFFORT_PER_BLOCK // effort), patience)


def reachable(settings: Settings, column: str) -> Sequence[Any] | None:
    if column in ("label", "tier"):
        spans = (range(recipe.min_tier, recipe.max_tier + 1) for recipe in settings.extremes())
        tiers = sorted(set().union(*spans))
        return tiers if column == "tier" else [LABELS[tier - 1] for tier in tiers]
    if settings.level is not None and column in _FROM_RECIPE.keys() - {"level_number"}:
        return sorted({getattr(recipe, _FROM_RECIPE[column]) for recipe in settings.extremes()})
    sides = dict(zip(("width", "height"), settings.sides, strict=True))
    span = {"level_number": settings.levels, "trap_count": settings.trap_counts, **sides}.get(
        column
    )
    return None if span is None else range(span.low, span.high + 1)


def build_block(settings: Settings, first_seed: int, count: int) -> Block:
    import numpy as np
    import pyarrow as pa

    seeds = range(first_seed, first_seed + count)
    recipes = [settings.recipe(seed) for seed in (seeds[:1] if settings.is_fixed else seeds)]
    batch = build_batch(seeds, recipes)
    kept = batch.facts["status"] == SOLVED
    columns: dict[str, Any] = {name: batch.facts[name][kept] for name in _FROM_KERNEL}
    columns |= {name: batch.recipes[field][kept] for name, field in _FROM_RECIPE.items()}
    columns["label"] = pa.array(LABELS).take(columns["tier"] - 1)
    for name, text in (("level", batch.levels), ("solution", batch.chains)):
        ends = np.concatenate(([0], batch.facts[name][kept])).astype(np.int32)
        buffers = pa.py_buffer(ends), pa.py_buffer(text)
        columns[name] = pa.StringArray.from_buffers(len(ends) - 1, *buffers)
    results = np.where(kept, outcomes.KEPT, outcomes.GAVE_UP).astype(np.uint8)
    return Block(results, batch.digests[kept], columns)


def check_row(
    row: Row, puzzle: Puzzle[Level, Move], settings: Settings | None
) -> Iterator[Finding]:
    level, chain = puzzle.level, puzzle.solution or ()
    if fault := chain_fault(level, chain):
        yield fault
    result = Solver(_CHECK_TIMEOUT_MS).solve(level)
    if result.tier is None:
        reason = f"the level is not proved: {result.status}"
        yield Unsettled(reason) if result.status == "gave_up" else reason
        return
    if not fault and tier_of(chain) != result.tier:
        yield f"the solution is of tier {tier_of(chain)}, but the level is of tier {result.tier}"
    yield from _tier_faults(level, result.tier, settings)
    truth = _columns_of(level, chain, result.tier)
    if settings is not None and "seed" in row:
        truth["level_number"] = settings.recipe(row["seed"]).level_number
        yield from _seed_faults(level, settings, row["seed"])
    yield from wrong_columns(row, truth)


def _tier_faults(level: Level, tier: int, settings: Settings | None) -> Iterator[str]:
    """The chain shows that its tier is enough. This shows, with no kernel, that no lower one is."""
    if tier > 1 and is_solved_by(level, tier - 1):
        yield f"the plain solver found an easier solution, with no step of tier {tier}"
    elif settings is not None and settings.builder > 1 and is_won_by(level, tier - 1):
        yield f"it can be won with no step of tier {tier}, which builder 2 rules out"


def _columns_of(level: Level, chain: tuple[Move, ...], tier: int) -> dict[str, object]:
    return {
        "label": LABELS[tier - 1],
        "tier": tier,
        "tier2_steps": sum(move.tier == 2 for move in chain),
        "tier3_steps": sum(move.tier == 3 for move in chain),
        "opening": len(rules.start(level).forest.opened),
        "width": level.width,
        "height": level.height,
        "trap_count": len(level.traps),
        "obstacle_count": level.count(Tile.OBSTACLE),
    }


def _seed_faults(level: Level, settings: Settings, seed: int) -> Iterator[str]:
    try:
        rebuilt = BoardBuilder(settings).build(seed)
    except BuildError as error:
        yield str(error)
    else:
        if str(rebuilt) != str(level):
            yield f"seed {seed} builds a different level"


class ForestRows(Rows):
    keeps_variants = True
    releases_gil = True
    difficulty_columns = ("tier", "tier3_steps", "tier2_steps", "length")
    variety_columns = ("level_number", "tier", "tier2_steps", "opening")
    build_block = staticmethod(build_block)
    check_row = staticmethod(check_row)
    pace = staticmethod(pace)
    reachable = staticmethod(reachable)

    def columns(self, settings: Settings | None) -> tuple[Column, ...]:
        return COLUMNS

    def unchecked(self, row: Row) -> list[str]:
        return [
            *super().unchecked(row),
            "that each exit takes a step of its tier, if builder 2 made it",
        ]

    def reprove(self, row: Row, puzzle: Puzzle[Level, Move], settings: Any) -> Iterator[Finding]:
        return _tier_faults(puzzle.level, tier_of(puzzle.solution or ()), settings)
