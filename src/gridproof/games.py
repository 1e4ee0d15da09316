"""The one table of games. Code outside a game reaches it only through here."""

import os
from importlib import import_module

from gridproof.contracts.game import Game
from gridproof.core.errors import LevelError, SettingsError, quoted

GAMES = {
    "rockets": "gridproof.rockets.game",
    "forest": "gridproof.forest.game",
    "dungeon": "gridproof.dungeon.game",
}
"""The module that holds each game's `GAME`."""

# Games kept outside the package are named in the environment, which worker processes inherit.
GAMES |= {name: name for name in os.environ.get("GRIDPROOF_GAMES", "").replace(",", " ").split()}


def game_named(name: object) -> Game:
    """Load a game on first use, so that start-up does not pay for the others."""
    key = str(name).strip().lower()
    if key not in GAMES:
        raise LevelError(f"{quoted(name)} is not a game; the games are {', '.join(GAMES)}")
    try:
        game: Game = import_module(GAMES[key]).GAME
    except ModuleNotFoundError as error:
        if error.name != key:
            raise
        raise SettingsError(f"GRIDPROOF_GAMES names {key}, which is not on PYTHONPATH") from None
    return game


def all_games() -> list[Game]:
    return [game_named(name) for name in GAMES]


def game_of(value: object) -> Game | None:
    """The game that a level or a state belongs to."""
    return next((game for game in map(game_named, GAMES) if isinstance(value, game.kinds)), None)
