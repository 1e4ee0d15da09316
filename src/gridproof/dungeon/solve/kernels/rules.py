"""`rules.py` and `wardens.py` for records. Moves must be legal, and the lantern never goes out."""

from gridproof.core.kernels.jit import helper
from gridproof.dungeon.constants import (
    CLEAR,
    CLEARER,
    DRAIN,
    PLACE,
    RELICS,
    RUN,
    RUNNER,
    SPOTS,
    SWAP,
    SWAPPER,
    WALK,
)
from gridproof.dungeon.solve.kernels import board
from gridproof.dungeon.solve.kernels.layout import RELIC_AT, Game


@helper
def speed(game: Game) -> int:
    return RUN if game.ability[game.acting] == RUNNER else WALK


@helper
def find_reach(game: Game) -> int:
    """List the squares that the acting hero may end on in `reach`, and return how many."""
    hero = game.acting
    game.reach[0] = game.square[hero]
    found = board.spread(game, game.steps, game.reach, 1, speed(game))
    if game.heroes == 1:
        return found
    count = 0
    for index in range(found):
        is_free = True
        for other in range(game.heroes):
            is_free &= other == hero or game.square[other] != game.reach[index]
        game.reach[count] = game.reach[index]
        count += is_free
    return count


@helper
def can_swap(game: Game) -> bool:
    is_able = game.ability[game.acting] == SWAPPER
    return bool(is_able and not game.swapped and board.cards_left(game) > 1)


@helper
def can_clear(game: Game, side: int) -> bool:
    hero = game.acting
    is_able = game.ability[hero] == CLEARER
    return bool(is_able and board.has_rubble_between(game, game.square[hero] // SPOTS, side))


@helper
def heroes_out(game: Game) -> int:
    count = 0
    for hero in range(game.heroes):
        count += game.square[hero] >= SPOTS
    return count


@helper
def play(game: Game, move: int) -> None:
    if move < PLACE:
        _walk(game, move)
    elif move < CLEAR:
        _place(game, move - PLACE)
    elif move < SWAP:
        tile, side = game.square[game.acting] // SPOTS, move - CLEAR
        board.open_up(game, tile, side)
        board.open_up(game, game.beyond[tile, side], board.opposite(side))
    else:
        top, below = game.tiles - 1, game.tiles
        game.deck[top], game.deck[below] = game.deck[below], game.deck[top]
        game.deck_relic[top], game.deck_relic[below] = game.deck_relic[below], game.deck_relic[top]
        game.swapped = 1


@helper
def _walk(game: Game, square: int) -> None:
    game.square[game.acting] = square
    _take_relic(game, square)
    game.won = game.carried == RELICS and heroes_out(game) == 0
    if game.won or not board.is_unexplored_doorway(game, square):
        _end_turn(game)
        return
    board.describe_site(game, square)
    game.exploring = 1
    if not game.expedition:
        _place(game, board.best_fit(game))


@helper
def _take_relic(game: Game, square: int) -> None:
    for relic in range(game.relics):
        if game.relic[relic] == square:
            game.relics -= 1
            game.relic[relic] = game.relic[game.relics]
            game.carried += 1
            game.waking = 1
            return


@helper
def _place(game: Game, quarters: int) -> None:
    if game.deck_relic[game.tiles - 1]:
        game.relic[game.relics] = game.tiles * SPOTS + RELIC_AT
        game.relics += 1
    board.lay(game, board.doorways_when_turned(game, quarters))
    game.exploring = game.swapped = 0
    game.won = not game.expedition and board.cards_left(game) == 0
    _end_turn(game)


@helper
def _end_turn(game: Game) -> None:
    game.spent += 1
    game.work += 1
    if game.won:
        return
    if game.waking or game.wardens:
        _move_wardens(game)
        board.measure_tiles(game, True)
        if game.waking:
            _wake_warden(game)
        _aim_wardens(game)
    game.turn += 1
    game.acting = (game.acting + 1) % game.heroes


@helper
def _move_wardens(game: Game) -> None:
    lantern = game.square[game.acting] // SPOTS
    count = 0
    for warden in range(game.wardens):
        if lantern in (game.warden[warden], game.warden_step[warden]):
            game.spent += DRAIN
        else:
            game.warden[count] = game.warden_step[warden]
            count += 1
    game.wardens = count


@helper
def _wake_warden(game: Game) -> None:
    farthest = 0
    for tile in range(game.tiles):
        if game.away[tile] >= game.away[farthest]:
            farthest = tile
    game.warden[game.wardens] = farthest
    game.wardens += 1
    game.waking = 0


@helper
def _aim_wardens(game: Game) -> None:
    for warden in range(game.wardens):
        tile = game.warden_step[warden] = game.warden[warden]
        for side in range(4):
            other = game.beyond[tile, side]
            if board.has(game.open[tile], side) and game.away[other] < game.away[tile]:
                game.warden_step[warden] = other
                break
