"""The solver's memory, and loading a board into it.

It is one record of fixed arrays, so that functions pass a single pointer and nothing is allocated
during a search. Tiles are numbered `y * width + x`. A sprite's *state* is `4 * tile + heading` as
it arrives on a centre, and an *arrow* is `4 * tile + direction`.

The classes here are never instantiated. Each describes a record, both to mypy and to NumPy.
"""

from typing import Annotated, Any, get_args

import numpy as np

from gridproof.core.kernels.jit import Array, helper
from gridproof.rockets import constants
from gridproof.rockets.constants import MAX_ARROWS, MAX_SPRITES, MAX_TILES
from gridproof.rockets.kernels.bits import ALL_WAYS, add_ways, clear, unsigned, wide
from gridproof.rockets.kernels.geometry import headings_out, neighbour, way_out
from gridproof.rockets.kernels.tiles import HOME, TILE_WORDS
from gridproof.rockets.kernels.work import LOAD_WORK

STATES = 4 * MAX_TILES
WORDS = STATES // 64
DEPTHS = MAX_ARROWS + 1
MAX_WITNESSES = 32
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
    trail_rows: int
    each: Annotated[Array, Failure, MAX_WITNESSES]
    witnesses: Annotated[Array, np.int64, (MAX_WITNESSES, WORDS)]
    trails: Annotated[Array, np.int64, (TRAIL_ROWS, WORDS)]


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
    slack: Annotated[Array, np.int64, DEPTHS + 1]  # at a node's parent: arrows beyond the bound
    blame: Annotated[Array, np.int64, (STATES, 2)]  # mouse, is eaten -> branches that this ended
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


def dtype_of(kind: Any) -> np.dtype[Any]:
    """The layout of one of these classes, or of a field's annotation."""
    if arguments := get_args(kind):
        _, item, shape = arguments
        return np.dtype((dtype_of(item), shape))
    if fields := getattr(kind, "__annotations__", None):
        return np.dtype([(name, dtype_of(field)) for name, field in fields.items()], align=True)
    number: np.dtype[Any] = np.dtype(kind)
    return number


WORKSPACE = dtype_of(Workspace)


@helper
def load(space: Workspace, board: Array, width: int, height: int) -> None:
    """Take in a board, leaving out any arrows on it."""
    space.board.tiles = width * height
    space.board.words = (space.board.tiles + 15) // 16
    space.board.mouse_count = space.board.cat_count = space.board.rocket_count = 0
    space.arrows.count = space.mice.suspect = space.board.free_tiles = 0
    for y in range(height):
        for x in range(width):
            _load_ways(space, wide(board[y, x]), x, y, width, height)
            _load_pieces(space, wide(board[y, x]), y * width + x)
    clear(space.tree.allowed[0], space.board.words)
    for y in range(height):
        for x in range(width):
            _load_choices(space, wide(board[y, x]), y * width + x)
    _measure_distances(space)
    space.work += LOAD_WORK * space.board.tiles


@helper
def _load_ways(space: Workspace, bits: int, x: int, y: int, width: int, height: int) -> None:
    tile = (y * width + x) % MAX_TILES
    kind = ROCKET if bits & constants.ROCKET else HOLE if bits & constants.HOLE else FLOOR
    space.board.kind[tile] = kind
    space.arrows.pointing[tile] = 0
    moves = (kind == FLOOR) & (bits & ALL_WAYS != ALL_WAYS)
    for way in range(4):
        other = neighbour(x, y, way, width, height)
        space.board.behind[4 * tile + (way ^ 2)] = other
        space.board.feeds[unsigned(4 * other + way)] = headings_out(bits, way) * moves
    for heading in range(4):
        state, way = 4 * tile + heading, way_out(bits, heading) & 3
        after = 4 * wide(space.board.behind[4 * tile + (way ^ 2)]) + way
        space.board.walk[state] = space.arrows.step[state] = after if moves else state


@helper
def _load_pieces(space: Workspace, bits: int, tile: int) -> None:
    if space.board.kind[tile] == ROCKET:
        space.board.rockets[space.board.rocket_count] = tile
        space.board.rocket_count += 1
    # A boxed-in cat can reach no mouse that is not boxed in with it, and lost anyway.
    is_harmless = bits & ALL_WAYS == ALL_WAYS and space.board.kind[tile] == FLOOR
    for heading in range(4):
        if bits >> (constants.MOUSE_BITS + heading) & 1:
            space.board.mice[space.board.mouse_count] = 4 * tile + heading
            space.board.mouse_count += 1
        for place in (constants.CAT_BITS, constants.SECOND_CAT_BITS):
            if bits >> (place + heading) & 1 and not is_harmless:
                space.cats.track[space.board.cat_count] = 4 * tile + heading
                space.board.cat_count += 1


@helper
def _load_choices(space: Workspace, bits: int, tile: int) -> None:
    """Which arrows may go on a tile, which of them can break, and which act alike.

    An arrow that points into a wall acts like the one along which it sends sprites, except that no
    cat can come against it. Only a cat that starts on the tile can face any way.
    """
    has_cat = bits >> constants.CAT_BITS & ALL_WAYS != 0
    ways = ALL_WAYS if space.board.kind[tile] == FLOOR and not bits & constants.NO_ARROW else 0
    any_cat, merges = space.board.cat_count > 0, (space.tree.merge_alike != 0) & (not has_cat)
    for way in range(4):
        # Walls are random, so products stand in for branches that would be mispredicted.
        arrow = 4 * (tile % MAX_TILES) + way
        is_open = bits >> way & 1 == 0
        can_be_met = is_open & (space.board.kind[space.board.behind[arrow ^ 2]] == FLOOR)
        space.board.fragile[arrow] = is_fragile = has_cat | (can_be_met & any_cat)
        alike = wide(space.board.feeds[space.board.walk[arrow]]) & ~(1 << way) & ways
        alike *= is_open & merges
        space.board.alike[arrow] = stand_in = (alike & -alike) * is_fragile
        ways &= ~alike | stand_in
    add_ways(space.tree.allowed[0], tile, ways)
    space.board.free_tiles += space.board.kind[tile] == FLOOR


@helper
def _measure_distances(space: Workspace) -> None:
    for mouse in range(space.board.mouse_count):
        space.reach.queue[mouse] = space.board.mice[mouse] >> 2
    spread(space, space.board.from_mice, space.board.mouse_count)
    if space.board.arcade:
        for rocket in range(space.board.rocket_count):
            space.reach.queue[rocket] = space.board.rockets[rocket]
        spread(space, space.board.from_rockets, space.board.rocket_count)
        space.board.slowest_way_home = 0
        for mouse in range(space.board.mouse_count):
            steps = wide(space.board.from_rockets[space.board.mice[mouse] >> 2])
            space.board.slowest_way_home = max(space.board.slowest_way_home, steps)


@helper
def spread(space: Workspace, steps: Array, count: int) -> None:
    """Breadth-first steps over the floor, from the first `count` tiles of the queue."""
    for tile in range(space.board.tiles):
        steps[tile] = MAX_TILES
    head = tail = 0
    for index in range(count):
        if steps[space.reach.queue[index]]:
            steps[space.reach.queue[index]] = 0
            space.reach.queue[tail] = space.reach.queue[index]
            tail += 1
    while head < tail:
        tile = wide(space.reach.queue[unsigned(head)])
        head += 1
        further = steps[tile] + 1
        for heading in range(4):
            other = space.board.behind[4 * tile + heading]
            is_new = (space.board.feeds[4 * tile + heading] != 0) & (steps[other] == MAX_TILES)
            steps[other] -= is_new * (MAX_TILES - further)
            space.reach.queue[unsigned(tail)] = other
            tail += is_new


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
