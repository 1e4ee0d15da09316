"""Forest-v1: levels of builder 2, and every provably safe cell as a target."""

from __future__ import annotations

from pathlib import Path

from gridproof.core.options import Preset
from gridproof.forest.learning.encoding import ForestEncoding
from gridproof.forest.position import position_of
from gridproof.forest.rules import State
from gridproof.forest.solve.analysis import analyse


class ForestV1(ForestEncoding):
    """Version 0's expert already sees only the view."""

    version = 1
    pool = Preset("The exit takes a step of the level's tier.", {"builder": 2})
    pool_file = Path(__file__).with_name("pool-v1.jsonl.xz")

    def targets(self, state: State) -> list[int]:
        if state.level.exit is not None and state.forest.is_unlocked:
            return [self._action(state.level.exit)]
        return [self._action(cell) for cell in analyse(position_of(state.forest)).safe]
