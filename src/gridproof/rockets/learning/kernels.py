"""Rockets observations, masks and targets, and many games at once.

A board is a row of `facts` and a run of `pieces`, each `(plane, x, y)` with its plane as in an
observation. An arrow is a piece too. Observations come as zeros, `[sample, plane, y * side + x]`.
"""

from typing import NamedTuple

import numpy as np

from gridproof.core.kernels.constants import MOST, NOTHING
from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.core.kernels.planes import clear, fill
from gridproof.rockets.constants import ARROW_BITS
from gridproof.rockets.learning.constants import (
    ARCADE,
    ARROW,
    ARROWS_LEFT,
    FLOOR,
    GAP,
    HOLE,
    MOUSE,
    ROCKET,
    STOCK,
    WALL,
)

WIDTH, HEIGHT, IS_ARCADE, BUDGET, FIRST_STOCK = range(5)
PLANE, X, Y = range(3)
NORTH, EAST, SOUTH, WEST = range(4)


class Boards(NamedTuple):
    facts: Array
    starts: Array
    pieces: Array


class Solutions(NamedTuple):
    """Board b has solutions `first[b]` to `first[b + 1]`, and solution s has arrows likewise."""

    first: Array
    starts: Array
    arrows: Array


class View(NamedTuple):
    """A board of this size, turned so many quarters clockwise, in the top left of the grid."""

    width: int
    height: int
    turns: int
    side: int


@kernel
def fill_samples(
    boards: Boards,
    solutions: Solutions,
    shown: Array,
    samples: Array,
    side: int,
    observations: Array,
    masks: Array,
    targets: Array,
) -> None:
    """A sample is `(board, step, turns)`: the first `step` arrows of its `shown` solution."""
    for sample in range(len(samples)):
        board, step, turns = samples[sample, 0], samples[sample, 1], samples[sample, 2]
        view = View(boards.facts[board, WIDTH], boards.facts[board, HEIGHT], turns, side)
        first = solutions.starts[shown[board]]
        placed = solutions.arrows[first : first + step]
        _observe(boards, board, placed, view, observations[sample], masks[sample])
        for solution in range(solutions.first[board], solutions.first[board + 1]):
            arrows = solutions.arrows[solutions.starts[solution] : solutions.starts[solution + 1]]
            _add_targets(arrows, step, view, observations[sample], targets[sample])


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
        _observe(boards, board, arrows[game, : counts[game]], view, observations[game], masks[game])


@kernel
def lay_arrows(tiles: Array, started: Array, arrows: Array, counts: Array) -> None:
    """Put the arrows of the started games on copies of their levels, in the game's own layout."""
    for board in range(len(started)):
        game = started[board]
        for arrow in arrows[game, : counts[game]]:
            tiles[board, arrow[Y], arrow[X]] |= 1 << (ARROW_BITS + arrow[PLANE] - ARROW)


@helper
def _observe(
    boards: Boards, board: int, placed: Array, view: View, planes: Array, mask: Array
) -> None:
    facts, pieces = (
        boards.facts[board],
        boards.pieces[boards.starts[board] : boards.starts[board + 1]],
    )
    _draw_floor(view, planes)
    _draw_pieces(pieces, view, planes)
    _draw_pieces(placed, view, planes)
    left = facts[BUDGET] - len(placed)
    fill(planes[ARROWS_LEFT], left)
    fill(planes[ARCADE], facts[IS_ARCADE])
    for way in range(4):
        stock = facts[FIRST_STOCK + way]
        for arrow in range(len(placed)):
            stock -= placed[arrow, PLANE] == ARROW + way
        fill(planes[STOCK + (way + view.turns) % 4], min(stock, left))
    _draw_mask(planes, placed, view, mask)


@helper
def _place(view: View, x: int, y: int) -> int:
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
def _draw_pieces(pieces: Array, view: View, planes: Array) -> None:
    for piece in range(len(pieces)):
        plane, x, y = int(pieces[piece, PLANE]), int(pieces[piece, X]), int(pieces[piece, Y])
        turned, place = _turned(plane, view), _place(view, x, y)
        if plane < MOUSE:
            _draw_edge(planes, turned, place)
            _draw_edge(planes, turned ^ 2, _beyond(view, x, y, plane & 3))
        elif plane < ARROW:
            planes[turned, place] = min(planes[turned, place] + 1, MOST)
        else:
            planes[turned, place] = 1


@helper
def _beyond(view: View, x: int, y: int, way: int) -> int:
    """The tile behind a wall, which is an east or south side, or a gap, a north or west one."""
    if way & 1:
        return _place(view, x + 1 if way == EAST else view.width - 1, y)
    return _place(view, x, y + 1 if way == SOUTH else view.height - 1)


@helper
def _draw_edge(planes: Array, plane: int, place: int) -> None:
    planes[plane, place] = 1
    if plane >= GAP:
        planes[plane - GAP + WALL, place] = 0


@helper
def _draw_mask(planes: Array, placed: Array, view: View, mask: Array) -> None:
    area = planes.shape[1]
    for way in range(4):
        if planes[STOCK + way, 0]:
            tiles = mask[way * area : (way + 1) * area]
            _mark_floor(planes[FLOOR], planes[ROCKET], planes[HOLE], tiles)
            for arrow in range(len(placed)):
                tiles[_place(view, int(placed[arrow, X]), int(placed[arrow, Y]))] = 0
    mask[4 * area] = 1


@helper
def _mark_floor(floor: Array, rockets: Array, holes: Array, tiles: Array) -> None:
    for tile in range(len(tiles)):
        tiles[tile] = floor[tile] ^ rockets[tile] ^ holes[tile]


@helper
def _add_targets(arrows: Array, placed: int, view: View, planes: Array, target: Array) -> None:
    """If a solution holds every placed arrow, its other arrows are right, or else Start is."""
    area, shared = planes.shape[1], 0
    for arrow in range(len(arrows)):
        shared += _is_placed(planes, _action(arrows[arrow], view))
    if shared < placed:
        return
    for arrow in range(len(arrows)):
        action = _action(arrows[arrow], view)
        target[action] = 1 - _is_placed(planes, action)
    if placed == len(arrows):
        target[4 * area] = 1


@helper
def _action(arrow: Array, view: View) -> int:
    way = _turned(int(arrow[PLANE]), view) - ARROW
    return way * view.side * view.side + _place(view, int(arrow[X]), int(arrow[Y]))


@helper
def _is_placed(planes: Array, action: int) -> int:
    return int(planes[ARROW + action // planes.shape[1], action % planes.shape[1]])
