"""A game as one NumPy record, so that a playout starts with a single copy.

Tiles are numbered in the order of placing, so the top card is `deck[tiles - 1]`. A square is
`16 * tile + spot`, with spots in rows from the top left. Sets of sides are masks: north 1, east 2,
south 4, west 8.
"""

from typing import Any

import numpy as np

from gridproof.dungeon.constants import (
    MAX_HEROES,
    MAX_TILES,
    MOST_SQUARES,
    MOST_TILES,
    NOWHERE,
    RELIC_SPOT,
    RELICS,
    SIDE,
    SPOTS,
)

Game = Any
"""One record of `GAME`."""

_SHAPES = {
    "expedition": (),
    "spent": (),
    "turn": (),
    "acting": (),
    "won": (),
    "waking": (),  # a relic was taken in this turn
    "work": (),  # turns played in this copy
    # The table
    "tiles": (),
    "x": (MOST_TILES,),
    "y": (MOST_TILES,),
    "open": (MOST_TILES,),
    "unexplored": (MOST_TILES,),
    "rubble": (MOST_TILES,),
    "beyond": (MOST_TILES, 4),  # the tile on each side, or NOWHERE
    # The whole deck, placed tiles included
    "deck_size": (),
    "horizon": (),  # the number of tiles at which a playout may stop
    "deck": (MAX_TILES,),
    "deck_relic": (MAX_TILES,),
    # The pieces
    "heroes": (),
    "square": (MAX_HEROES,),
    "ability": (MAX_HEROES,),
    "carried": (),
    "relics": (),
    "relic": (RELICS,),
    "wardens": (),
    "warden": (RELICS,),
    "warden_step": (RELICS,),
    # The empty position that is being explored
    "exploring": (),
    "swapped": (),
    "site_x": (),
    "site_y": (),
    "site_beyond": (4,),
    "site_entry": (),  # the side towards the hero
    "site_near": (),  # sides with a neighbour
    "site_meets": (),  # sides with a neighbour's doorway
    "site_outward": (),  # sides of which one must be a doorway, or 0 if the dungeon is safe
    # Room for searches
    "reach": (MOST_SQUARES,),
    "steps": (MOST_SQUARES,),
    "queue": (MOST_SQUARES,),
    "field": (MOST_SQUARES,),
    "field_key": (),  # a hash of the table and the goal that `field` was measured for
    "field_bound": (),  # the distance up to which it is known
    "seen": (MOST_TILES,),
    "away": (MOST_TILES,),
}
GAME = np.dtype([(name, np.int64, shape) for name, shape in _SHAPES.items()])
WORDS = dict(GAME.fields or {})["reach"][1] // GAME["turn"].itemsize
"""The numbers in a record, without its room for searches."""

DX = np.array([0, 1, 0, -1])
DY = np.array([-1, 0, 1, 0])
DOORWAY_SPOTS = np.array([[1, 2], [7, 11], [13, 14], [4, 8]])
"""Listed so that the spots of facing doorways pair up in order."""
RELIC_AT = RELIC_SPOT[1] * SIDE + RELIC_SPOT[0]

SIDE_OF = np.full(SPOTS, NOWHERE)
ACROSS = np.full(SPOTS, NOWHERE)
for _side in range(4):
    SIDE_OF[DOORWAY_SPOTS[_side]] = _side
    ACROSS[DOORWAY_SPOTS[_side]] = DOORWAY_SPOTS[(_side + 2) % 4]


def _steps_between(a: int, b: int) -> int:
    return max(abs(a % SIDE - b % SIDE), abs(a // SIDE - b // SIDE))


TOUCHING = np.array(
    [sum(1 << b for b in range(SPOTS) if _steps_between(a, b) <= 1) for a in range(SPOTS)]
)
"""For each spot, the mask of those within one step."""
SIDES_IN = np.array([mask.bit_count() for mask in range(16)])
