"""Distances, and the laying of tiles."""

from gridproof.core.kernels.bits import lowest_bit, unsigned
from gridproof.core.kernels.jit import Array, helper
from gridproof.dungeon.constants import FAR, NOWHERE, SPOTS
from gridproof.dungeon.solve.kernels.layout import (
    ACROSS,
    DX,
    DY,
    SIDE_OF,
    SIDES_IN,
    TOUCHING,
    Game,
)

_EMPTY, _TAKEN, _OUTSIDE = range(3)


@helper
def has(sides: int, side: int) -> bool:
    return (sides >> (side & 7)) & 1 == 1  # NOWHERE is bit 7, which no set has.


@helper
def opposite(side: int) -> int:
    return (side + 2) & 3


@helper
def is_unexplored_doorway(game: Game, square: int) -> bool:
    return has(game.unexplored[unsigned(square >> 4)], SIDE_OF[square & 15])


@helper
def spread(game: Game, distances: Array, queue: Array, count: int, limit: int) -> int:
    """Measure outward from the queued squares, until `limit` steps past the acting hero.

    Returns how many squares the queue then holds. The others are FAR.
    """
    for square in range(game.tiles * SPOTS):
        distances[unsigned(square)] = FAR
    for tile in range(game.tiles):
        game.seen[tile] = 0
    for index in range(count):
        distances[queue[index]] = 0
        game.seen[queue[index] // SPOTS] |= 1 << queue[index] % SPOTS
    hero, head = unsigned(game.square[game.acting]), 0
    while head < count:
        square = queue[unsigned(head)]
        tile, spot, distance = square >> 4, unsigned(square & 15), distances[unsigned(square)] + 1
        if distance > distances[hero] + limit:
            break
        head += 1
        spots = TOUCHING[spot] & ~game.seen[unsigned(tile)]
        game.seen[unsigned(tile)] |= spots
        while spots:
            square = tile * SPOTS + lowest_bit(spots)
            distances[unsigned(square)], queue[unsigned(count)] = distance, square
            count += 1
            spots &= spots - 1
        if has(game.open[unsigned(tile)], SIDE_OF[spot]):
            beyond = game.beyond[unsigned(tile), unsigned(SIDE_OF[spot])]
            if not game.seen[unsigned(beyond)] >> ACROSS[spot] & 1:
                game.seen[unsigned(beyond)] |= 1 << ACROSS[spot]
                square = beyond * SPOTS + ACROSS[spot]
                distances[unsigned(square)], queue[unsigned(count)] = distance, square
                count += 1
    return count


@helper
def measure_tiles(game: Game, from_heroes: bool) -> None:
    """Fill `away` with each tile's distance in doorways from the heroes, or else from home."""
    for tile in range(game.tiles):
        game.away[tile] = FAR
    count = 0
    for hero in range(game.heroes):
        tile = game.square[hero] // SPOTS if from_heroes else 0
        if game.away[tile] == FAR:
            game.away[tile] = 0
            game.queue[count] = tile
            count += 1
    head = 0
    while head < count:
        tile = game.queue[head]
        head += 1
        for side in range(4):
            other = game.beyond[tile, side]
            if has(game.open[tile], side) and game.away[other] == FAR:
                game.away[other] = game.away[tile] + 1
                game.queue[count] = other
                count += 1


@helper
def cards_left(game: Game) -> int:
    return int(game.deck_size - game.tiles + 1)


@helper
def describe_site(game: Game, square: int) -> None:
    """Describe the empty position beyond an unexplored doorway in the `site` fields."""
    origin, way = square // SPOTS, SIDE_OF[square % SPOTS]
    game.site_x, game.site_y = game.x[origin] + DX[way], game.y[origin] + DY[way]
    game.site_entry = opposite(way)
    game.site_near = game.site_meets = 0
    for side in range(4):
        game.site_beyond[side] = NOWHERE
    for tile in range(game.tiles):
        dx, dy = game.x[tile] - game.site_x, game.y[tile] - game.site_y
        if abs(dx) + abs(dy) == 1:
            side = 2 - dx if dx else 1 + dy
            game.site_beyond[side] = tile
            game.site_near |= 1 << side
            game.site_meets |= has(game.unexplored[tile], opposite(side)) << side
    game.site_outward = _sides_needed(game) if cards_left(game) > 1 else 0


@helper
def _sides_needed(game: Game) -> int:
    """The site's sides that face the outside, if no older tile has a way out once it is filled."""
    left = right = game.site_x
    top = bottom = game.site_y
    for tile in range(game.tiles):
        left, right = min(left, game.x[tile]), max(right, game.x[tile])
        top, bottom = min(top, game.y[tile]), max(bottom, game.y[tile])
    for tile in range(game.tiles):
        x, y = game.x[tile], game.y[tile]
        on_rim = (y == top) | (x == right) << 1 | (y == bottom) << 2 | (x == left) << 3
        if game.unexplored[tile] & on_rim:
            return 0
    # Width and height add up to at most 42, so the map with its margin fits in `steps`.
    width = right - left + 3
    origin = (1 - top) * width + 1 - left
    _flood_outside(game, origin, width, bottom - top + 3)
    for tile in range(game.tiles):
        place = origin + game.y[tile] * width + game.x[tile]
        if game.unexplored[tile] & _sides_outside(game, place, width):
            return 0
    return _sides_outside(game, origin + game.site_y * width + game.site_x, width)


@helper
def _flood_outside(game: Game, origin: int, width: int, height: int) -> None:
    for place in range(width * height):
        game.steps[place] = _EMPTY
    for tile in range(game.tiles):
        game.steps[origin + game.y[tile] * width + game.x[tile]] = _TAKEN
    game.steps[origin + game.site_y * width + game.site_x] = _TAKEN
    game.steps[0], game.queue[0] = _OUTSIDE, 0
    count = 1
    while count:
        count -= 1
        place = game.queue[count]
        for side in range(4):
            # A step off one end of a row lands in the margin at the other, which is outside too.
            step = place + DY[side] * width + DX[side]
            if 0 <= step < width * height and game.steps[step] == _EMPTY:
                game.steps[step], game.queue[count] = _OUTSIDE, step
                count += 1


@helper
def _sides_outside(game: Game, place: int, width: int) -> int:
    sides = 0
    for side in range(4):
        sides |= (game.steps[place + DY[side] * width + DX[side]] == _OUTSIDE) << side
    return sides


@helper
def _connecting(game: Game, quarters: int) -> int:
    shape = game.deck[game.tiles - 1]
    doorways = (shape << quarters | shape >> (4 - quarters)) & 15
    return int(doorways) if has(doorways, game.site_entry) else 0


@helper
def doorways_when_turned(game: Game, quarters: int) -> int:
    """The doorways of the top tile on the site, or 0 if that rotation is not legal."""
    doorways, outward = _connecting(game, quarters), game.site_outward
    if not doorways or not outward or doorways & outward:
        return doorways
    for other in range(4):
        if _connecting(game, other) & outward:
            return 0
    return int(doorways | (outward & -outward))


@helper
def best_fit(game: Game) -> int:
    best, best_score = 0, -FAR
    for quarters in range(4):
        doorways = doorways_when_turned(game, quarters)
        blocks = SIDES_IN[(doorways ^ game.site_meets) & game.site_near]
        score = 5 * SIDES_IN[doorways & game.site_meets] - blocks
        if doorways and score > best_score:
            best, best_score = quarters, score
    return best


@helper
def lay(game: Game, doorways: int) -> None:
    tile = game.tiles
    game.tiles += 1
    game.x[tile], game.y[tile] = game.site_x, game.site_y
    game.open[tile] = doorways & game.site_meets
    game.unexplored[tile] = doorways & ~game.site_near
    game.rubble[tile] = doorways & game.site_near & ~game.site_meets
    for side in range(4):
        other, back = game.site_beyond[side], opposite(side)
        game.beyond[tile, side] = other
        if other != NOWHERE:
            game.beyond[other, back] = tile
        if has(game.site_meets, side):
            game.unexplored[other] &= ~(1 << back)
            if has(doorways, side):
                game.open[other] |= 1 << back
            else:
                game.rubble[other] |= 1 << back
    if cards_left(game) == 0:
        for other in range(game.tiles):
            game.rubble[other] |= game.unexplored[other]
            game.unexplored[other] = 0


@helper
def has_rubble_between(game: Game, tile: int, side: int) -> bool:
    other = game.beyond[tile, side]
    if other == NOWHERE:
        return False
    return has(game.rubble[tile], side) or has(game.rubble[other], opposite(side))


@helper
def open_up(game: Game, tile: int, side: int) -> None:
    game.open[tile] |= 1 << side
    game.rubble[tile] &= ~(1 << side)
