"""A level as layers of tiles, for a map editor."""

from collections.abc import Sequence

from gridproof.contracts.maps import Layer, Map, Maps
from gridproof.core.documents import Document
from gridproof.core.grid import DIRECTIONS
from gridproof.rockets.formats.picture import tiles, wall_name
from gridproof.rockets.level import Arrow, Level, Stock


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


MAPS = RocketsMaps()
