"""The way into the checker: a level in, its fewest arrows out. `kernels.py` gives the argument."""

from __future__ import annotations

from collections.abc import Collection

import numpy as np

from gridproof.core.grid import Cell
from gridproof.rockets.level import Level
from gridproof.rockets.solve.checker import kernels
from gridproof.rockets.solve.checker.answer import Answer
from gridproof.rockets.solve.checker.kernels import HOLE, NONE, ROCKET, Board, Run, Tree

EFFORT = 5 * 10**9
"""The counted steps that one question may take: about ten seconds."""


def fewest_arrows(
    level: Level,
    most: int | None = None,
    count_to: int = 1,
    cells: Collection[Cell] | None = None,
    effort: int = EFFORT,
) -> Answer:
    """The shortest win with at most `most` arrows (or the budget), placed on `cells` (or any)."""
    most = level.budget if most is None else min(most, level.budget)
    board = _board(level)
    run, tree = new_run(len(board.ends), len(board.cats)), _tree(level, board, most, cells)
    for length in range(most + 1):
        wins = kernels.count_wins(board, run, tree, length, count_to, effort)
        if wins == NONE:
            return Answer("unsettled")
        if wins:
            return Answer("solved", length, wins)
    return Answer("unsolvable")


def _board(level: Level) -> Board:
    width, height = level.width, level.height
    closed = np.zeros((height, width, 4), np.bool_)
    closed[0, :, 0] = closed[:, -1, 1] = closed[-1, :, 2] = closed[:, 0, 3] = True
    for edges, is_closed in ((level.walls, True), (level.gaps, False)):
        for cell, side in edges:
            x, y = level.next_cell(cell, side)
            closed[cell.y, cell.x, side] = closed[y, x, side.opposite] = is_closed
    ends = np.zeros(width * height, np.int64)
    for kind, cells in ((ROCKET, level.rockets), (HOLE, level.holes)):
        ends[[y * width + x for x, y in cells]] = kind
    mice, cats = (
        np.array([4 * (y * width + x) + heading for (x, y), heading in sprites], np.int64)
        for sprites in (level.mice, level.cats)
    )
    after, source = np.full((2, closed.size), NONE)
    breakable = np.zeros(closed.size, np.bool_)
    arcade = level.rules == "arcade"
    board = Board(width, height, arcade, ends, mice, cats, after, source, breakable)
    kernels.join_tiles(board, closed.ravel())
    return board


def new_run(tiles: int, cats: int) -> Run:
    states = 4 * tiles
    return Run(
        arrows=np.full(tiles, NONE),
        hits=np.zeros(tiles, np.int64),
        broken_at=np.zeros(tiles, np.int64),
        path=np.empty(kernels.STEPS_PER_STATE * states, np.int64),
        trails=np.empty((cats, kernels.STEPS_PER_STATE * states), np.int16),
        periods=np.zeros(cats, np.int64),
        seen=np.zeros((cats + 1, states), np.int64),
        clock=np.zeros(1, np.int64),
        spent=np.zeros(1, np.int64),
    )


def _tree(level: Level, board: Board, most: int, cells: Collection[Cell] | None) -> Tree:
    states = len(board.after)
    is_free = board.ends == 0
    if cells is not None:
        is_free &= [cell in cells for cell in level.cells]
    allowed = np.zeros((most + 1, states), np.bool_)
    allowed[0] = is_free.repeat(4) & np.tile(np.array(level.stock) > 0, len(is_free))
    return Tree(
        stock=np.array(level.stock, np.int64),
        placed=np.zeros(most + 1, np.int64),
        allowed=allowed,
        choices=np.zeros_like(allowed),
        mends=np.zeros(states, np.bool_),
        needs=np.zeros(states, np.uint8),
        queue=np.zeros(states, np.int64),
    )
