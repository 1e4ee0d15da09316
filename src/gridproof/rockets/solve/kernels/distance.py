"""How roomy a board is, and how far its mice are from home, for the rating."""

from gridproof.core.kernels.jit import Array, kernel
from gridproof.rockets.constants import HOLE, MOUSE_BITS, ROCKET
from gridproof.rockets.solve.kernels.geometry import neighbour


@kernel
def measure_boards(boards: Array, widths: Array, heights: Array, room: Array, facts: Array) -> None:
    """Count in `facts[0]` the tiles that can take an arrow.

    `facts[1]` gets the most steps that a mouse would need to reach a rocket, could it steer freely.
    `room` is two rows to work in, as long as a board has tiles.
    """
    steps, queue = room[0], room[1]
    for index in range(len(boards)):
        board, width, height = boards[index], widths[index], heights[index]
        free = far = head = count = 0
        for tile in range(width * height):
            bits = board[tile // width, tile % width]
            free += bits & (ROCKET | HOLE) == 0
            steps[tile] = 0 if bits & (ROCKET | HOLE) else -1
            if bits & ROCKET:
                queue[count], count = tile, count + 1
        while head < count:
            tile, head = queue[head], head + 1
            bits = board[tile // width, tile % width]
            far = steps[tile] if bits & 0xF << MOUSE_BITS else far
            for way in range(4):
                beside = neighbour(tile % width, tile // width, way, width, height)
                if not bits & 1 << way and steps[beside] < 0:
                    steps[beside], queue[count], count = steps[tile] + 1, beside, count + 1
        facts[0, index], facts[1, index] = free, far
