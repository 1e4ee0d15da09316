"""Just enough raster drawing for `rgb_array` frames, so that rendering needs no imaging library.

A stamp is a square of booleans the size of a cell. Pointed ones face north.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

Colour = tuple[int, int, int]

CELL = 24
BACKGROUND, SLATE, WHITE = (24, 26, 38), (84, 92, 140), (255, 255, 255)
RED, ORANGE, GOLD = (220, 61, 67), (240, 138, 36), (242, 185, 30)
GREEN, BLUE, GREY = (23, 150, 107), (47, 111, 222), (138, 143, 148)

_Y, _X = (np.indices((CELL, CELL)) + 0.5) / CELL * 2 - 1
SQUARE = np.ones((CELL, CELL), bool)
INSET = np.maximum(abs(_X), abs(_Y)) < 0.92
DISC = _X**2 + _Y**2 < 0.6
DIAMOND = abs(_X) + abs(_Y) < 0.8
POINTER = (abs(_X) < _Y + 0.85) & (_Y < 0)
TAIL = (abs(_X) < 0.25) & (abs(_Y) < 0.8) & (_Y > -0.1)
SMALL_POINTER = (2.4 * abs(_X) < _Y + 0.6) & (_Y < 0.5)
EDGE = _Y < -0.8

# Three pixels by five for each digit, as an octal digit for each row.
_FONT = "75557 26227 71747 71717 55711 74717 74757 71111 75757 75717"
DIGITS = [
    np.pad(
        np.array([[int(row) >> bit & 1 for bit in (2, 1, 0)] for row in rows], bool)
        .repeat(3, axis=0)
        .repeat(3, axis=1),
        ((4, CELL - 19), (7, CELL - 16)),
    )
    for rows in _FONT.split()
]


class Canvas:
    """A square grid of cells."""

    def __init__(self, side: int) -> None:
        self.pixels = np.full((side * CELL, side * CELL, 3), BACKGROUND, np.uint8)

    def stamp(self, place: Array, shape: Array, colour: Colour, turns: int = 0) -> None:
        """Colour a shape on one cell, turned so many quarters clockwise, if the cell is in view."""
        x, y = place
        if min(x, y) >= 0 and max(x, y) * CELL < len(self.pixels):
            cell = self.pixels[y * CELL : (y + 1) * CELL, x * CELL : (x + 1) * CELL]
            cell[np.rot90(shape, -turns)] = colour

    def stamp_all(self, plane: Array, shape: Array, colour: Colour, turns: int = 0) -> None:
        """Colour it on every cell that a plane of an observation marks."""
        for place in np.argwhere(plane.T):
            self.stamp(place, shape, colour, turns)
