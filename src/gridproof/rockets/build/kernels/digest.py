"""`symmetry.digest` as a kernel, for boards that the builder made."""

import numpy as np

from gridproof.core.kernels.bits import lowest_bit
from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.core.kernels.random import fold
from gridproof.rockets import constants
from gridproof.rockets.constants import HEIGHT, WIDTH
from gridproof.rockets.solve.kernels.bits import ALL_WAYS, wide

_NO_HEADING = -1


@kernel
def digest_boards(boards: Array, numbers: Array, digests: Array) -> None:
    """Fill zeroed `digests[board, turn]` with the digest of each quarter turn of each board."""
    for index in range(len(boards)):
        width, height, sums = numbers[index, WIDTH], numbers[index, HEIGHT], digests[index]
        for y in range(height):
            for x in range(width):
                _add_tile(sums, wide(boards[index, y, x]), x, y, width, height)
        for turn in range(4):
            sums[turn] = fold(sums[turn], height << 8 | width if turn & 1 else width << 8 | height)


@helper
def _add_tile(sums: Array, bits: int, x: int, y: int, width: int, height: int) -> None:
    """A tile answers for its pieces, and for its north and west sides."""
    size, plain = (2 * width, 2 * height), wide(_NO_HEADING)
    if (bits & 1 == 0) == (y == 0):
        _add(sums, constants.WALL_MARK if y else constants.GAP_MARK, 2 * x + 1, 2 * y, plain, size)
    if (bits & 8 == 0) == (x == 0):
        _add(sums, constants.WALL_MARK if x else constants.GAP_MARK, 2 * x, 2 * y + 1, plain, size)
    mice, cats = bits >> constants.MOUSE_BITS & ALL_WAYS, bits >> constants.CAT_BITS & ALL_WAYS
    if mice or cats:
        mark = constants.MOUSE_MARK if mice else constants.CAT_MARK
        _add(sums, mark, 2 * x + 1, 2 * y + 1, lowest_bit(mice | cats), size)
    if bits & (constants.ROCKET | constants.HOLE):
        mark = constants.ROCKET_MARK if bits & constants.ROCKET else constants.HOLE_MARK
        _add(sums, mark, 2 * x + 1, 2 * y + 1, plain, size)


@helper
def _add(sums: Array, mark: int, x: int, y: int, heading: int, size: tuple[int, int]) -> None:
    across, down = size
    for turn in range(4):
        way = 0 if heading == _NO_HEADING else (heading + turn) & 3
        sums[turn] += fold(np.uint64(0), mark << 24 | way << 16 | y << 8 | x)
        x, y, across, down = down - y if y else 0, x, down, across
