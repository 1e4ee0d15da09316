"""Levels from seeds. Every one has a path and needs no guess; `kernels/build.py` says how."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from gridproof.core.arguments import checked
from gridproof.core.errors import BuildError, SettingsError, counted
from gridproof.core.random import check_seed
from gridproof.forest.build.recipe import ROOM, Recipe
from gridproof.forest.constants import GAVE_UP, SOLVED
from gridproof.forest.level import Level
from gridproof.forest.settings import Settings

if TYPE_CHECKING:
    from gridproof.core.kernels.jit import Array

_TRIAL_SEEDS = 3


class BoardBuilder:
    """The same settings and seed give the same level, on every machine and in every release."""

    @checked
    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()

    @checked
    def build(self, seed: int) -> Level:
        """Raises BuildError where the guarantee cannot be met."""
        recipe = self.settings.recipe(seed)
        batch = build_batch([check_seed(seed)], [recipe])
        if (status := batch.facts["status"][0]) != SOLVED:
            raise BuildError(f"seed {seed}: {_failure(recipe, status)}")
        document = json.loads(batch.levels.tobytes().decode())
        room = Level(document["room"]["rows"]) if "room" in document else None
        return Level(document["rows"], room)


class Batch(NamedTuple):
    """What the kernel made of some seeds. The texts are JSON, one seed's after another's."""

    recipes: Array
    facts: dict[str, Array]
    digests: Array
    levels: Array
    chains: Array


def build_batch(seeds: Sequence[int], recipes: Sequence[Recipe]) -> Batch:
    """Build each seed by its own recipe, or all by a single one."""
    import numpy as np

    from gridproof.forest.build.kernels import block
    from gridproof.forest.solve.kernels.workspace import workspace

    room, count = _room(), len(seeds)
    copies = 1 if len(recipes) == count else count
    table = np.array(recipes, room.dtype).repeat(copies)
    cells = sum(one.width * one.height + one.doors * ROOM.width * ROOM.height for one in recipes)
    facts, digests = np.zeros((count, len(block.FACTS)), np.int64), np.zeros(count, np.uint64)
    levels = np.empty(copies * cells + count * block.LEVEL_BYTES, np.uint8)
    chains = np.empty(copies * cells * block.CHAIN_BYTES_PER_CELL + 8, np.uint8)
    inputs = np.array(seeds, np.int64), table, room
    with workspace() as memory:
        block.build_seeds(memory, *inputs, facts, digests, levels, chains, np.zeros(9, np.uint64))
    level_end, chain_end = facts[-1, -2:].tolist() if count else (0, 0)
    named = dict(zip(block.FACTS, facts.T, strict=True))
    return Batch(table, named, digests, levels[:level_end], chains[:chain_end])


@cache
def _room() -> Array:
    import numpy as np

    return np.array([ROOM], [(name, np.int64) for name in Recipe._fields])


def trial_effort(settings: Settings) -> int:
    """The mean effort that a few seeds take, at the ends of the settings' ranges.

    Raises SettingsError if none of them gives a board. Effort is counted in cells played over, so
    the answer is the same on every machine.
    """
    recipes = list(dict.fromkeys(settings.extremes()))[:2]
    seeds = [seed for _ in recipes for seed in range(_TRIAL_SEEDS)]
    facts = build_batch(seeds, [recipe for recipe in recipes for _ in range(_TRIAL_SEEDS)]).facts
    if SOLVED not in facts["status"]:
        raise SettingsError(_failure(recipes[0], facts["status"][0]))
    return int(facts["effort"].mean())


def _failure(recipe: Recipe, status: int) -> str:
    density = recipe.traps / (recipe.width * recipe.height)
    wanted = f"{recipe.width}x{recipe.height} board with {counted(recipe.traps, 'trap')}"
    wanted += f" ({density:.0%} of its cells) that needs no guess"
    advice = f"Ask for {'fewer traps or ' * (recipe.traps > 1)}a larger board."
    if recipe.min_tier > 1:
        wanted += f" and is of tier {recipe.min_tier}" + " or more" * (recipe.min_tier < 3)
        advice = "Lower --min-tier, or bring the traps nearer to a fifth of the cells."
        if recipe.guards_exit and recipe.exits:
            wanted += " on the way to the exit"
    cause = "the solver's work budget" if status == GAVE_UP else "its limit of repairs"
    return f"the builder found no {wanted} within {cause}. {advice}"
