"""Turn each failure into a *witness*: a set of arrows, of which any solution must add one.

A failure repeats itself unless a new arrow turns one of its sprites off its path, or makes cats
break a fragile arrow on that path at another time. The witness holds the arrows that could be the
first to do either, less those after which the sprite could not get where it must with the arrows
that are left.
"""

import numpy as np

from gridproof.core.kernels.jit import Array, helper
from gridproof.rockets.constants import CAT_TICKS, MOUSE_TICKS
from gridproof.rockets.kernels.bits import ALL_WAYS, add_ways, clear, lowest_bit
from gridproof.rockets.kernels.trace import NO_CAT
from gridproof.rockets.kernels.work import MARK_WORK, REACH_WORK, WORD_WORK
from gridproof.rockets.kernels.workspace import FRAGILE, GONE, NEVER, TRAIL_ROWS, Workspace


@helper
def find_witnesses(space: Workspace, allowed: Array, left: int) -> bool:
    """One witness for each failure. False as soon as they show that `left` arrows are too few."""
    _find_homeward(space, allowed, left)
    knows_hitward = False
    for index in range(space.failure_count):
        failure, witness = space.failures[index], space.witnesses[index]
        clear(witness, space.words)
        horizon = _mark_mouse(space, witness, failure)
        for word in range(space.words):
            witness[word] &= space.homeward[word]
        if failure.cat != NO_CAT:
            horizon = max(horizon, _mark_cat(space, witness, failure.cat, failure.cat_steps))
        if horizon > CAT_TICKS:
            if not knows_hitward:
                knows_hitward = True
                _find_hitward(space, allowed, left)
            _mark_breakers(space, witness, horizon)
        anything = 0
        for word in range(space.words):
            witness[word] &= allowed[word]
            anything |= witness[word]
        space.work += WORD_WORK * (3 * space.words + 8)
        if not anything:
            return False
        if left == 1:
            # The last arrow must lie in every witness.
            space.cut_short = True
            for word in range(space.words):
                allowed[word] = witness[word]
    return True


@helper
def _mark_swerves(space: Workspace, row: Array, state: int, after: int) -> None:
    """Add the arrows that would have sent a sprite elsewhere on this step."""
    add_ways(row, state >> 2, ALL_WAYS ^ np.int64(space.feeds[after]))


@helper
def _relies_until(space: Workspace, state: int, tick: int) -> int:
    """The tick before which hits could change what a sprite finds on this tile."""
    if space.kind[state >> 2] != FRAGILE:
        return 0
    return min(tick, space.broken_at[state >> 2] + 1)


@helper
def _mark_mouse(space: Workspace, row: Array, failure: Workspace) -> int:
    """Returns the *horizon*: the tick before which hits on arrows could change this path."""
    start, deadline = space.path_start[failure.mouse], failure.deadline
    if deadline != NEVER and MOUSE_TICKS * space.slowest_way_home >= deadline:
        return 0
    horizon = failure.cat_steps if failure.cat == NO_CAT else 0
    for step in range(failure.mouse_steps):
        state = np.int64(space.path[start + step])
        if deadline == NEVER or MOUSE_TICKS * (step + space.from_rockets[state >> 2]) < deadline:
            _mark_swerves(space, row, state, np.int64(space.path[start + step + 1]))
            horizon = max(horizon, _relies_until(space, state, MOUSE_TICKS * step))
    space.work += MARK_WORK * failure.mouse_steps
    return horizon


@helper
def _mark_cat(space: Workspace, row: Array, cat: int, steps: int) -> int:
    """Returns the horizon of the cat's path."""
    horizon, count = 0, space.cat_count
    for step in range(steps):
        state = np.int64(space.track[step * count + cat])
        after = np.int64(space.track[(step + 1) * count + cat])
        if after == GONE:
            break
        _mark_swerves(space, row, state, after)
        horizon = max(horizon, _relies_until(space, state, CAT_TICKS * step))
    space.work += MARK_WORK * steps
    return horizon


@helper
def _mark_breakers(space: Workspace, row: Array, horizon: int) -> None:
    """Add the arrows that could change which arrows break before the horizon, or when.

    Either a cat is turned towards a new hit, or one that helped to break an arrow is turned away.
    """
    steps = min((horizon - 1) // CAT_TICKS, space.cat_steps)
    trail = _trail(space, steps)
    for word in range(space.words):
        row[word] |= space.trails[trail, word] & space.hitward[word]
    if space.first_break < horizon:
        for cat in range(space.cat_count):
            if space.hit_in_run[cat] == space.run:
                _mark_cat(space, row, cat, min(steps, space.last_break // CAT_TICKS))
    space.work += WORD_WORK * (space.words + space.cat_count)


@helper
def _trail(space: Workspace, steps: int) -> int:
    """The row of `trails` with every arrow that turns some cat within `steps` steps.

    Rows are built on demand, each from the one before. The last row takes all the later steps.
    """
    count = space.cat_count
    if space.trail_rows == 0:
        clear(space.trails[0], space.words)
    for step in range(space.trail_rows, steps):
        row = space.trails[min(step + 1, TRAIL_ROWS - 1)]
        for word in range(space.words):
            row[word] = space.trails[min(step, TRAIL_ROWS - 1), word]
        for index in range(step * count, (step + 1) * count):
            after = np.int64(space.track[index + count])
            if after != GONE:
                _mark_swerves(space, row, np.int64(space.track[index]), after)
        space.work += MARK_WORK * count + WORD_WORK * space.words
    space.trail_rows = max(space.trail_rows, steps)
    return min(steps, TRAIL_ROWS - 1)


@helper
def _find_homeward(space: Workspace, allowed: Array, left: int) -> None:
    """The arrows from which a mouse could reach a rocket, with `left` new arrows in all."""
    _begin(space)
    for rocket in range(space.rocket_count):
        space.queued = _enter(space, np.int64(space.rockets[rocket]), np.int64(15), space.queued)
    _search_back(space, space.homeward, allowed, left)


@helper
def _find_hitward(space: Workspace, allowed: Array, left: int) -> None:
    """The arrows from which a cat could hit a fragile arrow, with `left` new arrows in all."""
    _begin(space)
    for index in range(space.placed_count):
        arrow = np.int64(space.placed[index])
        if space.fragile[arrow]:
            space.queued = _enter(space, arrow >> 2, 1 << ((arrow & 3) ^ 2), space.queued)
    _search_back(space, space.hitward, allowed, left)


@helper
def _begin(space: Workspace) -> None:
    clear(space.reached, space.tiles)
    space.queued = 0


@helper
def _enter(space: Workspace, tile: int, headings: int, tail: int) -> int:
    """Queue those of a tile's states that are new. It has no branch, since none would be regular."""
    new = headings & ~np.int64(space.reached[tile])
    space.reached[tile] |= headings
    for heading in range(4):
        space.queue[tail] = 4 * tile + heading
        tail += new >> heading & 1
    return tail


@helper
def _search_back(space: Workspace, found: Array, allowed: Array, left: int) -> None:
    """A 0-1 search backward from the queued states: walking is free, and a new arrow costs one.

    It never overestimates: arrows need not agree with each other, and a fragile one may be obeyed
    or gone, whichever suits.
    """
    clear(found, space.words)
    head, tail = 0, space.queued
    for spent in range(1, left + 1):
        while head < tail:
            state = space.queue[head]
            head += 1
            tile, ways = np.int64(space.behind[state]), np.int64(space.feeds[state])
            add_ways(found, tile, ways)
            if space.pointing[tile]:
                unbidden = ways if space.kind[tile] == FRAGILE else 0
                ways = ALL_WAYS if ways & space.pointing[tile] else unbidden
            tail = _enter(space, tile, ways, tail)
        if spent == left:
            space.cut_short = True
            break
        for word in range(space.words):
            arrows = found[word] & allowed[word]
            while arrows:
                place = lowest_bit(arrows) >> 2
                arrows &= ~(ALL_WAYS << (4 * place))
                tail = _enter(space, 16 * word + place, np.int64(ALL_WAYS), tail)
                space.work += REACH_WORK
        if head == tail:
            break
    space.work += REACH_WORK * (tail + space.words)
