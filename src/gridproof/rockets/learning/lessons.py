"""Lessons, as `kernels.py` describes them, from the solutions that a corpus lists."""

from typing import NamedTuple

import numpy as np

from gridproof.core.kernels.bits import lowest_bit
from gridproof.core.kernels.constants import NOTHING
from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.core.kernels.random import below
from gridproof.rockets.constants import MAX_SIDE, MAX_TILES
from gridproof.rockets.learning.constants import ARROW, ROCKET
from gridproof.rockets.learning.kernels import (
    BUDGET,
    FIRST_MARK,
    FIRST_PIECE,
    FIRST_STEP,
    FIRST_STOCK,
    HEIGHT,
    LAST_STEP,
    LENGTH,
    PIECES,
    PLANES,
    SIZE,
    WIDTH,
)


class Listed(NamedTuple):
    """Game g has solutions `first[g]` to `first[g + 1]`, and solution s has arrows likewise."""

    first: Array
    starts: Array
    arrows: Array
    """Each is `[x, y, direction]`, and is yet to be checked."""


@kernel
def list_lessons(games: Array, listed: Listed, random: Array, lessons: Array, starts: Array) -> int:
    """Each game's lesson places one of its solutions, chosen at random, in a random order.

    Returns the first game that lists arrows which cannot be placed together, or else NOTHING.
    """
    taken, used = np.full(MAX_TILES, NOTHING), np.zeros(4, np.int64)
    slots = np.full(MAX_TILES * PLANES, NOTHING)  # arrow -> its latest mark
    for number in range(len(games)):
        game, first, end = games[number], listed.first[number], listed.first[number + 1]
        for piece in game[FIRST_PIECE : FIRST_PIECE + game[PIECES]]:
            if piece % PLANES >= ROCKET:
                taken[piece // PLANES] = end - 1
        for solution in range(first, end):
            if not _can_place(game, listed.arrows[_span(listed, solution)], solution, taken, used):
                return number
        shown = listed.arrows[_span(listed, first + below(random, end - first))]
        start = starts[number]
        line = stop = start + FIRST_MARK
        for step in range(len(shown)):
            other = line + below(random, step + 1)
            lessons[stop] = lessons[other]
            lessons[other] = _piece(shown[step])
            stop += 1
        for step in range(len(shown)):
            slots[lessons[line + step]] = line + step
            lessons[line + step] += LAST_STEP * step
        for solution in range(first, end):
            stop = _add_marks(
                listed.arrows[_span(listed, solution)], lessons, slots, line, len(shown), stop
            )
        lessons[start + SIZE], lessons[start + LENGTH] = stop - start, len(shown)
        lessons[start + FIRST_STEP], starts[number + 1] = 0, stop
    return NOTHING


@helper
def _span(listed: Listed, solution: int) -> slice:
    return slice(listed.starts[solution], listed.starts[solution + 1])


@helper
def _piece(arrow: Array) -> int:
    return int((arrow[1] * MAX_SIDE + arrow[0]) * PLANES + ARROW + arrow[2])


@helper
def _can_place(game: Array, arrows: Array, solution: int, taken: Array, used: Array) -> bool:
    """`taken[tile]` is the last solution for which that tile is not free."""
    for way in range(4):
        used[way] = 0
    for index in range(len(arrows)):
        x, y, way = arrows[index, 0], arrows[index, 1], arrows[index, 2]
        if not (0 <= x < game[WIDTH] and 0 <= y < game[HEIGHT] and 0 <= way < 4):
            return False
        if taken[y * MAX_SIDE + x] >= solution or used[way] == game[FIRST_STOCK + way]:
            return False
        taken[y * MAX_SIDE + x] = solution
        used[way] += 1
    return bool(len(arrows) <= game[BUDGET])


@helper
def _add_marks(
    arrows: Array, lessons: Array, slots: Array, line: int, length: int, end: int
) -> int:
    """A solution's arrows are right for as long as it holds every arrow that has been placed."""
    held = 0
    for index in range(len(arrows)):
        step = slots[_piece(arrows[index])] - line
        if 0 <= step < min(length, 63):
            held |= 1 << step
    last = lowest_bit(~held)
    for index in range(len(arrows)):
        piece = _piece(arrows[index])
        if slots[piece] < line:
            slots[piece], lessons[end] = end, piece
            end += 1
        if slots[piece] >= line + length and last < length:
            lessons[slots[piece]] = max(lessons[slots[piece]], piece + LAST_STEP * last)
    return end
