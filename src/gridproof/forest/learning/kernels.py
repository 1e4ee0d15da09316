"""Forest as rows of numbers: digging, and what the player sees.

After the columns named here come `cells[y * side + x]`, each the number that a cell shows or one of
the four codes below, and then `opened[cell]`, the step that opened it or NEVER. So one row holds
every position of a game, and a sample needs only a step to pick one out. Floods and the way to the
exit are left to the solver's kernels, in their workspace.
"""

import numpy as np

from gridproof.core.kernels.constants import LOST, MASKED, MOST, NOTHING, PLAYING, STATUS, WON
from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.core.kernels.planes import clear, fill
from gridproof.forest.constants import EMPTY
from gridproof.forest.learning import constants as planes
from gridproof.forest.solve.kernels.grid import (
    YES,
    as_int,
    clear_board,
    flood,
    forget,
    row_start,
    walk,
)
from gridproof.forest.solve.kernels.workspace import OPEN, UNKNOWN, Workspace

TRAP, OBSTACLE, EXIT, OUTSIDE = range(9, 13)
START_CELL, EXIT_CELL, TRAP_COUNT, UNLOCKED, FIRST_CELL = range(1, 6)
"""UNLOCKED is the step at which a path first led to the exit, or NEVER."""
NEVER = 2**15 - 1


@kernel
def begin_games(memory: Array, games: Array, side: int) -> None:
    """Work out the numbers, and open the start."""
    for game in games:
        count_traps(game[cells_of(side)], side)
        fill(game[opened_of(side)], NEVER)
        game[UNLOCKED] = NEVER
        dig(memory[0], game, side, as_int(game[START_CELL]), as_int(0))


@kernel
def step_games(
    memory: Array, games: Array, actions: Array, side: int, observations: Array, masks: Array
) -> None:
    """No earlier position is asked for here, so everything is opened at step 0."""
    for number in range(len(games)):
        game, cell = games[number], actions[number]
        if game[STATUS] == PLAYING and cell != NOTHING:
            if can_dig(game, side, cell, as_int(0)):
                dig(memory[0], game, side, cell, as_int(0))
            else:
                game[STATUS] = MASKED
        clear(observations[number], masks[number])
        _observe(game, side, as_int(0), observations[number], masks[number])


@kernel
def fill_samples(
    games: Array, rows: Array, steps: Array, side: int, observations: Array, masks: Array
) -> None:
    for number in range(len(rows)):
        _observe(games[rows[number]], side, steps[number], observations[number], masks[number])


@helper
def cells_of(side: int) -> slice:
    return slice(FIRST_CELL, FIRST_CELL + side * side)


@helper
def opened_of(side: int) -> slice:
    return slice(FIRST_CELL + side * side, FIRST_CELL + 2 * side * side)


@helper
def padded(cell: int, side: int) -> int:
    """A cell's place in the solver's workspace."""
    return row_start(cell // side) + cell % side


@helper
def count_traps(cells: Array, side: int) -> None:
    """Write in each safe cell how many traps lie around it."""
    for cell in range(len(cells)):
        cells[cell] *= cells[cell] >= TRAP
    for cell in range(len(cells)):
        if cells[cell] == TRAP:
            for y in range(max(cell // side - 1, 0), min(cell // side + 2, side)):
                for x in range(max(cell % side - 1, 0), min(cell % side + 2, side)):
                    cells[y * side + x] += cells[y * side + x] < TRAP


@helper
def can_dig(game: Array, side: int, cell: int, step: int) -> bool:
    if cell == game[EXIT_CELL]:
        return bool(game[UNLOCKED] <= step)
    return bool(game[cells_of(side)][cell] <= TRAP and game[opened_of(side)][cell] > step)


@helper
def dig(w: Workspace, game: Array, side: int, cell: int, step: int) -> None:
    cells, opened, goal = game[cells_of(side)], game[opened_of(side)], as_int(game[EXIT_CELL])
    if cell == goal:
        game[STATUS] = WON
        return
    if cells[cell] == 0:
        _load(w, game, side)
        flood(w, padded(cell, side))
        for y in range(side):
            for x in range(side):
                if w.state[row_start(y) + x] == OPEN:
                    opened[y * side + x] = min(opened[y * side + x], step)
    opened[cell] = step
    if cells[cell] == TRAP:
        game[STATUS] = LOST
    elif goal == NOTHING:
        game[STATUS] = WON if _is_cleared(cells, opened) else PLAYING
    elif game[UNLOCKED] == NEVER and _is_beside_open(opened, goal, side):
        _load(w, game, side)
        if walk(w, YES):
            game[UNLOCKED] = step


@helper
def _load(w: Workspace, game: Array, side: int) -> None:
    cells, opened = game[cells_of(side)], game[opened_of(side)]
    clear_board(w, side, side)
    forget(w)
    w.start = padded(as_int(game[START_CELL]), side)
    for y in range(side):
        for x in range(side):
            cell, holds = row_start(y) + x, cells[y * side + x]
            if holds <= TRAP:
                w.tile[cell], w.is_trap[cell] = EMPTY, holds == TRAP
                w.state[cell] = UNKNOWN if opened[y * side + x] == NEVER else OPEN
            elif holds == EXIT:
                w.exit = cell


@helper
def _is_cleared(cells: Array, opened: Array) -> bool:
    hidden = 0
    for cell in range(len(cells)):
        hidden += (cells[cell] < TRAP) & (opened[cell] == NEVER)
    return hidden == 0


@helper
def _is_beside_open(opened: Array, cell: int, side: int) -> bool:
    """It may take the far end of the next row for a neighbour, which only costs a walk."""
    for near in (cell - side, cell - 1, cell + 1, cell + side):
        if 0 <= near < len(opened) and opened[near] != NEVER:
            return True
    return False


@helper
def _observe(game: Array, side: int, step: int, seen: Array, mask: Array) -> None:
    cells, opened, is_unlocked = game[cells_of(side)], game[opened_of(side)], game[UNLOCKED] <= step
    for cell in range(len(cells)):
        holds = cells[cell]
        if holds == EXIT:
            seen[planes.EXIT, cell], mask[cell] = 1, is_unlocked
        elif holds == OBSTACLE:
            seen[planes.OBSTACLE, cell] = 1
        elif opened[cell] <= step:
            seen[planes.SPRUNG if holds == TRAP else holds, cell] = 1
        elif holds != OUTSIDE:
            seen[planes.HIDDEN, cell] = mask[cell] = 1
    seen[planes.START, game[START_CELL]] = 1
    high, low = divmod(np.int64(game[TRAP_COUNT]), MOST + 1)
    fill(seen[planes.UNLOCKED], int(is_unlocked))
    fill(seen[planes.TRAPS], int(low))
    fill(seen[planes.TRAPS_HIGH], int(high))
