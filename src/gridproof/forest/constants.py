"""Numbers that Python code and kernels share. This file is part of the kernel cache's key."""

MAX_SIDE = 64

# What a cell of a level holds, as the character that `rows` writes for it.
START, EXIT, EMPTY, TRAP, ELITE, OBSTACLE, TREASURE, CHEST, GEM, DOOR = b"SE.*!#$MGD"

# What a player sees of a cell, beside the digits, TRAP, OBSTACLE and EXIT.
HIDDEN, FLAG, ZERO = b"?F0"

NO_TOTAL = -1
"""In place of the total of traps, to reason without it."""

# How a solve, a count or a build ended.
SOLVED, NEEDS_GUESS, NO_PATH, GAVE_UP, IMPOSSIBLE = range(5)

# What can be said of a hidden cell.
UNDECIDED, SAFE, TRAPPED = range(3)

MAX_NODES = 1 << 21
"""The most partial arrangements that one count may hold. It bounds the solver's memory."""
