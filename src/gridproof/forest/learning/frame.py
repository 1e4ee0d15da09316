"""A Forest observation as pixels."""

from gridproof.contracts.encoding import Array
from gridproof.core.drawing import canvas as art
from gridproof.forest.learning.constants import EXIT, HIDDEN, OBSTACLE, SPRUNG, START, UNLOCKED

_LEAVES, _CLEARING, _CAMP = (58, 110, 70), (246, 240, 220), (200, 224, 250)
_NUMBER_COLOURS = (art.BLUE, art.GREEN, art.RED, *[art.SLATE] * 5)


def paint(seen: Array) -> Array:
    canvas = art.Canvas(seen.shape[-1])
    canvas.stamp_all(seen[:START].max(axis=0), art.INSET, _CLEARING)
    canvas.stamp_all(seen[START], art.INSET, _CAMP)
    canvas.stamp_all(seen[HIDDEN], art.INSET, _LEAVES)
    canvas.stamp_all(seen[OBSTACLE], art.DISC, art.GREY)
    canvas.stamp_all(seen[SPRUNG], art.DIAMOND, art.RED)
    exit_colour = art.GOLD if seen[UNLOCKED, 0, 0] else art.SLATE
    canvas.stamp_all(seen[EXIT], art.POINTER | art.TAIL, exit_colour)
    for number, colour in enumerate(_NUMBER_COLOURS, start=1):
        canvas.stamp_all(seen[number], art.DIGITS[number], colour)
    return canvas.pixels
