"""A lower bound across mice: the fewest arrows whose routes take several of them home.

It solves an easier game exactly. There are no cats, and a mouse may obey or ignore each arrow that
it meets, which covers arrows that break. Every real win is a win of that game. There the routes
form a tree, since mice that obey one arrow may as well stay together. So a *group* of mice can
reach a tile either as two smaller groups that meet there, or by an arrow on a tile that it reaches
with one arrow fewer. This is Dreyfus and Wagner's method for Steiner trees.

A win with just as many arrows as the cheapest tree has none to spare, so it is such a tree. Then
every arrow that lies on no cheapest tree is dropped.

`reached[group, cost]` holds the tiles that a group can reach with that many arrows and no fewer.
It stops at the cost that takes the group home, because a dearer route is in no cheapest tree.
`needed` is the part of `reached` that lies on a cheapest tree of all the mice.
"""

from gridproof.core.kernels.bits import count_bits, lowest_bit
from gridproof.core.kernels.jit import Array, helper
from gridproof.rockets.solve.kernels.bits import ALL_WAYS, clear, unsigned, wide
from gridproof.rockets.solve.kernels.tiles import (
    HOME,
    TILE_WORDS,
    Tiles,
    add,
    any_of,
    both,
    either,
    has_home,
    no_tiles,
    only,
    read,
    without,
    write,
)
from gridproof.rockets.solve.kernels.work import GROUP_WORK, SPLIT_WORK, TILE_WORK, WALK_WORK
from gridproof.rockets.solve.kernels.workspace import MAX_COST, MAX_LEADERS, ROCKET, Workspace


@helper
def fits_routes(space: Workspace) -> bool:
    return space.board.tiles <= HOME


@helper
def load_walks(space: Workspace) -> None:
    """Fill `walks[state]` with the tiles that a mouse meets after that state, by walls alone.

    Each walk is followed until it meets a known state or closes a loop, and is filled in backward.
    """
    path, visited, start = space.reach.queue, space.mice.visited, space.mice.clock
    for first in range(4 * space.board.tiles):
        if visited[first] > start:
            continue
        space.mice.clock += 1
        at, count = wide(first), 0
        while visited[unsigned(at)] <= start:
            visited[unsigned(at)], path[unsigned(count)] = space.mice.clock, at
            at, count = wide(space.board.walk[unsigned(at)]), count + 1
        tiles = _met(space, at)
        if visited[at] != space.mice.clock:
            tiles = either(tiles, read(space.routes.walks[unsigned(at)]))
        else:
            state = wide(space.board.walk[at])
            while state != at:
                tiles, state = either(tiles, _met(space, state)), wide(space.board.walk[state])
        for index in range(count - 1, -1, -1):
            write(space.routes.walks[path[unsigned(index)]], tiles)
            tiles = either(tiles, _met(space, wide(path[unsigned(index)])))
    space.work += WALK_WORK * space.board.tiles


@helper
def _met(space: Workspace, state: int) -> Tiles:
    return only(HOME if space.board.kind[unsigned(state >> 2)] == ROCKET else state >> 2)


@helper
def find_slack(space: Workspace, allowed: Array, left: int) -> int:
    """How many of the `left` arrows the mice could spare, at most. Negative if they need more.

    It fills `useful` with the arrows of the cheapest trees. With no slack a win can use no other,
    so `allowed` shrinks to those.
    """
    routes, most = space.routes, min(left, MAX_COST)
    clear(routes.useful, space.board.words)
    _follow_placed(space)
    everyone = (1 << _choose_leaders(space)) - 1
    if not everyone:
        return left
    _list_turns(space, allowed)
    for group in range(1, everyone + 1):
        _route(space, group, most)
        if routes.dearest[group] > most:
            return wide(-1) if most == left else left
    clear(routes.is_needed, everyone + 1)
    _need(space, everyone, wide(routes.dearest[everyone]), only(wide(HOME)))
    for group in range(everyone, 0, -1):
        if routes.is_needed[group]:
            for cost in range(routes.dearest[group], routes.cheapest[group] - 1, -1):
                if any_of(read(routes.needed[group, cost])):
                    _retrace(space, allowed, group, cost)
    if routes.dearest[everyone] == left:
        for word in range(space.board.words):
            allowed[word] = routes.useful[word]
    return wide(left - routes.dearest[everyone])


@helper
def _follow_placed(space: Workspace) -> None:
    """Fill `onward` with the tiles to which each placed arrow leads, through the others too."""
    routes, placed = space.routes, no_tiles()
    for index in range(space.arrows.count):
        arrow = wide(space.arrows.placed[index])
        write(routes.onward[arrow >> 2], read(routes.walks[arrow]))
        placed = either(placed, only(arrow >> 2))
    write(routes.placed, placed)
    for index in range(space.arrows.count):
        via = wide(space.arrows.placed[index]) >> 2
        for other in range(space.arrows.count):
            row = routes.onward[space.arrows.placed[other] >> 2]
            if row[via >> 6] >> (via & 63) & 1:
                add(row, read(routes.onward[via]))
    space.work += TILE_WORK * space.arrows.count**2


@helper
def _gather(rows: Array, tiles: Tiles) -> Tiles:
    """The union of the rows of these tiles."""
    found = no_tiles()
    for word in range(TILE_WORDS):
        rest = tiles[word]
        while rest:
            found = either(found, read(rows[unsigned(64 * word + lowest_bit(rest))]))
            rest &= rest - 1
    return found


@helper
def _freely(space: Workspace, tiles: Tiles) -> Tiles:
    """These tiles, and all to which the placed arrows lead from them."""
    return either(tiles, _gather(space.routes.onward, both(tiles, read(space.routes.placed))))


@helper
def _size(tiles: Tiles) -> int:
    return count_bits(tiles[0]) + count_bits(tiles[1]) + count_bits(tiles[2])


@helper
def _choose_leaders(space: Workspace) -> int:
    """Pick the mice to route. Leaving one out only lowers the bound.

    A mouse is no use if it meets every tile that another does, as in a train. Of the rest, those
    that meet the fewest tiles are the hardest to help.
    """
    leaders, count = space.routes.leaders, wide(0)
    for mouse in range(space.board.mouse_count):
        start = wide(space.board.mice[mouse])
        tiles = _freely(space, either(only(start >> 2), read(space.routes.walks[start])))
        if has_home(tiles):
            continue
        is_follower = False
        for index in range(count):
            is_follower |= not any_of(without(read(leaders[index]), tiles))
        if is_follower:
            continue
        kept = wide(0)
        for index in range(count):
            write(leaders[kept], read(leaders[index]))
            kept += any_of(without(tiles, read(leaders[index])))
        count = min(kept + 1, MAX_LEADERS)
        while kept and _size(read(leaders[kept - 1])) > _size(tiles):
            write(leaders[kept], read(leaders[kept - 1]))
            kept -= 1
        write(leaders[kept], tiles)
    space.work += GROUP_WORK * space.board.mouse_count // 2
    return count


@helper
def _list_turns(space: Workspace, allowed: Array) -> None:
    """Fill `turns[tile]` with the tiles to which a new arrow there could lead."""
    open_tiles = no_tiles()
    for word in range(space.board.words):
        arrows = allowed[word]
        while arrows:
            tile = 16 * word + (lowest_bit(arrows) >> 2)
            ways, tiles = arrows >> (4 * (tile & 15)), no_tiles()
            arrows &= ~(ALL_WAYS << (4 * (tile & 15)))
            for way in range(4):
                mask = -(ways >> way & 1)
                tiles = either(
                    tiles, both(read(space.routes.walks[4 * tile + way]), (mask, mask, mask))
                )
            write(space.routes.turns[tile], tiles)
            open_tiles = either(open_tiles, only(tile))
    write(space.routes.open, open_tiles)
    space.work += 3 * TILE_WORK * _size(open_tiles)


@helper
def _route(space: Workspace, group: int, most: int) -> None:
    """Fill a group's `reached`, from its `cheapest` cost to the `dearest`, which takes it home."""
    routes, reached = space.routes, space.routes.reached[group]
    for cost in range(most + 1):
        write(reached[cost], no_tiles())
    if group & (group - 1):
        most = _meet(space, group, most)
    else:
        write(reached[0], read(routes.leaders[lowest_bit(group)]))
    cost, seen, new = wide(0), no_tiles(), no_tiles()
    while cost <= most and not any_of(read(reached[cost])):
        cost += 1
    routes.cheapest[group] = cost
    while cost <= most:
        new = both(new, read(routes.open))
        space.work += TILE_WORK * _size(new)
        new = without(either(read(reached[cost]), _freely(space, _gather(routes.turns, new))), seen)
        write(reached[cost], new)
        if has_home(new):
            break
        seen = either(seen, new)
        cost += 1
    routes.dearest[group] = cost
    space.work += GROUP_WORK


@helper
def _meet(space: Workspace, group: int, most: int) -> int:
    """Add the tiles where two parts of a group meet. Returns a cost that is enough to get home."""
    routes, others = space.routes, group & (group - 1)
    part, steps = others, 0
    while part:
        rest = group ^ part
        most = min(most, routes.dearest[part] + routes.dearest[rest])
        for cost in range(routes.cheapest[part], routes.dearest[part] + 1):
            tiles = read(routes.reached[part, cost])
            for more in range(routes.cheapest[rest], min(routes.dearest[rest], most - cost) + 1):
                shared = both(tiles, read(routes.reached[rest, more]))
                add(routes.reached[group, cost + more], shared)
                steps += 1
        steps += 1
        part = (part - 1) & others
    space.work += SPLIT_WORK * steps
    return most


@helper
def _need(space: Workspace, group: int, cost: int, tiles: Tiles) -> None:
    routes = space.routes
    if not routes.is_needed[group]:
        routes.is_needed[group] = True
        for each in range(routes.cheapest[group], routes.dearest[group] + 1):
            write(routes.needed[group, each], no_tiles())
    add(routes.needed[group, cost], tiles)


@helper
def _retrace(space: Workspace, allowed: Array, group: int, cost: int) -> None:
    """Find every last step by which a group gets to its needed tiles at this cost."""
    routes, goal = space.routes, read(space.routes.needed[group, cost])
    for index in range(space.arrows.count):
        tile = wide(space.arrows.placed[index]) >> 2
        if any_of(both(read(routes.onward[tile]), goal)):
            goal = either(goal, both(only(tile), read(routes.reached[group, cost])))
    if cost > routes.cheapest[group]:
        _retrace_turns(space, allowed, group, cost - 1, goal)
    others = part = group & (group - 1)
    while part:
        rest = group ^ part
        low = max(routes.cheapest[part], cost - routes.dearest[rest])
        for share in range(low, min(routes.dearest[part], cost - routes.cheapest[rest]) + 1):
            tiles = both(goal, read(routes.reached[part, share]))
            tiles = both(tiles, read(routes.reached[rest, cost - share]))
            if any_of(tiles):
                _need(space, part, share, tiles)
                _need(space, rest, cost - share, tiles)
        part = (part - 1) & others
    space.work += GROUP_WORK + (SPLIT_WORK << count_bits(group))


@helper
def _retrace_turns(space: Workspace, allowed: Array, group: int, cost: int, goal: Tiles) -> None:
    routes = space.routes
    tiles = both(read(routes.reached[group, cost]), read(routes.open))
    for word in range(TILE_WORDS):
        rest = tiles[word]
        while rest:
            tile = 64 * word + lowest_bit(rest)
            rest &= rest - 1
            if any_of(both(read(routes.turns[tile]), goal)):
                add(routes.needed[group, cost], only(tile))
                ways = 0
                for way in range(4):
                    ways |= any_of(both(read(routes.walks[4 * tile + way]), goal)) << way
                routes.useful[tile >> 4] |= ways << (4 * (tile & 15)) & allowed[tile >> 4]
    space.work += 2 * TILE_WORK * _size(tiles)
