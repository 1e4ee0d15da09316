"""A review of any forest: where a guess is forced, and which one trap to move to be rid of it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product

from gridproof.contracts.critic import CRITIQUE_TIMEOUT_MS
from gridproof.core.documents import Document
from gridproof.core.errors import counted
from gridproof.core.grid import Cell
from gridproof.core.options import read_number
from gridproof.core.puzzle import Puzzle, Report
from gridproof.forest import constants, rules
from gridproof.forest.formats.documents import write
from gridproof.forest.level import Level, Tile
from gridproof.forest.moves import Move
from gridproof.forest.position import DIGITS, HIDDEN, Position, marked, position_of
from gridproof.forest.solve.analysis import analyse
from gridproof.forest.solve.proof import UNFINISHED, chain_fault
from gridproof.forest.solve.solver import WORK_PER_MS, Result, Solver, SolveStatus
from gridproof.forest.solve.wording import listed

# What a try costs besides its counting, in units of work: in all, and for each cell of the board.
_TRY_COST, _CELL_COST = 100, 2
_MOST_PROOFS = 3


@dataclass(frozen=True)
class Guess:
    """The position in which nothing more can be deduced."""

    position: Position
    in_room: bool
    cells: tuple[Cell, ...]
    """The undecided cells beside a number, or all of them if there is none."""
    safest: Cell | None
    risk: float | None
    """The chance of a trap at `safest`."""


@dataclass(frozen=True)
class TrapMove:
    """A trap moved to an empty cell. The prover has checked the edited level's chain."""

    source: Cell
    target: Cell
    in_room: bool
    level: Level = field(repr=False)
    result: Result = field(repr=False)

    def __str__(self) -> str:
        return f"Move the trap at {self.source}{' in the room' * self.in_room} to {self.target}"


@dataclass(frozen=True)
class Critique:
    status: SolveStatus
    tier: int | None
    steps: int
    """How many steps can be deduced."""
    guess: Guess | None = None
    suggestion: TrapMove | None = None
    """A move after which the whole level is solved with no guess."""
    first_step: TrapMove | None = None
    """Failing that, the move that lets the player get furthest."""
    suggestions_complete: bool = True
    """False if the work ran out while there were moves left to try."""

    def __str__(self) -> str:
        return "\n  ".join(_lines(self))


def critique(level: Level, timeout_ms: int = CRITIQUE_TIMEOUT_MS) -> Critique:
    """Review a level. `timeout_ms` is counted work, of which one solve may use a quarter."""
    timeout_ms = read_number("timeout_ms", timeout_ms, 1, 10**12)
    solver = Solver(max(1, timeout_ms // 4))
    result = solver.solve(level)
    found = Critique(result.status, result.tier, len(result.steps))
    if result.solved:
        return found
    stalled = rules.replay(level, result.steps).state
    if result.status == "needs_guess":
        found = replace(found, guess=_guess(position_of(stalled.board), stalled.in_room))
    moves, is_complete = _best_moves(stalled.board, result.status, timeout_ms * WORK_PER_MS // 2)
    found = replace(found, suggestions_complete=is_complete)
    for source, target in moves:
        board = stalled.board.level
        moved = replace(board, rows=_moved(board, source, target))
        edited = replace(level, room=moved) if stalled.in_room else moved
        after = solver.solve(edited)
        move = TrapMove(source, target, stalled.in_room, edited, after)
        fault = chain_fault(edited, after.steps)
        if after.solved and fault is None:
            return replace(found, suggestion=move, suggestions_complete=True)
        if fault == UNFINISHED:
            return replace(found, first_step=move)
    return found


def report(puzzle: Puzzle[Level, Move], timeout_ms: int) -> Report:
    found = critique(puzzle.level, timeout_ms)
    guess = found.guess
    fields: Document = {
        "status": found.status,
        "tier": found.tier,
        "steps": found.steps,
        "guess": guess
        and {
            "in_room": guess.in_room,
            "view": list(guess.position.view),
            "cells": [list(cell) for cell in guess.cells],
            "safest": guess.safest and list(guess.safest),
            "risk": guess.risk,
        },
        "suggestion": found.suggestion and _written(found.suggestion),
        "first_step": found.first_step and _written(found.first_step),
        "suggestions_complete": found.suggestions_complete,
    }
    return Report(found.status == "solved", str(found), fields)


def _guess(position: Position, in_room: bool) -> Guess:
    hidden = position.find(HIDDEN)
    beside = [cell for cell in hidden if position.around(cell, DIGITS)]
    chances = analyse(position).probability
    risks = [(risk, cell) for cell in hidden if chances and (risk := chances[cell.y][cell.x])]
    risk, safest = min(risks) if risks else (None, None)
    return Guess(position, in_room, tuple(beside or hidden), safest, risk and round(risk, 4))


def _best_moves(
    board: rules.Board, status: SolveStatus, work: int
) -> tuple[list[tuple[Cell, Cell]], bool]:
    """The few moves that leave least hidden, best first, and whether the search was finished."""
    from gridproof.forest.solve.kernels.solve import solve_board
    from gridproof.forest.solve.kernels.workspace import OPEN, as_grid, unpadded, workspace

    level = board.level
    tiles, cost = as_grid(level.rows), _TRY_COST + _CELL_COST * level.width * level.height
    furthest = 0 if status == "no_path" else len(board.opened)
    best: list[tuple[int, Cell, Cell]] = []
    is_complete = True
    with workspace() as memory:
        for source, target in _candidates(board, status):
            if work <= 0:
                is_complete = False
                break
            tried = tiles.copy()
            tried[target.y, target.x] = tiles[source.y, source.x]
            tried[source.y, source.x] = constants.EMPTY
            ending = solve_board(memory, tried, work // 16)
            work -= cost + int(memory["work"][0])
            is_complete &= ending != constants.GAVE_UP
            if ending in (constants.SOLVED, constants.NEEDS_GUESS):
                opened = int((unpadded(memory, "state") == OPEN).sum())
                best += [(opened, source, target)] * (opened > furthest)
            if ending == constants.SOLVED:
                break
    best.sort(key=lambda move: -move[0])
    return [(source, target) for _, source, target in best[:_MOST_PROOFS]], is_complete


def _candidates(board: rules.Board, status: SolveStatus) -> Iterator[tuple[Cell, Cell]]:
    """Every move: first those of the traps where play stops, and of these the shortest."""
    level = board.level
    known = level.walk(level.ground) if status == "no_path" else board.opened
    edge = {near for cell in known for near in level.neighbours[cell]} - set(known)
    blocking = sorted(level.traps & edge - (set() if status == "no_path" else board.flags))
    empty = set(level.find(Tile.EMPTY))
    for traps in (blocking, sorted(level.traps.difference(blocking))):
        for reach in range(1, max(level.width, level.height)):
            ring = [
                step
                for step in product(range(-reach, reach + 1), repeat=2)
                if reach in map(abs, step)
            ]
            for trap, (dx, dy) in product(traps, ring):
                if (target := Cell(trap.x + dx, trap.y + dy)) in empty:
                    yield trap, target


def _moved(level: Level, source: Cell, target: Cell) -> list[str]:
    return marked(marked(level.rows, [target], level.tile(source)), [source], Tile.EMPTY)


def _written(move: TrapMove) -> Document:
    return {
        "text": f"{move}.",
        "from": list(move.source),
        "to": list(move.target),
        "in_room": move.in_room,
        "status": move.result.status,
        "tier": move.result.tier,
        "level": write(move.level, move.result.solution),
    }


def _lines(found: Critique) -> Iterator[str]:
    steps, guess = counted(found.steps, "step"), found.guess
    yield {
        "solved": f"No guess is needed. It takes {steps}, and the hardest is of tier {found.tier}.",
        "needs_guess": f"A guess is forced after {steps}.",
        "no_path": "Traps or obstacles cut the exit off from the start.",
        "gave_up": f"Too tangled to settle after {steps}.",
    }[found.status]
    if guess is not None:
        yield f"Nothing decides {listed(guess.cells, limit=12)}{' in the room' * guess.in_room}."
        if guess.risk is not None:
            yield f"The safest guess, {guess.safest}, has a {guess.risk:.0%} chance of a trap."
        yield from (f"  {row}" for row in guess.position.view)
    if move := found.suggestion:
        yield f"Try this: {move}, and no guess is needed. Its tier is then {move.result.tier}."
    elif found.status != "solved":
        tried = "" if found.suggestions_complete else " that there was time to try"
        yield f"No move of one trap{tried} mends the whole level."
    if move := found.first_step:
        yield f"As a first step: {move}, and the player gets further. Then review it again."
