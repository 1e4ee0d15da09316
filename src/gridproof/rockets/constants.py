"""Numbers that Python code and kernels share. This file is part of the kernel cache's key."""

MIN_SIDE, MAX_SIDE = 2, 32
MAX_TILES = MAX_SIDE * MAX_SIDE
MAX_SPRITES = MAX_TILES
"""The most mice that a level may have, and the most cats."""
MAX_ARROWS = 64

# Movement, in units and ticks.
TILE = 30
MOUSE_SPEED, CAT_SPEED = 3, 2
MOUSE_TICKS, CAT_TICKS = TILE // MOUSE_SPEED, TILE // CAT_SPEED
REACH = 10
"""A cat eats a mouse that is closer than this."""
HITS_TO_BREAK = 2

ACTION_SIDE = 14
"""The side of the grid that numbers actions, unless the board's longer side is more."""

# What a layout's digest is made of.
WALL_MARK, GAP_MARK, MOUSE_MARK, CAT_MARK, ROCKET_MARK, HOLE_MARK = range(1, 7)

# A tile of a board array (see `batch.py`). Add a direction to the first five to get a bit's place.
WALL_BITS, MOUSE_BITS, CAT_BITS, SECOND_CAT_BITS, ARROW_BITS = 0, 4, 8, 12, 16
ROCKET, HOLE = 1 << 20, 1 << 21
NO_ARROW = 1 << 22
"""Keeps the solver from placing an arrow on this tile."""

# The columns of a numbers array, which with its seed decides a board.
WIDTH, HEIGHT, WALLS, MICE, ROCKETS, CATS, HOLES, GAPS, BUDGET = range(9)

# The random streams of a seed.
NUMBER_STREAM, WALL_STREAM, PIECE_STREAM, GAP_STREAM = range(4)
FLIPS_PER_TILE = 8

# How a run ends, in the order of `batch.OUTCOMES`.
WON, EATEN, FELL, CAT_IN_ROCKET, LOOP = range(5)
