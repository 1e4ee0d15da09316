"""The columns of an observation.

Trained policies depend on these numbers, so a change to one needs a new version of the environment.
"""

# Those before ABILITIES are about one tile, and the others about the game.
KIND, TILE_X, TILE_Y, RELIC, WARDENS, WARDENS_NEXT = range(6)
OPEN, UNEXPLORED, RUBBLE = range(6, 18, 4)
HEROES, ABILITIES = range(18, 28, 5)
OIL, CARRIED, DECK, PLACING, NEXT, NEXT_RELIC, ASIDE, ASIDE_RELIC, COLUMNS = range(28, 37)

MAX_TURNS = 200
"""Where no oil burns, a game is cut off after this many turns."""
