"""Dungeon samples, from stored moves played on the game's own record. Its moves are our actions."""

from typing import NamedTuple

from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.dungeon.constants import CLEAR, NOWHERE, PLACE, SIDE, SPOTS, SWAP
from gridproof.dungeon.learning import constants as columns
from gridproof.dungeon.solve.kernels import board, rules
from gridproof.dungeon.solve.kernels.layout import Game


class Deal(NamedTuple):
    """What the record does not hold, for one level."""

    kinds: Array
    """The start tile's kind, and then the deck's."""
    abilities: Array
    oil: int


@kernel
def follow_moves(
    games: Array, deal: Deal, moves: Array, actions: Array, tables: Array, masks: Array
) -> bool:
    """Observe before each move, into zeros. Says whether the moves are legal and win.

    A move is `(action, x, y)`. A walk gives its square, and NOWHERE for its action.
    """
    game = games[0]
    for step in range(len(moves)):
        if game.won or (game.expedition and game.spent >= deal.oil):
            return False
        _draw_tiles(game, deal, tables[step])
        _draw_pieces(game, tables[step])
        _draw_facts(game, deal, tables[step])
        _draw_mask(game, masks[step])
        action = actions[step] = _action(game, moves[step])
        if action == NOWHERE or not masks[step, action]:
            return False
        if action == SWAP:
            top, kinds = game.tiles, deal.kinds
            kinds[top], kinds[top + 1] = kinds[top + 1], kinds[top]
        rules.play(game, action)
    return bool(game.won)


@helper
def _action(game: Game, move: Array) -> int:
    x, y = move[1], move[2]
    for tile in range(game.tiles):
        if move[0] == NOWHERE and game.x[tile] == x // SIDE and game.y[tile] == y // SIDE:
            return int(tile * SPOTS + y % SIDE * SIDE + x % SIDE)
    return int(move[0])


@helper
def _draw_tiles(game: Game, deal: Deal, table: Array) -> None:
    for tile in range(game.tiles):
        row = table[tile]
        row[columns.KIND] = deal.kinds[tile]
        row[columns.TILE_X], row[columns.TILE_Y] = game.x[tile], game.y[tile]
        for side in range(4):
            row[columns.OPEN + side] = game.open[tile] >> side & 1
            row[columns.UNEXPLORED + side] = game.unexplored[tile] >> side & 1
            row[columns.RUBBLE + side] = game.rubble[tile] >> side & 1


@helper
def _draw_pieces(game: Game, table: Array) -> None:
    for relic in range(game.relics):
        table[game.relic[relic] // SPOTS, columns.RELIC] = 1
    for warden in range(game.wardens):
        table[game.warden[warden], columns.WARDENS] += 1
        table[game.warden_step[warden], columns.WARDENS_NEXT] += 1
    for turn in range(game.heroes):
        square = game.square[(game.acting + turn) % game.heroes]
        table[square // SPOTS, columns.HEROES + turn] = 1 + square % SPOTS


@helper
def _draw_facts(game: Game, deal: Deal, table: Array) -> None:
    row, top = table[0], game.tiles
    for turn in range(game.heroes):
        row[columns.ABILITIES + turn] = deal.abilities[(game.acting + turn) % game.heroes]
    row[columns.OIL] = max(deal.oil - game.spent, 0)
    row[columns.CARRIED], row[columns.DECK] = game.carried, board.cards_left(game)
    row[columns.PLACING] = game.exploring
    if game.expedition and board.cards_left(game):
        row[columns.NEXT], row[columns.NEXT_RELIC] = deal.kinds[top], game.deck_relic[top - 1]
    if game.swapped:
        row[columns.ASIDE], row[columns.ASIDE_RELIC] = deal.kinds[top + 1], game.deck_relic[top]
    for tile in range(1, game.tiles):
        for column in range(columns.ABILITIES, columns.COLUMNS):
            table[tile, column] = row[column]


@helper
def _draw_mask(game: Game, mask: Array) -> None:
    if game.exploring:
        for quarters in range(4):
            mask[PLACE + quarters] = board.doorways_when_turned(game, quarters) != 0
        mask[SWAP] = rules.can_swap(game)
        return
    for found in range(rules.find_reach(game)):
        mask[game.reach[found]] = True
    for side in range(4):
        mask[CLEAR + side] = rules.can_clear(game, side)
