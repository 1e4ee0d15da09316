"""MBF, the board format of minesweeper programs.

One byte of width, one of height, a big-endian 16-bit count of mines, then a byte each of x and y
for every mine. It stores no start.
"""

import struct
from collections.abc import Collection

from gridproof.core.errors import LevelError, counted
from gridproof.core.files import UserFile
from gridproof.core.grid import Cell
from gridproof.forest.constants import MAX_SIDE
from gridproof.forest.level import Level, Tile

_HEAD = struct.Struct(">BBH")


def is_mbf(source: UserFile) -> bool:
    """By its name, or by a length that agrees with its count of mines and bytes that fit."""
    data = source.data
    if source.suffix == ".mbf":
        return True
    if len(data) < _HEAD.size:
        return False
    width, height, count = _HEAD.unpack_from(data)
    return bool(len(data) == _HEAD.size + 2 * count and count < width * height <= MAX_SIDE**2)


def read_mbf(data: bytes, start: tuple[int, int] | None = None) -> Level:
    """A classic level that starts at the bottom left, unless `start` says otherwise."""
    if len(data) < _HEAD.size:
        raise LevelError(f"an MBF file has at least {_HEAD.size} bytes, not {len(data)}")
    width, height, count = _HEAD.unpack_from(data)
    if len(data) != (size := _HEAD.size + 2 * count):
        raise LevelError(
            f"an MBF file with {counted(count, 'mine')} has {size:,} bytes, not {len(data):,}"
        )
    check_size(width, height)
    mines: set[Cell] = set()
    for offset in range(_HEAD.size, size, 2):
        mine = Cell(data[offset], data[offset + 1])
        if mine.x >= width or mine.y >= height:
            raise LevelError(f"byte {offset}: the mine at {mine} is off the {width}x{height} board")
        if mine in mines:
            raise LevelError(f"byte {offset}: the mine at {mine} is listed twice")
        mines.add(mine)
    return classic_level(width, height, mines, Cell(*start or (0, height - 1)))


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise LevelError(f"a board is from 1x1 to {MAX_SIDE}x{MAX_SIDE}, not {width}x{height}")


def classic_level(width: int, height: int, mines: Collection[Cell], start: Cell) -> Level:
    if not (0 <= start.x < width and 0 <= start.y < height):
        raise LevelError(f"the start at {start} is off the {width}x{height} board")
    if start in mines:
        raise LevelError(f"the start at {start} holds a mine")
    grid = [[Tile.EMPTY] * width for _ in range(height)]
    for x, y in mines:
        grid[y][x] = Tile.TRAP
    grid[start.y][start.x] = Tile.START
    return Level(["".join(row) for row in grid])
