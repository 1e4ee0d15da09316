"""A level as layers of tiles, for a map editor."""

from collections.abc import Sequence

from gridproof.contracts.maps import Layer, Map, Maps
from gridproof.core.documents import Document, header
from gridproof.core.errors import LevelError
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.core.values import whole
from gridproof.rockets.formats.picture import tiles, wall_name
from gridproof.rockets.level import Arrow, Level, Stock

_LISTS = {"wall": "walls", "mouse": "mice", "cat": "cats", "rocket": "rockets", "hole": "holes"}


class RocketsMaps(Maps):
    tiles = staticmethod(tiles)

    def map_of(self, level: Level, solution: Sequence[Arrow] | None) -> Map:
        floor = [(cell, "floor_dark" if sum(cell) % 2 else "floor_light") for cell in level.cells]
        pieces = [(cell, "hole") for cell in level.holes]
        pieces += [(cell, "rocket") for cell in level.rockets]
        walls = [
            (cell, wall_name(sides))
            for cell in level.cells
            if (sides := [side for side in DIRECTIONS if level.has_wall(cell, side)])
        ]
        arrows = [(cell, f"arrow_{way}") for cell, way in solution or ()]
        sprites = [(cell, f"mouse_{way}") for cell, way in level.mice]
        sprites += [(cell, f"cat_{way}") for cell, way in level.cats]
        layers = [
            Layer("floor", floor),
            Layer("pieces", pieces),
            Layer("solution", arrows, holds_objects=True, is_visible=False),
            Layer("walls", walls),
            Layer("sprites", sprites, holds_objects=True),
        ]
        properties: Document = {"rules": level.rules, "arrows": level.budget}
        if isinstance(level.arrows, Stock):
            properties |= {f"arrows_{way}": level.arrows[way] for way in DIRECTIONS}
        return Map(level.width, level.height, layers, properties)

    def document_of(self, board: Map) -> Document:
        """A wall stands if either of its faces is drawn, so a gap must be open at both ends."""
        lists: Document = {name: [] for name in _LISTS.values()}
        for cell, name in board.tiles():
            kind, *ways = name.split("_")
            if kind in _LISTS:
                lists[_LISTS[kind]] += [[*cell, way] for way in ways] or [list(cell)]
        closed = {(Cell(x, y), side) for x, y, side in lists["walls"]}
        ends = [((x, 0), "north", (x, board.height - 1), "south") for x in range(board.width)]
        ends += [((0, y), "west", (board.width - 1, y), "east") for y in range(board.height)]
        gaps = [[*end[0], end[1]] for end in ends if closed.isdisjoint([end[:2], end[2:]])]
        facts = {
            "width": board.width,
            "height": board.height,
            "rules": board.properties.get("rules"),
        }
        return (
            header("rockets") | facts | lists | {"gaps": gaps, "arrows": _budget(board.properties)}
        )


def _budget(properties: Document) -> object:
    stock = {
        str(way): properties[key] for way in DIRECTIONS if (key := f"arrows_{way}") in properties
    }
    total = sum(whole(count) or 0 for count in stock.values())
    if stock and whole(properties.get("arrows", total)) != total:
        raise LevelError(
            f"arrows: the four arrows_ properties add up to {total}; make it agree, or remove them"
        )
    return stock or properties.get("arrows")


MAPS = RocketsMaps()
