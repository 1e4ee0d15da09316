"""Quick questions about a draft, asked of a board array, since a `Level` is slow to make."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gridproof.core.grid import DIRECTIONS
from gridproof.core.kernels.jit import Array
from gridproof.rockets import constants
from gridproof.rockets.constants import CAT_TICKS, MOUSE_TICKS
from gridproof.rockets.designer.compose.pen import Scene
from gridproof.rockets.designer.review.marks import CAT, GAP, HOLE, MOUSE, ROCKET, WALL, Mark
from gridproof.rockets.level import EAST, SOUTH, Arrow, Stock, grid
from gridproof.rockets.settings import WORK_PER_MS
from gridproof.rockets.solve import fast

TIMEOUT_MS = 8
"""For each question. A draft that needs more is dropped."""
COUNTED = 24

_BITS = {MOUSE: 1 << constants.MOUSE_BITS, CAT: 1 << constants.CAT_BITS}
_BITS |= {ROCKET: constants.ROCKET, HOLE: constants.HOLE}
_STEPS = [way.delta for way in DIRECTIONS]


class Answer(NamedTuple):
    solution: list[Arrow]
    """A shortest one. It is empty if none is known, or if the draft needs no arrow."""
    total: int
    """How many are as short, up to COUNTED."""
    work: int


def board_of(scene: Scene, added: Iterable[Mark]) -> Array:
    return _with(_bare_board(scene).copy(), added)


def solve(board: Array, budget: int, rules: str, stock: bool) -> Answer:
    height, width = board.shape
    limits = {"budget": budget, "depth_cap": budget, "work_limit": TIMEOUT_MS * WORK_PER_MS}
    tasks = fast.new_tasks(1, width=width, height=height, arcade=rules == "arcade", **limits)
    codes = fast.solve_boards(board[None], tasks)[0, 0]
    work, length = int(tasks["work"][0]), int(tasks["length"][0])
    if not (solution := [fast.arrow_of(code) for code in codes[:length].tolist()]):
        return Answer([], 0, work)
    tasks["wanted"], tasks["budget"], tasks["fewest"] = COUNTED, length, length
    if stock:
        tasks["stock"] = Stock.of(solution)
    fast.solve_boards(board[None], tasks)
    total = int(tasks["found"][0]) if tasks["is_complete"][0] else COUNTED
    return Answer(solution, total, work + int(tasks["work"][0]))


class RoughRun(NamedTuple):
    ticks: int
    crossed: float
    nearness: dict[str, float]
    """From 0 to 1, how near the run comes to the ideas that seldom arise by themselves."""


def rough_run(board: Array, marks: Sequence[Mark], solution: list[Arrow]) -> RoughRun:
    """A win, played quickly and as if no arrow ever broke."""
    (height, width), tiles = board.shape, board.tolist()
    arrows: dict[tuple[int, int], int] = dict(solution)
    crossed: set[tuple[int, int]] = set()
    hits, trapped = Counter[tuple[int, int]](), []

    def walk(sprite: Mark, most: int) -> int:
        x, y, heading, is_steered = sprite.x // 2, sprite.y // 2, sprite.heading, False
        for step in range(most):
            crossed.add((x, y))
            if (tile := tiles[y][x]) & (constants.ROCKET | constants.HOLE):
                trapped.append(is_steered and tile & constants.HOLE != 0)
                return step
            if (arrow := arrows.get((x, y), heading)) != heading:
                hits[x, y] += sprite.kind == CAT and arrow == heading ^ 2
                heading, is_steered = arrow, True
            for turn in (0, 1, 3, 2):
                if not tile >> (way := (heading + turn) % 4) & 1:
                    x, y, heading = (x + _STEPS[way][0]) % width, (y + _STEPS[way][1]) % height, way
                    break
        return most

    ticks = MOUSE_TICKS * max(walk(mark, board.size) for mark in marks if mark.kind == MOUSE)
    for cat in (mark for mark in marks if mark.kind == CAT):
        walk(cat, ticks // CAT_TICKS + 1)
    broken = min(1, max(hits.values(), default=0) / constants.HITS_TO_BREAK)
    return RoughRun(ticks, len(crossed) / board.size, {"break": broken, "trap": any(trapped)})


@lru_cache(maxsize=64)
def _bare_board(scene: Scene) -> Array:
    board = np.zeros(scene.size[::-1], np.uint32)
    for (x, y), side in grid(*scene.size).border:
        board[y, x] |= 1 << side
    return _with(board, scene.marks)


def _with(board: Array, marks: Iterable[Mark]) -> Array:
    """A wall closes an open side and a gap opens a closed one, so both flip a bit."""
    height, width = board.shape
    for kind, x, y, heading in marks:
        if kind not in (WALL, GAP):
            board[y // 2, x // 2] |= _BITS[kind] << heading
        elif x and y:
            side = SOUTH if x % 2 else EAST
            board[(y - 1) // 2, (x - 1) // 2] ^= 1 << side
            board[y // 2 % height, x // 2 % width] ^= 1 << side.opposite
    return board
