"""The three tiers together: on a whole board, and on a position as a player sees it."""

from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.forest.constants import (
    ELITE,
    EXIT,
    FLAG,
    HIDDEN,
    NEEDS_GUESS,
    NO_PATH,
    NO_TOTAL,
    SAFE,
    SOLVED,
    START,
    TRAP,
    TRAPPED,
    UNDECIDED,
    ZERO,
)
from gridproof.forest.solve.kernels.count import count
from gridproof.forest.solve.kernels.deduce import decide, deduce_simply, is_done
from gridproof.forest.solve.kernels.grid import (
    AROUND,
    BIT_TO,
    NO,
    as_int,
    clear_board,
    find_frontier,
    forget,
    open_start,
    row_start,
    wake,
    walk,
)
from gridproof.forest.solve.kernels.witness import ALL_FREE, UNSURE, find_forced
from gridproof.forest.solve.kernels.workspace import (
    KNOWN_TRAP,
    NOWHERE,
    OPEN,
    UNKNOWN,
    Workspace,
)


@helper
def _counted_choice(w: Workspace) -> int:
    """A cell that the count has decided, a safe one if there is any."""
    choice = ALL_FREE
    for y in range(w.height):
        for x in range(w.width):
            cell = row_start(y) + x
            if w.state[cell] == UNKNOWN and w.verdict[cell] != UNDECIDED:
                if w.verdict[cell] == SAFE:
                    return cell
                choice = cell
    return choice


@helper
def deduce(w: Workspace, max_tier: int) -> int:
    """Go on until every safe cell is open, or until nothing follows. That leaves the frontier."""
    while True:
        deduce_simply(w, max_tier)
        if is_done(w):
            return SOLVED
        find_frontier(w)
        cell = find_forced(w) if max_tier == 3 else ALL_FREE
        if cell == UNSURE:
            status = count(w)
            if status != SOLVED:
                return status
            cell = _counted_choice(w)
        if cell == ALL_FREE:
            return NEEDS_GUESS
        nowhere = as_int(NOWHERE)
        decide(w, cell, w.is_trap[cell] != 0, as_int(3), nowhere, nowhere)


@kernel
def solve_board(memory: Array, tiles: Array, budget: int) -> int:
    """Solve a board, leaving its chain in the workspace."""
    w = memory[0]
    clear_board(w, tiles.shape[1], tiles.shape[0])
    w.work, w.budget = 0, budget
    for y in range(w.height):
        for x in range(w.width):
            cell, tile = row_start(y) + x, tiles[y, x]
            w.tile[cell], w.is_trap[cell] = tile, tile in (TRAP, ELITE)
            if tile == START:
                w.start = cell
            elif tile == EXIT:
                w.exit = cell
    open_start(w)
    if w.exit != NOWHERE and not walk(w, NO):
        return NO_PATH
    return deduce(w, as_int(3))


@helper
def _read_number(w: Workspace, cell: int) -> None:
    for way in range(8):
        w.undecided[cell] |= BIT_TO[way] * (w.state[cell + AROUND[way]] == UNKNOWN)
        w.need[cell] -= w.state[cell + AROUND[way]] == KNOWN_TRAP
    wake(w, cell)


@helper
def _read_view(w: Workspace, view: Array, total: int) -> None:
    w.height, w.width = view.shape
    w.is_view, w.uses_total = True, total != NO_TOTAL
    forget(w)
    w.traps_left = total
    for y in range(w.height):
        for x in range(w.width):
            cell, mark = row_start(y) + x, view[y, x]
            if mark in (HIDDEN, FLAG):
                w.state[cell] = UNKNOWN
                w.unknown_count += 1
            elif mark == TRAP:
                w.state[cell] = KNOWN_TRAP
                w.traps_left -= 1
            elif ZERO <= mark <= ZERO + 8:
                w.state[cell], w.need[cell] = OPEN, mark - ZERO
    for y in range(w.height):
        for cell in range(row_start(y), row_start(y) + w.width):
            if w.state[cell] == OPEN:
                _read_number(w, cell)


@kernel
def judge_view(memory: Array, view: Array, total: int, budget: int) -> int:
    """Judge every hidden cell of a position. The steps of tiers 1 and 2 are left as a chain."""
    w = memory[0]
    w.work, w.budget = 0, budget
    _read_view(w, view, total)
    deduce_simply(w, as_int(2))
    for step in range(w.step_count):
        w.verdict[w.step_cell[step]] = TRAPPED if w.step_is_trap[step] else SAFE
        w.probability[w.step_cell[step]] = w.step_is_trap[step]
    find_frontier(w)
    return count(w)
