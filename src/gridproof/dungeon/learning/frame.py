"""A Dungeon observation as pixels: the tiles around the acting hero."""

import numpy as np

from gridproof.contracts.encoding import Array
from gridproof.core.drawing import canvas as art
from gridproof.core.grid import DIRECTIONS
from gridproof.dungeon.constants import MAX_HEROES, RELIC_SPOT, SIDE
from gridproof.dungeon.learning import constants as table
from gridproof.dungeon.table.tiles import DOORWAYS

_REACH = 3
"""How many tiles are shown on each side of the acting hero's."""
_STONE, _STAIRS, _JOINT = (214, 206, 190), (176, 200, 226), (190, 182, 166)
_RUBBLE, _WARDEN = (140, 92, 52), (128, 64, 176)


def paint(seen: Array) -> Array:
    canvas = art.Canvas((2 * _REACH + 1) * SIDE)
    centre = seen[seen[:, table.HEROES].argmax(), [table.TILE_X, table.TILE_Y]]
    for number, row in enumerate(seen[seen[:, table.KIND] > 0]):
        corner = (row[[table.TILE_X, table.TILE_Y]] - centre + _REACH) * SIDE
        for spot in np.ndindex(SIDE, SIDE):
            canvas.stamp(corner + spot, art.SQUARE, _JOINT)
            canvas.stamp(corner + spot, art.INSET, _STONE if number else _STAIRS)
        _paint_edges(canvas, corner, row)
        _paint_pieces(canvas, corner, row)
    return canvas.pixels


def _paint_edges(canvas: art.Canvas, corner: Array, row: Array) -> None:
    for side in DIRECTIONS:
        doorway = art.GOLD if row[table.UNEXPLORED + side] else art.SLATE
        doorway = _RUBBLE if row[table.RUBBLE + side] else doorway
        for spot in np.ndindex(SIDE, SIDE):
            beyond = np.add(spot, side.delta)
            is_doorway = spot in DOORWAYS[side]
            if not (beyond // SIDE).any() or (is_doorway and row[table.OPEN + side]):
                continue
            canvas.stamp(corner + spot, art.EDGE, doorway if is_doorway else art.SLATE, side)


def _paint_pieces(canvas: art.Canvas, corner: Array, row: Array) -> None:
    for column, spot, shape, colour in (
        (table.RELIC, RELIC_SPOT, art.DIAMOND, art.GOLD),
        (table.WARDENS, (3, 3), art.DIAMOND, _WARDEN),
        (table.WARDENS_NEXT, (0, 3), art.SMALL_POINTER, _WARDEN),
    ):
        if row[column]:
            canvas.stamp(corner + spot, shape, colour)
    for turn, place in enumerate(row[table.HEROES : table.HEROES + MAX_HEROES]):
        if place:
            y, x = divmod(place - 1, SIDE)
            canvas.stamp(corner + np.array([x, y]), art.DISC, art.BLUE if turn else art.RED)
