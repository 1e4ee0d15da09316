"""Random choices of a cell, for the builder. Each is drawn from a list in reading order."""

from gridproof.core.kernels.bits import unsigned
from gridproof.core.kernels.jit import Array, helper
from gridproof.core.kernels.random import below
from gridproof.forest.constants import EMPTY
from gridproof.forest.solve.kernels.grid import AROUND, as_int, row_start
from gridproof.forest.solve.kernels.workspace import KNOWN_TRAP, NOWHERE, STRIDE, UNKNOWN, Workspace

# The lists. A choice is drawn from one of these.
(
    TRAPS,
    SPACES,
    FRONTIER_TRAPS,
    INNER_SPACES,  # unknown, and touched by no number
    WALL,  # known traps beside the unknown
    CORNER,  # spaces in the 3x3 at the top right
    BLOCKERS,  # traps that stop the last walk
    WALKED,
    BURIED,  # walked, but not opened by the first flood
) = map(as_int, range(9))


@helper
def _touches_unknown(w: Workspace, cell: int) -> bool:
    found = False
    for way in range(8):
        found |= w.state[cell + AROUND[way]] == UNKNOWN
    return found


@helper
def _belongs(w: Workspace, kind: int, cell: int, is_in_corner: bool) -> bool:
    is_trap, reached = bool(w.is_trap[cell]), w.is_reached
    if kind == INNER_SPACES:
        return bool(w.state[cell] == UNKNOWN and not (is_trap or w.is_frontier[cell]))
    if kind == WALL:
        return bool(w.state[cell] == KNOWN_TRAP and _touches_unknown(w, cell))
    if kind == CORNER:
        return is_in_corner and not is_trap
    if kind == BLOCKERS:
        across = reached[cell - 1] | reached[cell + 1]
        return is_trap and bool(across | reached[cell - STRIDE] | reached[cell + STRIDE])
    return bool(reached[cell]) and bool(kind == WALKED or not w.is_opening[cell])


@helper
def gather(w: Workspace, kind: int) -> int:
    """Put a list in the pool, and give its size. It holds only plain cells, away from the start."""
    size, width, height = 0, w.width, w.height
    for y in range(height):
        first, end = row_start(y) + 2 * (y >= height - 2), row_start(y) + width
        if kind > FRONTIER_TRAPS:
            for cell in range(first, end):
                w.pool[size] = cell
                is_in_corner = y < 3 and cell >= end - 3
                size += w.tile[cell] == EMPTY and _belongs(w, kind, cell, is_in_corner)
            continue
        for cell in range(first, end):  # The commonest lists, with no branch to mispredict.
            at = unsigned(cell)
            w.pool[unsigned(size)] = cell
            is_near = (kind != FRONTIER_TRAPS) | (w.is_frontier[at] != 0)
            size += (w.tile[at] == EMPTY) & (w.is_trap[at] == (kind != SPACES)) & is_near
    return size


@helper
def take(w: Workspace, random: Array, size: int) -> int:
    """Draw a cell from a pool of this size. The pool's last cell takes its place."""
    if size <= 0:
        return NOWHERE
    index = below(random, size)
    cell = as_int(w.pool[index])
    w.pool[index] = w.pool[size - 1]
    return cell


@helper
def pick(w: Workspace, random: Array, kind: int) -> int:
    """One cell of a list, or NOWHERE if it is empty."""
    return take(w, random, gather(w, kind))


@helper
def pick_blocker(w: Workspace, random: Array) -> int:
    """One of the traps that stop the walk, of those nearest to the exit."""
    nearest, size = STRIDE, as_int(0)
    for index in range(gather(w, BLOCKERS)):
        cell = w.pool[index]
        distance = cell // STRIDE - cell % STRIDE
        if distance < nearest:
            nearest, size = distance, as_int(0)
        if distance == nearest:
            w.pool[size] = cell
            size += 1
    return take(w, random, size)
