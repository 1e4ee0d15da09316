"""Play the placed arrows, and list the ways in which they fail.

Cats ignore mice, and mice ignore each other. So each mouse is traced on its own, and the cats are
traced together, only as far as some question about them needs. A failure is noted even if another
would end the level first: a solution must put all of them right.
"""

from gridproof.core.kernels.jit import helper
from gridproof.rockets.constants import CAT_TICKS, HITS_TO_BREAK, MOUSE_TICKS
from gridproof.rockets.solve.kernels.bits import clear, unsigned, wide
from gridproof.rockets.solve.kernels.geometry import PERIOD, SLICE, bite
from gridproof.rockets.solve.kernels.work import (
    BITE_WORK,
    CAT_ROUND_WORK,
    CAT_STEP_WORK,
    HIT_WORK,
    MOUSE_STEP_WORK,
    NODE_WORK,
    WATCH_WORK,
    WORD_WORK,
)
from gridproof.rockets.solve.kernels.workspace import (
    FLOOR,
    FRAGILE,
    GONE,
    MAX_STEPS,
    NEVER,
    ROCKET,
    USUAL_WITNESSES,
    Workspace,
)

NO_CAT, ANY_CAT = -1, -2
"""In place of a failure's cat. ANY_CAT is a loop that a broken arrow could end, however late."""


@helper
def find_failures(space: Workspace, enough: int) -> None:
    """Fill `failures.each`, stopping at `enough` of them. None means that the arrows win."""
    _reset(space)
    start, longest = wide(0), wide(0)
    first = space.mice.suspect
    for turn in range(space.board.mouse_count):
        mouse = _in_turn(space, first, turn)
        start = _trace_mouse(space, mouse, start)
        longest = max(longest, wide(space.mice.path_steps[mouse]))
        if space.failures.count >= enough:
            space.mice.suspect = mouse
            return
    if space.board.cat_count == 0:
        return
    for turn in range(space.board.mouse_count):
        mouse = _in_turn(space, first, turn)
        _watch_mouse(space, mouse)
        if space.failures.count >= enough:
            space.mice.suspect = mouse
            return
    if space.board.arcade:
        _watch_rockets(space, longest)


@helper
def _in_turn(space: Workspace, first: int, turn: int) -> int:
    """The mouse that failed last goes first, since it is the likeliest to fail again."""
    mouse = first + turn
    return mouse if mouse < space.board.mouse_count else mouse - space.board.mouse_count


@helper
def _reset(space: Workspace) -> None:
    space.failures.count = space.cats.crash_count = space.cats.steps = space.failures.trail_rows = 0
    space.cats.calm = space.board.cat_count == 0
    space.cats.first_break, space.cats.last_break = NEVER, -1
    space.cats.run += 1
    space.cats.era += 1
    space.work += NODE_WORK
    if space.board.cat_count:
        clear(space.cats.near, space.board.tiles)
        for index in range(space.arrows.count):
            space.cats.hits[space.arrows.placed[index] >> 2] = 0
            space.cats.broken_at[space.arrows.placed[index] >> 2] = NEVER
        space.work += WORD_WORK * space.board.words


@helper
def _fail(
    space: Workspace, mouse: int, steps: int, cat: int, cat_steps: int, deadline: int
) -> None:
    if space.failures.count < space.failures.room:
        failure = space.failures.each[space.failures.count]
        failure.mouse, failure.mouse_steps = mouse, steps
        failure.cat, failure.cat_steps, failure.deadline = cat, cat_steps, deadline
        space.failures.count += 1


@helper
def _trace_mouse(space: Workspace, mouse: int, start: int) -> int:
    """Follow a mouse to a rocket, a hole or a loop, as if no cat ate it. Returns its path's end."""
    state, clock = wide(space.board.mice[mouse]), space.mice.clock
    steps, last_fragile, is_trapped = wide(0), -1, False
    while True:
        space.mice.path[unsigned(start + steps)] = state
        kind = space.board.kind[state >> 2]
        earlier = space.mice.visited[state] - clock - 1
        if kind > FRAGILE or (earlier >= 0 and last_fragile < earlier):
            break
        if earlier >= 0:
            # The loop passes a fragile arrow, so it is for ever only if no break comes later.
            _move_cats(space, wide(NEVER))
            if space.cats.last_break < MOUSE_TICKS * earlier:
                is_trapped = True
                break
        if start + steps + 2 * space.board.mouse_count >= MAX_STEPS:
            space.work_limit = -1
            break
        space.mice.visited[state] = clock + steps + 1
        after = space.arrows.step[state]
        if kind == FRAGILE:
            last_fragile = steps
            _move_cats(space, (MOUSE_TICKS * steps + CAT_TICKS - 1) // CAT_TICKS)
            if space.cats.broken_at[state >> 2] < MOUSE_TICKS * steps:
                after = space.board.walk[state]
        state = wide(after)
        steps += 1
    space.mice.clock = clock + steps + 1
    space.mice.path_start[mouse], space.mice.path_steps[mouse] = start, steps
    space.work += MOUSE_STEP_WORK * (steps + 5)
    if kind != ROCKET:
        _fail(space, mouse, steps, ANY_CAT if is_trapped else NO_CAT, wide(0), wide(NEVER))
    return start + steps + 1


@helper
def _move_cats(space: Workspace, steps: int) -> None:
    """Trace the cats until they have taken `steps` steps. NEVER means until they are calm."""
    while space.cats.steps < steps and not (steps == NEVER and space.cats.calm):
        if (space.cats.steps + 2) * space.board.cat_count > MAX_STEPS:
            space.work_limit = -1
            return
        _move_cats_once(space)


@helper
def _move_cats_once(space: Workspace) -> None:
    """An era lasts from one hit to the next, and within it a state always has the same successor.

    So once every cat is in a state already seen in this era, they are *calm*: no cat will ever find
    a new state or hit an arrow. The step that makes a hit belongs to the old era.
    """
    step, count, era = space.cats.steps, space.board.cat_count, space.cats.era
    bit, is_calm, any_hit, moving = 1 << (step & 63), True, False, 0
    for cat in range(count):
        state = wide(space.cats.track[unsigned(step * count + cat)])
        after = GONE
        if state != GONE:
            tile = state >> 2
            is_calm &= space.cats.last_era[state] == era
            space.cats.last_era[state] = era
            if space.board.kind[tile] == FLOOR:
                after = wide(space.arrows.step[state])
            elif space.board.kind[tile] == FRAGILE:
                is_there = space.cats.broken_at[tile] >= CAT_TICKS * step
                after = wide(space.arrows.step[state] if is_there else space.board.walk[state])
                if is_there and space.arrows.pointing[tile] == 1 << ((state & 3) ^ 2):
                    any_hit = True
                    _hit(space, cat, tile, CAT_TICKS * step)
            elif space.board.kind[tile] == ROCKET and space.cats.crash_count < USUAL_WITNESSES:
                space.cats.crash_cat[space.cats.crash_count] = cat
                space.cats.crash_step[space.cats.crash_count] = step
                space.cats.crash_count += 1
            if after != GONE:
                moving += 1
                space.cats.near[tile] |= bit
                space.cats.near[after >> 2] |= bit
        space.cats.track[unsigned((step + 1) * count + cat)] = after
    space.cats.steps = step + 1
    space.cats.era = era + any_hit
    space.cats.calm = is_calm and not any_hit
    space.work += CAT_ROUND_WORK + count + CAT_STEP_WORK * moving


@helper
def _hit(space: Workspace, cat: int, tile: int, tick: int) -> None:
    space.cats.hits[tile] += 1
    space.work += HIT_WORK
    space.cats.hit_in_run[cat] = space.cats.run
    if space.cats.hits[tile] >= HITS_TO_BREAK:
        space.cats.broken_at[tile] = space.cats.last_break = tick
        space.cats.first_break = min(space.cats.first_break, tick)
        space.arrows.ever_broken[tile] = True


@helper
def _watch_mouse(space: Workspace, mouse: int) -> None:
    """Note the first time that a cat eats this mouse."""
    start = space.mice.path_start[mouse]
    for step in range(space.mice.path_steps[mouse]):
        here = wide(space.mice.path[unsigned(start + step)])
        ahead = wide(space.mice.path[unsigned(start + step + 1)])
        early, late = MOUSE_TICKS * step // CAT_TICKS, (MOUSE_TICKS * step + SLICE) // CAT_TICKS
        if space.cats.steps <= late:
            _move_cats(space, late + 1)
        space.work += WATCH_WORK
        if space.work > space.work_limit:
            return
        near = space.cats.near[here >> 2] | space.cats.near[ahead >> 2]
        is_close = (near >> (early & 63) | near >> (late & 63)) & 1
        if is_close and _is_eaten(space, mouse, step, here, ahead):
            return


@helper
def _is_eaten(space: Workspace, mouse: int, step: int, here: int, ahead: int) -> bool:
    count = space.board.cat_count
    space.work += BITE_WORK * (count + 4)
    for tick in range(MOUSE_TICKS * step, MOUSE_TICKS * (step + 1), SLICE):
        cat_step, part = tick // CAT_TICKS, tick % PERIOD // SLICE
        for cat in range(count):
            cat_here = wide(space.cats.track[unsigned(cat_step * count + cat)])
            cat_ahead = wide(space.cats.track[unsigned((cat_step + 1) * count + cat)])
            if cat_ahead != GONE and bite(part, here, ahead, cat_here, cat_ahead):
                _fail(space, mouse, step + 1, cat, cat_step + 1, wide(NEVER))
                return True
    return False


@helper
def _watch_rockets(space: Workspace, longest: int) -> None:
    """Under arcade rules, a cat in a rocket loses unless every mouse got home before it."""
    mouse = wide(0)
    while space.mice.path_steps[mouse] != longest:
        mouse += 1
    _move_cats(space, MOUSE_TICKS * longest // CAT_TICKS + 1)
    for crash in range(space.cats.crash_count):
        cat, cat_steps = wide(space.cats.crash_cat[crash]), wide(space.cats.crash_step[crash])
        tick = CAT_TICKS * cat_steps
        if tick <= MOUSE_TICKS * longest:
            _fail(space, mouse, tick // MOUSE_TICKS, cat, cat_steps, tick)
            if space.tree.is_crowded and tick > MOUSE_TICKS * space.board.slowest_way_home:
                _fail_another(space, mouse, cat, cat_steps)


@helper
def _fail_another(space: Workspace, mouse: int, cat: int, cat_steps: int) -> None:
    """Every late mouse fails by itself. Of the others, note the one that starts farthest out."""
    tick, late, farthest = CAT_TICKS * cat_steps, mouse, -1
    for other in range(space.board.mouse_count):
        far = space.board.from_rockets[space.board.mice[other] >> 2]
        if other != mouse and MOUSE_TICKS * space.mice.path_steps[other] >= tick and far > farthest:
            late, farthest = other, far
    if late != mouse:
        _fail(space, late, tick // MOUSE_TICKS, cat, cat_steps, tick)
