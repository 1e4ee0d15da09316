"""The solver's memory, and loading a board into it.

It is one record of fixed arrays, so that functions pass a single pointer and nothing is allocated
during a search. Tiles are numbered `y * width + x`. A sprite's *state* is `4 * tile + heading` as
it arrives on a centre, and an *arrow* is `4 * tile + direction`.
"""

from typing import Any

import numpy as np

from gridproof.core.kernels.jit import Array, helper
from gridproof.rockets import constants
from gridproof.rockets.constants import MAX_ARROWS, MAX_SPRITES, MAX_TILES
from gridproof.rockets.kernels.bits import ALL_WAYS, add_ways, clear, wide
from gridproof.rockets.kernels.geometry import neighbour, way_out
from gridproof.rockets.kernels.work import LOAD_WORK

Workspace = Any

STATES = 4 * MAX_TILES
WORDS = STATES // 64
DEPTHS = MAX_ARROWS + 1
MAX_WITNESSES = 32
MAX_STEPS = 2**20
"""Room for all the steps of the mice in one run, and of the cats. Past it, a search gives up."""
TRAIL_ROWS = 64
NEVER = 2**30
GONE = STATES
"""The state of a cat that has vanished."""

# What a tile is to a sprite. FRAGILE is an arrow that cats could break.
FLOOR, FRAGILE, ROCKET, HOLE = range(4)

# What a failure rests on: so many steps of a mouse and of a cat. With a deadline, the cat got into
# a rocket at that tick, and the mouse was not home yet.
_FAILURE = np.dtype(
    [(name, np.int64) for name in ("mouse", "mouse_steps", "cat", "cat_steps", "deadline")]
)
_NUMBERS = (
    # The board and the question.
    *("tiles", "free_tiles", "words", "mouse_count", "cat_count", "rocket_count", "arcade"),
    *("slowest_way_home", "merge_twins", "nearest_first", "work_limit"),
    # The search. It is `cut_short` once it drops a branch that more arrows might have saved.
    *("work", "cut_short", "placed_count", "suspect"),
    # One run.
    *("cat_steps", "cats_calm", "first_break", "last_break", "crash_count", "failure_count"),
    *("trail_rows", "knows_hitward", "kind_count"),
    # These only rise, so that marks made with them never need clearing.
    *("clock", "era", "run"),
)
WORKSPACE = np.dtype(
    [
        *((name, np.int64) for name in _NUMBERS),
        # The board.
        ("stock", np.int64, 4),
        ("kind", np.uint8, MAX_TILES + 1),
        ("walk", np.uint16, STATES),  # state or arrow -> the next state, by the walls alone
        ("behind", np.uint16, STATES),  # state -> the tile that it comes from
        ("feeds", np.uint8, STATES),  # state -> the headings behind that `walk` turns into it
        ("fragile", np.uint8, STATES),  # arrow -> whether cats could ever break it
        ("twins", np.uint8, STATES),  # arrow -> unbreakable directions with the same effect
        ("mice", np.uint16, STATES),
        ("rockets", np.uint16, MAX_TILES),
        ("from_mice", np.uint16, MAX_TILES),  # steps from the nearest mouse's start
        ("from_rockets", np.uint16, MAX_TILES),
        # The arrows placed so far.
        ("step", np.uint16, STATES),  # `walk`, with arrows obeyed
        ("pointing", np.uint8, MAX_TILES),  # tile -> its arrow's direction, as a bit
        ("placed", np.uint16, DEPTHS),
        ("ever_broken", np.uint8, MAX_TILES),
        # One run.
        ("hits", np.int32, MAX_TILES),
        ("broken_at", np.int32, MAX_TILES),
        ("cats_near", np.int64, MAX_TILES),  # tile -> bit j % 64 if a cat's step j touches it
        ("cat_era", np.int64, STATES),  # state -> the last era in which a cat was in it
        ("hit_in_run", np.int64, 2 * MAX_SPRITES),
        ("crash_cat", np.int32, MAX_WITNESSES),
        ("crash_step", np.int32, MAX_WITNESSES),
        ("visited", np.int64, STATES),  # state -> `clock` at a mouse's last visit
        ("path_start", np.int32, STATES),
        ("path_steps", np.int32, STATES),
        ("failures", _FAILURE, MAX_WITNESSES),
        # Sets of arrows.
        ("allowed", np.int64, (DEPTHS + 2, WORDS)),
        ("witnesses", np.int64, (MAX_WITNESSES, WORDS)),
        ("trails", np.int64, (TRAIL_ROWS, WORDS)),
        ("homeward", np.int64, (DEPTHS, WORDS)),
        ("hitward", np.int64, (DEPTHS, WORDS)),
        ("scratch", np.int64, (2, WORDS)),
        # Scratch for searches over states, and over witnesses.
        ("reached", np.uint8, MAX_TILES),
        ("queue", np.uint16, STATES + 4),
        ("kinds", np.int64, STATES),
        ("unmet", np.int64, DEPTHS),
        ("tried", np.int64, DEPTHS),
        # The tree.
        ("choice_count", np.int64, DEPTHS),
        ("choice_next", np.int64, DEPTHS),
        ("choices", np.int64, (DEPTHS, STATES)),
        ("path", np.uint16, MAX_STEPS),  # the mice's states, one mouse after another
        ("track", np.uint16, MAX_STEPS),  # the cats' states, at `step * cat_count + cat`
    ],
    align=True,
)


@helper
def load(space: Workspace, board: Array, width: int, height: int) -> None:
    """Take in a board, leaving out any arrows on it."""
    space.tiles = width * height
    space.words = (space.tiles + 15) // 16
    space.mouse_count = space.cat_count = space.rocket_count = 0
    space.placed_count = space.suspect = space.free_tiles = 0
    clear(space.feeds, 4 * space.tiles)
    for y in range(height):
        for x in range(width):
            _load_ways(space, wide(board[y, x]), x, y, width, height)
            _load_pieces(space, wide(board[y, x]), y * width + x)
    clear(space.allowed[0], space.words)
    for y in range(height):
        for x in range(width):
            _load_choices(space, wide(board[y, x]), y * width + x)
    _measure_distances(space)
    space.work += LOAD_WORK * space.tiles


@helper
def _load_ways(space: Workspace, bits: int, x: int, y: int, width: int, height: int) -> None:
    tile = y * width + x
    kind = ROCKET if bits & constants.ROCKET else HOLE if bits & constants.HOLE else FLOOR
    space.kind[tile] = kind
    space.pointing[tile] = 0
    for heading in range(4):
        state = after = 4 * tile + heading
        space.behind[state] = neighbour(x, y, heading ^ 2, width, height)
        way = way_out(bits, heading)
        if way >= 0 and kind == FLOOR:
            after = 4 * neighbour(x, y, way, width, height) + way
            space.feeds[after] |= 1 << heading
        space.walk[state] = space.step[state] = after


@helper
def _load_pieces(space: Workspace, bits: int, tile: int) -> None:
    if space.kind[tile] == ROCKET:
        space.rockets[space.rocket_count] = tile
        space.rocket_count += 1
    # A boxed-in cat can reach no mouse that is not boxed in with it, and lost anyway.
    is_harmless = bits & ALL_WAYS == ALL_WAYS and space.kind[tile] == FLOOR
    for heading in range(4):
        if bits >> (constants.MOUSE_BITS + heading) & 1:
            space.mice[space.mouse_count] = 4 * tile + heading
            space.mouse_count += 1
        for place in (constants.CAT_BITS, constants.SECOND_CAT_BITS):
            if bits >> (place + heading) & 1 and not is_harmless:
                space.track[space.cat_count] = 4 * tile + heading
                space.cat_count += 1


@helper
def _load_choices(space: Workspace, bits: int, tile: int) -> None:
    """Which arrows may go on a tile, which of them can break, and which are twins.

    An arrow that points into a wall acts like the one along which it sends sprites, except that no
    cat can come against it. Only a cat that starts on the tile can face any way.
    """
    has_cat = bits >> constants.CAT_BITS & ALL_WAYS != 0
    ways = ALL_WAYS if space.kind[tile] == FLOOR and not bits & constants.NO_ARROW else 0
    for way in range(4):
        arrow = 4 * tile + way
        is_open = not bits >> way & 1
        can_be_met = is_open and space.kind[space.behind[arrow ^ 2]] == FLOOR
        space.fragile[arrow] = has_cat or (can_be_met and space.cat_count > 0)
        twins = 0
        if is_open and space.merge_twins and not has_cat:
            twins = space.feeds[space.walk[arrow]] & ~(1 << way) & ways
        space.twins[arrow] = twins & -twins if space.fragile[arrow] else 0
        ways &= ~twins | space.twins[arrow]
    add_ways(space.allowed[0], tile, ways)
    space.free_tiles += space.kind[tile] == FLOOR


@helper
def _measure_distances(space: Workspace) -> None:
    for mouse in range(space.mouse_count):
        space.queue[mouse] = space.mice[mouse] >> 2
    _spread(space, space.from_mice, space.mouse_count)
    if space.arcade:
        for rocket in range(space.rocket_count):
            space.queue[rocket] = space.rockets[rocket]
        _spread(space, space.from_rockets, space.rocket_count)
        space.slowest_way_home = 0
        for mouse in range(space.mouse_count):
            steps = wide(space.from_rockets[space.mice[mouse] >> 2])
            space.slowest_way_home = max(space.slowest_way_home, steps)


@helper
def _spread(space: Workspace, steps: Array, count: int) -> None:
    """Breadth-first steps over the floor, from the first `count` tiles of the queue."""
    for tile in range(space.tiles):
        steps[tile] = MAX_TILES
    head = tail = 0
    for index in range(count):
        if steps[space.queue[index]]:
            steps[space.queue[index]] = 0
            space.queue[tail] = space.queue[index]
            tail += 1
    while head < tail:
        tile = space.queue[head]
        head += 1
        for state in range(4 * tile, 4 * tile + 4):
            other = space.behind[state]
            if space.feeds[state] and steps[other] == MAX_TILES:
                steps[other] = steps[tile] + 1
                space.queue[tail] = other
                tail += 1


@helper
def place(space: Workspace, arrow: int) -> None:
    tile = arrow >> 2
    space.kind[tile] = FRAGILE if space.fragile[arrow] else FLOOR
    space.pointing[tile] = 1 << (arrow & 3)
    space.ever_broken[tile] = False
    for heading in range(4):
        space.step[4 * tile + heading] = space.walk[arrow]
    space.stock[arrow & 3] -= 1
    space.placed[space.placed_count] = arrow
    space.placed_count += 1


@helper
def take_back(space: Workspace) -> int:
    """Remove the arrow placed last, and return it."""
    space.placed_count -= 1
    arrow = wide(space.placed[space.placed_count])
    tile = arrow >> 2
    space.kind[tile] = FLOOR
    space.pointing[tile] = 0
    for heading in range(4):
        space.step[4 * tile + heading] = space.walk[4 * tile + heading]
    space.stock[arrow & 3] += 1
    return arrow
