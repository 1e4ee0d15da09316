"""Numbers that the rules and the kernels share. This file is part of the kernel cache's key."""

SIDE = 4
"""Squares along the side of a tile."""
RELIC_SPOT = (2, 1)
"""The square of its tile on which a relic lies, however the tile is turned."""

WALK = 6
RUN = 8
RELICS = 3
DRAIN = 2
"""The oil that a warden takes."""

MAX_HEROES = 5
MIN_TILES = 12
MAX_TILES = 40
MAX_OIL = 999

HINTS_VERSION = 1
"""Fair levels rest on it, so its moves never change. Better hints must stand beside it."""

# The doorways of the eight tiles before they are turned: north 1, east 2, south 4, west 8.
STRAIGHT, BEND, FORK, CROSSING = 0b0101, 0b0011, 0b1011, 0b1111
BASIC_MIX = (STRAIGHT, BEND, BEND, FORK, FORK, FORK, CROSSING, CROSSING)

# How kernels name things. A walk is the number of its square, so other moves start above those.
NO_ABILITY, SWAPPER, RUNNER, CLEARER = range(4)
MOST_TILES = MAX_TILES + 1
SPOTS = SIDE * SIDE
MOST_SQUARES = MOST_TILES * SPOTS
PLACE = MOST_SQUARES
CLEAR = PLACE + 4
SWAP = CLEAR + 4
NOWHERE = -1
FAR = 10_000
COST_OF_OIL = 4
"""Playouts count in units of which a tile between a hero and home costs one."""
NEVER = 2**40
"""The cost of a playout that goes round in circles."""
