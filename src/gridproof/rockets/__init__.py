"""Rockets: place a few arrows, press Start, and get every mouse into a rocket."""

from typing import TYPE_CHECKING

from gridproof.core.arguments import check_arguments
from gridproof.rockets.build.builder import BoardBuilder
from gridproof.rockets.formats.document import dumps, loads, read, read_move, write, write_move
from gridproof.rockets.formats.drawing import draw, read_drawing
from gridproof.rockets.formats.shoko import read_shoko
from gridproof.rockets.level import Arrow, Level, Stock
from gridproof.rockets.play import Remove, State, apply, legal_moves, start
from gridproof.rockets.rules import Replay, Start, replay
from gridproof.rockets.settings import Settings
from gridproof.rockets.solve.difficulty import DifficultyScorer
from gridproof.rockets.solve.rating import rate
from gridproof.rockets.solve.solver import BFSSolver, Result, Solver
from gridproof.rockets.symmetry import rotated
from gridproof.rockets.views import hint, view

if TYPE_CHECKING:
    from gridproof.rockets.designer.tools import Critique, critique, design, mutate
else:

    def __getattr__(name: str) -> object:
        """A maker's tools load on first use, so that a published game can do without them."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from gridproof.rockets.designer import tools

        return getattr(tools, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


__all__ = [
    "Arrow",
    "BFSSolver",
    "BoardBuilder",
    "Critique",
    "DifficultyScorer",
    "Level",
    "Remove",
    "Replay",
    "Result",
    "Settings",
    "Solver",
    "Start",
    "State",
    "Stock",
    "apply",
    "critique",
    "design",
    "draw",
    "dumps",
    "hint",
    "legal_moves",
    "loads",
    "mutate",
    "rate",
    "read",
    "read_drawing",
    "read_move",
    "read_shoko",
    "replay",
    "rotated",
    "start",
    "view",
    "write",
    "write_move",
]

check_arguments(globals())
