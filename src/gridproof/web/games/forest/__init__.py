"""Forest in the browser."""

from gridproof.web.games.forest.playable import ForestPlayable
from gridproof.web.games.forest.trek import Trek
from gridproof.web.playable import Playable

PLAYABLE: Playable[Trek] = ForestPlayable()
