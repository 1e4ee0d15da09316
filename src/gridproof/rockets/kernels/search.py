"""The fast solver: deepen one arrow at a time, and try only arrows that could mend a failure.

At each node `trace` plays the arrows, `reach` bounds where sprites could still get, `witness` finds
what could mend each failure, and `branch` picks the arrows to try. Once an arrow has been tried it
is not allowed in the later branches, so no set of arrows is met twice: solutions can be counted,
and no transposition table is needed.
"""

from typing import Annotated

import numpy as np

from gridproof.core.constants import GAVE_UP, KEPT, UNSOLVABLE
from gridproof.core.kernels.bits import lowest_bit
from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.rockets.constants import ARROW_BITS, MAX_SIDE
from gridproof.rockets.kernels.bits import ALL_WAYS, EVERY_TILE, drop_ways, has, wide
from gridproof.rockets.kernels.branch import list_choices
from gridproof.rockets.kernels.trace import find_failures
from gridproof.rockets.kernels.witness import find_witnesses
from gridproof.rockets.kernels.workspace import (
    MAX_WITNESSES,
    STATES,
    Workspace,
    dtype_of,
    load,
    place,
    take_back,
)


class Task:
    """A question for the solver, and from `status` on its answer."""

    width: int
    height: int
    stock: Annotated[Array, np.int64, 4]  # arrows for each direction, those on the board included
    budget: int  # arrows in all, likewise
    fewest: int  # new arrows that are known to be needed
    depth_cap: int
    work_limit: int
    wanted: int  # stop at this many solutions
    arcade: int
    nearest_first: int
    status: int  # KEPT for solved, UNSOLVABLE or GAVE_UP
    length: int
    found: int
    is_complete: int  # whether `found` is every shortest solution
    work: int


TASK = dtype_of(Task)


@kernel
def solve_boards(spaces: Array, boards: Array, tasks: Array, solutions: Array) -> None:
    """Answer each task. `solutions[board, n]` gets the new arrows of its nth solution, if it fits.

    An arrow is written as `(y * MAX_SIDE + x) * 4 + direction`.
    """
    for index in range(len(tasks)):
        _prepare(spaces[0], boards[index], tasks[index])
        _deepen(spaces[0], tasks[index], solutions[index])


@helper
def _prepare(space: Workspace, board: Array, task: Task) -> None:
    space.work, space.work_limit = 0, task.work_limit
    space.board.arcade, space.tree.nearest_first = task.arcade, task.nearest_first
    space.tree.merge_alike = task.wanted == 1
    for way in range(4):
        space.arrows.stock[way] = task.stock[way]
        space.tree.merge_alike &= task.stock[way] >= task.budget
    load(space, board, task.width, task.height)
    for y in range(task.height):
        for x in range(task.width):
            pointing = wide(board[y, x]) >> ARROW_BITS & ALL_WAYS
            if pointing:
                place(space, 4 * (y * task.width + x) + lowest_bit(pointing))
                drop_ways(space.tree.allowed[0], y * task.width + x, wide(ALL_WAYS))


@helper
def _deepen(space: Workspace, task: Task, solutions: Array) -> None:
    spare = min(task.budget, space.board.free_tiles) - space.arrows.count
    task.status = GAVE_UP if task.depth_cap < spare else UNSOLVABLE
    task.length = task.found = task.is_complete = 0
    for length in range(task.fewest, min(spare, task.depth_cap) + 1):
        space.tree.cut_short = False
        is_finished = _search(space, task, solutions, length)
        if task.found:
            task.status, task.length, task.is_complete = KEPT, length, is_finished
        elif not is_finished:
            task.status = GAVE_UP
        elif space.tree.cut_short:
            continue
        else:
            # No branch was dropped for want of arrows, so more of them would not help.
            task.status = UNSOLVABLE
        break
    task.work = space.work


@helper
def _search(space: Workspace, task: Task, solutions: Array, length: int) -> bool:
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
    space.tree.choice_count[depth] = space.tree.choice_next[depth] = 0
    find_failures(space, MAX_WITNESSES if left else 1)
    if space.failures.count == 0:
        return True
    if left == 0:
        space.tree.cut_short = True
    elif space.work <= space.work_limit and find_witnesses(
        space, space.tree.allowed[depth + 1], left
    ):
        list_choices(space, depth, left)
    return False


@helper
def _descend(space: Workspace, depth: int) -> bool:
    """Place this depth's next choice, if it has one."""
    while space.tree.choice_next[depth] < space.tree.choice_count[depth]:
        arrow = space.tree.choices[depth, space.tree.choice_next[depth]] % STATES
        space.tree.choice_next[depth] += 1
        if has(space.tree.allowed[depth + 1], arrow):
            place(space, arrow)
            _narrow(space, depth + 1)
            drop_ways(space.tree.allowed[depth + 2], arrow >> 2, wide(ALL_WAYS))
            return True
    return False


@helper
def _narrow(space: Workspace, depth: int) -> None:
    """A node at `depth` may use `allowed[depth + 1]`: what its parent may, if it is in stock."""
    ways = 0
    for way in range(4):
        ways |= (space.arrows.stock[way] > 0) << way
    for word in range(space.board.words):
        space.tree.allowed[depth + 1, word] = space.tree.allowed[depth, word] & ways * EVERY_TILE


@helper
def _rule_out(space: Workspace, depth: int, arrow: int) -> None:
    """If the arrow never broke in its branch, an unbreakable one like it would fare the same."""
    alike = 0 if space.arrows.ever_broken[arrow >> 2] else wide(space.board.alike[arrow])
    drop_ways(space.tree.allowed[depth + 1], arrow >> 2, 1 << (arrow & 3) | alike)


@helper
def _record(space: Workspace, task: Task, solutions: Array, length: int) -> None:
    if task.found < len(solutions):
        for index in range(length):
            arrow = wide(space.arrows.placed[space.arrows.count - length + index])
            y, x = (arrow >> 2) // task.width, (arrow >> 2) % task.width
            solutions[task.found, index] = (y * MAX_SIDE + x) * 4 + (arrow & 3)
    task.found += 1
