"""Rockets as rows of numbers: placing arrows, and observations, masks and targets.

After the columns named here come a level's pieces, and then the arrows placed so far. A piece is
`32 * tile + plane`, with its plane as in an observation and its tile as `y * MAX_SIDE + x`.
Observations are `[game, plane, y * side + x]`.

A *lesson* is one way through a level, `[size, first, length, marks...]`. Its samples are the steps
from `first` to `length`. A mark is a piece plus `LAST_STEP` times the last step at which that arrow
is right. The first `length` marks are the arrows that get placed, in order.
"""

from typing import NamedTuple

import numpy as np

from gridproof.core.kernels.constants import MASKED, MOST, NOTHING, PLAYING, STATUS
from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.core.kernels.planes import clear, fill
from gridproof.rockets import constants as bits
from gridproof.rockets.constants import MAX_SIDE
from gridproof.rockets.learning.constants import (
    ARCADE,
    ARROW,
    ARROWS_LEFT,
    CAT,
    FLOOR,
    GAP,
    HOLE,
    MOUSE,
    ROCKET,
    STOCK,
    WALL,
)

WIDTH, HEIGHT, IS_ARCADE, BUDGET, FIRST_STOCK = range(1, 6)
PIECES, PLACED, FIRST_PIECE = range(9, 12)
PLANES = 32
STARTED = -1
"""The status of a game in which Start was pressed, until the caller has run it."""
SIZE, FIRST_STEP, LENGTH, FIRST_MARK = range(4)
LAST_STEP = 2**16
NORTH, EAST, SOUTH, WEST = range(4)


class View(NamedTuple):
    """A board of this size, turned so many quarters clockwise, in the top left of the grid."""

    width: int
    height: int
    turns: int
    side: int


@kernel
def step_games(games: Array, actions: Array, side: int, observations: Array, masks: Array) -> int:
    """Returns how many games have STARTED."""
    started = 0
    for number in range(len(games)):
        game, action = games[number], actions[number]
        if game[STATUS] == PLAYING and action == 4 * side * side:
            game[STATUS] = STARTED
            started += 1
        elif game[STATUS] == PLAYING and action != NOTHING:
            way, place = divmod(action, side * side)
            _place(game, (place // side * MAX_SIDE + place % side) * PLANES + ARROW + way)
        clear(observations[number], masks[number])
        _observe(game, _view(game, int(np.int64(0)), side), observations[number], masks[number])
    return started


@kernel
def fill_samples(
    games: Array,
    lessons: Array,
    samples: Array,
    side: int,
    observations: Array,
    masks: Array,
    targets: Array,
) -> None:
    """A sample is `(game, where its lesson starts, step, turns)`. The outputs come as zeros."""
    for number in range(len(samples)):
        game, start, step = games[samples[number, 0]], samples[number, 1], samples[number, 2]
        marks = lessons[start + FIRST_MARK : start + lessons[start + SIZE]]
        game[PLACED], view = step, _view(game, samples[number, 3], side)
        for arrow in range(step):
            game[FIRST_PIECE + game[PIECES] + arrow] = marks[arrow] % LAST_STEP
        _observe(game, view, observations[number], masks[number])
        for mark in marks:
            action = _action(mark % LAST_STEP, view)
            targets[number, action] = masks[number, action] & (mark // LAST_STEP >= step)
        targets[number, 4 * side * side] = step == lessons[start + LENGTH]


@kernel
def lay_boards(games: Array, boards: Array) -> int:
    """Write each game into zeros, as `batch.board_of` does. Returns the most sprites of any."""
    most = 0
    for number in range(len(games)):
        game, board, sprites = games[number], boards[number], 0
        width, height = int(game[WIDTH]), int(game[HEIGHT])
        for x in range(width):
            board[0, x] |= 1 << NORTH
            board[height - 1, x] |= 1 << SOUTH
        for y in range(height):
            board[y, 0] |= 1 << WEST
            board[y, width - 1] |= 1 << EAST
        for piece in game[FIRST_PIECE : FIRST_PIECE + game[PIECES] + game[PLACED]]:
            plane, x, y = _parts(piece)
            if plane < MOUSE:  # A wall closes an open side, and a gap opens a closed one.
                other_x, other_y = _beyond(width, height, x, y, plane & 3)
                board[y, x] ^= 1 << (plane & 3)
                board[other_y, other_x] ^= 1 << (plane & 3 ^ 2)
            else:
                board[y, x] |= _bit_of(plane, board[y, x])
            sprites += MOUSE <= plane < ARROW
        most = max(most, sprites)
    return most


@helper
def _bit_of(plane: int, tile: int) -> int:
    way = plane & 3
    if plane >= ROCKET:
        return bits.ROCKET if plane == ROCKET else bits.HOLE
    if plane - way == CAT:
        is_second = tile >> (bits.CAT_BITS + way) & 1
        return 1 << ((bits.SECOND_CAT_BITS if is_second else bits.CAT_BITS) + way)
    return 1 << ((bits.MOUSE_BITS if plane - way == MOUSE else bits.ARROW_BITS) + way)


@helper
def _parts(piece: int) -> tuple[int, int, int]:
    """Its plane, x and y."""
    return piece & PLANES - 1, piece >> 5 & MAX_SIDE - 1, piece >> 10


@helper
def _place(game: Array, arrow: int) -> None:
    plane, x, y = _parts(arrow)
    is_legal = x < game[WIDTH] and y < game[HEIGHT] and _stock_left(game, plane - ARROW) > 0
    end = FIRST_PIECE + game[PIECES] + game[PLACED]
    for piece in game[FIRST_PIECE:end]:
        is_legal &= (piece // PLANES != arrow // PLANES) | (piece % PLANES < ARROW)
    if is_legal:
        game[end] = arrow
        game[PLACED] += 1
    else:
        game[STATUS] = MASKED


@helper
def _arrows(game: Array) -> slice:
    first = FIRST_PIECE + game[PIECES]
    return slice(first, first + game[PLACED])


@helper
def _stock_left(game: Array, way: int) -> int:
    stock = int(game[FIRST_STOCK + way])
    for arrow in game[_arrows(game)]:
        stock -= arrow % PLANES == ARROW + way
    return int(min(stock, game[BUDGET] - game[PLACED]))


@helper
def _view(game: Array, turns: int, side: int) -> View:
    return View(int(np.int64(game[WIDTH])), int(np.int64(game[HEIGHT])), turns, side)


@helper
def _observe(game: Array, view: View, planes: Array, mask: Array) -> None:
    _draw_floor(view, planes)
    for piece in game[FIRST_PIECE : FIRST_PIECE + game[PIECES] + game[PLACED]]:
        _draw_piece(piece, view, planes)
    fill(planes[ARROWS_LEFT], game[BUDGET] - game[PLACED])
    fill(planes[ARCADE], game[IS_ARCADE])
    for way in range(4):
        fill(planes[STOCK + (way + view.turns) % 4], _stock_left(game, way))
    _draw_mask(planes, game[_arrows(game)], view, mask)


@helper
def _spot(view: View, x: int, y: int) -> int:
    width, height = view.width, view.height
    for _ in range(view.turns):
        x, y, width, height = height - 1 - y, x, height, width
    return y * view.side + x


@helper
def _turned(plane: int, view: View) -> int:
    return plane if plane >= FLOOR else (plane & ~3) + ((plane + view.turns) & 3)


@helper
def _draw_floor(view: View, planes: Array) -> None:
    """The tiles, and a closed border around them."""
    width, height = (view.height, view.width) if view.turns % 2 else (view.width, view.height)
    for y in range(height):
        first = y * view.side
        fill(planes[FLOOR, first : first + width], 1)
        planes[WALL + WEST, first] = planes[WALL + EAST, first + width - 1] = 1
    for x in range(width):
        planes[WALL + NORTH, x] = planes[WALL + SOUTH, (height - 1) * view.side + x] = 1


@helper
def _draw_piece(piece: int, view: View, planes: Array) -> None:
    plane, x, y = _parts(piece)
    turned, spot = _turned(plane, view), _spot(view, x, y)
    if plane < MOUSE:
        other_x, other_y = _beyond(view.width, view.height, x, y, plane & 3)
        _draw_edge(planes, turned, spot)
        _draw_edge(planes, turned ^ 2, _spot(view, other_x, other_y))
    else:
        planes[turned, spot] = min(planes[turned, spot] + 1, MOST)


@helper
def _beyond(width: int, height: int, x: int, y: int, way: int) -> tuple[int, int]:
    """The tile behind a wall, which is an east or south side, or a gap, a north or west one."""
    if way & 1:
        return x + 1 if way == EAST else width - 1, y
    return x, y + 1 if way == SOUTH else height - 1


@helper
def _draw_edge(planes: Array, plane: int, spot: int) -> None:
    planes[plane, spot] = 1
    if plane >= GAP:
        planes[plane - GAP + WALL, spot] = 0


@helper
def _draw_mask(planes: Array, placed: Array, view: View, mask: Array) -> None:
    area = planes.shape[1]
    for way in range(4):
        if planes[STOCK + way, 0]:
            tiles = mask[way * area : (way + 1) * area]
            _mark_floor(planes[FLOOR], planes[ROCKET], planes[HOLE], tiles)
            for arrow in placed:
                _, x, y = _parts(arrow)
                tiles[_spot(view, x, y)] = 0
    mask[4 * area] = 1


@helper
def _mark_floor(floor: Array, rockets: Array, holes: Array, tiles: Array) -> None:
    for tile in range(len(tiles)):
        tiles[tile] = floor[tile] ^ rockets[tile] ^ holes[tile]


@helper
def _action(arrow: int, view: View) -> int:
    plane, x, y = _parts(arrow)
    return (_turned(plane, view) - ARROW) * view.side * view.side + _spot(view, x, y)
