"""MBF, the board format of minesweeper programs.

One byte of width, one of height, a big-endian 16-bit count of mines, then a byte each of x and y
for every mine. It stores no start.
"""

import struct

from gridproof.core.documents import Document
from gridproof.core.errors import LevelError, counted
from gridproof.core.files import UserFile
from gridproof.core.grid import Cell
from gridproof.core.readings import Fit, Format
from gridproof.forest.constants import MAX_SIDE
from gridproof.forest.formats.boards import best_start, check_size, given, minefield, started
from gridproof.forest.formats.documents import write
from gridproof.forest.level import Level

_HEAD = struct.Struct(">BBH")


def _fit(file: UserFile) -> Fit:
    """Surely by a length that agrees with its count of mines, and possibly by its name."""
    width, height, count = _HEAD.unpack_from(file.data.ljust(_HEAD.size))
    agrees = len(file.data) == _HEAD.size + 2 * count and count < width * height <= MAX_SIDE**2
    return Fit.of(agrees, file.suffix == ".mbf")


def read_mbf(data: bytes, start: tuple[int, int] | None = None) -> Level:
    """A classic level that starts at `start`, or else at the bottom left.

    If a mine lies there, the start moves to the nearest cell that shows 0.
    """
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
    rows, corner = minefield(width, height, mines), Cell(0, height - 1)
    if start is None:
        start = (corner in mines and best_start(rows)) or corner
    return Level(started(rows, Cell(*start)))


def _read(file: UserFile) -> list[Document]:
    return [write(read_mbf(file.data, given(file).start))]


MBF = Format("mbf", "an MBF board", _fit, _read)
