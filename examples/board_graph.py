"""Rockets boards of any size as one graph. This is all that the network is told about the rules.

Node `4 * tile + direction` stands for a wish to go that way from that tile. Its path is where the
walls, the gaps and the arrows placed so far then send a sprite. The graph also says what would
become of each mouse if Start were pressed now. It tries no further arrow, and it knows neither
that cats break arrows nor what arcade rules are.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from gridproof.learn.constants import (
    ARCADE,
    ARROW,
    ARROWS_LEFT,
    CAT,
    FLOOR,
    HOLE,
    MOUSE,
    ROCKET,
    STOCK,
    WALL,
)

TILE, MOUSE_TICKS, CAT_TICKS, REACH = 30, 10, 15, 10
DX, DY = (0, 1, 0, -1), (-1, 0, 1, 0)
MOST_STEPS, HEARD_STEPS = 96, 20
HOME, FALLS, LOOPS, EATEN = range(4)

# A node's features. A name in the first two lines is four numbers: one for each direction as seen
# from the node's own, for each fate, or for each of two to five arrows left.
WALLS, ARROWS, MICE, CATS, LEFT = range(0, 20, 4)
PATH_END, ALL_MICE, MICE_ON_TILE, MICE_ON_NODE = range(20, 36, 4)
IS_ROCKET, IS_HOLE, IS_ARCADE, IN_STOCK, SOON, CATS_ON_TILE, CATS_ON_NODE, FEATURES = range(36, 44)


class Board(NamedTuple):
    width: int
    height: int
    way: np.ndarray
    """For each node, the direction that the walls allow, or -1 if they allow none."""
    onward: np.ndarray
    """For each node, the next on its path. It is -1 on a rocket, and -2 on a hole."""


class Graph(NamedTuple):
    features: np.ndarray
    paths: np.ndarray
    """The first nodes of every node's path, one path after another."""
    lengths: np.ndarray
    actions: np.ndarray
    """For each node, the action that places its arrow."""
    tiles: np.ndarray
    """How many tiles each board has."""


@njit(cache=True)
def node_at(seen, width, x, y, heading):
    """A sprite obeys the arrow that it stands on."""
    for way in range(4):
        if seen[ARROW + way, y, x]:
            heading = way
    return 4 * (y * width + x) + heading


@njit(cache=True)
def board_of(seen):
    width, height = np.count_nonzero(seen[FLOOR, 0]), np.count_nonzero(seen[FLOOR, :, 0])
    ways, onward = np.full(4 * width * height, -1), np.arange(4 * width * height)
    for node in range(len(onward)):
        y, x = divmod(node // 4, width)
        for turn in (2, 3, 1, 0):  # Back, left, right, straight: the last that is open wins.
            if not seen[WALL + (node + turn) % 4, y, x]:
                ways[node] = (node + turn) % 4
        way = ways[node]
        if seen[ROCKET, y, x]:
            onward[node] = -1
        elif seen[HOLE, y, x]:
            onward[node] = -2
        elif way >= 0:
            onward[node] = node_at(seen, width, (x + DX[way]) % width, (y + DY[way]) % height, way)
    return Board(width, height, ways, onward)


@njit(cache=True)
def starts(seen, board, plane):
    return [
        node_at(seen, board.width, x, y, way)
        for way in range(4)
        for y in range(board.height)
        for x in range(board.width)
        if seen[plane + way, y, x]
    ]


@njit(cache=True, inline="always")
def place(board, node, gone):
    """Where a sprite is, once it has gone so far from a node."""
    y, x = divmod(node // 4, board.width)
    way = board.way[node]
    gone *= way >= 0
    return TILE * x + gone * DX[way % 4], TILE * y + gone * DY[way % 4]


@njit(cache=True)
def danger_of(board, cats):
    """`[step, node]` is true if a mouse that leaves that node at that step meets a cat."""
    danger = np.zeros((MOST_STEPS, len(board.onward)), np.bool_)
    for cat in cats:
        for tick in range(1, MOST_STEPS * MOUSE_TICKS + 1):
            if board.onward[cat] < 0:
                break
            step, ticks = divmod(tick - 1, MOUSE_TICKS)
            gone = (ticks + 1) * TILE // MOUSE_TICKS
            x, y = place(board, cat, ((tick - 1) % CAT_TICKS + 1) * TILE // CAT_TICKS)
            for way in range(4):  # A mouse that goes this way and is near left this tile.
                left_x, left_y = x - gone * DX[way], y - gone * DY[way]
                tile_x, tile_y = (left_x + TILE // 2) // TILE, (left_y + TILE // 2) // TILE
                if (left_x - TILE * tile_x) ** 2 + (left_y - TILE * tile_y) ** 2 < REACH**2:
                    tile = tile_y % board.height * board.width + tile_x % board.width
                    for node in range(4 * tile, 4 * tile + 4):
                        danger[step, node] |= board.way[node] == way
            if tick % CAT_TICKS == 0:
                cat = board.onward[cat]
    return danger


@njit(cache=True)
def follow(board, danger, node):
    """The fate of a mouse that starts at this node, and how many steps it takes."""
    for step in range(MOST_STEPS):
        if board.onward[node] < 0:
            return (HOME if board.onward[node] == -1 else FALLS), step
        if danger[step, node]:
            return EATEN, step
        node = board.onward[node]
    return LOOPS, MOST_STEPS


@njit(cache=True)
def describe_tiles(seen, board, features):
    no_cats = np.zeros((MOST_STEPS, len(features)), np.bool_)
    for node in range(len(features)):
        y, x = divmod(node // 4, board.width)
        for turn in range(4):
            for first, plane in ((WALLS, WALL), (ARROWS, ARROW), (MICE, MOUSE), (CATS, CAT)):
                features[node, first + turn] = seen[plane + (node + turn) % 4, y, x]
            features[node, LEFT + turn] = seen[ARROWS_LEFT, y, x] > turn + 1
        for feature, plane in ((IS_ROCKET, ROCKET), (IS_HOLE, HOLE), (IS_ARCADE, ARCADE)):
            features[node, feature] = seen[plane, y, x]
        features[node, IN_STOCK] = seen[STOCK + node % 4, y, x] > 0
        features[node, PATH_END + follow(board, no_cats, node)[0]] = 1


@njit(cache=True)
def describe_mouse(board, danger, node, features):
    """Marks the tiles that a mouse passes with its fate, and with how soon it comes."""
    fate, steps = follow(board, danger, node)
    for other in range(len(features)):
        features[other, ALL_MICE + fate] += 1
    is_passed = np.zeros(len(features) // 4, np.bool_)
    for step in range(steps + 1):
        tile = node // 4
        if not is_passed[tile]:
            is_passed[tile] = True
            features[node, MICE_ON_NODE + fate] += 1
            for wish in range(4 * tile, 4 * tile + 4):
                features[wish, MICE_ON_TILE + fate] += 1
                features[wish, SOON] = max(features[wish, SOON], 0.85**step)
        node = board.onward[node]


@njit(cache=True)
def describe_cat(board, node, features):
    for step in range(HEARD_STEPS):
        features[node, CATS_ON_NODE] += 0.9**step
        for wish in range(node // 4 * 4, node // 4 * 4 + 4):
            features[wish, CATS_ON_TILE] += 0.9**step
        node = board.onward[node]
        if node < 0:
            break


@njit(cache=True)
def graph_of(observations):
    side = observations.shape[-1]
    tiles = np.array([np.count_nonzero(seen[FLOOR]) for seen in observations])
    nodes = 4 * tiles.sum()
    features, paths = (
        np.zeros((nodes, FEATURES), np.float32),
        np.empty(nodes * HEARD_STEPS, np.int32),
    )
    lengths, actions = np.zeros(nodes, np.int32), np.empty(nodes, np.int64)
    first = filled = 0
    for seen in observations:
        board = board_of(seen)
        own, cats = features[first : first + len(board.onward)], starts(seen, board, CAT)
        describe_tiles(seen, board, own)
        danger = danger_of(board, cats)
        for mouse in starts(seen, board, MOUSE):
            describe_mouse(board, danger, mouse, own)
        for cat in cats:
            describe_cat(board, cat, own)
        heard_by = np.full(len(own), -1)
        for start in range(len(own)):
            y, x = divmod(start // 4, board.width)
            actions[first + start], node = (start % 4 * side + y) * side + x, start
            while node >= 0 and heard_by[node] != start and lengths[first + start] < HEARD_STEPS:
                paths[filled], heard_by[node] = first + node, start
                filled, node = filled + 1, board.onward[node]
                lengths[first + start] += 1
        first += len(own)
    return Graph(features, paths[:filled], lengths, actions, tiles)


@njit(cache=True)
def reversed_paths(paths, lengths):
    """For each node, the nodes whose paths come to it, in the same form."""
    counts = np.bincount(paths, minlength=len(lengths))
    places, sources = np.cumsum(counts) - counts, np.empty_like(paths)
    for place, source in enumerate(np.repeat(np.arange(len(lengths)), lengths)):
        sources[places[paths[place]]] = source
        places[paths[place]] += 1
    return sources, counts.astype(np.int32)
