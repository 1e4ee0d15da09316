"""A game's encoding at the right side, and the name of its environment."""

from gridproof.core.contracts.encoding import Encoding
from gridproof.core.contracts.game import Game
from gridproof.core.errors import SettingsError, quoted
from gridproof.core.options import read_number


def encoding_for(game: Game, needed: int, side: object = None) -> Encoding:
    """The encoding at the side that the user asks for, or else at the usual one if boards fit."""
    kind: type[Encoding] = game.part("encoding")
    if side is None:
        return kind(game, max(needed, kind.usual_side))
    chosen = read_number("side", side, 1, kind.most_side)
    if chosen < needed:
        raise SettingsError(f"side {quoted(side)} is too small: these boards need {needed}")
    return kind(game, chosen)


def environment_id(game: str) -> str:
    return f"gridproof/{game.title().replace('_', '')}-v0"
