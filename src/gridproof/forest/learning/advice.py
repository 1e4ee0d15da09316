"""What follows from the player's view of a row: the expert's play, and other traps that fit."""

import math

import numpy as np

from gridproof.core.kernels.constants import NOTHING, PLAYING, STATUS
from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.core.kernels.random import below, bits
from gridproof.forest.constants import HIDDEN, SOLVED, ZERO
from gridproof.forest.learning.kernels import (
    EXIT_CELL,
    NEVER,
    TRAP,
    TRAP_COUNT,
    UNLOCKED,
    cells_of,
    count_traps,
    dig,
    opened_of,
    padded,
)
from gridproof.forest.solve.kernels.grid import as_int
from gridproof.forest.solve.kernels.safe import mark_safe
from gridproof.forest.solve.kernels.solve import judge_view
from gridproof.forest.solve.kernels.workspace import BLANK, KNOWN_TRAP, UNKNOWN, Workspace

FIRST_ACTION, STEPS, GUESSED, FACTS = range(4)
"""What `follow_expert` tells of a game. GUESSED is the step that follows its last guess."""


@kernel
def follow_expert(
    memory: Array, games: Array, side: int, most: int, budget: int, right: Array, facts: Array
) -> None:
    """Play up to `most` steps. `right[game, cell]` gets the first at which that cell is right.

    Where nothing is provably safe, a cell that happens to be is dug, and takes no step. With `most`
    at 1 that is left out.
    """
    views, safe = np.zeros((1, side, side), np.uint8), np.zeros((1, side, side), np.bool_)
    view, marks, totals = views.reshape(-1), safe.reshape(-1), np.zeros(1, np.int64)
    for number in range(len(games)):
        game, step = games[number], as_int(0)
        facts[number, FIRST_ACTION], facts[number, GUESSED] = NOTHING, NOTHING
        totals[0] = game[TRAP_COUNT]
        while game[STATUS] == PLAYING and step < most:
            marks[:] = False
            if game[UNLOCKED] == NEVER:
                _draw_view(game, side, view)
                mark_safe(memory, views, totals, budget, safe)
            else:
                marks[game[EXIT_CELL]] = True
            for cell in range(len(marks)):
                if marks[cell]:
                    right[number, cell] = min(right[number, cell], step)
            cell = _nearest(game, side, marks)
            if cell != NOTHING:
                if step == 0:
                    facts[number, FIRST_ACTION] = cell
                step += 1
            elif most > 1:
                _mark_truly_safe(game, side, marks)
                cell, facts[number, GUESSED] = _nearest(game, side, marks), step
            if cell == NOTHING:
                break
            dig(memory[0], game, side, cell, step)
        facts[number, STEPS] = step


@kernel
def redeal(memory: Array, games: Array, side: int, random: Array) -> int:
    """Lay the traps anew, with each arrangement that fits the view as likely as any other.

    Returns the first game whose view is too tangled to count, or else NOTHING.
    """
    w, grid = memory[0], np.zeros((side, side), np.uint8)
    for number in range(len(games)):
        game = games[number]
        if game[STATUS] != PLAYING:
            continue
        _draw_view(game, side, grid.reshape(-1))
        if judge_view(memory, grid, as_int(game[TRAP_COUNT]), as_int(2**62)) != SOLVED:
            return number
        traps, inner = _deal_frontier(w, random), w.unknown_count - w.frontier_count
        cells = game[cells_of(side)]
        for cell in range(len(cells)):
            state = w.state[padded(cell, side)]
            is_trap = state == KNOWN_TRAP
            if state == UNKNOWN:
                is_trap = below(random, inner) < traps
                traps, inner = traps - is_trap, inner - 1
            if cells[cell] <= TRAP:
                cells[cell] = TRAP * is_trap
        count_traps(cells, side)
    return NOTHING


@helper
def _deal_frontier(w: Workspace, random: Array) -> int:
    """Walk the count's graph, by the ways out of each node. Returns how many traps are left."""
    node = 0
    for layer in range(w.frontier_count):
        onward = w.if_trap[node]
        chance = math.exp(w.weight[onward] - w.weight[node]) if onward >= 0 else 0.0
        is_trap = (bits(random) >> np.uint64(11)) < chance * 2.0**53
        w.state[w.layer_cell[layer]] = KNOWN_TRAP if is_trap else BLANK
        node = onward if is_trap else w.if_safe[node]
    return int(w.traps_left - w.used[node])


@helper
def _draw_view(game: Array, side: int, view: Array) -> None:
    """To the solver, whatever is neither hidden nor a number is no cell."""
    cells, opened = game[cells_of(side)], game[opened_of(side)]
    for cell in range(len(cells)):
        mark = HIDDEN if opened[cell] == NEVER else ZERO + cells[cell]
        view[cell] = mark if cells[cell] <= TRAP else 0


@helper
def _mark_truly_safe(game: Array, side: int, marks: Array) -> None:
    cells, opened = game[cells_of(side)], game[opened_of(side)]
    for cell in range(len(cells)):
        marks[cell] = cells[cell] < TRAP and opened[cell] == NEVER


@helper
def _nearest(game: Array, side: int, marks: Array) -> int:
    """The first of the marked cells that is nearest to the exit, or NOTHING."""
    goal, best, least = as_int(game[EXIT_CELL]), as_int(NOTHING), 2 * side
    for cell in range(len(marks)):
        if marks[cell]:
            distance = abs(cell % side - goal % side) + abs(cell // side - goal // side)
            distance *= goal != NOTHING
            if distance < least:
                best, least = cell, distance
    return best
