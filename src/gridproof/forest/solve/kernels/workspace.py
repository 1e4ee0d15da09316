"""The memory that kernels work in: one record, so that a call passes a single pointer.

A cell is an index into a grid with two rings of padding, so that a number's neighbours, and the
numbers that share them, need no bounds test.

Each open number keeps its undecided neighbours as a bitboard of an 8x8 window, with itself at
bit 27. The bitboards of two numbers line up by one shift, and their overlap is one AND.

    . . . . . . . .
    . . . . . . . .
    . . x x x . . .      18 19 20
    . . x N x . . .      26    28
    . . x x x . . .      34 35 36
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from gridproof.core.kernels.jit import Array
from gridproof.forest.constants import MAX_NODES, MAX_SIDE

Workspace = Any
"""One record of `LAYOUT`."""

PAD = 2
STRIDE = MAX_SIDE + 2 * PAD
CELLS = STRIDE * STRIDE
NOWHERE = 0
"""A padding cell, which stands for no cell."""

# What is known of a cell. BLANK is known to be safe and shows no number, like the padding.
BLANK, UNKNOWN, OPEN, KNOWN_TRAP = range(4)

SLOTS_PER_WORD = 15
MAX_OPEN_CLUES = 2 * SLOTS_PER_WORD

_BOARD = [
    ("width", "i8"),
    ("height", "i8"),
    ("start", "i8"),
    ("exit", "i8"),
    ("tile", "u1", CELLS),
    ("is_trap", "i1", CELLS),
    ("is_view", "?"),  # only a position is given: `is_trap` means nothing, and nothing opens
    ("uses_total", "?"),
]
_KNOWLEDGE = [
    ("state", "u1", CELLS),
    ("undecided", "i8", CELLS),  # bitboard; empty for all but open numbers
    ("nearby", "i8", CELLS),  # bitboard of the true traps around an open number
    ("need", "i1", CELLS),  # traps among `undecided`
    ("unknown_count", "i8"),
    ("traps_left", "i8"),
    ("singles", "i2", CELLS),  # a stack of numbers that decide all their neighbours
    ("single_count", "i8"),
    ("is_single", "u1", CELLS),
    ("changed", "i2", CELLS),  # a stack of numbers not yet tried in pairs since they changed
    ("changed_count", "i8"),
    ("is_changed", "u1", CELLS),
    ("frontier", "i2", CELLS),  # unknown cells beside a number, in reading order
    ("frontier_count", "i8"),
    ("is_frontier", "u1", CELLS),
    ("pool", "i2", CELLS),  # scratch list of cells
    ("is_reached", "u1", CELLS),
]
_CHAIN = [
    ("step_cell", "i2", CELLS),
    ("step_is_trap", "u1", CELLS),
    ("step_tier", "i1", CELLS),
    ("step_clue", "i2", CELLS),
    ("step_partner", "i2", CELLS),
    ("step_count", "i8"),
    ("tier", "i8"),
    ("is_opening", "u1", CELLS),
    ("opening", "i8"),  # cells that the first flood opened
    ("work", "i8"),
    ("budget", "i8"),
    ("effort", "i8"),  # the builder's own measure, which no solver can change
]
_WITNESS = [
    ("gap", "i1", CELLS),  # traps that a number lacks in the altered arrangement
    ("trail", "i2", CELLS),
    ("trail_count", "i8"),
    ("is_flipped", "u1", CELLS),
    ("is_free", "u1", CELLS),
]
_COUNT = [
    ("verdict", "u1", CELLS),
    ("probability", "f8", CELLS),
    ("unplaced", "i8", CELLS),  # bitboard of a number's cells that no layer has taken yet
    ("slot_clue", "i2", MAX_OPEN_CLUES),
    ("touched", "i8", 8),  # the slots of the numbers around the current layer's cell
    ("touched_count", "i8"),
    ("layer_cell", "i2", CELLS),
    ("layer_start", "i8", CELLS),
    ("node_count", "i8"),
    ("low", "i8", MAX_NODES),
    ("high", "i8", MAX_NODES),
    ("used", "i2", MAX_NODES),
    ("weight", "f8", MAX_NODES),
    ("if_safe", "i4", MAX_NODES),
    ("if_trap", "i4", MAX_NODES),
    ("table", "i4", 2 * MAX_NODES),
]
LAYOUT = np.dtype(_BOARD + _KNOWLEDGE + _CHAIN + _WITNESS + _COUNT, align=True)

_spare: list[Array] = []


@contextmanager
def workspace() -> Iterator[Array]:
    """Lend a workspace to one thread. Pages that no kernel touches take no memory."""
    try:
        memory = _spare.pop()
    except IndexError:
        memory = np.zeros(1, LAYOUT)
    try:
        yield memory
    finally:
        _spare.append(memory)


def as_grid(rows: Sequence[str]) -> Array:
    """Checked rows as the bytes that kernels take."""
    return np.frombuffer("".join(rows).encode("ascii"), np.uint8).reshape(len(rows), -1)


def unpadded(memory: Array, field: str) -> Array:
    """A value for each cell of the board, by rows."""
    padded: Array = memory[field].reshape(STRIDE, STRIDE)
    return padded[PAD : PAD + memory["height"][0], PAD : PAD + memory["width"][0]]
