"""Cells, bitboards, and what opening or deciding a cell does to the numbers around it."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from gridproof.core.kernels.bits import count_bits, lowest_bit, unsigned
from gridproof.core.kernels.jit import Array, helper
from gridproof.forest.constants import EXIT, OBSTACLE
from gridproof.forest.solve.kernels.workspace import (
    BLANK,
    CELLS,
    KNOWN_TRAP,
    NOWHERE,
    OPEN,
    PAD,
    STRIDE,
    UNKNOWN,
    Workspace,
)

_CENTRE = 27
_STRIP = 16
_RING = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
AROUND = np.array([dy * STRIDE + dx for dx, dy in _RING])
BIT_TO = np.array([1 << _CENTRE + dy * 8 + dx for dx, dy in _RING])
"""The bit of each neighbour in a cell's window."""
BIT_FROM = BIT_TO[::-1].copy()
"""The bit of a cell in each neighbour's window."""
_OFFSET_OF_BIT = np.array([(bit // 8 - 3) * STRIDE + bit % 8 - 3 for bit in range(64)])
_STEPS = np.array([-STRIDE, 1, STRIDE, -1])

# Numba compiles a callee anew for each plain constant and each width of integer that it is given.
# Arguments that go through these all have one type.
as_int = cast(Callable[[Any], int], np.int64)
YES, NO = cast(bool, np.True_), cast(bool, np.False_)


@helper
def row_start(y: int) -> int:
    return (y + PAD) * STRIDE + PAD


@helper
def first_cell(centre: int, bits: int) -> int:
    """The first cell of a bitboard that is not empty."""
    return int(centre + _OFFSET_OF_BIT[unsigned(lowest_bit(bits))])


@helper
def _fill(w: Workspace, cells: Array, value: int) -> None:
    """The board and its padding, in strips of a fixed width, which take one instruction or two."""
    height, width = w.height + 2 * PAD, w.width + 2 * PAD
    for y in range(height):
        for first in range(y * STRIDE, y * STRIDE + width, _STRIP):
            for cell in range(_STRIP):
                cells[unsigned(min(first, CELLS - _STRIP) + cell)] = value


@helper
def forget(w: Workspace) -> None:
    """Know nothing, of the board or of the padding, where a larger board may have been."""
    _fill(w, w.state, as_int(BLANK))
    _fill(w, w.undecided, as_int(0))
    _fill(w, w.is_single, as_int(0))
    _fill(w, w.is_changed, as_int(0))
    w.single_count = w.changed_count = w.step_count = w.unknown_count = w.traps_left = 0
    w.tier = 1


@helper
def clear_board(w: Workspace, width: int, height: int) -> None:
    w.width, w.height, w.exit = width, height, NOWHERE
    w.is_view, w.uses_total = False, True
    _fill(w, w.tile, as_int(OBSTACLE))
    _fill(w, w.is_trap, as_int(0))


@helper
def open_start(w: Workspace) -> None:
    """Begin to play the board afresh."""
    forget(w)
    width, unopened, traps = w.width, 0, 0
    for y in range(w.height):
        for x in range(width):
            cell = unsigned(row_start(y) + x)
            is_ground = (w.tile[cell] != OBSTACLE) & (w.tile[cell] != EXIT)
            w.state[cell] = UNKNOWN if is_ground else BLANK
            unopened += is_ground
            traps += w.is_trap[cell] * is_ground
    w.unknown_count, w.traps_left = unopened, traps
    flood(w, w.start)
    w.opening = unopened - w.unknown_count
    for y in range(w.height):
        for x in range(width):
            cell = unsigned(row_start(y) + x)
            w.is_opening[cell] = w.state[cell] == OPEN


@helper
def wake(w: Workspace, clue: int) -> None:
    """Queue a number that has changed, for the tier that can use it, without a branch."""
    at, singles, changed = unsigned(clue), w.single_count, w.changed_count
    cells, need = count_bits(w.undecided[at]), w.need[at]
    decides = (need == 0) | (need == cells)
    is_single = (cells != 0) & decides & (w.is_single[at] == 0)
    is_changed = (cells != 0) & (not decides) & (w.is_changed[at] == 0)
    w.is_single[at] |= is_single
    w.is_changed[at] |= is_changed
    w.singles[unsigned(singles)] = w.changed[unsigned(changed)] = clue
    w.single_count, w.changed_count = singles + is_single, changed + is_changed


@helper
def settle(w: Workspace, cell: int, is_trap: bool) -> None:
    """Take a cell out of the unknown, and out of the bitboards around it."""
    w.state[unsigned(cell)] = KNOWN_TRAP if is_trap else BLANK
    w.unknown_count -= 1
    w.traps_left -= is_trap
    ways = 0
    for way in range(8):
        ways |= (w.undecided[unsigned(cell + AROUND[way])] != 0) << way
    while ways:
        way = unsigned(lowest_bit(ways))
        ways &= ways - 1
        clue = cell + AROUND[way]
        w.undecided[unsigned(clue)] &= ~BIT_FROM[way]
        w.need[unsigned(clue)] -= is_trap
        wake(w, clue)


@helper
def show_number(w: Workspace, cell: int) -> None:
    undecided = nearby = 0
    for way in range(8):
        near = unsigned(cell + AROUND[way])
        undecided |= BIT_TO[way] * (w.state[near] == UNKNOWN)
        nearby |= BIT_TO[way] * w.is_trap[near]
    at = unsigned(cell)
    w.state[at], w.undecided[at], w.nearby[at] = OPEN, undecided, nearby
    w.need[at] = count_bits(undecided & nearby)


@helper
def flood(w: Workspace, source: int) -> None:
    """Open a safe cell. A 0 opens its neighbours too."""
    settle(w, source, NO)
    w.pool[0], waiting = source, 1
    while waiting:
        waiting -= 1
        cell = as_int(w.pool[waiting])
        show_number(w, cell)
        while w.nearby[cell] == 0 and w.undecided[cell] != 0:
            near = first_cell(cell, w.undecided[cell])
            w.undecided[cell] &= w.undecided[cell] - 1
            w.pool[waiting] = near
            waiting += 1
            settle(w, near, NO)
        wake(w, cell)


@helper
def find_frontier(w: Workspace) -> None:
    """List the unknown cells that a number touches."""
    width, count = w.width, 0
    for y in range(w.height):
        before, here = False, _is_by_open(w, row_start(y))
        for cell in range(row_start(y), row_start(y) + width):
            after = _is_by_open(w, cell + 1)
            touches = (w.state[unsigned(cell)] == UNKNOWN) & (before | here | after)
            w.is_frontier[unsigned(cell)], w.frontier[unsigned(count)] = touches, cell
            before, here, count = here, after, count + touches
    w.frontier_count = count


@helper
def _is_by_open(w: Workspace, cell: int) -> bool:
    """Whether this cell is open, or the one above or below."""
    above, below = w.state[unsigned(cell - STRIDE)], w.state[unsigned(cell + STRIDE)]
    return bool((above == OPEN) | (w.state[unsigned(cell)] == OPEN) | (below == OPEN))


@helper
def walk(w: Workspace, only_open: bool) -> bool:
    """Mark what can be walked to from the start, and tell whether the exit can."""
    _fill(w, w.is_reached, as_int(0))
    w.is_reached[w.start] = True
    w.pool[0], waiting, is_out = w.start, 1, False
    while waiting:
        waiting -= 1
        cell = w.pool[waiting]
        for way in range(4):
            near = cell + _STEPS[way]
            if near == w.exit:
                is_out = True
            elif not (w.is_reached[near] or w.is_trap[near] or w.tile[near] == OBSTACLE) and (
                not only_open or w.state[near] == OPEN
            ):
                w.is_reached[near] = True
                w.pool[waiting] = near
                waiting += 1
    return is_out
