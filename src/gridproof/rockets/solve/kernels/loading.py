"""Loading a board into the solver's memory: where sprites walk, and which arrows may be tried."""

from gridproof.core.kernels.jit import Array, helper
from gridproof.rockets import constants
from gridproof.rockets.constants import MAX_TILES
from gridproof.rockets.solve.kernels.bits import ALL_WAYS, add_ways, clear, unsigned, wide
from gridproof.rockets.solve.kernels.geometry import headings_out, neighbour, way_out
from gridproof.rockets.solve.kernels.work import LOAD_WORK
from gridproof.rockets.solve.kernels.workspace import FLOOR, HOLE, ROCKET, Workspace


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
