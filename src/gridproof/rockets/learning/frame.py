"""A Rockets observation as pixels."""

from gridproof.contracts.encoding import Array
from gridproof.core.drawing import canvas as art
from gridproof.core.grid import DIRECTIONS
from gridproof.rockets.learning.constants import ARROW, CAT, FLOOR, HOLE, MOUSE, ROCKET, WALL

_SAND, _GROUT = (253, 246, 227), (225, 212, 180)


def paint(seen: Array) -> Array:
    canvas = art.Canvas(seen.shape[-1])
    canvas.stamp_all(seen[FLOOR], art.SQUARE, _GROUT)
    canvas.stamp_all(seen[FLOOR], art.INSET, _SAND)
    canvas.stamp_all(seen[HOLE], art.DISC, art.BACKGROUND)
    canvas.stamp_all(seen[ROCKET], art.DIAMOND, art.RED)
    # A sprite is drawn small, so that an arrow under it can still be read.
    for first, shape, colour in (
        (ARROW, art.INSET, art.GREEN),
        (ARROW, art.POINTER | art.TAIL, art.WHITE),
        (MOUSE, art.SMALL_POINTER, art.BLUE),
        (CAT, art.SMALL_POINTER, art.ORANGE),
        (WALL, art.EDGE, art.SLATE),
    ):
        for way in DIRECTIONS:
            canvas.stamp_all(seen[first + way], shape, colour, way)
    return canvas.pixels
