"""Many games of Rockets, each a level of the pool and the arrows placed on it."""

import numpy as np

from gridproof.core.kernels.jit import Array, kernel
from gridproof.learn.constants import ARROW, NOTHING
from gridproof.learn.kernels.planes import clear
from gridproof.learn.kernels.rockets import HEIGHT, PLANE, WIDTH, Boards, View, X, Y, observe
from gridproof.rockets.constants import ARROW_BITS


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
        view = View(boards.facts[board, WIDTH], boards.facts[board, HEIGHT], int(np.int64(0)), side)
        clear(observations[game], masks[game])
        observe(boards, board, arrows[game, : counts[game]], view, observations[game], masks[game])


@kernel
def lay_arrows(tiles: Array, started: Array, arrows: Array, counts: Array) -> None:
    """Put the arrows of the started games on copies of their levels, in the game's own layout."""
    for board in range(len(started)):
        game = started[board]
        for arrow in arrows[game, : counts[game]]:
            tiles[board, arrow[Y], arrow[X]] |= 1 << (ARROW_BITS + arrow[PLANE] - ARROW)
