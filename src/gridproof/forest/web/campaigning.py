"""Forest in a campaign: an adventure on the maker's terms, over built or sketched boards."""

import math
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from gridproof import forest
from gridproof.contracts.campaigning import Campaigning, Layout, Starter, Table
from gridproof.core.errors import LevelError, SettingsError, located
from gridproof.core.files import read_file
from gridproof.core.options import Options, read_number
from gridproof.core.puzzle import Puzzle, Report
from gridproof.core.readings import JSON, read_as
from gridproof.forest import campaign
from gridproof.forest.build import sketch as sketches
from gridproof.forest.constants import MAX_SIDE
from gridproof.forest.formats import FORMATS
from gridproof.forest.settings import DEFAULT_SIDE, DEFAULT_TRAPS, from_options

Amount = Annotated[int, Field(ge=0, le=9999)]

_TABLES = """
# The terms of the adventure. A chapter or a level may change any with a table of its own, as in
# adventure = { shop = true, treasure = 30 }
[adventure]
treasure = 15       # Coins for each treasure.
gift_percent = 20   # The chance of a map or a pick after a level.
shop_every = 5      # The shop opens after every fifth level. 0 is never.
prices = { map = 50, pick = 80, gem = 10 }
"""
_BEND = """\
S.....###
......###
..$...###
.........
###......
###...$..
###.....E
"""
_LEVELS = """
# `design` writes each level's file from its table. Delete the file to have it made again.
[[chapter.level]]
file = "levels/edge.txt"
name = "The forest's edge"
tip = "A number counts the traps in the eight cells around it."
hints = ["Look for a number with just as many hidden neighbours as traps."]
design = { size = "6x6", traps = 5, max_tier = 1, seed = 1 }

[[chapter.level]]
file = "levels/glade.txt"
name = "The glade"
tip = "Gather every treasure: a shop waits after this level."
design = { size = "7x7", traps = 8, max_tier = 1, seed = 2 }
adventure = { shop = true }

# A sketch keeps its shape, and gets its traps dealt. S is the start, E the exit, # a rock and $ a
# treasure.
[[chapter.level]]
file = "levels/bend.txt"
name = "Round the bend"
design = { sketch = "sketches/bend.txt", traps = 8, max_tier = 2, seed = 3 }
"""


class Prices(Table):
    map: Amount = campaign.PRICES["map"]
    pick: Amount = campaign.PRICES["pick"]
    gem: Amount = campaign.PRICES["gem"]


class Adventure(Table):
    coins: Amount = 0
    """These three are for a player who brings nothing from an earlier level."""
    maps: Amount = 1
    picks: Amount = 1
    treasure: Amount = campaign.treasure_value(1)
    gift_percent: Annotated[int, Field(ge=0, le=100)] = campaign.GIFT_PERCENT
    prices: Prices = Prices()
    shop_every: Amount = campaign.SHOP_EVERY
    shop: bool | None = None

    def terms(self, number: int, is_last: bool) -> campaign.Terms:
        is_due = self.shop_every > 0 and number % self.shop_every == 0
        has_shop = not is_last and (is_due if self.shop is None else self.shop)
        return campaign.Terms(self.prices.model_dump(), self.gift_percent, has_shop)


class ForestCampaigning(Campaigning):
    adventure = Adventure
    design_files = ("sketch",)
    starter = Starter(_LEVELS, {"sketches/bend.txt": _BEND}, _TABLES)

    def make(self, settings: Options, seed: int) -> Puzzle[Any, Any]:
        if "sketch" not in settings:
            return Puzzle(forest.BoardBuilder(from_options(settings)).build(seed))
        if others := sorted(settings.keys() - {"sketch", "traps", "min_tier", "max_tier"}):
            raise SettingsError(f"{others[0]} does not go with a sketch, which gives the shape")
        shape = _read_sketch(settings["sketch"])
        usual = len(shape.ground) * DEFAULT_TRAPS // DEFAULT_SIDE**2 + len(shape.traps)
        traps = read_number("traps", settings.get("traps", usual), 1, MAX_SIDE**2)
        least = read_number("min_tier", settings.get("min_tier", 1), 1, 3)
        most = read_number("max_tier", settings.get("max_tier", 3), least, 3)
        return Puzzle(sketches.deal(shape, traps, range(least, most + 1), seed))

    def drawing(self, puzzle: Puzzle[Any, Any]) -> str:
        return str(puzzle.level)

    def difficulty(self, level: forest.Level, solved: Report) -> float:
        return float(solved.fields["tier"] + math.log2(1 + len(level.traps)))

    def likeness(self, level: forest.Level) -> Layout:
        width, height = level.width, level.height
        upright = [
            frozenset((width, height, xs[x], ys[y]) for x, y in level.traps)
            for xs in (range(width), range(width)[::-1])
            for ys in (range(height), range(height)[::-1])
        ]
        turned = [frozenset((h, w, y, x) for w, h, x, y in image) for image in upright]
        return Layout(upright + turned)


def _read_sketch(path: Path) -> forest.Level:
    with located(path.name):
        if len(documents := read_as([JSON, *FORMATS], read_file(path)) or []) != 1:
            raise LevelError("a sketch is one grid, with S for its start")
        return forest.read(documents[0]).level
