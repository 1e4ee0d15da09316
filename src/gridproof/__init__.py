"""Grid games in which every level comes with proof that it can be won.

The games are `gridproof.rockets`, `gridproof.forest` and `gridproof.dungeon`, and the learning kit
is `gridproof.learn`. Only names in an `__all__` are public.
"""

TYPE_CHECKING = False  # Importing `typing` takes longer than all else here.

if TYPE_CHECKING:
    from gridproof.api import generate, identify, load, load_track, save, stream, verify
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
    "identify",
    "load",
    "load_track",
    "save",
    "stream",
    "verify",
]


def __getattr__(name: str) -> object:
    """The names load on first use, since the program can catch Ctrl-C only after this file."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from gridproof import api
    from gridproof.core import arguments, errors, grid, version

    found = vars(api) | vars(errors) | vars(grid) | vars(version)
    public = {one: found[one] for one in __all__} | {"__all__": __all__, "__name__": __name__}
    arguments.check_arguments(public)
    globals().update(public)
    return public[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
