"""Dungeon-v1: fair levels, and the hints as the expert, since they never see the deck."""

from __future__ import annotations

from pathlib import Path

from gridproof.contracts.encoding import AnyPuzzle
from gridproof.core.options import Preset
from gridproof.dungeon import State
from gridproof.dungeon.learning.encoding import DungeonEncoding
from gridproof.dungeon.solve.hints import hinted_move


class DungeonV1(DungeonEncoding):
    version = 1
    pool = Preset("Levels that version 1 of the hints wins.", {"fair": 1})
    pool_file = Path(__file__).with_name("pool-v1.jsonl.xz")

    def plan(self, state: State, puzzle: AnyPuzzle) -> list[int]:
        return [] if state.is_over else [self.action_of(state, hinted_move(state))]
