"""The layouts of observations. This file is part of the kernel cache's key.

Trained policies depend on these numbers, so a change to one needs a new version of the environment.
"""

# Rockets. Each of the first six names is four planes: north, east, south and west.
WALL, GAP, MOUSE, CAT, ARROW, STOCK = range(0, 24, 4)
FLOOR, ROCKET, HOLE, ARROWS_LEFT, ARCADE, ROCKETS_PLANES = range(24, 30)

# Forest. The first nine planes are the numbers 0 to 8.
HIDDEN, SPRUNG, OBSTACLE, EXIT, START, UNLOCKED, TRAPS, TRAPS_HIGH, FOREST_PLANES = range(9, 18)

# Dungeon's columns. Those before ABILITIES are about one tile, and the others about the game.
KIND, TILE_X, TILE_Y, RELIC, WARDENS, WARDENS_NEXT = range(6)
OPEN, UNEXPLORED, RUBBLE = range(6, 18, 4)
HEROES, ABILITIES = range(18, 28, 5)
OIL, CARRIED, DECK, PLACING, NEXT, NEXT_RELIC, ASIDE, ASIDE_RELIC, COLUMNS = range(28, 37)

MOST = 255
"""A count in a plane stops here."""

# How a game in a vector environment stands.
PLAYING, WON, LOST = range(3)
NOTHING = -1
"""In place of an action or of a new level: leave this game as it is."""
