"""The names of the planes and columns of every game's observations, gathered from the games."""

from typing import TYPE_CHECKING

from gridproof.core.kernels import constants as shared
from gridproof.games import all_games

if TYPE_CHECKING:

    def __getattr__(name: str) -> int: ...


_layouts = [game.encoding().layout for game in all_games() if game.encoding]
for _layout in (shared, *_layouts):
    for _name in filter(str.isupper, dir(_layout)):
        globals().setdefault(_name, getattr(_layout, _name))
