"""Boards from seeds: `builder.py` as a kernel, draw for draw. `batch.py` gives the layout."""

from gridproof.core.kernels import random
from gridproof.core.kernels.bits import count_bits
from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.rockets import constants
from gridproof.rockets.constants import (
    BUDGET,
    CATS,
    GAPS,
    HEIGHT,
    HOLES,
    MAX_TILES,
    MICE,
    ROCKETS,
    WALLS,
    WIDTH,
)
from gridproof.rockets.solve.kernels.bits import wide

NORTH, EAST, SOUTH, WEST = range(4)
SCRATCH_SIZE = 2 * MAX_TILES


@kernel
def draw_numbers(seeds: Array, lows: Array, highs: Array, stream: Array, numbers: Array) -> None:
    """Each seed's numbers, from ranges that the settings have shown to fit."""
    for index in range(len(seeds)):
        random.start(stream, seeds[index], wide(constants.NUMBER_STREAM))
        row = numbers[index]
        width, height = lows[WIDTH], lows[HEIGHT]
        while not _fits(lows, width, highs[HEIGHT]):
            width += 1
        row[WIDTH] = width = random.between(stream, width, highs[WIDTH])
        while not _fits(lows, width, height):
            height += 1
        row[HEIGHT] = height = random.between(stream, height, highs[HEIGHT])
        spare = width * height - _pieces(lows)
        for column in range(WALLS, BUDGET + 1):
            most = highs[column]
            if column == WALLS:
                most = _most_walls(width, height)
            elif column == GAPS:
                most = width + height
            elif column != BUDGET:
                most = lows[column] + spare
            row[column] = random.between(stream, lows[column], min(most, highs[column]))
            if MICE <= column <= HOLES:
                spare -= row[column] - lows[column]


@helper
def _pieces(numbers: Array) -> int:
    return wide(numbers[MICE] + numbers[ROCKETS] + numbers[CATS] + numbers[HOLES])


@helper
def _most_walls(width: int, height: int) -> int:
    return 2 * width * height - width - height - (width * height + 1) // 2


@helper
def _fits(lows: Array, width: int, height: int) -> bool:
    has_room = _pieces(lows) <= width * height and lows[GAPS] <= width + height
    return has_room and lows[WALLS] <= _most_walls(width, height)


@kernel
def build_boards(seeds: Array, numbers: Array, stream: Array, pool: Array, boards: Array) -> None:
    """Fill zeroed boards. `stream` and `pool` are scratch."""
    for index in range(len(seeds)):
        board, row = boards[index], numbers[index]
        width, height = row[WIDTH], row[HEIGHT]
        random.start(stream, seeds[index], wide(constants.WALL_STREAM))
        _close_border(board, width, height)
        if not _add_walls(board, width, height, row[WALLS], stream, pool):
            _close_border(board, width, height)
            _reserve_doors(board, width, height, stream)
            _add_walls(board, width, height, row[WALLS], stream, pool)
        random.start(stream, seeds[index], wide(constants.PIECE_STREAM))
        _add_pieces(board, row, stream, pool)
        random.start(stream, seeds[index], wide(constants.GAP_STREAM))
        _open_gaps(board, row, stream, pool)


@helper
def _deal(stream: Array, pool: Array, dealt: int, size: int) -> int:
    """The next item of a shuffle."""
    other = random.between(stream, dealt, size - 1)
    item = wide(pool[other])
    pool[other] = pool[dealt]
    return item


@helper
def _close_border(board: Array, width: int, height: int) -> None:
    for y in range(height):
        for x in range(width):
            across = (x == width - 1) << EAST | (x == 0) << WEST
            board[y, x] = across | (y == 0) << NORTH | (y == height - 1) << SOUTH


# While walls go up, these bits mark the sides that must stay open. No piece is there yet.
_EAST_DOOR, _SOUTH_DOOR = 1 << (constants.MOUSE_BITS + EAST), 1 << (constants.MOUSE_BITS + SOUTH)


@helper
def _add_walls(
    board: Array, width: int, height: int, count: int, stream: Array, pool: Array
) -> bool:
    size = 0
    for y in range(height):
        for x in range(width):
            for side in range(EAST, SOUTH + 1):
                if not (board[y, x] | board[y, x] >> constants.MOUSE_BITS) >> side & 1:
                    pool[size] = y << 16 | x << 8 | side
                    size += 1
            board[y, x] &= 15
    for dealt in range(size):
        if count == 0:
            break
        wall = _deal(stream, pool, dealt, size)
        y, x, side = wall >> 16, wall >> 8 & 255, wall & 3
        far_y, far_x = y + (side == SOUTH), x + (side == EAST)
        if count_bits(board[y, x]) < 3 and count_bits(board[far_y, far_x]) < 3:
            board[y, x] |= 1 << side
            board[far_y, far_x] |= 1 << (side ^ 2)
            count -= 1
    return count == 0


@helper
def _reserve_doors(board: Array, width: int, height: int, stream: Array) -> None:
    for y in range(height):
        for x in range(0, width - 1, 2):
            board[y, x] |= _EAST_DOOR
    if width % 2:
        for y in range(0, height, 2):
            board[min(y, height - 2), width - 1] |= _SOUTH_DOOR
    for _ in range(constants.FLIPS_PER_TILE * width * height):
        x, y = random.below(stream, width - 1), random.below(stream, height - 1)
        across = count_bits(board[y, x] & _EAST_DOOR) + count_bits(board[y + 1, x] & _EAST_DOOR)
        down = count_bits(board[y, x] & _SOUTH_DOOR) + count_bits(board[y, x + 1] & _SOUTH_DOOR)
        if abs(across - down) == 2:
            board[y, x] ^= _EAST_DOOR | _SOUTH_DOOR
            board[y + 1, x] ^= _EAST_DOOR
            board[y, x + 1] ^= _SOUTH_DOOR


@helper
def _add_pieces(board: Array, row: Array, stream: Array, pool: Array) -> None:
    width, tiles, dealt = row[WIDTH], row[WIDTH] * row[HEIGHT], wide(0)
    for tile in range(tiles):
        pool[tile] = tile
    for column in range(MICE, HOLES + 1):
        for _ in range(row[column]):
            tile = _deal(stream, pool, dealt, tiles)
            dealt += 1
            if column == ROCKETS or column == HOLES:  # noqa: SIM109
                piece = constants.ROCKET if column == ROCKETS else constants.HOLE
            else:
                place = constants.MOUSE_BITS if column == MICE else constants.CAT_BITS
                piece = 1 << (place + random.below(stream, wide(4)))
            board[tile // width, tile % width] |= piece


@helper
def _open_gaps(board: Array, row: Array, stream: Array, pool: Array) -> None:
    width, height = row[WIDTH], row[HEIGHT]
    for line in range(width + height):
        pool[line] = line
    for dealt in range(row[GAPS]):
        line = _deal(stream, pool, dealt, width + height)
        if line < width:
            board[0, line] ^= 1 << NORTH
            board[height - 1, line] ^= 1 << SOUTH
        else:
            board[line - width, 0] ^= 1 << WEST
            board[line - width, width - 1] ^= 1 << EAST
