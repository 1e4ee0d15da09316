"""Many games of Rockets, each a level of the pool and the arrows placed on it."""

from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.learn.constants import ARROW, CAT, HOLE, MOUSE, NOTHING, ROCKET, WALL
from gridproof.learn.kernels.rockets import HEIGHT, PLANE, WIDTH, Boards, View, X, Y, observe
from gridproof.rockets import constants as bits


@kernel
def step_games(
    boards: Boards,
    levels: Array,
    arrows: Array,
    counts: Array,
    fresh: Array,
    actions: Array,
    side: int,
    observations: Array,
    masks: Array,
) -> None:
    """Start games or place arrows, then observe. Start itself is left to the caller."""
    for game in range(len(levels)):
        if fresh[game] != NOTHING:
            levels[game], counts[game] = fresh[game], 0
        elif 0 <= actions[game] < 4 * side * side:
            way, place = divmod(actions[game], side * side)
            arrow = arrows[game, counts[game]]
            arrow[PLANE], arrow[X], arrow[Y] = ARROW + way, place % side, place // side
            counts[game] += 1
        board = levels[game]
        view = View(boards.facts[board, WIDTH], boards.facts[board, HEIGHT], board * 0, side)
        observe(boards, board, arrows[game, : counts[game]], view, observations[game], masks[game])


@kernel
def tiles_of(observations: Array, games: Array, tiles: Array) -> None:
    """Write what these games show into zeros, as the tiles that `rockets.batch` plays."""
    for index in range(len(games)):
        planes, board = observations[games[index]], tiles[index]
        for way in range(4):
            _mark(board, planes[WALL + way], 0, 1 << (bits.WALL_BITS + way))
            _mark(board, planes[MOUSE + way], 0, 1 << (bits.MOUSE_BITS + way))
            _mark(board, planes[CAT + way], 0, 1 << (bits.CAT_BITS + way))
            _mark(board, planes[CAT + way], 1, 1 << (bits.SECOND_CAT_BITS + way))
            _mark(board, planes[ARROW + way], 0, 1 << (bits.ARROW_BITS + way))
        _mark(board, planes[ROCKET], 0, bits.ROCKET)
        _mark(board, planes[HOLE], 0, bits.HOLE)


@helper
def _mark(board: Array, plane: Array, above: int, bit: int) -> None:
    for cell in range(len(board)):
        board[cell] |= bit * (plane[cell] > above)
