"""Dungeon as rows of numbers, which are played on the game's own record. Its moves are our actions.

The columns named here hold what a record does not: the oil, who the heroes are, the places in the
deck at which the relics were dealt, and each tile's kind, the start's first. The record's own
numbers follow, without its room for searches. `words` is a record seen as plain numbers.
"""

import numpy as np

from gridproof.core.kernels.constants import CUT_OFF, LOST, MASKED, NOTHING, PLAYING, STATUS, WON
from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.core.kernels.planes import clear, fill
from gridproof.core.kernels.random import between
from gridproof.dungeon.constants import (
    BASIC_MIX,
    CLEAR,
    MAX_HEROES,
    MOST_TILES,
    PLACE,
    RELICS,
    SPOTS,
    SWAP,
)
from gridproof.dungeon.learning import constants as columns
from gridproof.dungeon.solve.kernels import board, rules
from gridproof.dungeon.solve.kernels.layout import GAME, Game

OIL, FIRST_HERO = 1, 2
FIRST_RELIC = FIRST_HERO + MAX_HEROES
FIRST_KIND = FIRST_RELIC + RELICS
RECORD = FIRST_KIND + MOST_TILES
WORD = GAME["turn"]
WORDS = dict(GAME.fields or {})["reach"][1] // WORD.itemsize
_KINDS = len(BASIC_MIX)
_SHAPES = np.array(BASIC_MIX)


@kernel
def step_games(
    records: Array, words: Array, rows: Array, actions: Array, tables: Array, masks: Array
) -> None:
    game = records[0]
    for number in range(len(rows)):
        row, action, table, mask = rows[number], actions[number], tables[number], masks[number]
        _copy(row[RECORD:], words)
        if row[STATUS] == PLAYING and action != NOTHING:
            fill(mask, 0)
            _draw_mask(game, mask)
            row[STATUS] = _play(game, row, action) if mask[action] else MASKED
            _copy(words, row[RECORD:])
        clear(table, mask)
        _draw_tiles(game, row, table)
        _draw_pieces(game, table)
        _draw_facts(game, row, table)
        _draw_mask(game, mask)


@kernel
def redeal(records: Array, words: Array, rows: Array, random: Array) -> None:
    """Deal the cards that have not been shown, and their relics, as a level's deck is dealt."""
    game, spare = records[0], np.zeros(_KINDS, np.int64)
    for row in rows:
        if row[STATUS] != PLAYING:
            continue
        _copy(row[RECORD:], words)
        size, deck = game.deck_size, row[FIRST_KIND + 1 : RECORD]
        seen = min(game.tiles - 1 + game.expedition + game.swapped, size)
        # A deck holds whole sets of the kinds, and then at most one more of each.
        end, spares = seen, 0
        for kind in range(1, _KINDS + 1):
            missing = size // _KINDS - np.count_nonzero(deck[:seen] == kind)
            deck[end : end + max(missing, 0)] = kind
            end += max(missing, 0)
            if missing >= 0:
                spare[spares] = kind
                spares += 1
        _shuffle(spare[:spares], random)
        for place in range(end, size):
            deck[place] = spare[place - end]
        _shuffle(deck[seen:size], random)
        for place in range(seen, size):
            game.deck[place], game.deck_relic[place] = _SHAPES[deck[place] - 1], 0
        for relic in range(RELICS * game.expedition):
            if row[FIRST_RELIC + relic] >= seen:
                first, last = size * relic // RELICS, size * (relic + 1) // RELICS - 1
                row[FIRST_RELIC + relic] = place = between(random, max(first, seen), last)
                game.deck_relic[place] = 1
        _copy(words, row[RECORD:])


@helper
def _copy(source: Array, copy: Array) -> None:
    for word in range(WORDS):
        copy[word] = source[word]


@helper
def _shuffle(items: Array, random: Array) -> None:
    for place in range(len(items) - 1):
        other = between(random, place, len(items) - 1)
        items[place], items[other] = items[other], items[place]


@helper
def _play(game: Game, row: Array, action: int) -> int:
    """The record knows nothing of the oil, and so would go on to the next turn without any."""
    turn, acting = game.turn, game.acting
    if action == SWAP:
        top = FIRST_KIND + game.tiles
        row[top], row[top + 1] = row[top + 1], row[top]
    rules.play(game, action)
    if game.won:
        return WON
    if not game.expedition:
        return CUT_OFF if game.turn > columns.MAX_TURNS else PLAYING
    if game.spent < row[OIL]:
        return PLAYING
    game.turn, game.acting = turn, acting
    return LOST


@helper
def _draw_tiles(game: Game, facts: Array, table: Array) -> None:
    for tile in range(game.tiles):
        row = table[tile]
        row[columns.KIND] = facts[FIRST_KIND + tile]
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
def _draw_facts(game: Game, facts: Array, table: Array) -> None:
    row, top, kinds = table[0], game.tiles, facts[FIRST_KIND:]
    for turn in range(game.heroes):
        row[columns.ABILITIES + turn] = 1 + game.ability[(game.acting + turn) % game.heroes]
    row[columns.OIL] = max(facts[OIL] - game.spent, 0)
    row[columns.CARRIED], row[columns.DECK] = game.carried, board.cards_left(game)
    row[columns.PLACING] = game.exploring
    if game.expedition and board.cards_left(game):
        row[columns.NEXT], row[columns.NEXT_RELIC] = kinds[top], game.deck_relic[top - 1]
    if game.swapped:
        row[columns.ASIDE], row[columns.ASIDE_RELIC] = kinds[top + 1], game.deck_relic[top]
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
