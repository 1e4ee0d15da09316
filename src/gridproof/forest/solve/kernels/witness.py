"""A short cut for tier 3, for when the true board is at hand.

A cell is forced unless some other arrangement fits the numbers and differs there. So flip the cell
in the true arrangement and mend the numbers that this breaks, one more flip at a time. Any
arrangement that fits must flip one of a broken number's cells, and both choices are tried for
each, so a search that runs dry proves the cell forced. A search that mends everything proves the
flipped cells free, provided that the cells which no number touches can make up the total.

Whatever this leaves open goes to the exact count. The answer never depends on the true board,
only the time taken does.
"""

from gridproof.core.kernels.bits import count_bits, lowest_bit, unsigned
from gridproof.core.kernels.jit import helper
from gridproof.forest.solve.kernels.grid import AROUND, BIT_FROM, as_int, first_cell
from gridproof.forest.solve.kernels.workspace import NOWHERE, OPEN, Workspace

ALL_FREE, UNSURE = -1, -2
_MENDED, _STUCK = -3, -4
_MAX_FLIPS = 300


@helper
def _flip(w: Workspace, cell: int) -> None:
    """Flip a cell, or flip it back. Either way the search may not choose it again."""
    w.is_flipped[cell] = not w.is_flipped[cell]
    change = 1 if w.is_trap[cell] == w.is_flipped[cell] else -1
    for way in range(8):
        clue = unsigned(cell + AROUND[way])
        w.gap[clue] += change
        w.undecided[clue] &= ~BIT_FROM[way]


@helper
def _release(w: Workspace) -> None:
    """Undo the last choice on the trail."""
    w.trail_count -= 1
    cell = as_int(w.trail[w.trail_count])
    if w.is_flipped[cell]:
        _flip(w, cell)
    for way in range(8):
        clue = unsigned(cell + AROUND[way])
        w.undecided[clue] |= BIT_FROM[way] * (w.state[clue] == OPEN)


@helper
def _next_flip(w: Workspace) -> int:
    """A cell that helps the broken number with the fewest ways out."""
    choice, least = _MENDED, 9
    for depth in range(w.trail_count):
        cell, ways = as_int(w.trail[depth]), 0
        for way in range(8):
            near = unsigned(cell + AROUND[way])
            ways |= ((w.gap[near] != 0) & (w.state[near] == OPEN)) << way
        while ways:
            clue = cell + AROUND[unsigned(lowest_bit(ways))]
            ways &= ways - 1
            gap, nearby = w.gap[unsigned(clue)], w.nearby[unsigned(clue)]
            options = w.undecided[unsigned(clue)] & (~nearby if gap > 0 else nearby)
            spare = count_bits(options) - abs(gap)
            if spare < 0:
                return _STUCK
            if spare < least:
                choice, least = first_cell(clue, options), spare
    return choice


@helper
def _search(w: Workspace, cell: int) -> int:
    """Flip a cell and try to mend. The choices stay on the trail."""
    for _ in range(_MAX_FLIPS):
        w.work += 1
        if w.work > w.budget:
            break
        if cell == _STUCK:
            while not w.is_flipped[w.trail[w.trail_count - 1]]:
                _release(w)
            if w.trail_count == 1:
                return _STUCK
            cell = as_int(w.trail[w.trail_count - 1])
        else:
            w.trail[w.trail_count] = cell
            w.trail_count += 1
        _flip(w, cell)
        cell = _next_flip(w)
        if cell == _MENDED:
            return _MENDED
    return UNSURE


@helper
def _accept(w: Workspace, inner_cells: int, inner_traps: int) -> None:
    """Mark the flipped cells as free, if the inner cells can make up the total."""
    for depth in range(w.trail_count):
        if w.is_flipped[w.trail[depth]]:
            inner_traps += 1 if w.is_trap[w.trail[depth]] else -1
    if 0 <= inner_traps <= inner_cells:
        for depth in range(w.trail_count):
            w.is_free[w.trail[depth]] |= w.is_flipped[w.trail[depth]]


@helper
def find_forced(w: Workspace) -> int:
    """A forced cell of the frontier, or ALL_FREE if no unknown cell is forced, or UNSURE."""
    inner_cells, inner_traps = w.unknown_count - w.frontier_count, w.traps_left
    for index in range(w.frontier_count):
        w.is_free[w.frontier[index]] = False
        inner_traps -= w.is_trap[w.frontier[index]]
    is_sure = inner_cells == 0 or 0 < inner_traps < inner_cells
    forced = NOWHERE
    for index in range(w.frontier_count):
        cell = as_int(w.frontier[index])
        if not w.is_free[cell]:
            result = _search(w, cell)
            if result == _MENDED:
                _accept(w, inner_cells, inner_traps)
            while w.trail_count:
                _release(w)
            if result == _STUCK:
                forced = cell
                break
            is_sure &= w.is_free[cell] != 0
    return forced if forced != NOWHERE else ALL_FREE if is_sure else UNSURE
