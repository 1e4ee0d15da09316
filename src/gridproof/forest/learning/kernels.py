"""Forest in arrays: digging, the way to the exit, and what the player sees.

A board is `cells[y * side + x]`: the number that a cell shows, or one of the four codes below.
A game on it is `opened[cell]`, the step that opened each cell or NEVER. So one array holds every
position of a game, and a sample needs only a step to pick one out.
"""

from typing import NamedTuple

import numpy as np

from gridproof.core.kernels.constants import LOST, MOST, NOTHING, PLAYING, WON
from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.core.kernels.planes import clear, fill
from gridproof.forest.learning import constants as planes

TRAP, OBSTACLE, EXIT, OUTSIDE = range(9, 13)
START_CELL, EXIT_CELL, TRAP_COUNT, FACTS = range(4)
NEVER = 2**15 - 1


class Boards(NamedTuple):
    cells: Array
    facts: Array
    side: int


class Games(NamedTuple):
    opened: Array
    unlocked: Array
    """The step at which a path first led to the exit, or NEVER."""
    queue: Array
    seen: Array
    """Scratch for floods and walks, like `queue`."""


@kernel
def count_traps(cells: Array, side: int) -> None:
    """Turn each 0 into the number of traps around it."""
    for board in range(len(cells)):
        for cell in range(side * side):
            if cells[board, cell] == TRAP:
                for y in range(max(cell // side - 1, 0), min(cell // side + 2, side)):
                    for x in range(max(cell % side - 1, 0), min(cell % side + 2, side)):
                        cells[board, y * side + x] += cells[board, y * side + x] < TRAP


@kernel
def step_games(
    boards: Boards,
    games: Games,
    levels: Array,
    fresh: Array,
    actions: Array,
    observations: Array,
    masks: Array,
    statuses: Array,
) -> None:
    """No earlier position is asked for here, so everything is opened at step 0."""
    now = int(np.int64(0))
    for game in range(len(levels)):
        statuses[game] = PLAYING
        if fresh[game] != NOTHING:
            levels[game] = fresh[game]
            _begin(boards, levels[game], games, game)
        elif actions[game] != NOTHING:
            statuses[game] = _dig(boards, levels[game], games, game, actions[game], now)
        clear(observations[game], masks[game])
        _observe(boards, levels[game], games, game, now, observations[game], masks[game])


@kernel
def follow_digs(boards: Boards, games: Games, starts: Array, digs: Array, counts: Array) -> None:
    """Play each board's digs until it is won, taking the exit as soon as it opens.

    The exit replaces the next dig, so each board needs one spare. `counts` stays 0 without a win.
    """
    for board in range(len(counts)):
        _begin(boards, board, games, board)
        for step in range(starts[board + 1] - starts[board]):
            if games.unlocked[board] != NEVER:
                digs[starts[board] + step] = boards.facts[board, EXIT_CELL]
            cell = digs[starts[board] + step]
            if cell == NOTHING or not _can_dig(boards, board, games, board, cell, step):
                break
            status = _dig(boards, board, games, board, cell, step + 1)
            if status != PLAYING:
                counts[board] = step + 1 if status == WON else 0
                break


@kernel
def fill_samples(
    boards: Boards, games: Games, rows: Array, steps: Array, observations: Array, masks: Array
) -> None:
    for sample in range(len(rows)):
        row = rows[sample]
        _observe(boards, row, games, row, steps[sample], observations[sample], masks[sample])


@helper
def _begin(boards: Boards, board: int, games: Games, game: int) -> None:
    fill(games.opened[game], NEVER)
    games.unlocked[game] = NEVER
    _dig(boards, board, games, game, boards.facts[board, START_CELL], int(np.int64(0)))


@helper
def _can_dig(boards: Boards, board: int, games: Games, game: int, cell: int, step: int) -> bool:
    if boards.cells[board, cell] == EXIT:
        return bool(games.unlocked[game] <= step)
    return bool(boards.cells[board, cell] <= TRAP and games.opened[game, cell] > step)


@helper
def _dig(boards: Boards, board: int, games: Games, game: int, cell: int, step: int) -> int:
    cells, opened, facts = boards.cells[board], games.opened[game], boards.facts[board]
    if cells[cell] == EXIT:
        return WON
    opened[cell] = step
    if cells[cell] == TRAP:
        return LOST
    _flood(cells, opened, cell, boards.side, games.queue)
    if facts[EXIT_CELL] == NOTHING:
        return WON if _is_cleared(cells, opened) else PLAYING
    if games.unlocked[game] == NEVER and _has_path(facts, opened, boards.side, games):
        games.unlocked[game] = step
    return PLAYING


@helper
def _flood(cells: Array, opened: Array, source: int, side: int, queue: Array) -> None:
    queue[0], waiting = source, 1
    while waiting:
        waiting -= 1
        cell = queue[waiting]
        if cells[cell] != 0:
            continue
        for y in range(max(cell // side - 1, 0), min(cell // side + 2, side)):
            for x in range(max(cell % side - 1, 0), min(cell % side + 2, side)):
                near = y * side + x
                if cells[near] < TRAP and opened[near] == NEVER:
                    opened[near], queue[waiting] = opened[source], near
                    waiting += 1


@helper
def _is_cleared(cells: Array, opened: Array) -> bool:
    hidden = 0
    for cell in range(len(cells)):
        hidden += (cells[cell] < TRAP) & (opened[cell] == NEVER)
    return hidden == 0


@helper
def _has_path(facts: Array, opened: Array, side: int, games: Games) -> bool:
    """Walks from the exit, since little is open there for most of a game."""
    fill(games.seen, False)
    games.queue[0], waiting = facts[EXIT_CELL], 1
    while waiting:
        waiting -= 1
        y, x = divmod(games.queue[waiting], side)
        for near_x, near_y in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            near = near_y * side + near_x
            is_inside = 0 <= near_x < side and 0 <= near_y < side
            if is_inside and opened[near] != NEVER and not games.seen[near]:
                games.seen[near], games.queue[waiting] = True, near
                waiting += 1
    return bool(games.seen[facts[START_CELL]])


@helper
def _observe(
    boards: Boards, board: int, games: Games, game: int, step: int, seen: Array, mask: Array
) -> None:
    cells, opened, facts = boards.cells[board], games.opened[game], boards.facts[board]
    is_unlocked = games.unlocked[game] <= step
    for cell in range(len(cells)):
        holds = cells[cell]
        if holds == EXIT:
            seen[planes.EXIT, cell], mask[cell] = 1, is_unlocked
        elif holds == OBSTACLE:
            seen[planes.OBSTACLE, cell] = 1
        elif opened[cell] <= step:
            seen[planes.SPRUNG if holds == TRAP else holds, cell] = 1
        elif holds != OUTSIDE:
            seen[planes.HIDDEN, cell] = mask[cell] = 1
    seen[planes.START, facts[START_CELL]] = 1
    high, low = divmod(facts[TRAP_COUNT], MOST + 1)
    fill(seen[planes.UNLOCKED], int(is_unlocked))
    fill(seen[planes.TRAPS], low)
    fill(seen[planes.TRAPS_HIGH], high)
