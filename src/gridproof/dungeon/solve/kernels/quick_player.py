"""The quick player that finishes games for the search. It never looks below the top card.

A `style` other than 0 adds a whim to every choice. The whim depends only on the style, the turn
and the move, so a playout resumed from any of its own states goes on exactly as before.

Playouts meet the same positions again and again, so chosen walks are kept in a table, `walks`. An
entry is one word, with a 64-bit hash of the position above the walk, so threads can share it.
"""

import numpy as np

from gridproof.core.kernels import random
from gridproof.core.kernels.bits import unsigned, wide
from gridproof.core.kernels.jit import Array, helper
from gridproof.dungeon.constants import (
    CLEAR,
    COST_OF_OIL,
    DRAIN,
    FAR,
    NEVER,
    PLACE,
    RELICS,
    SPOTS,
    SWAP,
    WALK,
)
from gridproof.dungeon.solve.kernels import board, rules
from gridproof.dungeon.solve.kernels.layout import DX, DY, SIDES_IN, Game

_DOORWAY, _RELIC, _HOME = range(3)
_WALK_BITS = 10

# What a walk is judged by. Lower is better.
_STEP = 4
_TURN = WALK * _STEP
_UNFINISHED = _TURN // 2
_TILE_FROM_HOME = 3
_WHIM = 8
_DETOUR = 4
"""Steps beyond the hero to which distances are measured, for sidestepping a warden."""


@helper
def play_out(game: Game, style: int, walks: Array) -> int:
    """Play on and return the cost: what was spent, or NEVER.

    Past the horizon it stops early, and charges for the heroes' distance from home instead.
    """
    last_turn = game.turn + 4 * board.cards_left(game) + 30 * game.heroes + 30
    while not game.won:
        if game.turn == last_turn:
            return NEVER
        if game.tiles >= game.horizon and not game.relics and _hidden_relics(game):
            return int(COST_OF_OIL * game.spent + _distance_from_home(game))
        rules.play(game, choose(game, style, walks))
    return int(COST_OF_OIL * game.spent)


@helper
def _distance_from_home(game: Game) -> int:
    board.measure_tiles(game, False)
    total = 0
    for hero in range(game.heroes):
        total += game.away[game.square[hero] // SPOTS]
    return total


@helper
def choose(game: Game, style: int, walks: Array) -> int:
    if game.exploring:
        return SWAP if _wants_swap(game, style) else _choose_rotation(game, style)
    for side in range(4):
        if rules.can_clear(game, side):
            return CLEAR + side
    key = _key(game, style)
    slot = unsigned(key & (len(walks) - 1))
    known = walks[slot]
    if known >> _WALK_BITS != key >> _WALK_BITS:
        known = walks[slot] = key >> _WALK_BITS << _WALK_BITS | choose_walk(game, style)
    return int(known & (2**_WALK_BITS - 1))


@helper
def _key(game: Game, style: int) -> int:
    """A hash of all that `choose_walk` reads."""
    key = random.fold(_table_key(game), style << 32 | game.turn if style else 0)
    heroes, pieces = 0, game.carried << 6 | game.heroes << 3 | game.acting
    for hero in range(game.heroes):
        heroes = (heroes << _WALK_BITS | game.square[hero]) << 2 | game.ability[hero]
    for warden in range(game.wardens):
        pieces = pieces << 12 | game.warden[warden] << 6 | game.warden_step[warden]
    return wide(random.fold(random.fold(key, heroes), pieces << 2 | game.wardens))


@helper
def _table_key(game: Game) -> np.uint64:
    """A hash of the tiles and the relics that lie on them."""
    relics = 0
    for relic in range(game.relics):
        relics = relics << _WALK_BITS | game.relic[relic]
    key = random.mix(np.uint64(relics << 32 | 1 << 31))
    for tile in range(game.tiles):
        place = (game.x[tile] & 255) << 8 | game.y[tile] & 255
        facts = tile << 24 | place << 8 | game.open[tile] << 4 | game.unexplored[tile]
        key += random.mix(np.uint64(facts))
    return key


@helper
def _whim(game: Game, style: int, move: int) -> int:
    if style == 0:
        return 0
    mixed = random.mix(np.uint64(style << 32 | game.turn << 12 | move))
    return int(np.int64(mixed % np.uint64(_WHIM)))


@helper
def _hidden_relics(game: Game) -> int:
    return int(RELICS - game.carried - game.relics)


@helper
def _wants_swap(game: Game, style: int) -> bool:
    """Hold back a poor tile, or any tile that stands before the last relic."""
    top = game.tiles - 1
    if not rules.can_swap(game) or game.deck_relic[top]:
        return False
    return bool(_hidden_relics(game) == 1 or SIDES_IN[game.deck[top]] == 2)


@helper
def _choose_rotation(game: Game, style: int) -> int:
    """Make loops, and keep new doorways close to the stairs."""
    best, best_cost = 0, FAR
    for quarters in range(4):
        doorways = board.doorways_when_turned(game, quarters)
        nearest = abs(game.site_x) + abs(game.site_y) + 3
        for side in range(4):
            if board.has(doorways & ~game.site_near, side):
                nearest = min(nearest, abs(game.site_x + DX[side]) + abs(game.site_y + DY[side]))
        cost = 2 * nearest - 8 * SIDES_IN[doorways & game.site_meets]
        cost += _whim(game, style, PLACE + quarters)
        if doorways and cost < best_cost:
            best, best_cost = quarters, cost
    return PLACE + best


@helper
def choose_walk(game: Game, style: int) -> int:
    """The best square for the hero's goal. Leaves `reach` and `steps` filled in."""
    count = rules.find_reach(game)
    board.measure_tiles(game, False)
    goal = _choose_goal(game)
    is_measured = not _is_safely_in_reach(game, goal, count)
    if is_measured:
        _measure_from(game, goal)
    farthest = game.field[game.square[game.acting]] + _DETOUR
    best, best_cost = 0, FAR * FAR
    for index in range(count):
        square = game.reach[index]
        if _is_goal(game, goal, square):
            cost = 0
        elif is_measured:
            steps = game.field[unsigned(square)]
            cost = _UNFINISHED + _STEP * (steps if steps <= farthest else FAR)
        else:
            continue
        cost += _TILE_FROM_HOME * game.away[unsigned(square >> 4)]
        if cost < best_cost:
            cost += _whim(game, style, square) + _fear(game, square) * _strikes(game, square)
        if cost < best_cost:
            best, best_cost = square, cost
    return best


@helper
def _fear(game: Game, square: int) -> int:
    """Once a large party is leaving, a dodge delays everyone by a round. A strike costs less."""
    if game.heroes > DRAIN and not _hidden_relics(game):
        return _STEP if game.carried == RELICS or square >= SPOTS else _TURN
    return _TURN * DRAIN


@helper
def _choose_goal(game: Game) -> int:
    """A relic that is in reach or nearest to this hero, else a doorway, and last of all home."""
    for relic in range(game.relics):
        if game.steps[game.relic[relic]] != FAR:
            return _RELIC
    if game.relics and (game.heroes == 1 or _is_nearest_to_a_relic(game)):
        return _RELIC
    return _DOORWAY if _hidden_relics(game) else _HOME


@helper
def _is_nearest_to_a_relic(game: Game) -> bool:
    _measure_from(game, _RELIC)
    own = game.field[game.square[game.acting]]
    nearest = own
    for hero in range(game.heroes):
        nearest = min(nearest, game.field[game.square[hero]])
    return bool(own == nearest)


@helper
def _is_goal(game: Game, goal: int, square: int) -> bool:
    if goal == _DOORWAY:
        return board.is_unexplored_doorway(game, square)
    if goal == _HOME:
        return square < SPOTS
    is_relic = False
    for relic in range(game.relics):
        is_relic |= game.relic[relic] == square
    return is_relic


@helper
def _holds_goal(game: Game, goal: int, tile: int) -> bool:
    if goal == _DOORWAY:
        return bool(game.unexplored[tile] != 0)
    if goal == _HOME:
        return tile == 0
    has_relic = False
    for relic in range(game.relics):
        has_relic |= game.relic[relic] // SPOTS == tile
    return has_relic


@helper
def _is_safely_in_reach(game: Game, goal: int, count: int) -> bool:
    for index in range(count):
        square = game.reach[index]
        if _is_goal(game, goal, square) and not _strikes(game, square):
            return True
    return False


@helper
def _measure_from(game: Game, goal: int) -> None:
    """Fill `field` with distances from the goal, as far as the acting hero has use for them."""
    key, hero = wide(random.fold(_table_key(game), goal)), game.square[game.acting]
    if key == game.field_key and game.field[hero] + _DETOUR <= game.field_bound:
        return
    count = 0
    for tile in range(game.tiles):
        if _holds_goal(game, goal, tile):
            for square in range(tile * SPOTS, (tile + 1) * SPOTS):
                if _is_goal(game, goal, square):
                    game.queue[count] = square
                    count += 1
    board.spread(game, game.field, game.queue, count, _DETOUR)
    game.field_key, game.field_bound = key, game.field[hero] + _DETOUR


@helper
def _strikes(game: Game, square: int) -> int:
    """How many wardens the acting hero would meet by ending the turn on a square."""
    tile, count = square // SPOTS, 0
    for warden in range(game.wardens):
        count += tile in (game.warden[warden], game.warden_step[warden])
    if count and tile == 0 and game.carried == RELICS:
        is_last_out = rules.heroes_out(game) == (game.square[game.acting] >= SPOTS)
        return 0 if is_last_out else count
    return count
