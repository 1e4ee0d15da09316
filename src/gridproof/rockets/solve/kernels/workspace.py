"""The solver's memory, and placing arrows in it.

It is one record of fixed arrays, so that functions pass a single pointer and nothing is allocated
during a search. Tiles are numbered `y * width + x`. A sprite's *state* is `4 * tile + heading` as
it arrives on a centre, and an *arrow* is `4 * tile + direction`.

The classes here are never instantiated. Each describes a record, both to mypy and to NumPy.
"""

from typing import Annotated, Any, get_args

import numpy as np

from gridproof.core.kernels.jit import Array, helper
from gridproof.rockets.constants import MAX_ARROWS, MAX_SPRITES, MAX_TILES
from gridproof.rockets.solve.kernels.bits import ALL_WAYS, add_ways, wide
from gridproof.rockets.solve.kernels.tiles import HOME, TILE_WORDS

STATES = 4 * MAX_TILES
WORDS = STATES // 64
DEPTHS = MAX_ARROWS + 1
MAX_WITNESSES = 62
USUAL_WITNESSES = 32
"""The most that a search keeps, unless it is crowded."""
MAX_STEPS = 2**20
"""Room for all the steps of the mice in one run, and of the cats. Past it, a search gives up."""
TRAIL_ROWS = 64
MAX_LEADERS = 6
"""The most mice that `routes.py` takes home together. Each one more triples its work."""
GROUPS = 2**MAX_LEADERS
MAX_COST = 15
"""The most arrows that it counts."""
NEVER = 2**30
GONE = STATES
"""The state of a cat that has vanished."""

# What a tile is to a sprite. FRAGILE is an arrow that cats could break.
FLOOR, FRAGILE, ROCKET, HOLE = range(4)


class Board:
    tiles: int
    free_tiles: int
    words: int  # in a set of arrows
    mouse_count: int
    cat_count: int
    rocket_count: int
    arcade: int
    slowest_way_home: int
    kind: Annotated[Array, np.uint8, MAX_TILES + 1]
    walk: Annotated[Array, np.uint16, STATES]  # state or arrow -> the next state, by walls alone
    behind: Annotated[Array, np.uint16, STATES]  # state -> the tile that it comes from
    feeds: Annotated[Array, np.uint8, STATES]  # state -> the headings that `walk` turns into it
    fragile: Annotated[Array, np.uint8, STATES]  # arrow -> whether cats could ever break it
    alike: Annotated[Array, np.uint8, STATES]  # arrow -> unbreakable directions with its effect
    mice: Annotated[Array, np.uint16, STATES]
    rockets: Annotated[Array, np.uint16, MAX_TILES]
    from_mice: Annotated[Array, np.uint16, MAX_TILES]  # steps from the nearest mouse's start
    from_rockets: Annotated[Array, np.uint16, MAX_TILES]


class Arrows:
    """The arrows placed so far."""

    count: int
    stock: Annotated[Array, np.int64, 4]
    placed: Annotated[Array, np.uint16, DEPTHS]
    step: Annotated[Array, np.uint16, STATES]  # `walk`, with arrows obeyed
    pointing: Annotated[Array, np.uint8, MAX_TILES]  # tile -> its arrow's direction, as a bit
    ever_broken: Annotated[Array, np.uint8, MAX_TILES]


class Mice:
    """The mice in one run."""

    suspect: int  # the one that failed last
    clock: int  # It only rises, so that marks made with it never need clearing.
    visited: Annotated[Array, np.int64, STATES]  # state -> `clock` at a mouse's last visit
    path_start: Annotated[Array, np.int32, STATES]
    path_steps: Annotated[Array, np.int32, STATES]
    path: Annotated[Array, np.uint16, MAX_STEPS]  # their states, one mouse after another


class Cats:
    """The cats in one run, and the arrows that they hit. `era` and `run` only rise."""

    steps: int
    calm: int
    era: int
    run: int
    first_break: int
    last_break: int
    crash_count: int
    hits: Annotated[Array, np.int32, MAX_TILES]
    broken_at: Annotated[Array, np.int32, MAX_TILES]
    near: Annotated[Array, np.int64, MAX_TILES]  # tile -> bit j % 64 if a step j touches it
    last_era: Annotated[Array, np.int64, STATES]  # state -> the last era with a cat in it
    hit_in_run: Annotated[Array, np.int64, 2 * MAX_SPRITES]
    crash_cat: Annotated[Array, np.int32, MAX_WITNESSES]
    crash_step: Annotated[Array, np.int32, MAX_WITNESSES]
    track: Annotated[Array, np.uint16, MAX_STEPS]  # their states, at `step * cat_count + cat`


class Failure:
    """What a failure rests on: so many steps of a mouse and of a cat."""

    mouse: int
    mouse_steps: int
    cat: int
    cat_steps: int
    deadline: int  # the tick at which the cat got into a rocket before the mouse, or NEVER


class Failures:
    """The failures of one run, and for each the set of arrows that could mend it."""

    count: int
    room: int
    trail_rows: int
    each: Annotated[Array, Failure, MAX_WITNESSES]
    witnesses: Annotated[Array, np.int64, (MAX_WITNESSES, WORDS)]
    trails: Annotated[Array, np.int64, (TRAIL_ROWS, WORDS)]


class Legacy:
    """For each depth, the witnesses that hold below its node, and whose failures they are."""

    count: Annotated[Array, np.int64, DEPTHS]
    mouse: Annotated[Array, np.int64, (DEPTHS, MAX_WITNESSES)]
    cat: Annotated[Array, np.int64, (DEPTHS, MAX_WITNESSES)]
    witnesses: Annotated[Array, np.int64, (DEPTHS, MAX_WITNESSES, WORDS)]


class Reach:
    """Searches over states, and the sets of arrows that they find."""

    knows_hitward: int
    relied_until: Annotated[Array, np.int32, MAX_TILES]  # tile -> a failure's last need of it
    knows_steps_to: Annotated[Array, np.uint8, MAX_TILES]
    steps_to: Annotated[Array, np.uint16, (MAX_TILES, MAX_TILES)]  # rows are filled on demand
    homeward: Annotated[Array, np.int64, (DEPTHS, WORDS)]
    hitward: Annotated[Array, np.int64, (DEPTHS, WORDS)]
    scratch: Annotated[Array, np.int64, (2, WORDS)]
    reached: Annotated[Array, np.uint8, MAX_TILES]
    queue: Annotated[Array, np.uint16, STATES + 4]


class Routes:
    """The tables of `routes.py`. A group is a set of leaders, a bit for each."""

    walks: Annotated[Array, np.int64, (4 * HOME, TILE_WORDS)]
    onward: Annotated[Array, np.int64, (HOME, TILE_WORDS)]
    turns: Annotated[Array, np.int64, (HOME, TILE_WORDS)]
    placed: Annotated[Array, np.int64, TILE_WORDS]  # the tiles that have an arrow
    open: Annotated[Array, np.int64, TILE_WORDS]  # and those that may get one
    leaders: Annotated[Array, np.int64, (MAX_LEADERS + 1, TILE_WORDS)]  # the tiles that each meets
    cheapest: Annotated[Array, np.int64, GROUPS]
    dearest: Annotated[Array, np.int64, GROUPS]
    is_needed: Annotated[Array, np.uint8, GROUPS]
    reached: Annotated[Array, np.int64, (GROUPS, MAX_COST + 2, TILE_WORDS)]
    needed: Annotated[Array, np.int64, (GROUPS, MAX_COST + 2, TILE_WORDS)]
    useful: Annotated[Array, np.int64, WORDS]


class Tree:
    """The search over sets of arrows, and its look ahead over the witnesses."""

    is_deep: int  # whether it uses `routes.py`, `timing.py` and `blame`
    is_crowded: int  # whether it also uses `legacy.py`, and winnows its witnesses
    slack: Annotated[Array, np.int64, DEPTHS + 1]  # at a node's parent: arrows beyond the bound
    blame: Annotated[Array, np.int64, (STATES, 2)]  # mouse, is eaten -> branches that this ended
    marking: int
    marked: Annotated[Array, np.int64, WORDS]  # the arrows of the solutions found so far
    merge_alike: int
    nearest_first: int
    cut_short: int  # whether it dropped a branch that more arrows might have saved
    kind_count: int
    kinds: Annotated[Array, np.int64, STATES]
    unmet: Annotated[Array, np.int64, DEPTHS]
    tried: Annotated[Array, np.int64, DEPTHS]
    allowed: Annotated[Array, np.int64, (DEPTHS + 2, WORDS)]
    choice_count: Annotated[Array, np.int64, DEPTHS]
    choice_next: Annotated[Array, np.int64, DEPTHS]
    choices: Annotated[Array, np.int64, (DEPTHS, STATES)]


class Workspace:
    work: int
    work_limit: int
    board: Board
    arrows: Arrows
    failures: Failures
    reach: Reach
    tree: Tree
    routes: Routes
    mice: Mice
    cats: Cats
    legacy: Legacy


def dtype_of(kind: Any) -> np.dtype[Any]:
    """The layout of one of these classes, or of a field's annotation."""
    if arguments := get_args(kind):
        _, item, shape = arguments
        return np.dtype((dtype_of(item), shape))
    if fields := getattr(kind, "__annotations__", None):
        return np.dtype([(name, dtype_of(field)) for name, field in fields.items()], align=True)
    number: np.dtype[Any] = np.dtype(np.int64 if kind is int else kind)
    return number


WORKSPACE = dtype_of(Workspace)


@helper
def mark_swerves(space: Workspace, row: Array, state: int, after: int) -> None:
    """Add the arrows that would have sent a sprite elsewhere on this step."""
    add_ways(row, state >> 2, ALL_WAYS ^ wide(space.board.feeds[after]))


@helper
def place(space: Workspace, arrow: int) -> None:
    tile = arrow >> 2
    space.board.kind[tile] = FRAGILE if space.board.fragile[arrow] else FLOOR
    space.arrows.pointing[tile] = 1 << (arrow & 3)
    space.arrows.ever_broken[tile] = False
    for heading in range(4):
        space.arrows.step[4 * tile + heading] = space.board.walk[arrow]
    space.arrows.stock[arrow & 3] -= 1
    space.arrows.placed[space.arrows.count] = arrow
    space.arrows.count += 1


@helper
def take_back(space: Workspace) -> int:
    """Remove the arrow placed last, and return it."""
    space.arrows.count -= 1
    arrow = wide(space.arrows.placed[space.arrows.count])
    tile = arrow >> 2
    space.board.kind[tile] = FLOOR
    space.arrows.pointing[tile] = 0
    for heading in range(4):
        space.arrows.step[4 * tile + heading] = space.board.walk[4 * tile + heading]
    space.arrows.stock[arrow & 3] += 1
    return arrow
