"""Play boards to their outcome: `rules.replay` as a kernel, for environments that play many."""

import numpy as np

from gridproof.core.kernels.bits import lowest_bit
from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.rockets import constants
from gridproof.rockets.constants import CAT_TICKS, HITS_TO_BREAK, MOUSE_TICKS
from gridproof.rockets.solve.kernels.bits import ALL_WAYS, wide
from gridproof.rockets.solve.kernels.geometry import PERIOD, SLICE, bite, neighbour, way_out

# The columns of a sprite's row. It left state LEFT, and will arrive in state NEXT at tick DUE.
LEFT, NEXT, DUE, TICKS_PER_STEP, LOOPING = range(5)
_GONE = -1
_PLAYING = -1
_FELL, _CRASHED, _HIT = 1, 2, 4


@kernel
def run_boards(boards: Array, sizes: Array, arcade: Array, most: int, results: Array) -> None:
    """Fill `results[board]` with its outcome and last tick. None has more than `most` sprites."""
    area = boards.shape[1] * boards.shape[2]
    tiles, hits = np.zeros(area, np.int64), np.zeros(area, np.int64)
    sprites = np.zeros((most, LOOPING + 1), np.int64)
    met = np.zeros((most, 4 * area), np.int32)
    era = wide(0)
    for index in range(len(boards)):
        width, height = sizes[index, 0], sizes[index, 1]
        for tile in range(width * height):
            tiles[tile], hits[tile] = boards[index, tile // width, tile % width], 0
        mice = _enter(tiles, width * height, sprites, wide(0), wide(constants.MOUSE_BITS))
        count = _enter(tiles, width * height, sprites, mice, wide(constants.CAT_BITS))
        count = _enter(tiles, width * height, sprites, count, wide(constants.SECOND_CAT_BITS))
        cast, size = (mice, count), (width, height)
        era = _run(tiles, hits, sprites, met, cast, size, arcade[index], era + 1, results[index])


@helper
def _enter(tiles: Array, area: int, sprites: Array, count: int, place: int) -> int:
    for tile in range(area):
        headings = tiles[tile] >> place & ALL_WAYS
        while headings:
            sprites[count, NEXT] = 4 * tile + lowest_bit(headings)
            sprites[count, TICKS_PER_STEP] = (
                MOUSE_TICKS if place == constants.MOUSE_BITS else CAT_TICKS
            )
            sprites[count, DUE] = sprites[count, LOOPING] = 0
            headings &= headings - 1
            count += 1
    return count


@helper
def _run(
    tiles: Array,
    hits: Array,
    sprites: Array,
    met: Array,
    cast: tuple[int, int],
    size: tuple[int, int],
    arcade: bool,
    era: int,
    result: Array,
) -> int:
    """Visits count towards a loop while they are marked with this `era`. Returns the last era."""
    mice, count = cast
    tick, outcome = wide(0), _PLAYING
    while outcome == _PLAYING:
        events = 0
        for one in range(count):
            if sprites[one, NEXT] != _GONE and sprites[one, DUE] == tick:
                events |= _meet(tiles, hits, sprites[one], met[one], size, era)
        if events & _HIT:
            era += 1
            _after_hits(tiles, hits, sprites, count, size[0] * size[1])
        outcome = _verdict(sprites, cast, events if arcade else events & ~_CRASHED)
        if outcome == _PLAYING:
            due = _next_due(sprites, count)
            meal = _first_meal(sprites, mice, count, tick, due)
            tick, outcome = min(meal, due), constants.EATEN if meal <= due else _PLAYING
    result[0], result[1] = outcome, tick
    return era


@helper
def _meet(
    tiles: Array, hits: Array, sprite: Array, met: Array, size: tuple[int, int], era: int
) -> int:
    state, is_cat = sprite[NEXT], sprite[TICKS_PER_STEP] == CAT_TICKS
    tile, heading, events = state >> 2, state & 3, 0
    if tiles[tile] & (constants.ROCKET | constants.HOLE):
        sprite[NEXT] = _GONE
        if tiles[tile] & constants.ROCKET:
            return _CRASHED if is_cat else 0
        return 0 if is_cat else _FELL
    sprite[LOOPING] |= met[state] == era
    met[state] = era
    pointing = tiles[tile] >> constants.ARROW_BITS & ALL_WAYS
    if pointing:
        if is_cat and lowest_bit(pointing) == heading ^ 2:
            hits[tile] += 1
            events = _HIT
        heading = lowest_bit(pointing)
    way, (width, height) = way_out(tiles[tile], heading), size
    sprite[LEFT] = state
    if way < 0:
        sprite[NEXT] = 4 * tile + heading
        sprite[DUE] += 1
    else:
        sprite[NEXT] = 4 * neighbour(tile % width, tile // width, way, width, height) + way
        sprite[DUE] += sprite[TICKS_PER_STEP]
    return events


@helper
def _after_hits(tiles: Array, hits: Array, sprites: Array, count: int, area: int) -> None:
    for tile in range(area):
        if hits[tile] >= HITS_TO_BREAK:
            tiles[tile] &= ~(ALL_WAYS << constants.ARROW_BITS)
    for one in range(count):
        sprites[one, LOOPING] = 0


@helper
def _verdict(sprites: Array, cast: tuple[int, int], events: int) -> int:
    if events & (_FELL | _CRASHED):
        return constants.FELL if events & _FELL else constants.CAT_IN_ROCKET
    any_mouse, all_looping = False, True
    for one in range(cast[1]):
        if sprites[one, NEXT] != _GONE:
            any_mouse |= one < cast[0]
            all_looping &= sprites[one, LOOPING] != 0
    if not any_mouse:
        return constants.WON
    return constants.LOOP if all_looping else _PLAYING


@helper
def _next_due(sprites: Array, count: int) -> int:
    due = 2**62
    for one in range(count):
        if sprites[one, NEXT] != _GONE:
            due = min(due, sprites[one, DUE])
    return due


@helper
def _first_meal(sprites: Array, mice: int, count: int, tick: int, due: int) -> int:
    """The first tick after `tick` at which a cat eats. More than `due` if none does by then."""
    first = due + 1
    for cat in range(mice, count):
        for mouse in range(mice):
            if sprites[cat, NEXT] != _GONE and sprites[mouse, NEXT] != _GONE:
                first = min(first, _meal(sprites[mouse], sprites[cat], tick, due))
    return first


@helper
def _meal(mouse: Array, cat: Array, tick: int, due: int) -> int:
    if cat[LEFT] >> 2 == cat[NEXT] >> 2:
        # Boxed in: only a mouse in the same box is within reach.
        return tick + 1 if mouse[LEFT] >> 2 == cat[LEFT] >> 2 else due + 1
    for start in range(tick - tick % SLICE, due, SLICE):
        late = bite(start % PERIOD // SLICE, mouse[LEFT], mouse[NEXT], cat[LEFT], cat[NEXT])
        if late:
            return start + late
    return due + 1
