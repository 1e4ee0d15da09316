"""A game's encoding at the right side, and the name of its environment."""

from operator import index
from typing import Any

from gymnasium.spaces import Box

from gridproof.contracts.encoding import Encoding
from gridproof.contracts.game import Game
from gridproof.contracts.native import Native
from gridproof.core.errors import IllegalMoveError, SettingsError, quoted
from gridproof.core.options import read_number


def encoding_for(game: Game, needed: int, side: object = None) -> Encoding:
    """The encoding at the side that the user asks for, or else at the usual one if boards fit."""
    kind = game.encoding()
    if side is None:
        return kind(game, max(needed, kind.usual_side))
    chosen = read_number("side", side, 1, kind.most_side)
    if chosen < needed:
        raise SettingsError(f"side {quoted(side)} is too small: these boards need {needed}")
    return kind(game, chosen)


def native_for(game: Game, encoding: Encoding) -> Native:
    return (game.native() if game.native else Native)(encoding)


def shown_shape(encoding: Encoding) -> tuple[int, ...]:
    """The shape in which a learner gets an observation.

    Stable-Baselines3 takes any array of three axes for an image, and warns of one with two.
    """
    return (encoding.space.low.size,)


def shown_space(encoding: Encoding) -> "Box[Any]":
    space, shape = encoding.space, shown_shape(encoding)
    return Box(space.low.reshape(shape), space.high.reshape(shape), shape, space.dtype.type)


def environment_id(game: str) -> str:
    return f"gridproof/{game.title().replace('_', '')}-v1"


def read_action(action: Any, actions: int) -> int:
    try:
        if not isinstance(action, bool) and 0 <= index(action) < actions:
            return index(action)
    except TypeError:
        pass
    raise IllegalMoveError(
        f"actions are whole numbers from 0 to {actions - 1}, not {quoted(action)}"
    )
