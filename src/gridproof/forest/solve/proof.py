"""Checks a deduction chain in plain Python. At tiers 1 and 2 it shares nothing with the solver."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gridproof.core.errors import IllegalMoveError
from gridproof.core.grid import Cell
from gridproof.forest import rules
from gridproof.forest.level import Level
from gridproof.forest.moves import Action, Move
from gridproof.forest.position import KNOWN_TRAP, position_of
from gridproof.forest.rules import Board
from gridproof.forest.solve.analysis import analyse

UNFINISHED = "the solution leaves safe cells hidden"


def chain_fault(level: Level, chain: Sequence[Move]) -> str | None:
    """The first step that does not follow from what was seen before it, at its stated tier."""
    state = rules.start(level, lives=1)
    for index, move in enumerate(chain):
        try:
            after, _ = rules.apply(state, move)
        except IllegalMoveError as error:
            return f"solution[{index}]: {error}"
        is_travel = move.cell is None or move.cell == state.board.level.exit
        if not is_travel and (fault := _step_fault(state.board, move)):
            return f"solution[{index}]: {move} {fault}"
        state = after
    return None if state.is_cleared else UNFINISHED


def is_solved_by(level: Level, tier: int) -> bool:
    """Whether steps of tier 1, or of tiers 1 and 2, open every safe cell."""
    return all(closure(grid, tier).is_cleared for grid in level.boards())


def is_won_by(level: Level, tier: int) -> bool:
    """Whether steps up to tier 0, 1 or 2 win. A room tells nothing of the way to the exit."""
    return is_solved_by(level, tier) if level.exit is None else closure(level, tier).is_unlocked


def closure(level: Level, tier: int) -> Board:
    """The board after every step up to tier 1 or 2. Tier 0 is the opening flood alone.

    No step spoils another, so every order of steps ends here, and none gets further.
    """
    board = rules.start(level).forest
    while tier and (found := dict(_deductions(board, 1)) or dict(_deductions(board, tier))):
        traps = {cell for cell in found if found[cell]}
        board = replace(board, flags=board.flags | traps).opening(found.keys() - traps)
    return board


def forced_by(board: Board, clues: Sequence[Cell]) -> dict[Cell, bool]:
    """The cells that one or two numbers decide, true for a trap. Flags count as traps."""
    (mine, my_need), (theirs, their_need) = (_demand(board, clues[end]) for end in (0, -1))
    parts = (mine & theirs, mine - theirs, theirs - mine)
    splits = [(shared, my_need - shared, their_need - shared) for shared in range(9)]
    possible = [s for s in splits if all(0 <= n <= len(p) for n, p in zip(s, parts, strict=True))]
    forced: dict[Cell, bool] = {}
    for part, counts in zip(parts, zip(*possible, strict=True), strict=True):
        if set(counts) in ({0}, {len(part)}):
            forced |= dict.fromkeys(part, counts[0] > 0)
    return forced


def _demand(board: Board, clue: Cell) -> tuple[set[Cell], int]:
    """A number's undecided neighbours, and how many traps it needs among them."""
    hidden = set(filter(board.is_hidden, board.level.neighbours[clue]))
    return hidden - board.flags, board.level.numbers[clue] - len(hidden & board.flags)


def _deductions(board: Board, tier: int) -> Iterator[tuple[Cell, bool]]:
    areas = {clue: area for clue in board.opened if (area := _demand(board, clue)[0])}
    for clue, area in areas.items():
        near = {other for cell in area for other in board.level.neighbours[cell]} & areas.keys()
        for partner in near if tier > 1 else [clue]:
            if partner >= clue:
                yield from forced_by(board, [clue, partner]).items()


def _step_fault(board: Board, move: Move) -> str | None:
    """Every earlier flag has been checked, so it stands for a known trap."""
    if move.action not in (Action.DIG, Action.FLAG) or not move.tier or move.cell is None:
        return "is not a deduction with a tier"
    is_trap = move.action is Action.FLAG
    if move.tier == 3:
        analysis = analyse(position_of(board).marking(board.flags, KNOWN_TRAP))
        if move.cell in (analysis.traps if is_trap else analysis.safe):
            return None
        return "is too tangled to check" if analysis.status == "gave_up" else "is a guess"
    if len(move.clues) != move.tier or not board.opened.issuperset(move.clues):
        return f"must name {'one open number' if move.tier == 1 else 'two open numbers'}"
    is_forced = forced_by(board, move.clues).get(move.cell) is is_trap
    return None if is_forced else "does not follow from its clues"
