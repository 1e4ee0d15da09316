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
