"""Forest for language models: every provably safe cell, or a whole level with one life."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from gridproof.contracts.words import (
    COORDINATES,
    Outcome,
    Phrases,
    Question,
    Verb,
    Words,
    bullets,
    listing,
    ruled,
)
from gridproof.core.documents import Document
from gridproof.core.drawing.picture import Picture
from gridproof.core.errors import IllegalMoveError, counted
from gridproof.core.grid import Cell
from gridproof.forest import rules
from gridproof.forest.formats import documents
from gridproof.forest.formats.picture import picture_of_state
from gridproof.forest.learning.reasoning import worked_solution
from gridproof.forest.level import Level
from gridproof.forest.moves import CELL_ACTIONS, Action, Move
from gridproof.forest.position import (
    DIGITS,
    EXIT,
    FLAG,
    HIDDEN,
    KNOWN_TRAP,
    OBSTACLE,
    Position,
    position_of,
    write_position,
)
from gridproof.forest.rules import State
from gridproof.forest.solve.analysis import analyse
from gridproof.forest.solve.solver import Solver

_MARKS = {
    HIDDEN: ("Hidden", "a hidden cell"),
    FLAG: ("Flagged", "a hidden cell with a flag, which may be wrong"),
    KNOWN_TRAP: ("Known traps", "a known trap, which counts in the numbers and in the total"),
    OBSTACLE: ("Obstacles", "an obstacle, which holds no trap and shows no number"),
    EXIT: ("Exit", "the exit, which holds no trap and shows no number"),
}
_CELLS = f"A cell is [x, y], from [0, 0]: {COORDINATES}"
_NUMBERS = (
    "Each hidden cell is either safe or holds one trap. An open cell is safe, and shows how many "
    "of the up to eight cells around it hold traps."
)
_FILLERS = frozenset({"cell", "cells", "safe", "provably"})
_ACTIONS = ("dig", "flag", "unflag", "chord", "enter", "leave", "exit")

_RUNGS = (("6x6", 6, 1), ("7x7", 9, 2), ("9x9", 16, 2), ("9x9", 16, 3), ("12x12", 28, 3))
"""The size, the traps and the tier of a curriculum's levels."""
_analysed = lru_cache(maxsize=4096)(analyse)


def _verb(action: str) -> Verb:
    if action in CELL_ACTIONS:
        return Verb(2, lambda x, y: Move(action, (x, y)))
    return Verb(0, partial(Move, action))


def _written(move: Move) -> str:
    return f"{move.action} {move.cell.x},{move.cell.y}" if move.cell else str(move.action)


def _board(position: Position) -> str:
    view, total = position.view, position.traps
    marks = [mark for mark in _MARKS if position.count(mark)]
    legend = ["a digit is an open cell", *(f"{mark} is {_MARKS[mark][1]}" for mark in marks)]
    digits = [digit for digit in DIGITS if position.count(digit)]
    return "\n".join([
        f"Board, {len(view[0])} cells wide and {len(view)} high:",
        ruled(view, range(len(view[0])), range(len(view))),
        f"Legend: {'; '.join(legend)}.",
        "",
        f"Traps in all: {'not given' if total is None else total}",
        *(listing(f"Open, showing {digit}", position.find(digit)) for digit in digits),
        *(listing(_MARKS[mark][0], position.find(mark)) for mark in marks),
    ])  # fmt: skip


def _before_hardest_step(level: Level) -> rules.Board | None:
    """The board without the proof's flags, which would show where traps lie."""
    steps = Solver().solve(level).steps
    digs = [place for place, step in enumerate(steps) if step.action is Action.DIG]
    if not digs:
        return None
    hardest = max(range(digs[-1] + 1), key=lambda place: steps[place].tier)
    dug = [level.start]
    for step in steps[:hardest]:
        if step.action is Action.ENTER and level.room is not None:
            level = level.room
            dug = [level.start]
        elif step.action is Action.DIG and step.cell is not None:
            dug.append(step.cell)
    # Playing each step through the rules would take longer than all the rest of a grade.
    return rules.Board(level, frozenset(rules.spread(rules.Board(level), dug)))


@lru_cache(maxsize=4096)
def _position(level: Level) -> Position | None:
    board = _before_hardest_step(level)
    return None if board is None else position_of(board)


class SafeCells(Question):
    """To name one safe cell would not do, since a rule of thumb finds one most of the time."""

    phrases = Phrases({"": Verb(2, Cell)}, lambda cell: f"{cell.x},{cell.y}", _FILLERS | {"dig"})

    def pose(self, level: Level | Position) -> Position | None:
        if (position := _position(level) if isinstance(level, Level) else level) is None:
            return None
        analysis = _analysed(position)
        is_settled = analysis.status == "solved" or isinstance(position, AskedForOne)
        return position if analysis.safe and is_settled else None

    def write(self, subject: Position) -> Document:
        return write_position(subject) | {"safe_cells": "all"}

    def read(self, document: Document) -> Level | Position:
        if "view" not in document or "rows" in document:
            return documents.read(document).level
        position = documents.read_position(document)
        is_for_one = document.get("safe_cells") == "one"
        return AskedForOne(position.view, position.traps) if is_for_one else position

    def upgrade(self, stored: Document) -> Document:
        is_first = list(stored) == ["format", "game", "view", "traps"]
        return stored | {"safe_cells": "one"} if is_first else stored

    def prompt(self, subject: Position) -> str:
        total = " and with the total of traps" * (subject.traps is not None)
        facts = bullets(
            _NUMBERS,
            "A cell is provably safe if it holds no trap in any placing of the traps that agrees "
            f"with all the numbers shown{total}.",
            "There is at least one. The answer is wrong if it lacks any, or names any other cell.",
        )
        return (
            "This is Forest, a kind of minesweeper. Name every hidden cell that is provably safe. "
            f"{_CELLS}\n\nRules:\n{facts}\n\n{_board(subject)}\n\n"
            "End your reply with the cells, as <answer>x,y; x,y</answer>"
        )

    def picture(self, level: Level) -> Picture:
        board = _before_hardest_step(level)
        assert board is not None
        return picture_of_state(State(board))

    def play(self, subject: Position, moves: Sequence[Cell]) -> Outcome:
        analysis, named = _analysed(subject), dict.fromkeys(moves)
        for cell in named:
            if cell not in subject.neighbours:
                size = f"{len(subject.view[0])}x{len(subject.view)}"
                raise IllegalMoveError(f"{cell} is off the {size} board")
            if subject.at(cell) not in HIDDEN + FLAG:
                raise IllegalMoveError(f"{cell} is not a hidden cell")
        for cell in (cell for cell in named if cell not in analysis.safe):
            if cell in analysis.traps:
                return Outcome(False, f"{cell} is provably a trap.")
            return Outcome(False, f"{cell} is a guess: it may hold a trap.")
        wanted = 1 if isinstance(subject, AskedForOne) else len(analysis.safe)
        if len(named) < wanted:
            return Outcome(False, f"That lacks {counted(wanted - len(named), 'safe cell')}.")
        return Outcome(True, "Every cell named is provably safe, and none is missing.")

    def is_optimal(self, subject: Position, moves: Sequence[Cell]) -> bool:
        return True

    def answer(self, subject: Position, solution: Sequence[Move]) -> Sequence[Cell]:
        return _analysed(subject).safe

    def reasoning(self, subject: Position, answer: Sequence[Cell]) -> str:
        return worked_solution(subject, _analysed(subject))


class AskedForOne(Position):
    """The subject of a stored task whose prompt asks for just one safe cell."""


class ForestWords(Words):
    kinds = (Level, Position)
    phrases = Phrases(
        {"": _verb("dig")} | {one: _verb(one) for one in _ACTIONS}, _written, _FILLERS
    )
    question = SafeCells()
    ladder = tuple(
        {"size": size, "traps": traps, "min_tier": tier, "max_tier": tier}
        for size, traps, tier in _RUNGS
    )
    version = 2

    def rules(self, level: Level) -> str:
        goal = "Open every safe cell, those of any room too, to win."
        if level.exit is not None:
            goal = (
                "The exit unlocks once open cells join it to the start by steps north, east, south "
                "and west. Take it then to win. Other cells may stay hidden."
            )
        facts = bullets(
            _NUMBERS,
            "A 0 opens the cells around it too.",
            "You have one life: to dig a trap loses the game.",
            goal,
        )
        moves = bullets(
            "dig x,y opens any hidden cell that has no flag.",
            "flag x,y and unflag x,y set and remove a flag. Flags are only notes.",
            "chord x,y on a number with as many flags around it digs its other neighbours.",
            level.exit and "exit takes the exit.",
        )
        about = f"This is Forest, a kind of minesweeper. {_CELLS}"
        return f"{about}\n\nRules:\n{facts}\n\nMoves:\n{moves}"

    def show(self, state: State) -> str:
        board, lines = state.board, []
        if board.level.exit is not None:
            lock = "unlocked" if board.is_unlocked else "locked"
            lines += [f"Start: {board.level.start}", f"The exit is {lock}."]
        if state.in_room:
            lines.append("You are in the room. The move leave takes you back.")
        elif state.level.door in board.opened:
            lines.append("You found the door to a room, a second board. The move enter goes in.")
        return "\n".join([_board(position_of(board)), *lines])

    def outcome(self, state: State) -> Outcome:
        """Progress is the share of the hidden safe cells opened. A sprung trap forfeits it."""
        if state.status == "won":
            reason = "You took the exit." if state.took_exit else "Every safe cell is open."
            return Outcome(True, reason)
        if state.status == "lost":
            return Outcome(False, f"You dug the trap at {min(state.board.sprung)}.")
        given = len(rules.start(state.level).forest.opened)
        opened = len(state.forest.opened) - given
        share = opened / (len(state.level.ground) - given) if opened else 0.0
        return Outcome(False, f"You opened {counted(opened, 'cell')}.", lambda: share)

    def begin(self, state: State) -> State:
        return replace(state, lives=1)

    def turns(self, level: Level) -> int:
        return 2 * level.width * level.height


WORDS = ForestWords()
