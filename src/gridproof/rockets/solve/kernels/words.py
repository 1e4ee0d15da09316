"""The pieces of built boards as numbered words, which `columns.py` turns into text."""

from gridproof.core.kernels.bits import lowest_bit
from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.rockets import constants
from gridproof.rockets.constants import HEIGHT, MAX_SIDE, MAX_TILES, WIDTH
from gridproof.rockets.solve.kernels.bits import ALL_WAYS, wide

LISTS = ("walls", "gaps", "mice", "cats", "rockets", "holes")
_WALLS, _GAPS, _MICE, _CATS, _ROCKETS, _HOLES = range(len(LISTS))
_NORTH, _EAST, _SOUTH, _WEST = 1, 2, 4, 8

# A piece is its code, `(y * MAX_SIDE + x) * 4 + direction`, plus any of the first two of these.
AFTER_COMMA, UNDIRECTED, OPENING = 4 * MAX_TILES, 8 * MAX_TILES, 16 * MAX_TILES


@kernel
def list_words(boards: Array, numbers: Array, words: Array, ends: Array) -> None:
    """For each of LISTS, `OPENING` plus its place, and then its pieces in reading order.

    The words of board n end at `ends[n + 1]`.
    """
    count = 0
    for index in range(len(boards)):
        width, height = numbers[index, WIDTH], numbers[index, HEIGHT]
        for kind in range(len(LISTS)):
            words[count] = OPENING + kind
            count += 1
            form = UNDIRECTED if kind >= _ROCKETS else 0
            for y in range(height):
                for x in range(width):
                    ways = _ways(kind, wide(boards[index, y, x]), x, y, width, height)
                    while ways:
                        words[count] = form + (y * MAX_SIDE + x) * 4 + lowest_bit(ways)
                        count += 1
                        form |= AFTER_COMMA
                        ways &= ways - 1
        ends[index + 1] = count


@helper
def _ways(kind: int, bits: int, x: int, y: int, width: int, height: int) -> int:
    """The directions of a tile's pieces of one kind."""
    if kind == _WALLS:
        return bits & (_EAST * (x < width - 1) | _SOUTH * (y < height - 1))
    if kind == _GAPS:
        return ~bits & (_NORTH * (y == 0) | _WEST * (x == 0))
    if kind <= _CATS:
        return bits >> (constants.MOUSE_BITS if kind == _MICE else constants.CAT_BITS) & ALL_WAYS
    return wide(bits & (constants.ROCKET if kind == _ROCKETS else constants.HOLE) != 0)
