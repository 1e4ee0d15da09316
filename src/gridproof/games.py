"""The one table of games. Code outside a game reaches it only through here."""

from importlib import import_module

from gridproof.core.errors import LevelError, quoted
from gridproof.core.game import AnyGame

GAMES = {
    "rockets": "Route mice into rockets with the fewest arrows.",
    "forest": "Cross a trap-filled forest by minesweeper logic, with no guess.",
    "dungeon": "Explore a dungeon that grows tile by tile.",
}


def game_named(name: object) -> AnyGame:
    """Load a game on first use, so that start-up does not pay for the others."""
    key = str(name).strip().lower()
    if key not in GAMES:
        raise LevelError(f"{quoted(name)} is not a game; the games are {', '.join(GAMES)}")
    game: AnyGame = import_module(f"gridproof.{key}.game").GAME
    return game
