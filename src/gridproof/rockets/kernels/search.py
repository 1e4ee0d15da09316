"""The fast solver: deepen one arrow at a time, and try only arrows that could mend a failure.

At each node `trace` plays the arrows, `reach` bounds where sprites could still get, `witness` finds
what could mend each failure, and `branch` picks the arrows to try. Once an arrow has been tried it
is not allowed in the later branches, so no set of arrows is met twice: solutions can be counted,
and no transposition table is needed.
"""

import numpy as np

from gridproof.core.constants import GAVE_UP, KEPT, UNSOLVABLE
from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.rockets.constants import ARROW_BITS, MAX_SIDE
from gridproof.rockets.kernels.bits import ALL_WAYS, EVERY_TILE, drop_ways, has, lowest_bit, wide
from gridproof.rockets.kernels.branch import list_choices
from gridproof.rockets.kernels.trace import find_failures
from gridproof.rockets.kernels.witness import find_witnesses
from gridproof.rockets.kernels.workspace import (
    MAX_WITNESSES,
    STATES,
    Workspace,
    load,
    place,
    take_back,
)

TASK = np.dtype(
    [
        ("width", np.int64),
        ("height", np.int64),
        ("stock", np.int64, 4),  # arrows for each direction, those on the board included
        ("budget", np.int64),  # arrows in all, likewise
        ("fewest", np.int64),  # new arrows that are known to be needed
        ("depth_cap", np.int64),
        ("work_limit", np.int64),
        ("wanted", np.int64),  # stop at this many solutions
        ("arcade", np.int64),
        ("nearest_first", np.int64),
        # The answer.
        ("status", np.int64),  # KEPT for solved, UNSOLVABLE or GAVE_UP
        ("length", np.int64),
        ("found", np.int64),
        ("is_complete", np.int64),  # whether `found` is every shortest solution
        ("work", np.int64),
    ]
)


@kernel
def solve_boards(spaces: Array, boards: Array, tasks: Array, solutions: Array) -> None:
    """Answer each task. `solutions[board, n]` gets the new arrows of its nth solution, if it fits.

    An arrow is written as `(y * MAX_SIDE + x) * 4 + direction`.
    """
    for index in range(len(tasks)):
        _prepare(spaces[0], boards[index], tasks[index])
        _deepen(spaces[0], tasks[index], solutions[index])


@helper
def _prepare(space: Workspace, board: Array, task: Workspace) -> None:
    space.work, space.work_limit = 0, task.work_limit
    space.arcade, space.nearest_first = task.arcade, task.nearest_first
    space.merge_twins = task.wanted == 1
    for way in range(4):
        space.stock[way] = task.stock[way]
        space.merge_twins &= task.stock[way] >= task.budget
    load(space, board, task.width, task.height)
    for y in range(task.height):
        for x in range(task.width):
            pointing = wide(board[y, x]) >> ARROW_BITS & ALL_WAYS
            if pointing:
                place(space, 4 * (y * task.width + x) + lowest_bit(pointing))
                drop_ways(space.allowed[0], y * task.width + x, wide(ALL_WAYS))


@helper
def _deepen(space: Workspace, task: Workspace, solutions: Array) -> None:
    spare = min(task.budget, space.free_tiles) - space.placed_count
    task.status = GAVE_UP if task.depth_cap < spare else UNSOLVABLE
    task.length = task.found = task.is_complete = 0
    for length in range(task.fewest, min(spare, task.depth_cap) + 1):
        space.cut_short = False
        is_finished = _search(space, task, solutions, length)
        if task.found:
            task.status, task.length, task.is_complete = KEPT, length, is_finished
        elif not is_finished:
            task.status = GAVE_UP
        elif space.cut_short:
            continue
        else:
            # No branch was dropped for want of arrows, so more of them would not help.
            task.status = UNSOLVABLE
        break
    task.work = space.work


@helper
def _search(space: Workspace, task: Workspace, solutions: Array, length: int) -> bool:
    """Visit every set of `length` new arrows that could win. False if it stops early."""
    depth = wide(0)
    _narrow(space, depth)
    while True:
        is_won = _expand(space, depth, length - depth)
        if space.work > space.work_limit:
            return False
        if is_won:
            _record(space, task, solutions, depth)
            if task.found == task.wanted:
                return False
        while not _descend(space, depth):
            if depth == 0:
                return True
            depth -= 1
            _rule_out(space, depth, take_back(space))
        depth += 1


@helper
def _expand(space: Workspace, depth: int, left: int) -> bool:
    """Whether the placed arrows win. If they do not, list the arrows to try next."""
    space.choice_count[depth] = space.choice_next[depth] = 0
    find_failures(space, MAX_WITNESSES if left else 1)
    if space.failure_count == 0:
        return True
    if left == 0:
        space.cut_short = True
    elif space.work <= space.work_limit and find_witnesses(space, space.allowed[depth + 1], left):
        list_choices(space, depth, left)
    return False


@helper
def _descend(space: Workspace, depth: int) -> bool:
    """Place this depth's next choice, if it has one."""
    while space.choice_next[depth] < space.choice_count[depth]:
        arrow = space.choices[depth, space.choice_next[depth]] % STATES
        space.choice_next[depth] += 1
        if has(space.allowed[depth + 1], arrow):
            place(space, arrow)
            _narrow(space, depth + 1)
            drop_ways(space.allowed[depth + 2], arrow >> 2, wide(ALL_WAYS))
            return True
    return False


@helper
def _narrow(space: Workspace, depth: int) -> None:
    """A node at `depth` may use `allowed[depth + 1]`: what its parent may, if it is in stock."""
    ways = 0
    for way in range(4):
        ways |= (space.stock[way] > 0) << way
    for word in range(space.words):
        space.allowed[depth + 1, word] = space.allowed[depth, word] & ways * EVERY_TILE


@helper
def _rule_out(space: Workspace, depth: int, arrow: int) -> None:
    """If the arrow never broke in its branch, its unbreakable twin would have fared the same."""
    twins = 0 if space.ever_broken[arrow >> 2] else wide(space.twins[arrow])
    drop_ways(space.allowed[depth + 1], arrow >> 2, 1 << (arrow & 3) | twins)


@helper
def _record(space: Workspace, task: Workspace, solutions: Array, length: int) -> None:
    if task.found < len(solutions):
        for index in range(length):
            arrow = wide(space.placed[space.placed_count - length + index])
            y, x = (arrow >> 2) // task.width, (arrow >> 2) % task.width
            solutions[task.found, index] = (y * MAX_SIDE + x) * 4 + (arrow & 3)
    task.found += 1
