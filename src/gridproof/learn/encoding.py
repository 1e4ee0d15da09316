"""Finding the parts of a game that the learning kit uses."""

from importlib import import_module

from gridproof.core.contracts.encoding import Encoding
from gridproof.core.contracts.game import Game
from gridproof.core.contracts.samples import Samples
from gridproof.core.errors import SettingsError, quoted
from gridproof.core.options import read_number


def kind_of(game: Game) -> type[Encoding]:
    kind: type[Encoding] = import_module(f"gridproof.{game.name}.learning.encoding").ENCODING
    return kind


def samples_of(game: Game) -> type[Samples]:
    kind: type[Samples] = import_module(f"gridproof.{game.name}.learning.samples").SAMPLES
    return kind


def encoding_for(game: Game, needed: int, side: object = None) -> Encoding:
    """The encoding at the side that the user asks for, or else at the usual one if boards fit."""
    kind = kind_of(game)
    if side is None:
        return kind(game, max(needed, kind.usual_side))
    chosen = read_number("side", side, 1, kind.most_side)
    if chosen < needed:
        raise SettingsError(f"side {quoted(side)} is too small: these boards need {needed}")
    return kind(game, chosen)


def environment_id(game: str) -> str:
    return f"gridproof/{game.title().replace('_', '')}-v0"
