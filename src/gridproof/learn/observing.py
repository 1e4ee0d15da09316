"""Any state of a game as a policy sees it."""

from __future__ import annotations

from typing import Any

from gridproof.contracts.encoding import Array
from gridproof.contracts.shown import encoding_for
from gridproof.core.errors import quoted
from gridproof.games import game_of


def observe(state: Any, side: int | None = None) -> tuple[Array, Array]:
    """The flat observation and the mask of an environment in a state, or at a level's start."""
    if (game := game_of(state)) is None:
        raise TypeError(f"expected a state or a level of a game, not {quoted(state)}")
    level, kind = getattr(state, "level", state), game.encoding()
    encoding = encoding_for(game, kind.side_of(level), side)
    if isinstance(state, game.kinds[0]):
        state = encoding.start(level)
    is_over = encoding.status(state) != "playing"
    return encoding.observe(state).ravel(), encoding.mask(state) | is_over
