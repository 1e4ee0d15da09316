"""A Dungeon observation: a row for each placed tile, oldest first, made from the player's view.

The map can stretch 40 tiles in any direction, so a grid that held it would be nearly empty.
"""

from __future__ import annotations

import numpy as np

from gridproof.contracts.encoding import Array
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.dungeon import Clear, Edge, Move, Place, State, Swap
from gridproof.dungeon.constants import MOST_TILES, SIDE
from gridproof.dungeon.learning.constants import (
    ABILITIES,
    COLUMNS,
    HEROES,
    OIL,
    RELIC,
    WARDENS,
    WARDENS_NEXT,
)
from gridproof.dungeon.table.heroes import Ability
from gridproof.dungeon.table.tiles import BASIC_DECK, ROTATIONS, START, position_of

OTHER_MOVES: tuple[Move, ...] = (*map(Place, ROTATIONS), *map(Clear, DIRECTIONS), Swap())
"""The actions after the walks, numbered as the game's kernels number them."""
KINDS = {kind: number for number, kind in enumerate((*BASIC_DECK, START), start=1)}
ABILITY_CODES = {ability: number for number, ability in enumerate((None, *Ability), start=1)}


def table_of(state: State) -> Array:
    seen, tiles = np.zeros((MOST_TILES, COLUMNS), np.int16), state.dungeon.tiles
    rows = {tile.position: row for tile, row in zip(tiles, seen, strict=False)}
    seen[: len(tiles), :HEROES] = [
        [
            *(KINDS[tile.tile_type], *tile.position, 0, 0, 0),
            *[edge is Edge.OPEN for edge in tile.edges],
            *[edge is Edge.UNEXPLORED for edge in tile.edges],
            *[side in tile.rubble for side in DIRECTIONS],
        ]
        for tile in tiles
    ]
    for square in state.relics:
        rows[position_of(square)][RELIC] = 1
    for warden in state.wardens:
        rows[warden.position][WARDENS] += 1
        rows[warden.next_step][WARDENS_NEXT] += 1
    party = state.heroes[state.acting :] + state.heroes[: state.acting]
    for turn, hero in enumerate(party):
        rows[position_of(hero.square)][HEROES + turn] = 1 + spot_of(hero.square)
        seen[: len(tiles), ABILITIES + turn] = ABILITY_CODES[hero.ability]
    seen[: len(tiles), OIL:] = [
        *(state.oil or 0, state.carried, len(state.dungeon.tile_deck), state.exploring is not None),
        *_card(state, 0, is_shown=state.level.is_expedition and bool(state.deck_relics)),
        *_card(state, 1, is_shown=state.swapped),
    ]
    return seen


def spot_of(square: Cell) -> int:
    """A square's number within its tile, in reading order."""
    return square.y % SIDE * SIDE + square.x % SIDE


def _card(state: State, depth: int, is_shown: bool) -> tuple[int, int]:
    if not is_shown:
        return 0, 0
    return KINDS[state.dungeon.tile_deck[depth]], state.deck_relics[depth]
