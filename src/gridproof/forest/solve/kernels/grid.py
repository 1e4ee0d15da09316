"""Cells, bitboards, and what opening or deciding a cell does to the numbers around it."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from gridproof.core.kernels.bits import count_bits
from gridproof.core.kernels.jit import helper
from gridproof.forest.constants import EXIT, OBSTACLE
from gridproof.forest.solve.kernels.workspace import (
    BLANK,
    KNOWN_TRAP,
    NOWHERE,
    OPEN,
    PAD,
    STRIDE,
    UNKNOWN,
    Workspace,
)

_CENTRE = 27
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
    return int(centre + _OFFSET_OF_BIT[count_bits((bits & -bits) - 1)])


@helper
def forget(w: Workspace) -> None:
    """Know nothing, of the board or of the padding, where a larger board may have been."""
    for y in range(w.height + 2 * PAD):
        for cell in range(y * STRIDE, y * STRIDE + w.width + 2 * PAD):
            w.state[cell] = BLANK
            w.undecided[cell] = 0
            w.is_single[cell] = w.is_changed[cell] = False
    w.single_count = w.changed_count = w.step_count = w.unknown_count = w.traps_left = 0
    w.tier = 1


@helper
def clear_board(w: Workspace, width: int, height: int) -> None:
    w.width, w.height, w.exit = width, height, NOWHERE
    w.is_view, w.uses_total = False, True
    for y in range(height + 2 * PAD):
        for cell in range(y * STRIDE, y * STRIDE + width + 2 * PAD):
            w.tile[cell], w.is_trap[cell] = OBSTACLE, 0


@helper
def open_start(w: Workspace) -> None:
    """Begin to play the board afresh."""
    forget(w)
    for y in range(w.height):
        for cell in range(row_start(y), row_start(y) + w.width):
            if w.tile[cell] != OBSTACLE and w.tile[cell] != EXIT:
                w.state[cell] = UNKNOWN
                w.unknown_count += 1
                w.traps_left += w.is_trap[cell]
    unopened = w.unknown_count
    flood(w, w.start)
    w.opening = unopened - w.unknown_count
    for y in range(w.height):
        for cell in range(row_start(y), row_start(y) + w.width):
            w.is_opening[cell] = w.state[cell] == OPEN


@helper
def wake(w: Workspace, clue: int) -> None:
    """Queue a number that has changed, for the tier that can use it."""
    if w.undecided[clue] == 0:
        return
    if w.need[clue] == 0 or w.need[clue] == count_bits(w.undecided[clue]):
        if not w.is_single[clue]:
            w.is_single[clue] = True
            w.singles[w.single_count] = clue
            w.single_count += 1
    elif not w.is_changed[clue]:
        w.is_changed[clue] = True
        w.changed[w.changed_count] = clue
        w.changed_count += 1


@helper
def settle(w: Workspace, cell: int, is_trap: bool) -> None:
    """Take a cell out of the unknown, and out of the bitboards around it."""
    w.state[cell] = KNOWN_TRAP if is_trap else BLANK
    w.unknown_count -= 1
    w.traps_left -= is_trap
    for way in range(8):
        clue = cell + AROUND[way]
        if w.undecided[clue] != 0:
            w.undecided[clue] &= ~BIT_FROM[way]
            w.need[clue] -= is_trap
            wake(w, clue)


@helper
def show_number(w: Workspace, cell: int) -> None:
    undecided = nearby = 0
    for way in range(8):
        undecided |= BIT_TO[way] * (w.state[cell + AROUND[way]] == UNKNOWN)
        nearby |= BIT_TO[way] * w.is_trap[cell + AROUND[way]]
    w.state[cell] = OPEN
    w.undecided[cell], w.nearby[cell] = undecided, nearby
    w.need[cell] = count_bits(undecided & nearby)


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
    w.frontier_count = 0
    for y in range(w.height):
        for cell in range(row_start(y), row_start(y) + w.width):
            touches = False
            if w.state[cell] == UNKNOWN:
                for way in range(8):
                    touches |= w.state[cell + AROUND[way]] == OPEN
            w.is_frontier[cell] = touches
            w.frontier[w.frontier_count] = cell
            w.frontier_count += touches


@helper
def walk(w: Workspace, only_open: bool) -> bool:
    """Mark what can be walked to from the start, and tell whether the exit can."""
    for y in range(w.height + 2 * PAD):
        for cell in range(y * STRIDE, y * STRIDE + w.width + 2 * PAD):
            w.is_reached[cell] = False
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
