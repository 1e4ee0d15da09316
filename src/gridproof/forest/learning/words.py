"""Forest for language models: one provably safe cell, or a whole level with one life."""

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
from gridproof.forest.learning.reasoning import first_safe_cell, worked_solution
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
_FILLERS = frozenset({"cell", "safe", "provably"})
_ACTIONS = ("dig", "flag", "unflag", "chord", "enter", "leave", "exit")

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
    opened = set(dug)
    for cell in dug:
        if not level.numbers[cell]:
            dug += (flooded := level.ground.intersection(level.neighbours[cell]) - opened)
            opened |= flooded
    return rules.Board(level, frozenset(opened))


@lru_cache(maxsize=4096)
def _position(level: Level) -> Position | None:
    board = _before_hardest_step(level)
    return None if board is None else position_of(board)


class SafeCell(Question):
    phrases = Phrases({"": Verb(2, Cell)}, lambda cell: f"{cell.x},{cell.y}", _FILLERS | {"dig"})
    write = staticmethod(write_position)

    def pose(self, level: Level | Position) -> Position | None:
        if isinstance(level, Level):
            return _position(level)
        return level if _analysed(level).safe else None

    def read(self, document: Document) -> Level | Position:
        if "view" in document and "rows" not in document:
            return documents.read_position(document)
        return documents.read(document).level

    def prompt(self, subject: Position) -> str:
        total = " and with the total of traps" * (subject.traps is not None)
        facts = bullets(
            _NUMBERS,
            "A cell is provably safe if it holds no trap in any placing of the traps that agrees "
            f"with all the numbers{total}.",
            "At least one hidden cell is provably safe, and any such cell counts. A guess does "
            "not count, even a lucky one.",
        )
        return (
            "This is Forest, a kind of minesweeper. Name one hidden cell that is provably safe. "
            f"{_CELLS}\n\nRules:\n{facts}\n\n{_board(subject)}\n\n"
            "End your reply with the one cell between answer tags, as x,y. The form is:\n"
            "<answer>x,y</answer>"
        )

    def picture(self, level: Level) -> Picture:
        board = _before_hardest_step(level)
        assert board is not None
        return picture_of_state(State(board))

    def play(self, subject: Position, moves: Sequence[Cell]) -> Outcome:
        if len(moves) != 1:
            raise IllegalMoveError(f"the answer must name one cell, not {len(moves):,}")
        cell = moves[0]
        if cell not in subject.neighbours:
            size = f"{len(subject.view[0])}x{len(subject.view)}"
            raise IllegalMoveError(f"{cell} is off the {size} board")
        if subject.at(cell) not in HIDDEN + FLAG:
            raise IllegalMoveError(f"{cell} is not a hidden cell")
        analysis = _analysed(subject)
        if cell in analysis.safe:
            return Outcome(True, f"{cell} is provably safe.")
        if cell in analysis.traps:
            return Outcome(False, f"{cell} is provably a trap.")
        if analysis.status == "gave_up":
            return Outcome(False, f"{cell} is too tangled to be proved safe.")
        return Outcome(False, f"{cell} is a guess: it may hold a trap.")

    def is_optimal(self, subject: Position, moves: Sequence[Cell]) -> bool:
        return True

    def answer(self, subject: Position, solution: Sequence[Move]) -> list[Cell]:
        return [first_safe_cell(_analysed(subject))]

    def reasoning(self, subject: Position, answer: Sequence[Cell]) -> str:
        return worked_solution(subject, _analysed(subject))


class ForestWords(Words):
    kinds = (Level, Position)
    phrases = Phrases(
        {"": _verb("dig")} | {one: _verb(one) for one in _ACTIONS}, _written, _FILLERS
    )
    question = SafeCell()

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
            "dig x,y opens any hidden cell that has no flag, as in dig 2,0.",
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
