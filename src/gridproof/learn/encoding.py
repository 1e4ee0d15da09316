"""A game's encoding at the right version and side, and the name of its environment."""

from typing import Any

from gymnasium.spaces import Box

from gridproof.contracts.encoding import Encoding
from gridproof.contracts.game import Game, Part
from gridproof.core.errors import SettingsError, quoted
from gridproof.core.options import read_number

VERSIONS: tuple[Part, ...] = ("encoding", "encoding_v1")
"""The part of a game that gives each version of its environment."""


def read_version(given: object) -> int:
    return read_number("env_version", given, 0, len(VERSIONS) - 1)


def kind_of(game: Game, version: int) -> type[Encoding]:
    kind: type[Encoding] = game.part(VERSIONS[read_version(version)])
    return kind


def encoding_for(game: Game, needed: int, side: object = None, version: int = 0) -> Encoding:
    """The encoding at the side that the user asks for, or else at the usual one if boards fit."""
    kind = kind_of(game, version)
    if side is None:
        return kind(game, max(needed, kind.usual_side))
    chosen = read_number("side", side, 1, kind.most_side)
    if chosen < needed:
        raise SettingsError(f"side {quoted(side)} is too small: these boards need {needed}")
    return kind(game, chosen)


def shown_shape(encoding: Encoding) -> tuple[int, ...]:
    """The shape in which a learner gets an observation.

    Stable-Baselines3 takes any array of three axes for an image, and warns of one with two.
    """
    return (encoding.space.low.size,) if encoding.version else encoding.space.shape


def shown_space(encoding: Encoding) -> "Box[Any]":
    space, shape = encoding.space, shown_shape(encoding)
    return Box(space.low.reshape(shape), space.high.reshape(shape), shape, space.dtype.type)


def environment_id(game: str, version: int = 0) -> str:
    return f"gridproof/{game.title().replace('_', '')}-v{version}"
