"""Invariants 1 to 4, checked from the tiles' data with none of the rules' own searches.

The benchmark of 10,000 random games uses this module too.
"""

from gridproof import dungeon
from gridproof.core.grid import DIRECTIONS
from gridproof.core.random import Random
from gridproof.dungeon import Edge, Walk
from gridproof.dungeon.events import TilePlaced, Walked

DELTAS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def check_move(before, after, events):
    for event in events:
        if isinstance(event, Walked):
            check_path(before, after, event)
        if isinstance(event, TilePlaced):
            check_new_tile(before.dungeon, after.dungeon, event)
    movers = {event.hero for event in events if isinstance(event, Walked)}
    for old, new in zip(before.heroes, after.heroes, strict=True):
        assert old.name in movers or old.square == new.square, "only a walk moves a hero"
    assert len({hero.square for hero in after.heroes}) == len(after.heroes)
    if after.dungeon is not before.dungeon:
        check_board(after.dungeon)


def check_new_tile(before, after, event):
    origin = next(tile for tile in before.tiles if tile.id == event.edge.tile_id)
    side = event.edge.direction
    assert origin.edges[side] is Edge.UNEXPLORED
    assert after.tiles[-1].position == beyond(origin.position, side)
    assert after.tiles[-1].edges[(side + 2) % 4] is Edge.OPEN
    assert after.tile_deck == before.tile_deck[1:]
    assert len(after.tiles) == len(before.tiles) + 1


def check_board(table):
    edges = {tuple(tile.position): tile.edges for tile in table.tiles}
    assert len(edges) == len(table.tiles), "two tiles share a position"
    unexplored, facing, doors = [], [], {position: [] for position in edges}
    for tile in table.tiles:
        for side, edge in enumerate(tile.edges):
            other = beyond(tile.position, side)
            if other in edges:
                assert edge is edges[other][(side + 2) % 4], "facing edges disagree"
                assert edge is not Edge.UNEXPLORED, "an unexplored edge faces a tile"
            else:
                assert edge is not Edge.OPEN, "an open edge leads nowhere"
            if edge is Edge.OPEN:
                doors[tile.position].append(other)
            elif edge is Edge.UNEXPLORED:
                unexplored.append((tile.id, side))
                facing.append(other)
    assert list(table.unexplored_edges) == unexplored
    assert flood((0, 0), doors.get) == edges.keys(), "some floor is cut off from the stairs"
    if table.tile_deck:
        assert not outside(edges).isdisjoint(facing), "the dungeon is sealed"
    else:
        assert not unexplored


def check_path(before, after, walked):
    edges = {tile.position: tile.edges for tile in before.dungeon.tiles}
    hero = before.heroes[before.acting]
    route = (hero.square, *walked.path)
    assert len(walked.path) <= (8 if hero.ability == "run" else 6)
    assert after.heroes[before.acting].square == route[-1]
    assert all(is_step(edges, *route[at : at + 2]) for at in range(len(walked.path)))


def is_step(edges, start, end):
    (x, y), delta = start, (end[0] - start[0], end[1] - start[1])
    if (x // 4, y // 4) == (end[0] // 4, end[1] // 4):
        return max(map(abs, delta)) == 1
    along_edge = y % 4 if delta[0] else x % 4
    return (
        delta in DELTAS
        and along_edge in (1, 2)
        and edges[x // 4, y // 4][DELTAS.index(delta)] is Edge.OPEN
    )


def distances(table, start):
    """Steps to every square, by trying all eight directions against `is_step`."""
    edges = {tile.position: tile.edges for tile in table.tiles}
    steps, queue = {tuple(start): 0}, [tuple(start)]
    for x, y in queue:
        for end in ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
            if end not in steps and is_step(edges, (x, y), end):
                steps[end] = steps[x, y] + 1
                queue.append(end)
    return steps


def beyond(position, side):
    return position[0] + DELTAS[side][0], position[1] + DELTAS[side][1]


def flood(start, neighbours):
    seen, queue = {start}, [start]
    for place in queue:
        for other in neighbours(place):
            if other not in seen:
                seen.add(other)
                queue.append(other)
    return seen


def outside(taken):
    xs, ys = zip(*taken, strict=True)
    columns, rows = range(min(xs) - 1, max(xs) + 2), range(min(ys) - 1, max(ys) + 2)
    empty = {(x, y) for x in columns for y in rows}.difference(taken)
    return flood(
        (columns[0], rows[0]),
        lambda place: [
            (place[0] + x, place[1] + y) for x, y in DELTAS if (place[0] + x, place[1] + y) in empty
        ],
    )


def random_game(level, seed):
    """Each (state, move, next state, events) of a random game that goes on to place the deck.

    Nine walks in ten head for a doorway, since aimless ones would hardly build a dungeon.
    """
    random, state = Random(seed, stream=9), dungeon.start(level)
    while not state.is_over and state.dungeon.tile_deck:
        if state.fits or random.below(10) == 0:
            move = random.choice(dungeon.legal_moves(state))
        else:
            move = Walk(_towards_a_doorway(state, random))
        after, events = dungeon.apply(state, move)
        yield state, move, after, events
        state = after


def _towards_a_doorway(state, random):
    doorways = {
        square
        for tile in state.dungeon.tiles
        if Edge.UNEXPLORED in tile.edges
        for side in DIRECTIONS
        if tile.edges[side] is Edge.UNEXPLORED
        for square in tile.doorway(side)
    }
    if near := [square for square in state.reachable if square in doorways]:
        return random.choice(near)
    paths = state.dungeon.paths(state.hero.square)
    path = next(path for square, path in paths.items() if square in doorways)
    return next(step for step in (*path[::-1], state.hero.square) if step in state.reachable)
