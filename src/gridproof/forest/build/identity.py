"""A level's digest. Corpora depend on it staying fixed."""

from gridproof.core.random import fold, mix
from gridproof.forest.level import Level, Tile

_MARKED = "".join(tile for tile in Tile if tile is not Tile.EMPTY)


def digest(level: Level) -> int:
    """64 bits that no turn or mirror of the forest, or of its room, can change."""
    result = 0
    for board in level.boards():
        result = fold(result, _board_digest(board))
    return result


def _board_digest(level: Level) -> int:
    """The least, over the eight symmetries, of a sum over the cells that are not empty."""
    width, height = level.width, level.height
    marks = [(x, y, ord(level.rows[y][x]) << 16) for x, y in level.find(_MARKED)]
    sums = []
    for columns in (range(width), range(width)[::-1]):
        for rows in (range(height), range(height)[::-1]):
            upright = sum(mix(tile | columns[x] << 8 | rows[y]) for x, y, tile in marks)
            turned = sum(mix(tile | rows[y] << 8 | columns[x]) for x, y, tile in marks)
            sums += [upright + mix(width << 8 | height), turned + mix(height << 8 | width)]
    return min(total % 2**64 for total in sums)
