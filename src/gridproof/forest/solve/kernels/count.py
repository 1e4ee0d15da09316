"""Tier 3 and probabilities: an exact count of the arrangements that fit a position.

The frontier's cells are taken one by one, each making a layer of a graph. A node stands for all
the partial arrangements that look alike to the cells still to come: those with the same number of
traps in all, and around each number that is begun but not finished. Such a number has a slot of
four bits in the node's two words. A forward pass counts the ways into each node and a backward
pass the ways out, ending in the ways to spread the other traps over the inner cells, which no
number touches.

Counts are kept as logarithms, so they cannot overflow, and "no way" is exactly minus infinity. A
verdict therefore never rests on rounding.
"""

import math

import numpy as np

from gridproof.core.kernels.bits import count_bits
from gridproof.core.kernels.jit import helper
from gridproof.forest.constants import (
    GAVE_UP,
    IMPOSSIBLE,
    MAX_NODES,
    SAFE,
    SOLVED,
    TRAPPED,
    UNDECIDED,
)
from gridproof.forest.solve.kernels.grid import AROUND, BIT_FROM, as_int, first_cell, row_start
from gridproof.forest.solve.kernels.workspace import (
    MAX_OPEN_CLUES,
    NOWHERE,
    OPEN,
    SLOTS_PER_WORD,
    UNKNOWN,
    Workspace,
)

_NEVER = -math.inf
_NO_NODE = -1


@helper
def _log_add(a: float, b: float) -> float:
    high, low = max(a, b), min(a, b)
    return high if low == _NEVER else high + math.log1p(math.exp(low - high))


@helper
def _begin(w: Workspace) -> bool:
    """Make the first layer. False if a number is wrong whatever its neighbours hold."""
    is_possible = True
    for y in range(w.height):
        for cell in range(row_start(y), row_start(y) + w.width):
            w.unplaced[cell] = w.undecided[cell]
            if w.state[cell] == OPEN:
                is_possible &= 0 <= w.need[cell] <= count_bits(w.undecided[cell])
    for slot in range(MAX_OPEN_CLUES):
        w.slot_clue[slot] = NOWHERE
    w.low[0] = w.high[0] = w.used[0] = w.layer_start[0] = 0
    w.weight[0] = 0.0
    w.node_count = w.layer_start[1] = 1
    return is_possible


@helper
def _next_cell(w: Workspace) -> int:
    """A cell of the number that is nearest to finished, which keeps the layers small."""
    choice, fewest = NOWHERE, 9
    for slot in range(MAX_OPEN_CLUES):
        clue = as_int(w.slot_clue[slot])
        if clue != NOWHERE and count_bits(w.unplaced[clue]) < fewest:
            choice, fewest = first_cell(clue, w.unplaced[clue]), count_bits(w.unplaced[clue])
    index = 0
    while choice == NOWHERE:
        cell = w.frontier[index]
        for way in range(8):
            if w.state[cell + AROUND[way]] == OPEN and w.unplaced[cell + AROUND[way]] != 0:
                choice = cell
        index += 1
    return choice


@helper
def _touch(w: Workspace, cell: int) -> bool:
    """Give a slot to each number around a cell. False if there are too few."""
    w.touched_count = 0
    for way in range(8):
        clue = cell + AROUND[way]
        if w.state[clue] == OPEN:
            holder = NOWHERE if w.unplaced[clue] == w.undecided[clue] else clue
            slot = 0
            while slot < MAX_OPEN_CLUES and w.slot_clue[slot] != holder:
                slot += 1
            if slot == MAX_OPEN_CLUES:
                return False
            w.slot_clue[slot] = clue
            w.unplaced[clue] &= ~BIT_FROM[way]
            w.touched[w.touched_count] = slot
            w.touched_count += 1
    return True


@helper
def _child(w: Workspace, node: int, trap: int, table_size: int) -> int:
    """The node that follows if the layer's cell holds `trap` traps, made if it is new."""
    low, high, used = w.low[node], w.high[node], w.used[node] + trap * w.uses_total
    if w.uses_total and used > w.traps_left:
        return _NO_NODE
    for index in range(w.touched_count):
        slot = w.touched[index]
        clue, is_low = w.slot_clue[slot], slot < SLOTS_PER_WORD
        shift = 4 * (slot if is_low else slot - SLOTS_PER_WORD)
        before, left = (low if is_low else high) >> shift & 15, count_bits(w.unplaced[clue])
        if not 0 <= w.need[clue] - before - trap <= left:
            return _NO_NODE
        change = (trap if left else -before) << shift
        low, high = (low + change, high) if is_low else (low, high + change)
    key = np.uint64(low ^ high << 1 ^ high >> 31) * np.uint64(0x9E3779B97F4A7C15)
    key = (key ^ key >> np.uint64(32) ^ np.uint64(used)) * np.uint64(0xBF58476D1CE4E5B9)
    place = as_int(key >> np.uint64(40)) & table_size - 1
    while w.table[place] != _NO_NODE:
        other = as_int(w.table[place])
        if w.low[other] == low and w.high[other] == high and w.used[other] == used:
            w.weight[other] = _log_add(w.weight[other], w.weight[node])
            return other
        place = place + 1 & table_size - 1
    new = w.table[place] = as_int(w.node_count)
    w.low[new], w.high[new], w.used[new], w.weight[new] = low, high, used, w.weight[node]
    w.node_count += 1
    return new


@helper
def _extend(w: Workspace, layer: int) -> bool:
    """Make the next layer. False if the position is too tangled for the budget."""
    first, end = w.layer_start[layer], w.layer_start[layer + 1]
    cell = w.layer_cell[layer] = _next_cell(w)
    w.work += end - first
    if w.work > w.budget or end + 2 * (end - first) > MAX_NODES or not _touch(w, cell):
        return False
    table_size = as_int(4)
    while table_size < 3 * (end - first):
        table_size *= 2
    for place in range(table_size):
        w.table[place] = _NO_NODE
    for node in range(first, end):
        for trap in range(2):
            children = w.if_trap if trap else w.if_safe
            children[node] = _child(w, node, trap, table_size)
    for index in range(w.touched_count):
        if w.unplaced[w.slot_clue[w.touched[index]]] == 0:
            w.slot_clue[w.touched[index]] = NOWHERE
    w.layer_start[layer + 2] = w.node_count
    return True


@helper
def _judge(w: Workspace, cell: int, as_safe: float, as_trap: float) -> None:
    w.verdict[cell] = SAFE if as_trap == _NEVER else TRAPPED if as_safe == _NEVER else UNDECIDED
    w.probability[cell] = math.exp(as_trap - _log_add(as_safe, as_trap))


@helper
def _weigh_inner_cells(w: Workspace) -> None:
    """Turn the last layer's ways in into its ways out, and judge the inner cells."""
    inner = w.unknown_count - w.frontier_count
    as_safe = as_trap = _NEVER
    for node in range(w.layer_start[w.frontier_count], w.node_count):
        rest, ways_in = w.traps_left - w.used[node], w.weight[node]
        if not w.uses_total:
            w.weight[node] = as_safe = as_trap = 0.0
        elif not 0 <= rest <= inner:
            w.weight[node] = _NEVER
        else:
            ways = -math.lgamma(rest + 1.0) - math.lgamma(inner - rest + 1.0)
            w.weight[node] = ways
            as_safe = _log_add(as_safe, ways_in + ways + math.log(inner - rest))
            as_trap = _log_add(as_trap, ways_in + ways + math.log(rest))
    for y in range(w.height):
        for cell in range(row_start(y), row_start(y) + w.width):
            if w.state[cell] == UNKNOWN and not w.is_frontier[cell]:
                _judge(w, cell, as_safe, as_trap)


@helper
def _weigh_layer(w: Workspace, layer: int) -> None:
    """Turn a layer's ways in into its ways out, and judge its cell."""
    as_safe = as_trap = _NEVER
    for node in range(w.layer_start[layer], w.layer_start[layer + 1]):
        safe_ways = _NEVER if w.if_safe[node] == _NO_NODE else w.weight[w.if_safe[node]]
        trap_ways = _NEVER if w.if_trap[node] == _NO_NODE else w.weight[w.if_trap[node]]
        as_safe = _log_add(as_safe, w.weight[node] + safe_ways)
        as_trap = _log_add(as_trap, w.weight[node] + trap_ways)
        w.weight[node] = _log_add(safe_ways, trap_ways)
    _judge(w, as_int(w.layer_cell[layer]), as_safe, as_trap)


@helper
def count(w: Workspace) -> int:
    """Give each unknown cell a verdict and a probability. The frontier must be up to date."""
    if not _begin(w):
        return IMPOSSIBLE
    for layer in range(w.frontier_count):
        if not _extend(w, layer):
            return GAVE_UP
    _weigh_inner_cells(w)
    for layer in range(w.frontier_count - 1, -1, -1):
        _weigh_layer(w, layer)
    return IMPOSSIBLE if w.weight[0] == _NEVER else SOLVED
