"""A level's digest, which decides its split. Corpora depend on it staying fixed."""

from collections.abc import Sequence

from gridproof.core.random import fold, mix
from gridproof.forest.constants import TRAP
from gridproof.forest.level import Level


def digest(level: Level) -> int:
    """64 bits for the forest's size and the places of its traps, however it is turned or mirrored.

    That is all that a learner could gain by memorising. Were anything else counted, such as an
    obstacle, the start or a trap's kind, the same traps could lie in two splits.
    """
    marks = [(x, y, TRAP) for x, y in level.traps]
    return fold(0, pattern_digest(level.width, level.height, marks))


def pattern_digest(width: int, height: int, marks: Sequence[tuple[int, int, int]]) -> int:
    """The least, over the eight symmetries, of a sum over marks, each an x, a y and a byte."""
    sums = []
    for columns in (range(width), range(width)[::-1]):
        for rows in (range(height), range(height)[::-1]):
            upright = sum(mix(mark << 16 | columns[x] << 8 | rows[y]) for x, y, mark in marks)
            turned = sum(mix(mark << 16 | rows[y] << 8 | columns[x]) for x, y, mark in marks)
            sums += [upright + mix(width << 8 | height), turned + mix(height << 8 | width)]
    return min(total % 2**64 for total in sums)
