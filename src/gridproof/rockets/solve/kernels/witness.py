"""Turn each failure into a *witness*: a set of arrows, of which any solution must add one.

A failure repeats itself unless a new arrow turns one of its sprites off its path, or makes cats
break a fragile arrow on that path at another time. The witness holds the arrows that could be the
first to do either, less those after which the sprite could not get where it must with the arrows
that are left.
"""

from gridproof.core.kernels.jit import Array, helper
from gridproof.rockets.constants import CAT_TICKS, MOUSE_TICKS
from gridproof.rockets.solve.kernels.bits import clear, fill, unsigned, wide
from gridproof.rockets.solve.kernels.reach import find_hitward, find_homeward
from gridproof.rockets.solve.kernels.timing import find_timely
from gridproof.rockets.solve.kernels.trace import ANY_CAT, NO_CAT
from gridproof.rockets.solve.kernels.work import MARK_WORK, WORD_WORK
from gridproof.rockets.solve.kernels.workspace import (
    FRAGILE,
    GONE,
    NEVER,
    TRAIL_ROWS,
    Failure,
    Workspace,
    mark_swerves,
)


@helper
def find_witnesses(space: Workspace, allowed: Array, left: int, is_routed: bool) -> bool:
    """One witness for each failure. False as soon as they show that `left` arrows are too few.

    Where `routes.py` has kept only the cheapest trees, or has bounded a crowded search, a search
    for ways home would add little.
    """
    if is_routed:
        fill(space.reach.homeward[left - 1], space.board.words)
    elif not find_homeward(space, allowed, left):
        return False
    space.reach.knows_hitward = False
    for index in range(space.failures.count):
        failure, witness = space.failures.each[index], space.failures.witnesses[index]
        clear(witness, space.board.words)
        for arrow in range(space.arrows.count):
            space.reach.relied_until[space.arrows.placed[arrow] >> 2] = 0
        horizon = _mark_mouse(space, witness, failure)
        for word in range(space.board.words):
            witness[word] &= space.reach.homeward[left - 1, word]
        if failure.cat > NO_CAT:
            horizon = max(horizon, _mark_cat(space, witness, failure.cat, failure.cat_steps))
        if horizon > CAT_TICKS:
            _mark_breakers(space, witness, horizon, allowed, left)
        anything = 0
        for word in range(space.board.words):
            witness[word] &= allowed[word]
            anything |= witness[word]
        space.work += WORD_WORK * (3 * space.board.words + 8)
        if not anything:
            blame(space, failure)
            return False
        if left == 1:
            # The last arrow must lie in every witness.
            for word in range(space.board.words):
                allowed[word] = witness[word]
    return True


@helper
def blame(space: Workspace, failure: Failure) -> None:
    """Note that a failure ended a branch."""
    space.tree.blame[failure.mouse, wide(failure.cat > NO_CAT)] += 1


@helper
def _relies_until(space: Workspace, state: int, tick: int) -> int:
    """The tick before which hits could change what a sprite finds on this tile."""
    if space.board.kind[state >> 2] != FRAGILE:
        return 0
    until = min(tick, space.cats.broken_at[state >> 2] + 1)
    space.reach.relied_until[state >> 2] = max(space.reach.relied_until[state >> 2], until)
    return until


@helper
def _mark_mouse(space: Workspace, row: Array, failure: Failure) -> int:
    """Returns the *horizon*: the tick before which hits on arrows could change this path."""
    start, deadline = space.mice.path_start[failure.mouse], failure.deadline
    if deadline != NEVER and MOUSE_TICKS * space.board.slowest_way_home >= deadline:
        return 0
    horizon = NEVER if failure.cat == ANY_CAT else 0
    for step in range(failure.mouse_steps):
        state = wide(space.mice.path[unsigned(start + step)])
        if (
            deadline == NEVER
            or MOUSE_TICKS * (step + space.board.from_rockets[state >> 2]) < deadline
        ):
            mark_swerves(space, row, state, wide(space.mice.path[unsigned(start + step + 1)]))
            horizon = max(horizon, _relies_until(space, state, MOUSE_TICKS * step))
    space.work += MARK_WORK * failure.mouse_steps
    return horizon


@helper
def _mark_cat(space: Workspace, row: Array, cat: int, steps: int) -> int:
    """Returns the horizon of the cat's path."""
    horizon, count = 0, space.board.cat_count
    for step in range(steps):
        state = wide(space.cats.track[step * count + cat])
        after = wide(space.cats.track[(step + 1) * count + cat])
        if after == GONE:
            break
        mark_swerves(space, row, state, after)
        horizon = max(horizon, _relies_until(space, state, CAT_TICKS * step))
    space.work += MARK_WORK * steps
    return horizon


@helper
def _mark_breakers(space: Workspace, row: Array, horizon: int, allowed: Array, left: int) -> None:
    """Add the arrows that could change which arrows break before the horizon, or when.

    Either a cat is turned towards a new hit, or one that helped to break an arrow is turned away.
    """
    steps = min((horizon - 1) // CAT_TICKS, space.cats.steps)
    turning, spared = space.reach.scratch[0], space.reach.scratch[1]
    if space.tree.is_deep and horizon < NEVER:
        find_timely(space, turning)
    else:
        turning = space.failures.trails[_trail(space, steps)]
    for word in range(space.board.words):
        arrows = turning[word] & allowed[word] & ~row[word]
        if arrows:
            if not space.reach.knows_hitward:
                space.reach.knows_hitward = True
                if space.tree.is_crowded and left > 1:
                    fill(space.reach.hitward[left - 1], space.board.words)  # It seldom prunes.
                else:
                    find_hitward(space, allowed, left)
            row[word] |= arrows & space.reach.hitward[left - 1, word]
    if space.cats.first_break < horizon:
        clear(spared, space.board.words)
        for cat in range(space.board.cat_count):
            if space.cats.hit_in_run[cat] == space.cats.run:
                _mark_cat(space, spared, cat, min(steps, space.cats.last_break // CAT_TICKS))
        for word in range(space.board.words):
            row[word] |= spared[word] & turning[word]
    space.work += WORD_WORK * (space.board.words + space.board.cat_count)


@helper
def _trail(space: Workspace, steps: int) -> int:
    """The row of `trails` with every arrow that turns some cat within `steps` steps.

    Rows are built on demand, each from the one before. The last row takes all the later steps.
    A deep search only ever asks for all the steps, so one row will do.
    """
    count, last = space.board.cat_count, 0 if space.tree.is_deep else TRAIL_ROWS - 1
    words = space.board.words if last else 0
    if space.failures.trail_rows == 0:
        clear(space.failures.trails[0], space.board.words)
    for step in range(space.failures.trail_rows, steps):
        row = space.failures.trails[min(step + 1, last)]
        for word in range(words):
            row[word] = space.failures.trails[min(step, last), word]
        for index in range(step * count, (step + 1) * count):
            after = wide(space.cats.track[index + count])
            if after != GONE:
                mark_swerves(space, row, wide(space.cats.track[index]), after)
        space.work += MARK_WORK * count + WORD_WORK * words
    space.failures.trail_rows = max(space.failures.trail_rows, steps)
    return min(steps, last)
