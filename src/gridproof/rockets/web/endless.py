"""Random puzzles from a seed, for the endless and daily runs of pool 0.

Links depend on everything here, so a recipe may never change. Add a mode instead.
"""

from dataclasses import replace

from gridproof import rockets
from gridproof.core.constants import KEPT, MAX_SEED
from gridproof.core.errors import BuildError
from gridproof.core.random import Random
from gridproof.rockets.parts import BASE

_BLOCK = 64
_MOST_BLOCKS = 400
# The timeout is far more than such boards need, so a faster solver picks the same ones.
_SHARED = {"rockets": 1, "max_solutions": 6, "no_freebies": True, "timeout_ms": 1000}
_RECIPES = (
    {"arrows": 2, "size": "6x5-6", "walls": "6-11", "mice": "2-4", "cats": 0, "holes": "1-3"},
    {"arrows": 2, "size": "6-7x6", "walls": "7-13", "mice": "2-4", "cats": 1, "holes": "1-2"},
    {"arrows": 3, "size": "7x6-7", "walls": "9-15", "mice": "3-5", "cats": 1, "holes": "2-4"},
    {"arrows": 4, "size": "7-8x7", "walls": "12-18", "mice": "5-6", "cats": "1-2", "holes": "4-5"},
    {"arrows": 5, "size": "8x7", "walls": "14-18", "mice": 7, "cats": 1, "holes": "6-7"},
)
_STAGES_PER_RECIPE = 3
DAILY_STAGE = 7


def puzzle(seed: int, stage: int) -> tuple[rockets.Level, tuple[rockets.Arrow, ...]]:
    """A level with one arrow to spare, and a shortest solution. Stages count from 1."""
    import numpy as np

    from gridproof.rockets.build.candidates import Candidates
    from gridproof.rockets.solve.fast import arrow_of

    recipe = _RECIPES[min((stage - 1) // _STAGES_PER_RECIPE, len(_RECIPES) - 1)]
    settings = BASE.source.settings(_SHARED, recipe, {"min_arrows": recipe["arrows"]})
    first = Random(seed, stream=stage).below(MAX_SEED - _BLOCK * _MOST_BLOCKS)
    for block in range(_MOST_BLOCKS):
        start = first + block * _BLOCK
        kept = Candidates(settings, np.arange(start, start + _BLOCK, dtype=np.int64))
        if len(kept.tasks):
            level = rockets.BoardBuilder(settings).deal(start + kept.outcomes.tolist().index(KEPT))
            solution = tuple(map(arrow_of, kept.solution[0, : kept.tasks["length"][0]].tolist()))
            return replace(level, arrows=len(solution) + 1), solution
    raise BuildError(f"seed {seed} gave no puzzle for stage {stage}; try another")
