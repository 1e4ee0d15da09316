"""The fast solver: deepen one arrow at a time, and try only arrows that could mend a failure.

At each node `trace` plays the arrows, `reach` bounds where sprites could still get, `witness` finds
what could mend each failure, and `branch` picks the arrows to try. Once an arrow has been tried it
is not allowed in the later branches, so no set of arrows is met twice: solutions can be counted,
and no transposition table is needed.

A *marking* search wants only the arrows that lie in some shortest solution. Below arrows that are
all marked, it leaves out every branch that has no unmarked arrow to offer.

From `deep_from` new arrows on, the search is *deep*: it also bounds the mice together (`routes`),
drops arrows that come too late (`timing`), and starts with failures that have often ended a branch.
On a board with `crowded_from` cats or more, a deep search is also *crowded*: it hands witnesses
down (`legacy`), and rules out more arrows before it branches. Both find the same shortest solutions
in another order. The order and the `work` of a search that is not crowded must not change,
because designed packs and `--stock` boards depend on them.
"""

from typing import Annotated

import numpy as np

from gridproof.core.constants import GAVE_UP, KEPT, UNSOLVABLE
from gridproof.core.kernels.bits import lowest_bit
from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.rockets.constants import ARROW_BITS, MAX_SIDE
from gridproof.rockets.solve.kernels.bits import (
    ALL_WAYS,
    EVERY_TILE,
    add_ways,
    clear,
    drop_ways,
    has,
    wide,
)
from gridproof.rockets.solve.kernels.branch import list_choices
from gridproof.rockets.solve.kernels.legacy import bequeath, inherit, pool
from gridproof.rockets.solve.kernels.loading import load
from gridproof.rockets.solve.kernels.routes import find_slack, fits_routes, load_walks
from gridproof.rockets.solve.kernels.trace import find_failures
from gridproof.rockets.solve.kernels.witness import blame, find_witnesses
from gridproof.rockets.solve.kernels.workspace import (
    MAX_WITNESSES,
    STATES,
    USUAL_WITNESSES,
    Workspace,
    dtype_of,
    place,
    take_back,
)

_AMPLE_SLACK = 2
"""With this many arrows to spare, `routes.py` would prune nothing for a while, so it is skipped."""
_FEW = 4
"""So few last arrows are quicker to play than to narrow down further."""


class Task:
    """A question for the solver, and from `status` on its answer."""

    width: int
    height: int
    stock: Annotated[Array, np.int64, 4]  # arrows for each direction, those on the board included
    budget: int  # arrows in all, likewise
    fewest: int  # new arrows that are known to be needed
    deep_from: int  # the number of new arrows from which the search is deep
    crowded_from: int  # the number of cats from which a deep search is crowded
    depth_cap: int
    work_limit: int
    wanted: int  # stop at this many solutions
    marking: int  # whether to list arrows in place of solutions, which `found` then counts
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

    An arrow is written as `(y * MAX_SIDE + x) * 4 + direction`. A marking task's arrows all go in
    `solutions[board, 0]`, which needs room for four on each tile.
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
    space.tree.marking = task.marking
    clear(space.tree.marked, space.board.words)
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
    space.tree.is_deep = space.tree.is_crowded = False
    space.failures.room = USUAL_WITNESSES
    for length in range(task.fewest, min(spare, task.depth_cap) + 1):
        if not space.tree.is_deep and length >= task.deep_from:
            _go_deep(space, task)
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
def _go_deep(space: Workspace, task: Task) -> None:
    space.tree.is_deep, space.tree.is_crowded = True, space.board.cat_count >= task.crowded_from
    space.failures.room = MAX_WITNESSES if space.tree.is_crowded else USUAL_WITNESSES
    space.tree.slack[0] = 0
    for mouse in range(space.board.mouse_count):
        space.tree.blame[mouse, 0] = space.tree.blame[mouse, 1] = 0
    clear(space.reach.knows_steps_to, space.board.tiles)
    clear(space.routes.useful, space.board.words)
    if fits_routes(space):
        load_walks(space)


@helper
def _search(space: Workspace, task: Task, solutions: Array, length: int) -> bool:
    """Visit every set of `length` new arrows that could win. False if it stops early."""
    depth = wide(0)
    _narrow(space, depth)
    while True:
        is_won = _expand(space, depth, length - depth)
        if space.work > space.work_limit:
            return False
        if is_won and task.marking and depth:
            _mark(space, task, solutions[0], depth)
        elif is_won:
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
    allowed, is_routed = space.tree.allowed[depth + 1], False
    if space.tree.is_crowded and left and inherit(space, depth, left) <= _FEW * (left == 1):
        space.tree.cut_short = True
        _list_allowed(space, depth, left)
        return False
    find_failures(space, space.failures.room if left else 1)
    if space.failures.count == 0:
        return True
    if left == 0:
        space.tree.cut_short = True
        blame(space, space.failures.each[0])
    if left == 0 or space.work > space.work_limit:
        return False
    if space.tree.is_deep and left > 1 and fits_routes(space):
        slack = space.tree.slack[depth] - 1
        if slack < _AMPLE_SLACK:
            slack = find_slack(space, allowed, left)
            space.tree.cut_short |= slack <= 0
            if slack < 0:
                return False
        space.tree.slack[depth + 1], is_routed = slack, (slack == 0) | (space.tree.is_crowded != 0)
    if space.tree.marking and not _could_mark_more(space, allowed, depth, left):
        return False
    if find_witnesses(space, allowed, left, is_routed):
        is_handed_down = space.tree.is_crowded and left > 1
        if is_handed_down:
            pool(space, depth)
        list_choices(space, depth, left)
        if is_handed_down:
            bequeath(space, depth)
    return False


@helper
def _list_allowed(space: Workspace, depth: int, left: int) -> None:
    """Choose without playing: no arrow if a witness is empty, or else the last few that remain."""
    for word in range(space.board.words if left == 1 else 0):
        arrows = space.tree.allowed[depth + 1, word]
        while arrows:
            space.tree.choices[depth, space.tree.choice_count[depth]] = 64 * word + lowest_bit(
                arrows
            )
            space.tree.choice_count[depth] += 1
            arrows &= arrows - 1


@helper
def _could_mark_more(space: Workspace, allowed: Array, depth: int, left: int) -> bool:
    """If the new arrows are all marked, a last one must not be, so `allowed` shrinks to those."""
    for index in range(space.arrows.count - depth, space.arrows.count):
        if not has(space.tree.marked, wide(space.arrows.placed[index])):
            return True
    marked = unmarked = 0
    for word in range(space.board.words):
        marked |= space.tree.marked[word]
        unmarked |= allowed[word] & ~space.tree.marked[word]
        if left == 1:
            allowed[word] &= ~space.tree.marked[word]
    return unmarked != 0 or marked == 0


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
            solutions[task.found, index] = _code_of(task, arrow)
    task.found += 1


@helper
def _mark(space: Workspace, task: Task, arrows: Array, length: int) -> None:
    for index in range(space.arrows.count - length, space.arrows.count):
        arrow = wide(space.arrows.placed[index])
        if not has(space.tree.marked, arrow):
            add_ways(space.tree.marked, arrow >> 2, 1 << (arrow & 3))
            arrows[task.found] = _code_of(task, arrow)
            task.found += 1


@helper
def _code_of(task: Task, arrow: int) -> int:
    y, x = (arrow >> 2) // task.width, (arrow >> 2) % task.width
    return (y * MAX_SIDE + x) * 4 + (arrow & 3)
