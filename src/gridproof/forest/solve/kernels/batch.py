"""Many boards in one call, so that threads spend their time outside Python."""

from numpy.lib.stride_tricks import as_strided

from gridproof.core.kernels.jit import Array, kernel
from gridproof.forest.solve.kernels.solve import solve_board


@kernel
def solve_boards(
    memory: Array, tiles: Array, sizes: Array, budget: int, answers: Array, steps: Array
) -> None:
    """Solve boards that lie end to end in `tiles`, each with a height and a width in `sizes`.

    `answers` gets each board's status and number of steps. The steps go end to end into `steps`,
    which has a column for every tile, and the rows cell, trap, tier, clue and partner.
    """
    w, at, written = memory[0], 0, 0
    for board in range(len(sizes)):
        height, width = sizes[board, 0], sizes[board, 1]
        grid = as_strided(tiles[at:], (height, width), (width, 1))  # `reshape` would call into C.
        answers[board, 0] = solve_board(memory, grid, budget)
        answers[board, 1] = w.step_count
        for step in range(w.step_count):
            column = steps[:, written + step]
            column[0], column[1] = w.step_cell[step], w.step_is_trap[step]
            column[2] = w.step_tier[step]
            column[3], column[4] = w.step_clue[step], w.step_partner[step]
        at, written = at + height * width, written + w.step_count
