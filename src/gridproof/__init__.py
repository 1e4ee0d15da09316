"""Grid games in which every level comes with proof that it can be won.

The games are `gridproof.rockets`, `gridproof.forest` and `gridproof.dungeon`, and the learning kit
is `gridproof.learn`. Only names in an `__all__` are public.
"""

from gridproof.api import generate, load, verify
from gridproof.core.arguments import check_arguments
from gridproof.core.errors import (
    BuildError,
    GridproofError,
    IllegalMoveError,
    LevelError,
    SettingsError,
)
from gridproof.core.grid import Cell, Direction
from gridproof.core.version import __version__

__all__ = [
    "BuildError",
    "Cell",
    "Direction",
    "GridproofError",
    "IllegalMoveError",
    "LevelError",
    "SettingsError",
    "__version__",
    "generate",
    "load",
    "verify",
]

check_arguments(globals())
