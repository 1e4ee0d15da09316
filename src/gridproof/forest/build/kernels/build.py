"""Builders 1 and 2. A seed's board must never change, so neither may any choice that is made here.

Each attempt deals a board at random. On a small board the first few are only kept or rejected,
which picks evenly among all good boards. Later attempts are repaired: wherever deduction stalls, a
trap at the edge of the known ground moves away, and play goes on. A board is accepted only after a
pass from the start that needed no repair.

A moved trap lands anywhere, even on ground that is already open, so traps stay evenly spread. On a
very dense board that breaks as much as it mends, so later passes move traps into the unknown.

Builder 2 keeps a board only if the steps below its tier leave the exit locked. A pass first takes
the steps below the least tier that was asked for. If they unlock the exit, any trap moves and the
pass begins again, which is cheaper than to deal and repair a new board.

Choices depend only on which cells can be deduced, never on the order in which a solver finds them.
If the solver gives up, so does the seed.
"""

from typing import Any

import numpy as np

from gridproof.core.kernels.jit import Array, helper, inlined
from gridproof.forest.build.kernels import choose
from gridproof.forest.build.kernels.choose import gather, pick, pick_blocker, take
from gridproof.forest.constants import (
    CHEST,
    DOOR,
    ELITE,
    EMPTY,
    EXIT,
    GAVE_UP,
    GEM,
    IMPOSSIBLE,
    NEEDS_GUESS,
    OBSTACLE,
    SOLVED,
    START,
    TRAP,
    TREASURE,
)
from gridproof.forest.solve.kernels.deduce import deduce_simply, is_done
from gridproof.forest.solve.kernels.grid import (
    AROUND,
    BIT_FROM,
    NO,
    YES,
    as_int,
    clear_board,
    open_start,
    row_start,
    show_number,
    wake,
    walk,
)
from gridproof.forest.solve.kernels.solve import deduce
from gridproof.forest.solve.kernels.workspace import KNOWN_TRAP, NOWHERE, OPEN, UNKNOWN, Workspace

Recipe = Any
"""One record with the fields of `recipe.Recipe`."""

_SMALL_AREA = 100
_PLAIN_ATTEMPTS = 24
_PASSES = 60
_SCATTERING_PASSES = 8

# Effort is counted in cells: a pass or a repair costs the board's area. Raising the limit would
# only give boards to seeds that have none.
_BASE_EFFORT = 5_000_000
_EFFORT_PER_CELL = 8_000
_NO_BUDGET = 2**62

_MENDED = -1


@helper
def _deal(w: Workspace, random: Array, recipe: Recipe) -> None:
    clear_board(w, recipe.width, recipe.height)
    for y in range(w.height):
        for x in range(w.width):
            w.tile[row_start(y) + x] = EMPTY
    w.start = row_start(w.height - 1)
    w.tile[w.start] = START
    if recipe.exits:
        w.exit = row_start(as_int(0)) + w.width - 1
        w.tile[w.exit] = EXIT
    size = gather(w, choose.SPACES)
    for dealt in range(min(size, recipe.obstacles + recipe.traps)):
        cell = take(w, random, size - dealt)
        if dealt < recipe.obstacles:
            w.tile[cell] = OBSTACLE
        else:
            w.is_trap[cell] = 1


@helper
def _toggle(w: Workspace, cell: int) -> None:
    """Add or remove a trap in the middle of a pass. What was decided stays decided."""
    change = -1 if w.is_trap[cell] else 1
    w.is_trap[cell] += change
    if w.state[cell] == UNKNOWN:
        w.traps_left += change
    elif change > 0:
        w.state[cell], w.undecided[cell] = KNOWN_TRAP, 0
    else:
        show_number(w, cell)
        wake(w, cell)
    for way in range(8):
        clue = cell + AROUND[way]
        if w.state[clue] == OPEN:
            w.nearby[clue] ^= BIT_FROM[way]
            w.need[clue] += change * (w.state[cell] == UNKNOWN)
            wake(w, clue)


@helper
def _move_trap(w: Workspace, random: Array, trap: int, kind: int) -> bool:
    """Move a trap to a cell of a list or, if that is empty, anywhere."""
    space = pick(w, random, kind)
    if space == NOWHERE:
        space = pick(w, random, choose.SPACES)
    w.effort += w.width * w.height
    if trap == NOWHERE or space == NOWHERE:
        return False
    _toggle(w, trap)
    _toggle(w, space)
    return True


@helper
def _has_effort_left(w: Workspace) -> bool:
    return bool(w.effort <= _BASE_EFFORT + _EFFORT_PER_CELL * w.width * w.height)


@helper
def _is_won_by(w: Workspace, tier: int) -> bool:
    """Take every step up to tier 0, 1 or 2, and tell whether that is enough to win."""
    if tier:
        deduce_simply(w, tier)
    return is_done(w) or bool(w.exit != NOWHERE and walk(w, YES))


@inlined
def _play_pass(
    w: Workspace, random: Array, too_easy: int, max_tier: int, repairs: int, landing: int
) -> int:
    """Play from the start, with so many repairs at most. SOLVED means that none was needed.

    Steps up to the tier `too_easy` must not unlock the exit. Tier 0 is the opening flood alone.
    """
    open_start(w)
    w.effort += w.width * w.height
    is_flooded = _is_won_by(w, as_int(0))
    if is_flooded or (too_easy and _is_won_by(w, too_easy)):
        # Where the opening flood alone would win, it takes a trap in the far corner to stop it.
        kind = choose.CORNER if is_flooded else choose.SPACES
        is_moved = repairs > 0 and _move_trap(w, random, pick(w, random, choose.TRAPS), kind)
        return _MENDED if is_moved else NEEDS_GUESS
    has_path = w.exit == NOWHERE
    for repaired in range(repairs + 1):
        has_path = has_path or walk(w, NO)
        status = deduce(w, max_tier) if has_path else NEEDS_GUESS
        if status != NEEDS_GUESS:
            return _MENDED if status == SOLVED and repaired else status
        if repaired == repairs or not _has_effort_left(w):
            break
        trap = pick(w, random, choose.FRONTIER_TRAPS) if has_path else pick_blocker(w, random)
        if trap == NOWHERE and has_path:
            trap = pick(w, random, choose.WALL)
        if not _move_trap(w, random, trap, landing if has_path else choose.SPACES):
            break
    return NEEDS_GUESS


@inlined
def _guards_exit(w: Workspace) -> bool:
    """Whether a solved board's exit stays locked after every step below the board's tier.

    If it does, the board is solved again, to the same chain, since the easiest steps come first.
    """
    tier = w.tier
    open_start(w)
    w.effort += w.width * w.height
    return not _is_won_by(w, tier - 1) and deduce(w, tier) == SOLVED


@helper
def _lay(w: Workspace, random: Array, size: int, count: int, tile: int) -> int:
    """Lay tiles on cells drawn from the pool, and give the pool's new size."""
    for laid in range(count):
        w.tile[take(w, random, size - laid)] = tile
    return size - count


_FINDS = np.array([DOOR, GEM, CHEST, TREASURE, ELITE])


@helper
def _furnish(w: Workspace, random: Array, recipe: Recipe) -> bool:
    """Lay the finds where they can be walked to, outside the opening if there is space."""
    counts = (recipe.doors, recipe.gems, recipe.chests, recipe.treasures - recipe.chests)
    finds = recipe.doors + recipe.gems + recipe.treasures
    if finds:
        walk(w, NO)
        size = gather(w, choose.BURIED)
        if size < finds and not recipe.buries_finds:
            size = gather(w, choose.WALKED)
        if size < finds:
            return False
        for kind in range(len(counts)):
            size = _lay(w, random, size, counts[kind], _FINDS[kind])
    size = _lay(w, random, gather(w, choose.TRAPS), recipe.elites, _FINDS[-1])
    for index in range(size):
        w.tile[w.pool[index]] = TRAP
    return True


@inlined
def build(w: Workspace, random: Array, recipe: Recipe, max_tier: int) -> int:
    """Leave a proved board and its chain in the workspace, or say why not."""
    w.work, w.effort, w.budget = 0, 0, _NO_BUDGET
    area = recipe.width * recipe.height
    plain_attempts = _PLAIN_ATTEMPTS if area <= _SMALL_AREA else 0
    is_guarded = recipe.guards_exit and recipe.exits
    too_easy = recipe.min_tier - 1 if is_guarded else 0
    while _has_effort_left(w):
        _deal(w, random, recipe)
        repairs, status = 0 if plain_attempts > 0 else area, _MENDED
        plain_attempts -= 1
        for passes in range(_PASSES):
            landing = choose.SPACES if passes < _SCATTERING_PASSES else choose.INNER_SPACES
            status = _play_pass(w, random, too_easy, max_tier, repairs, landing)
            if status != _MENDED:
                break
        if status == GAVE_UP:
            return GAVE_UP
        if status != SOLVED or w.tier < recipe.min_tier:
            continue
        if (not is_guarded or _guards_exit(w)) and _furnish(w, random, recipe):
            return SOLVED
    return IMPOSSIBLE
