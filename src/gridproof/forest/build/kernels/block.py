"""A run of seeds, built and written straight into the bytes of a corpus's text columns.

The text is what `formats.documents.write` and `dump_json` would give, and the digest is
`identity.digest`. Tests hold them together.
"""

import numpy as np

from gridproof.core.kernels.bits import unsigned
from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.core.kernels.random import fold, mix, start
from gridproof.forest.build.kernels.build import build
from gridproof.forest.constants import ELITE, SOLVED, TRAP
from gridproof.forest.solve.kernels.grid import as_int, row_start
from gridproof.forest.solve.kernels.workspace import CELLS, NOWHERE, PAD, STRIDE, Workspace

FACTS = (
    *("status", "tier", "length", "tier2_steps", "tier3_steps", "opening", "effort"),
    *("level", "solution"),
)
"""The columns of `facts`. The last two say where each seed's text ends."""
_STATUS, _TIER, _LENGTH, _TIER2, _TIER3, _OPENING, _EFFORT, _LEVEL_END, _CHAIN_END = range(9)

LEVEL_BYTES = 400
CHAIN_BYTES_PER_CELL = 40
"""With its cells and three bytes a row, upper bounds on the text of a level and its chain."""


def _text(text: str) -> Array:
    return np.frombuffer(text.encode(), np.uint8)


_HEAD = _text('{"format":"gridproof/1","game":"forest","rows":[')
_ROOM = _text(',"room":')
_ENTER, _LEAVE, _EXIT = _text('["enter"],'), _text('["leave"],'), _text('["exit"],')
_OPEN, _CLOSE, _END, _COMMA, _QUOTE = b'[]},"'


def _words(*texts: str) -> Array:
    """Texts of up to seven bytes as numbers, with their lengths in the last byte."""
    return np.array([int.from_bytes(t.encode(), "little") | len(t) << 56 for t in texts], np.int64)


_CELL = _words(
    *(f"[{max(cell % STRIDE - PAD, 0)},{max(cell // STRIDE - PAD, 0)}" for cell in range(CELLS))
)
_ACTION, _TIER_TEXT = _words(',"dig"', ',"flag"'), _words(*(f",{tier},[" for tier in range(4)))
_AFTER_CLUES = _words("]],", "]]],", "],")


@helper
def _put(out: Array, at: int, text: Array) -> int:
    for index in range(len(text)):
        out[unsigned(at + index)] = text[index]
    return at + len(text)


@helper
def _put_word(out: Array, at: int, word: int) -> int:
    """Write one of `_words`. It may spoil the bytes after it."""
    for index in range(8):
        out[unsigned(at + index)] = word >> 8 * index
    return at + (word >> 56)


@helper
def _put_rows(w: Workspace, out: Array, at: int) -> int:
    """Write a level's document up to the end of its rows."""
    at = _put(out, at, _HEAD)
    for y in range(w.height):
        out[at] = _QUOTE
        for x in range(w.width):
            out[unsigned(at + 1 + x)] = w.tile[unsigned(row_start(y) + x)]
        at += w.width + 3
        out[at - 2], out[at - 1] = _QUOTE, _COMMA
    out[at - 1] = _CLOSE
    return at


@helper
def _put_steps(w: Workspace, out: Array, at: int, facts: Array) -> int:
    """Write each step of the chain, and a comma after it."""
    for step in range(w.step_count):
        tier, clue, partner = w.step_tier[step], w.step_clue[step], w.step_partner[step]
        at = _put_word(out, at, _CELL[w.step_cell[step]])
        at = _put_word(out, at, _ACTION[w.step_is_trap[step]])
        at = _put_word(out, at, _TIER_TEXT[tier])
        if clue != NOWHERE:
            at = _put_word(out, at, _CELL[clue])
        if partner != NOWHERE:
            at = _put_word(out, _put_word(out, at, _AFTER_CLUES[2]), _CELL[partner])
        at = _put_word(out, at, _AFTER_CLUES[as_int(clue != NOWHERE)])
        facts[_TIER2] += tier == 2
        facts[_TIER3] += tier == 3
    facts[_LENGTH] += w.step_count
    return at


@helper
def _digest(w: Workspace, sums: Array) -> np.uint64:
    for turn in range(8):
        across, down = (w.height, w.width) if turn & 4 else (w.width, w.height)
        sums[turn] = mix(np.uint64(across << 8 | down))
    for y in range(w.height):
        for x in range(w.width):
            tile = as_int(w.tile[row_start(y) + x])
            for turn in range(8 if tile in (TRAP, ELITE) else 0):
                a, b = w.width - 1 - x if turn & 1 else x, w.height - 1 - y if turn & 2 else y
                sums[turn] += mix(np.uint64(TRAP << 16 | (b << 8 | a if turn & 4 else a << 8 | b)))
    least: np.uint64 = sums[0]
    for turn in range(8):
        least = min(least, sums[turn])
    return least


@kernel
def build_seeds(
    memory: Array,
    seeds: Array,
    recipes: Array,
    room: Array,
    facts: Array,
    digests: Array,
    levels: Array,
    chains: Array,
    scratch: Array,
) -> None:
    """Build each seed by its recipe. `facts` and `digests` start at 0; `scratch` has 9 words."""
    w, random, sums = memory[0], scratch[:1], scratch[1:]
    level_end = chain_end = as_int(0)
    for index in range(len(seeds)):
        recipe, row = recipes[index], facts[index]
        start(random, seeds[index], recipe.level_number)
        level_at, chain_at = level_end, chain_end + 1
        for board in range(1 + recipe.doors):
            # A room is never harder than its forest, so the forest's tier is the level's.
            max_tier = row[_TIER] if board else recipe.max_tier
            row[_STATUS] = build(w, random, room[0] if board else recipe, max_tier)
            row[_EFFORT] += w.effort
            if row[_STATUS] != SOLVED:
                break
            if board:
                level_at, chain_at = _put(levels, level_at, _ROOM), _put(chains, chain_at, _ENTER)
            else:
                row[_TIER], row[_OPENING] = w.tier, w.opening
                digests[index] = fold(digests[index], _digest(w, sums))
            level_at, chain_at = (
                _put_rows(w, levels, level_at),
                _put_steps(w, chains, chain_at, row),
            )
        if row[_STATUS] == SOLVED:
            if recipe.doors:
                levels[level_at] = _END
                level_at, chain_at = level_at + 1, _put(chains, chain_at, _LEAVE)
            if recipe.exits:
                chain_at = _put(chains, chain_at, _EXIT)
            row[_LENGTH] += 2 * recipe.doors + recipe.exits
            levels[level_at], chains[chain_end], chains[chain_at - 1] = _END, _OPEN, _CLOSE
            level_end, chain_end = level_at + 1, chain_at
        row[_LEVEL_END], row[_CHAIN_END] = level_end, chain_end
