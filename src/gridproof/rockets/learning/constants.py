"""The planes of an observation.

Trained policies depend on these numbers, so a change to one needs a new version of the environment.
"""

# Each of the first six names is four planes: north, east, south and west.
WALL, GAP, MOUSE, CAT, ARROW, STOCK = range(0, 24, 4)
FLOOR, ROCKET, HOLE, ARROWS_LEFT, ARCADE, ROCKETS_PLANES = range(24, 30)
