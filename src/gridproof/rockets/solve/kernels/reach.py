"""Where sprites could get with the arrows that are left: lower bounds, by 0-1 searches over states.

Walking is free and a new arrow costs one. The bounds never overestimate, because arrows need not
agree with each other, and a fragile one may be obeyed or gone, whichever suits.
"""

from gridproof.core.kernels.bits import lowest_bit
from gridproof.core.kernels.jit import Array, helper
from gridproof.rockets.solve.kernels.bits import ALL_WAYS, add_ways, clear, unsigned, wide
from gridproof.rockets.solve.kernels.work import REACH_WORK, ROUTE_WORK, WORD_WORK
from gridproof.rockets.solve.kernels.workspace import FRAGILE, Workspace


@helper
def find_homeward(space: Workspace, allowed: Array, left: int) -> bool:
    """Fill `homeward[k]` with the arrows from which a mouse could get home with k more.

    A mouse that needs every arrow that is left needs them all on one of its cheapest routes, so
    `allowed` shrinks to the arrows on those. False if no such route remains.
    """
    clear(space.reach.reached, space.board.tiles)
    tail = wide(0)
    for rocket in range(space.board.rocket_count):
        tail = _enter(space, wide(space.board.rockets[rocket]), wide(ALL_WAYS), tail)
    _search_back(space, space.reach.homeward, allowed, left, tail)
    for mouse in range(space.board.mouse_count):
        start = wide(space.board.mice[mouse])
        needs_all = not space.reach.reached[start >> 2] >> (start & 3) & 1
        if needs_all and not _keep_to_routes(space, start, allowed, left):
            return False
    return True


@helper
def find_hitward(space: Workspace, allowed: Array, left: int) -> None:
    """Fill `hitward[k]` with the arrows from which a cat could hit a fragile one with k more."""
    clear(space.reach.reached, space.board.tiles)
    tail = wide(0)
    for index in range(space.arrows.count):
        arrow = wide(space.arrows.placed[index])
        if space.board.fragile[arrow]:
            tail = _enter(space, arrow >> 2, 1 << ((arrow & 3) ^ 2), tail)
    _search_back(space, space.reach.hitward, allowed, left, tail)


@helper
def _enter(space: Workspace, tile: int, headings: int, tail: int) -> int:
    """Queue those of a tile's states that are new, with no branch to mispredict."""
    new = headings & ~wide(space.reach.reached[unsigned(tile)])
    space.reach.reached[unsigned(tile)] |= headings
    for heading in range(4):
        space.reach.queue[unsigned(tail)] = 4 * tile + heading
        tail += new >> heading & 1
    return tail


@helper
def _search_back(space: Workspace, found: Array, allowed: Array, left: int, tail: int) -> None:
    """Search backward from the queued states, and fill the first `left` rows of `found`."""
    head, is_growing = 0, True
    clear(found[0], space.board.words)
    for spent in range(left):
        if spent:
            tail = _pay(space, found, allowed, spent, tail)
            is_growing = head < tail
        row = found[spent]
        while head < tail:
            state = space.reach.queue[unsigned(head)]
            head += 1
            tile, ways = wide(space.board.behind[state]), wide(space.board.feeds[state])
            add_ways(row, tile, ways)
            if space.arrows.pointing[tile]:
                unbidden = ways if space.board.kind[tile] == FRAGILE else 0
                ways = ALL_WAYS if ways & space.arrows.pointing[tile] else unbidden
            tail = _enter(space, tile, ways, tail)
    space.tree.cut_short |= is_growing
    space.work += REACH_WORK * tail + WORD_WORK * left * space.board.words


@helper
def _pay(space: Workspace, found: Array, allowed: Array, spent: int, tail: int) -> int:
    """Start the next row, and queue the tiles on which one more arrow would do."""
    for word in range(space.board.words):
        found[spent, word] = found[spent - 1, word]
        arrows = found[spent, word] & allowed[word]
        if spent > 1:
            arrows &= ~found[spent - 2, word]
        while arrows:
            place = lowest_bit(arrows) >> 2
            arrows &= ~(ALL_WAYS << (4 * place))
            tail = _enter(space, 16 * word + place, wide(ALL_WAYS), tail)
    return tail


@helper
def _keep_to_routes(space: Workspace, start: int, allowed: Array, left: int) -> bool:
    """Search forward from a mouse, through arrows that keep it on a route of just `left`."""
    passed, useful = space.reach.scratch[0], space.reach.scratch[1]
    clear(passed, space.board.words)
    clear(useful, space.board.words)
    space.mice.clock += 1
    head, tail, arrows_found = 0, _visit(space, start, wide(0)), 0
    for spent in range(left):
        while head < tail:
            state = space.reach.queue[unsigned(head)]
            head += 1
            add_ways(passed, wide(state >> 2), wide(ALL_WAYS))
            tail = _visit(space, wide(space.arrows.step[state]), tail)
            if space.board.kind[state >> 2] == FRAGILE:
                tail = _visit(space, wide(space.board.walk[state]), tail)
        arrows_found = 0
        for word in range(space.board.words):
            arrows = passed[word] & allowed[word] & space.reach.homeward[left - 1 - spent, word]
            passed[word] = 0
            useful[word] |= arrows
            arrows_found |= arrows
            while arrows and spent < left - 1:
                tail = _visit(space, wide(space.board.walk[64 * word + lowest_bit(arrows)]), tail)
                arrows &= arrows - 1
    for word in range(space.board.words):
        allowed[word] = useful[word]
    space.work += ROUTE_WORK * (tail + 2) + WORD_WORK * left * space.board.words
    return arrows_found != 0


@helper
def _visit(space: Workspace, state: int, tail: int) -> int:
    is_new = space.mice.visited[state] != space.mice.clock
    space.mice.visited[state] = space.mice.clock
    space.reach.queue[unsigned(tail)] = state
    return tail + wide(is_new)
