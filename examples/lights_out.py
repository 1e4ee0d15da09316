"""Lights Out, as a fourth game for Gridproof. docs/adding-a-game.md walks through this file.

Pressing a light switches it and its four neighbours. Switch every light off.

    export PYTHONPATH=examples GRIDPROOF_GAMES=lights_out
    scripts/run generate lights_out --count 1000 --out lights.parquet
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import product
from typing import Any

import numpy as np
from gymnasium.spaces import Box

from gridproof.contracts.encoding import Array, Encoding
from gridproof.contracts.game import Game
from gridproof.contracts.plain_rows import PlainRows
from gridproof.contracts.rules import Rules
from gridproof.contracts.source import Source
from gridproof.contracts.words import COORDINATES, Outcome, Phrases, Verb, Words, ruled
from gridproof.core.documents import Document, check_header, header
from gridproof.core.errors import IllegalMoveError, LevelError, counted, quoted
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.core.options import Option, Options, Span, merge_options, read_number, read_span
from gridproof.core.puzzle import Puzzle, Report
from gridproof.core.random import Random, fold

NAME = "lights_out"
MAX_SIDE = 7
ON, OFF = "#", "."


@dataclass(frozen=True)
class Level:
    """A square of lights. Play needs nothing more, so a level is also the game's state."""

    side: int
    lit: frozenset[Cell]

    @property
    def cells(self) -> list[Cell]:
        return [Cell(x, y) for y in range(self.side) for x in range(self.side)]

    def pressed(self, cell: Cell) -> Level:
        cross = {cell, *(cell.step(way) for way in DIRECTIONS)}
        inside = {one for one in cross if min(one) >= 0 and max(one) < self.side}
        return replace(self, lit=self.lit ^ inside)

    def lines(self) -> list[str]:
        span = range(self.side)
        return ["".join(ON if (x, y) in self.lit else OFF for x in span) for y in span]


class LightsRules(Rules[Level, Level, Cell]):
    def read(self, document: Document) -> Puzzle[Level, Cell]:
        check_header(document, NAME)
        level, presses = read_lights(document.get("lights")), document.get("solution")
        if presses is None:
            return Puzzle(level)
        places = [list(cell) for cell in level.cells]
        if not isinstance(presses, list) or any(press not in places for press in presses):
            raise LevelError(f"solution: expected cells like [[0, 1]], found {quoted(presses)}")
        return Puzzle(level, tuple(level.cells[places.index(press)] for press in presses))

    def write(self, level: Level, solution: Sequence[Cell] | None = None) -> Document:
        presses = {} if solution is None else {"solution": [list(cell) for cell in solution]}
        return header(NAME) | {"lights": level.lines()} | presses

    def start(self, level: Level) -> Level:
        return level

    def legal_moves(self, state: Level) -> list[Cell]:
        return state.cells if state.lit else []

    def apply(self, state: Level, move: Cell) -> tuple[Level, Sequence[object]]:
        if move not in self.legal_moves(state):
            raise IllegalMoveError(f"{move} is off the board" if state.lit else "the game is over")
        return state.pressed(move), ()

    def view(self, state: Level) -> Document:
        return {"status": "playing" if state.lit else "won", "lights": state.lines()}

    def draw(self, level: Level, solution: Sequence[Cell] | None) -> str:
        """The lights, and beside them the presses of the solution."""
        if solution is None:
            return "\n".join(level.lines())
        presses = Level(level.side, frozenset(solution)).lines()
        pairs = zip(level.lines(), presses, strict=True)
        return "\n".join(f"{lights}  {marks.replace(ON, 'x')}" for lights, marks in pairs)

    def size(self, level: Level) -> str:
        return f"{level.side}x{level.side}"


def read_lights(lines: Any) -> Level:
    side = len(lines) if isinstance(lines, list) else 0
    if not 1 <= side <= MAX_SIDE or not all(
        isinstance(line, str) and len(line) == side and not line.strip(ON + OFF) for line in lines
    ):
        raise LevelError(f"lights: expected a square of {ON} and {OFF}, at most {MAX_SIDE} across")
    cells = Level(side, frozenset()).cells
    return Level(side, frozenset(cell for cell in cells if lines[cell.y][cell.x] == ON))


@dataclass(frozen=True)
class Settings:
    side: int
    presses: Span


class LightsSource(Source[Settings]):
    options = (
        Option("side", f"Lights across, from 2 to {MAX_SIDE} (default 5).", "N"),
        Option("presses", "Random presses that light the board (default 2-10).", "N[-M]"),
    )

    def settings(self, *layers: Options) -> Settings:
        given = merge_options(NAME, self.options, layers)
        return Settings(
            read_number("side", given.get("side", 5), 2, MAX_SIDE),
            read_span("presses", given.get("presses", "2-10"), 1, MAX_SIDE**2),
        )

    def solve(self, level: Level, timeout_ms: int) -> Report:
        """There are at most 128 ways to try, so this never needs to give up."""
        presses = min(solutions(level), key=len, default=None)
        if presses is None:
            return Report(False, "unsolvable", {"status": "unsolvable", "solution": None})
        fields = {"status": "solved", "solution": [list(cell) for cell in presses]}
        return Report(True, f"solved with {counted(len(presses), 'press', 'presses')}", fields)

    def digest(self, level: Level) -> int:
        """The same for a board's turns and mirror images, so that none can leak between splits."""
        lines, images = level.lines(), []
        for _ in range(4):
            lines = ["".join(column) for column in zip(*reversed(lines), strict=True)]
            images += ["".join(lines), "".join(reversed(lines))]
        return reduce(fold, min(images).encode(), level.side)


def solutions(level: Level) -> Iterator[list[Cell]]:
    """Every win. Once the top row is pressed, a light can be put out only from below."""
    for top in product((False, True), repeat=level.side):
        board, presses = level, []
        for cell in level.cells:
            if top[cell.x] if cell.y == 0 else (cell.x, cell.y - 1) in board.lit:
                board = board.pressed(cell)
                presses.append(cell)
        if not board.lit:
            yield presses


def build(settings: Settings, seed: int) -> Level:
    """Presses can be undone, so a board that is lit by pressing can always be won."""
    random, level = Random(seed), Level(settings.side, frozenset())
    left = random.between(*settings.presses)
    while left > 0 or not level.lit:
        level, left = level.pressed(random.choice(level.cells)), left - 1
    return level


def label(level: Level, length: int) -> str:
    return "easy" if length <= 3 else "medium" if length <= 6 else "hard"


class LightsEncoding(Encoding):
    """Two planes, the board and its lit cells, and an action for each cell of the largest board."""

    usual_side = most_side = MAX_SIDE
    space = Box(0, 1, (2, MAX_SIDE, MAX_SIDE), np.uint8)
    actions = MAX_SIDE**2

    def observe(self, state: Level) -> Array:
        seen = np.zeros(self.space.shape, np.uint8)
        for x, y in state.cells:
            seen[:, y, x] = 1, (x, y) in state.lit
        return seen

    def action_of(self, state: Level, move: Cell) -> int:
        return move.y * MAX_SIDE + move.x

    def move_of(self, state: Level, action: int) -> Cell:
        return Cell(action % MAX_SIDE, action // MAX_SIDE)

    def solve(self, state: Level, level: Level) -> list[Cell] | None:
        """Without this, the expert would know no win once play left the stored solution."""
        return min(solutions(state), key=len, default=None)


class LightsWords(Words):
    kinds = (Level,)
    phrases = Phrases({"press": Verb(2, Cell)}, lambda cell: f"press {cell.x},{cell.y}")

    def rules(self, level: Level) -> str:
        return (
            "Switch every light off. The move press x,y switches that light and its four "
            f"neighbours: {COORDINATES} {ON} is on, and {OFF} is off."
        )

    def show(self, state: Level) -> str:
        return ruled(state.lines(), range(state.side), range(state.side))

    def outcome(self, state: Level) -> Outcome:
        return Outcome(not state.lit, f"That leaves {counted(len(state.lit), 'light')} on.")


RULES, SOURCE = LightsRules(), LightsSource()
GAME = Game(
    NAME,
    "Switch every light off with the fewest presses.",
    RULES,
    SOURCE,
    PlainRows(RULES, SOURCE, build, label),
    kinds=(Level, Level),
    encoding=lambda: LightsEncoding,
    words=LightsWords,
)
