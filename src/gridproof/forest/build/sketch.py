"""Dealing traps into a shape that a maker has drawn, so that it needs no guess."""

from collections.abc import Iterable
from dataclasses import replace

from gridproof.core.errors import BuildError, SettingsError, counted
from gridproof.core.grid import Cell
from gridproof.core.random import Random
from gridproof.forest import rules
from gridproof.forest.level import Level, Tile
from gridproof.forest.position import marked
from gridproof.forest.solve.solver import Result, Solver

_DEALS, _REPAIRS = 20, 300
_SOLVER = Solver(timeout_ms=20)


def free_cells(sketch: Level) -> list[Cell]:
    """Where a trap may be dealt. The start's neighbours stay safe, to give an opening."""
    opening = sketch.neighbours[sketch.start]
    return [cell for cell in sketch.find(Tile.EMPTY) if cell not in opening]


def deal(sketch: Level, traps: int, tiers: range, seed: int) -> Level:
    """The sketch with traps added until it has so many. All that it shows stays where it is.

    A deal is repaired by moving one trap at a time, and a move stays unless the solver then gets
    less far.
    """
    free, count = free_cells(sketch), traps - len(sketch.traps)
    if not 0 < count < len(free):
        raise SettingsError(
            f"the sketch has {counted(len(sketch.traps), 'trap')} and room for "
            f"{max(len(free) - 1, 0):,} more, so it cannot be dealt up to {traps:,}"
        )
    if _SOLVER.solve(sketch).status == "no_path":
        raise SettingsError("the sketch cannot be won even before any trap is dealt")
    random = Random(seed)
    for _ in range(_DEALS):
        cells, furthest = list(random.shuffled(free)), -1
        for _ in range(_REPAIRS):
            moved, trap, gap = [*cells], random.below(count), random.between(count, len(free) - 1)
            moved[trap], moved[gap] = moved[gap], moved[trap]
            result = _SOLVER.solve(level := _with_traps(sketch, moved[:count]))
            if result.solved and result.tier in tiers and _is_a_puzzle(level):
                return level
            if (reach := _reach(level, result)) >= furthest:
                cells, furthest = moved, reach
    raise BuildError(
        f"found no deal of {counted(traps, 'trap')} at these tiers that needs no guess; "
        "ask for fewer traps, or widen the sketch's narrow places"
    )


def _with_traps(sketch: Level, cells: Iterable[Cell]) -> Level:
    return replace(sketch, rows=marked(sketch.rows, cells, Tile.TRAP))


def _is_a_puzzle(level: Level) -> bool:
    state = rules.start(level)
    return state.status == "playing" and not state.forest.is_unlocked


def _reach(level: Level, result: Result) -> int:
    """How many of the forest's traps the solver finds."""
    return len({move.cell for move in result.steps} & level.traps)
