"""Rockets in a campaign: its levels come from the designer, and are ranked by their rating."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gridproof import rockets
from gridproof.contracts.campaigning import Campaigning, Likeness, Starter
from gridproof.core.options import Options
from gridproof.core.puzzle import Puzzle, Report
from gridproof.rockets.solve.rating import rate

SHIPPED = Path(__file__).with_name("campaigns")

_DOOR = """\
arrows: 1
+---+---+---+---+---+
|M>   .   .   .   . |
+   +---+   +---+   +
| . | .   .   . | . |
+   +   +   +   +   +
| . | .   R   . | . |
+   +---+---+---+   +
| .   .   .   .  M< |
+---+---+---+---+---+
"""
_LEVELS = """
# A level is a file that you draw. M is a mouse, C a cat, R a rocket and O a hole.
[[chapter.level]]
file = "levels/door.txt"
name = "Side door"
tip = "Click a tile to place an arrow, and again to turn it. Then press Start."
hints = ["Press Start, and watch where the mice go.", "The yard has only one way in."]

# Or describe a level, and `design` writes its file. Delete the file to have it made again.
[[chapter.level]]
file = "levels/corner.txt"
name = "Round the corner"
tip = "At a wall a mouse turns right if it can, else left, else back."
design = { idea = "wall", size = "6x5", arrows = 1, cats = 0, seed = 1 }

[[chapter.level]]
file = "levels/cat.txt"
name = "Mind the cat"
tip = "A cat eats any mouse that it meets."
design = { idea = "dodge", size = "6x5", arrows = 1, cats = 1, seed = 2 }
"""


class RocketsCampaigning(Campaigning):
    emblems = ("wall", "hole", "mouse", "cat", "crack", "arrow", "gap", "rocket")
    design_files = ("sketch", "like")
    starter = Starter(_LEVELS, {"levels/door.txt": _DOOR})

    def shipped(self) -> Sequence[Path]:
        files = SHIPPED.glob("*/campaign.toml")
        return sorted(files, key=lambda path: (path.parent.name != "lessons", path))

    def make(self, settings: Options, seed: int) -> Puzzle[Any, Any]:
        (designed,) = rockets.design(1, workers=1, seed=seed, **settings)
        return Puzzle(designed.level, designed.solution)

    def drawing(self, puzzle: Puzzle[Any, Any]) -> str:
        return rockets.draw(puzzle.level, puzzle.solution)

    def difficulty(self, level: rockets.Level, solved: Report) -> float | None:
        return rate(level)

    def likeness(self, level: rockets.Level) -> Likeness:
        from gridproof.rockets.designer.review import measures

        return measures.Likeness(level)
