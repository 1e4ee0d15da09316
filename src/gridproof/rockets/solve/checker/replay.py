"""Play the solutions of many built boards by the checker's rules. `batch.py` gives the layout."""

from __future__ import annotations

import numpy as np

from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.rockets import constants
from gridproof.rockets.constants import MAX_SIDE
from gridproof.rockets.solve.checker import kernels
from gridproof.rockets.solve.checker.kernels import HOLE, NONE, ROCKET, Board, Run
from gridproof.rockets.solve.checker.search import new_run


def all_win(
    boards: Array, facts: Array, stocks: Array, arrows: Array, counts: Array, wins: Array
) -> None:
    """Clear `wins[n]` unless the first `counts[n]` solutions in `arrows[n]` are legal and win.

    `facts[n]` is a width, a height, whether the rules are arcade, and the solutions' length.
    `stocks[n]` is the arrows allowed in each direction, and then in all.
    """
    tiles = boards.shape[1] * boards.shape[2]
    cats = np.bitwise_count(boards >> constants.CAT_BITS & 15).sum(axis=(1, 2)).max(initial=0)
    numbers, flags = np.zeros((5, 4 * tiles), np.int64), np.zeros((2, 4 * tiles), np.bool_)
    run = new_run(tiles, int(cats))
    _play_boards(boards, facts, stocks, arrows, counts, numbers, flags, run, wins)


@kernel
def _play_boards(
    boards: Array,
    facts: Array,
    stocks: Array,
    arrows: Array,
    counts: Array,
    numbers: Array,
    flags: Array,
    run: Run,
    wins: Array,
) -> None:
    for index in range(len(boards)):
        listed = arrows[index, : counts[index]]
        wins[index] &= _play(
            boards[index], facts[index], stocks[index], listed, numbers, flags, run
        )


@helper
def _play(
    tiles: Array, facts: Array, stock: Array, listed: Array, numbers: Array, flags: Array, run: Run
) -> bool:
    width, height, mice, cats = facts[0], facts[1], 0, 0
    for tile in range(width * height):
        bits = tiles[tile // width, tile % width]
        numbers[0, tile] = ROCKET if bits & constants.ROCKET else HOLE * (bits & constants.HOLE > 0)
        for way in range(4):
            flags[0, 4 * tile + way] = bits >> way & 1
            numbers[1, mice] = numbers[2, cats] = 4 * tile + way
            mice += bits >> constants.MOUSE_BITS + way & 1
            cats += bits >> constants.CAT_BITS + way & 1
    sprites = numbers[1][:mice], numbers[2][:cats]
    board = Board(
        width, height, facts[2] != 0, numbers[0], *sprites, numbers[3], numbers[4], flags[1]
    )
    kernels.join_tiles(board, flags[0][: 4 * width * height])
    for one in range(len(listed)):
        if not (_place(board, run, listed[one], facts[3], stock) and _wins(board, run)):
            return False
    return True


@helper
def _place(board: Board, run: Run, arrows: Array, length: int, stock: Array) -> bool:
    for tile in range(len(run.arrows)):
        run.arrows[tile] = NONE
    for index in range(length):
        y, x, way = (
            arrows[index] // (4 * MAX_SIDE),
            arrows[index] // 4 % MAX_SIDE,
            arrows[index] & 3,
        )
        tile, alike = y * board.width + x, 0
        for other in range(length):
            alike += arrows[other] & 3 == way
        is_on_board = 0 <= y < board.height and x < board.width
        if not is_on_board or board.ends[tile] or run.arrows[tile] != NONE or alike > stock[way]:
            return False
        run.arrows[tile] = 4 * tile + way
    return bool(length <= stock[4])


@helper
def _wins(board: Board, run: Run) -> bool:
    known, last_hit = kernels.play_cats(board, run)
    for mouse in range(len(board.mice)):
        steps = kernels.play_mouse(board, run, board.mice[mouse], last_hit)
        if NONE in (known, steps) or board.ends[run.path[steps] >> 2] != ROCKET:
            return False
        if kernels.first_harm(board, run, known, steps)[0] != NONE:
            return False
    return True
