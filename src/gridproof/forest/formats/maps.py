"""A level as layers of tiles, for a map editor."""

from collections.abc import Sequence

from gridproof.contracts.maps import Layer, Map, Maps
from gridproof.core.documents import Document, header
from gridproof.core.errors import LevelError
from gridproof.forest import rules
from gridproof.forest.formats.picture import tiles
from gridproof.forest.level import Level, Tile
from gridproof.forest.moves import Move


class ForestMaps(Maps):
    annexes = ("room",)
    tiles = staticmethod(tiles)

    def map_of(self, level: Level, solution: Sequence[Move] | None) -> Map:
        opening = rules.start(level).forest.opened
        ground = [(cell, "open" if cell in opening else "hidden") for cell in level.neighbours]
        pieces = {
            cell: level.tile(cell).name.lower()
            for cell in level.neighbours
            if level.tile(cell) is not Tile.EMPTY
        }
        numbers = [
            (cell, f"{'corner' if cell in pieces else 'number'}_{level.numbers[cell]}")
            for cell in level.ground
            if level.numbers[cell]
        ]
        layers = [
            Layer("ground", ground),
            Layer("pieces", list(pieces.items())),
            Layer("numbers", numbers),
        ]
        rooms = [] if level.room is None else [("room", self.map_of(level.room, None))]
        return Map(level.width, level.height, layers, {"traps": len(level.traps)}, rooms)

    def document_of(self, board: Map) -> Document:
        """The ground and the numbers follow from the pieces, so they are not read."""
        rows = [[Tile.EMPTY] * board.width for _ in range(board.height)]
        for cell, name in board.tiles():
            if (piece := Tile.__members__.get(name.upper())) is not None:
                if (other := rows[cell.y][cell.x]) not in (Tile.EMPTY, piece):
                    raise LevelError(f"{cell} has two pieces, {other.name.lower()} and {name}")
                rows[cell.y][cell.x] = piece
        rooms = {name: self.document_of(room) for name, room in board.annexes}
        return header("forest") | {"rows": ["".join(row) for row in rows]} | rooms


MAPS = ForestMaps()
