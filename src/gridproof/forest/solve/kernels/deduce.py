"""Tiers 1 and 2: what one number forces, and what two force together.

Once no single number decides anything, a pair A, B forces something in just one case: A needs as
many more traps than B as it has cells that B does not touch. Those cells are then traps, and the
cells that only B touches are safe. In every other case the overlap can hold two different counts,
or one that leaves a choice on both sides.
"""

import numpy as np

from gridproof.core.kernels.bits import count_bits, lowest_bit, unsigned
from gridproof.core.kernels.jit import helper
from gridproof.forest.solve.kernels.grid import as_int, first_cell, flood, settle
from gridproof.forest.solve.kernels.workspace import NOWHERE, STRIDE, UNKNOWN, Workspace

_PARTNERS = sorted(
    ((dx, dy) for dy in range(-2, 3) for dx in range(-2, 3) if dx or dy),
    key=lambda delta: delta[0] ** 2 + delta[1] ** 2,
)
_PARTNER_OFFSET = np.array([dy * STRIDE + dx for dx, dy in _PARTNERS])
# A partner's bitboard moves into the number's window by a shift of dy * 8 + dx, from -18 to 18.
_LIFT = 18
_PARTNER_SHIFT = np.array([dy * 8 + dx + _LIFT for dx, dy in _PARTNERS])


@helper
def decide(w: Workspace, cell: int, is_trap: bool, tier: int, clue: int, partner: int) -> None:
    """Add a step to the chain, and take it."""
    step = unsigned(w.step_count)
    w.step_cell[step], w.step_is_trap[step], w.step_tier[step] = cell, is_trap, tier
    w.step_clue[step], w.step_partner[step] = clue, partner
    w.step_count += 1
    w.tier = max(w.tier, tier)
    if is_trap or w.is_view:
        settle(w, cell, is_trap)
    else:
        flood(w, cell)


@helper
def is_done(w: Workspace) -> bool:
    return bool(not w.is_view and w.unknown_count == w.traps_left)


@helper
def _decide_all(w: Workspace, clue: int, partner: int, cells: int, traps: int) -> None:
    """Decide the cells of a bitboard: `traps` are traps, and the others safe."""
    tier = 1 if partner == NOWHERE else 2
    while cells and not is_done(w):
        cell = first_cell(clue, cells)
        if w.state[unsigned(cell)] == UNKNOWN:
            decide(w, cell, cells & -cells & traps != 0, tier, clue, partner)
        cells &= cells - 1


@helper
def _find_pair(w: Workspace, clue: int) -> tuple[int, int, int]:
    """A number that forces something with this one, the cells forced, and the traps among them."""
    mine, ways = w.undecided[clue], 0
    for way in range(len(_PARTNER_OFFSET)):
        theirs = w.undecided[unsigned(clue + _PARTNER_OFFSET[way])] >> _LIFT << _PARTNER_SHIFT[way]
        ways |= ((mine & theirs != 0) & (mine != theirs)) << way
    while ways:
        way = unsigned(lowest_bit(ways))
        ways &= ways - 1
        partner = clue + _PARTNER_OFFSET[way]
        theirs = w.undecided[unsigned(partner)] >> _LIFT << _PARTNER_SHIFT[way]
        excess = w.need[clue] - w.need[unsigned(partner)]
        if excess == count_bits(mine & ~theirs):
            return partner, mine ^ theirs, mine & ~theirs
        if -excess == count_bits(theirs & ~mine):
            return partner, mine ^ theirs, theirs & ~mine
    return NOWHERE, 0, 0


@helper
def deduce_simply(w: Workspace, max_tier: int) -> None:
    """Take every step of tier 1 and, if allowed, tier 2, always the easier first."""
    while not is_done(w):
        if w.single_count:
            w.single_count -= 1
            clue = as_int(w.singles[w.single_count])
            w.is_single[clue] = False
            partner, cells = NOWHERE, w.undecided[clue]
            traps = cells if w.need[clue] else 0
            if traps and w.need[clue] != count_bits(cells):
                continue  # The builder has moved a trap since, or a position contradicts itself.
        elif w.changed_count and max_tier >= 2:
            clue = as_int(w.changed[w.changed_count - 1])
            partner, cells, traps = _find_pair(w, clue) if w.undecided[clue] else (NOWHERE, 0, 0)
            if partner == NOWHERE:
                w.changed_count -= 1
                w.is_changed[clue] = False
        else:
            return
        _decide_all(w, clue, partner, cells, traps)
