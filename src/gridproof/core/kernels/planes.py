"""Filling planes. These loops are plain enough for the compiler to turn them into `memset`."""

from gridproof.core.kernels.jit import Array, helper


@helper
def fill(cells: Array, value: int) -> None:
    for cell in range(len(cells)):
        cells[cell] = value


@helper
def clear(planes: Array, mask: Array) -> None:
    """Clearing each game just before it is drawn keeps it in the processor's cache."""
    for plane in range(len(planes)):
        fill(planes[plane], 0)
    fill(mask, 0)
