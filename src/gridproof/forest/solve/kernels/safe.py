"""The provably safe cells of many positions at once."""

from gridproof.core.kernels.jit import Array, kernel
from gridproof.forest.constants import HIDDEN, SAFE, SOLVED
from gridproof.forest.solve.kernels.grid import row_start
from gridproof.forest.solve.kernels.solve import judge_view
from gridproof.forest.solve.kernels.workspace import PAD, STRIDE


@kernel
def mark_safe(memory: Array, views: Array, totals: Array, budget: int, safe: Array) -> None:
    """Fill `safe[position, y, x]`. Where the count gives up, tiers 1 and 2 still stand."""
    w = memory[0]
    for position in range(len(views)):
        view = views[position]
        if judge_view(memory, view, totals[position], budget) == SOLVED:
            for y in range(w.height):
                for x in range(w.width):
                    is_safe = w.verdict[row_start(y) + x] == SAFE
                    safe[position, y, x] = is_safe and view[y, x] == HIDDEN
        else:
            for step in range(w.step_count):
                y, x = divmod(w.step_cell[step], STRIDE)
                safe[position, y - PAD, x - PAD] = not w.step_is_trap[step]
