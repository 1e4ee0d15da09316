"""Dungeon in a campaign: its levels come from the builder, and are ranked by their decks."""

import math
from typing import Any

from gridproof import dungeon
from gridproof.contracts.campaigning import Campaigning, Layout, Starter
from gridproof.core.options import Options
from gridproof.core.puzzle import Puzzle, Report
from gridproof.dungeon.settings import from_options

_LEVELS = """
# `design` writes each level's file from its table. Delete the file to have it made again.
[[chapter.level]]
file = "levels/cellar.json"
name = "The cellar"
tip = "Find three relics, and bring them home before the oil runs out."
hints = ["Walk into a doorway to turn up the next tile."]
design = { heroes = 1, tiles = 12, difficulty = "easy", seed = 1 }

[[chapter.level]]
file = "levels/crypt.json"
name = "The crypt"
tip = "Two heroes can explore in two directions."
design = { heroes = 2, tiles = 14, difficulty = "normal", seed = 20 }
"""


class DungeonCampaigning(Campaigning):
    starter = Starter(_LEVELS)

    def make(self, settings: Options, seed: int) -> Puzzle[Any, Any]:
        proved = dungeon.BoardBuilder(from_options(settings)).first_from(seed)
        return Puzzle(proved.level, proved.plan.solution)

    def difficulty(self, level: dungeon.Level, solved: Report) -> float:
        return 2 * math.log2(len(level.deck))

    def likeness(self, level: dungeon.Level) -> Layout:
        return Layout([frozenset(enumerate(level.deck))])
