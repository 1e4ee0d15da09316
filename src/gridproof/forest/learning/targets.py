"""Version 1's targets and expert for many positions at once, from their observations alone."""

import numpy as np

from gridproof.contracts.encoding import Array
from gridproof.core.kernels.constants import MOST, NOTHING
from gridproof.forest import constants
from gridproof.forest.learning.constants import EXIT, HIDDEN, TRAPS, TRAPS_HIGH, UNLOCKED
from gridproof.forest.solve.kernels.safe import mark_safe
from gridproof.forest.solve.kernels.workspace import workspace
from gridproof.forest.solve.solver import DEFAULT_TIMEOUT_MS, WORK_PER_MS

_MARKS = np.array([*range(constants.ZERO, constants.ZERO + 9), constants.HIDDEN], np.uint8)
"""What a view shows for each of the first planes. To the solver, any other cell is no cell."""


def right_cells(seen: Array) -> Array:
    """In each game that is not over, the exit if it is open, or else every provably safe cell."""
    is_locked, side = seen[:, UNLOCKED, 0, 0] == 0, seen.shape[-1]
    views = np.einsum("npyx,p->nyx", seen[:, : HIDDEN + 1], _MARKS)[is_locked]
    views.flags.writeable = False  # as every other caller's is, so one compiled kernel serves
    totals = seen[:, TRAPS, 0, 0] + (MOST + 1) * seen[:, TRAPS_HIGH, 0, 0].astype(np.int64)
    safe = np.zeros(views.shape, bool)
    with workspace() as memory:
        mark_safe(memory, views, totals[is_locked], DEFAULT_TIMEOUT_MS * WORK_PER_MS, safe)
    right: Array = seen[:, EXIT].astype(bool)
    right[is_locked] = safe
    return right.reshape(-1, side * side)


def nearest_right_cell(seen: Array) -> Array:
    """Of those, the first that is nearest to the exit. NOTHING where there is none."""
    right, side = right_cells(seen), seen.shape[-1]
    exits = seen[:, EXIT].reshape(right.shape)
    goal_y, goal_x = np.divmod(exits.argmax(axis=1, keepdims=True), side)
    y, x = np.divmod(np.arange(side * side), side)
    distances = (abs(x - goal_x) + abs(y - goal_y)) * exits.any(axis=1, keepdims=True)
    nearest = np.where(right, distances, 2 * side).argmin(axis=1)
    return np.where(right.any(axis=1), nearest, NOTHING)
