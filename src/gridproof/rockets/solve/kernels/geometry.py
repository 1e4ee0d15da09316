"""Walls, neighbours and near misses, for every kernel that moves a sprite."""

from itertools import product

import numpy as np

from gridproof.core.kernels.jit import Array, helper
from gridproof.rockets.constants import CAT_SPEED, CAT_TICKS, MOUSE_SPEED, MOUSE_TICKS, REACH, TILE
from gridproof.rockets.solve.kernels.bits import wide

STEP_X, STEP_Y = np.array([0, 1, 0, -1]), np.array([-1, 0, 1, 0])
_TURNS = (0, 1, 3, 2)
_WAYS_OUT = np.array(
    [
        [next((way for turn in _TURNS if not walls >> (way := (heading + turn) % 4) & 1), -1)
         for heading in range(4)]
        for walls in range(16)
    ]
)  # fmt: skip
_HEADINGS_OUT = (_WAYS_OUT[:, None] == np.arange(4)[:, None]) @ (1 << np.arange(4))

PERIOD = 30
"""Ticks in which a mouse takes three steps and a cat two."""
SLICE = 5
"""Sprites meet tiles only on multiples of this many ticks."""


def _first_bites() -> Array:
    """For two steps that share a tile: how far into a slice the cat eats the mouse, or 0.

    The axes are the slice of the period; which ends are shared, as `2 * mouse's + cat's` with 0 for
    the tile left and 1 for the tile ahead; the mouse's direction; and the cat's.
    """
    table = np.zeros((PERIOD // SLICE, 4, 4, 4), np.uint8)
    x, y = STEP_X.tolist(), STEP_Y.tolist()
    for part, ends, mouse, cat in product(*map(range, table.shape)):
        start = SLICE * part
        for tick in range(SLICE, 0, -1):
            ran = MOUSE_SPEED * (start % MOUSE_TICKS + tick) - TILE * (ends // 2)
            crept = CAT_SPEED * (start % CAT_TICKS + tick) - TILE * (ends % 2)
            dx, dy = ran * x[mouse] - crept * x[cat], ran * y[mouse] - crept * y[cat]
            if dx * dx + dy * dy < REACH * REACH:
                table[part, ends, mouse, cat] = tick
    return table


_FIRST_BITES = _first_bites()


@helper
def way_out(walls: int, heading: int) -> int:
    """Straight, else right, else left, else back. -1 when boxed in."""
    return wide(_WAYS_OUT[walls & 15, heading])


@helper
def headings_out(walls: int, way: int) -> int:
    """The headings whose way out is this one, a bit for each."""
    return wide(_HEADINGS_OUT[walls & 15, way & 3])


@helper
def neighbour(x: int, y: int, way: int, width: int, height: int) -> int:
    """The number of the tile on that side, on the torus."""
    x, y = x + STEP_X[way], y + STEP_Y[way]
    x = width - 1 if x < 0 else 0 if x == width else x
    y = height - 1 if y < 0 else 0 if y == height else y
    return y * width + x


@helper
def bite(part: int, mouse_from: int, mouse_to: int, cat_from: int, cat_to: int) -> int:
    """The tick of slice `part`, from 1, at which a cat eats a mouse, or 0. The rest are states.

    Steps that share no tile are a whole tile apart. On a board two tiles wide they may share both.
    """
    first = 0
    for ends in range(4):
        if (mouse_to if ends & 2 else mouse_from) >> 2 == (cat_to if ends & 1 else cat_from) >> 2:
            tick = wide(_FIRST_BITES[part, ends, mouse_to & 3, cat_to & 3])
            if tick and (tick < first or not first):
                first = tick
    return first
