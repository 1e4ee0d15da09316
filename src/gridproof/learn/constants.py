"""The names of the planes and columns of every game's observations, gathered from the games."""

from typing import TYPE_CHECKING

from gridproof.core.learning import constants as shared
from gridproof.games import GAMES, game_named
from gridproof.learn.encoding import kind_of

if TYPE_CHECKING:

    def __getattr__(name: str) -> int: ...


for _layout in (shared, *(kind_of(game_named(name)).layout for name in GAMES)):
    for _name in filter(str.isupper, dir(_layout)):
        globals().setdefault(_name, getattr(_layout, _name))
