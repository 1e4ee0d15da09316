"""Dungeon as a table of tiles. Actions are a walk to each square, and then the other moves."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
import pyarrow as pa
from gymnasium.spaces import Box

from gridproof import dungeon
from gridproof.core.errors import IllegalMoveError, LevelError, located
from gridproof.core.grid import DIRECTIONS
from gridproof.dungeon import Clear, Level, Move, Place, State, Swap, Walk
from gridproof.dungeon.constants import MAX_OIL, MAX_TILES, SIDE
from gridproof.dungeon.tiles import ROTATIONS, position_of
from gridproof.learn.corpus import Corpus
from gridproof.learn.dungeon.frame import paint
from gridproof.learn.dungeon.table import COLUMNS, ROWS, spot_of, table_of
from gridproof.learn.encoding import AnyPuzzle, Array, Batch, EncodingKind, Samples, Status

MAX_TURNS = 200
"""Where no oil burns, a game is cut off after this many turns."""

_SPOTS = SIDE * SIDE
_WALKS = ROWS * _SPOTS
_OTHER_MOVES: tuple[Move, ...] = (*map(Place, ROTATIONS), Swap(), *map(Clear, DIRECTIONS))


class DungeonEncoding:
    """It has no grid, so `side` means nothing."""

    usual_side: ClassVar[int] = 1
    most_side: ClassVar[int] = 1
    sample_columns: ClassVar[tuple[str, ...]] = ("level", "solution")
    can_rotate = False
    window = 64
    actions = _WALKS + len(_OTHER_MOVES)
    closing_action: int | None = None
    excess_unit: str | None = "turns and oil beyond par"

    def __init__(self, side: int) -> None:
        self.side = side
        self.space = Box(-MAX_TILES, MAX_OIL, (ROWS, COLUMNS), np.int16)

    @staticmethod
    def side_for_settings(settings: Any) -> int:
        return 1

    @staticmethod
    def side_for_rows(corpus: Corpus, rows: pa.Table) -> int:
        return 1

    @staticmethod
    def caveat(corpus: Corpus) -> str | None:
        return None

    def start(self, level: Level) -> State:
        return dungeon.start(level)

    def status(self, state: State) -> Status:
        if state.is_over:
            return "won" if state.won else "lost"
        return "truncated" if state.oil is None and state.turn > MAX_TURNS else "playing"

    def observe(self, state: State) -> Array:
        return table_of(state)

    def mask(self, state: State) -> Array:
        mask = np.zeros(self.actions, bool)
        mask[_actions(state, dungeon.legal_moves(state))] = True
        return mask

    def play(self, state: State, action: int) -> State:
        if action >= _WALKS:
            return dungeon.apply(state, _OTHER_MOVES[action - _WALKS])[0]
        tile, spot = divmod(action, _SPOTS)
        square = state.dungeon.tiles[tile].square((spot % SIDE, spot // SIDE))
        return dungeon.apply(state, Walk(square))[0]

    def demonstration(self, puzzle: AnyPuzzle) -> list[int]:
        return _walk_through(self.start(puzzle.level), puzzle.solution or ())[1]

    def plan(self, state: State, puzzle: AnyPuzzle) -> list[int]:
        """The rest of the stored solution while the game is on it, and otherwise a new plan."""
        try:
            states, actions = _walk_through(self.start(puzzle.level), puzzle.solution or ())
        except LevelError:
            states, actions = [], []
        if state in states:
            return actions[states.index(state) :]
        moves = dungeon.Planner().plan(state).solution
        return [] if moves is None else _walk_through(state, moves)[1]

    def greedy(self, state: State) -> int:
        return _actions(state, [dungeon.greedy_move(state)])[0]

    def excess(self, puzzle: AnyPuzzle, state: State) -> int | None:
        if puzzle.solution is None:
            return None
        return state.spent - dungeon.replay(puzzle.level, puzzle.solution).state.spent

    def finish(self, level: Level, solution: Sequence[Move]) -> State:
        state = self.start(level)
        for number, move in enumerate(solution):
            with located(f"solution[{number}]"):
                state, _ = dungeon.apply(state, move)
        return state

    def ending(self, state: State) -> str:
        return "won" if state.won else "out_of_oil" if state.is_over else "unfinished"

    def draw(self, state: State) -> str:
        oil = "" if state.oil is None else f", oil {state.oil}, relics {state.carried}"
        deck = len(state.dungeon.tile_deck)
        heading = f"turn {state.turn}, {state.hero.title} to act, deck {deck}{oil}"
        return f"{heading}\n{dungeon.draw_state(state)}"

    def paint(self, seen: Array) -> Array:
        return paint(seen)

    def samples(self, corpus: Corpus, rows: pa.Table, random: np.random.Generator) -> Samples:
        return DungeonSamples(corpus, rows, self)


class DungeonSamples:
    """A sample for each move of the stored solution, made by the readable rules."""

    def __init__(self, corpus: Corpus, rows: pa.Table, encoding: DungeonEncoding) -> None:
        self._rows: list[list[tuple[Array, Array, int]]] = []
        for row in rows.to_pylist():
            puzzle = corpus.solved_puzzle(row)
            with located(corpus.place(row)):
                states, actions = _walk_through(encoding.start(puzzle.level), puzzle.solution or ())
            views = (map(table_of, states), map(encoding.mask, states))
            self._rows.append(list(zip(*views, actions, strict=True)))
        self.counts = np.array([len(samples) for samples in self._rows])

    def fill(self, rows: Array, steps: Array, turns: Array, batch: Batch) -> None:
        for sample, (row, step) in enumerate(zip(rows, steps, strict=True)):
            batch.observation[sample], batch.mask[sample], action = self._rows[row][step]
            batch.target[sample, action] = True


def _actions(state: State, moves: Sequence[Move]) -> list[int]:
    """The numbers of legal moves."""
    firsts = {tile.position: _SPOTS * row for row, tile in enumerate(state.dungeon.tiles)}
    return [
        firsts[position_of(move.to)] + spot_of(move.to)
        if isinstance(move, Walk)
        else _WALKS + _OTHER_MOVES.index(move)
        for move in moves
    ]


def _walk_through(state: State, moves: Sequence[Move]) -> tuple[list[State], list[int]]:
    """The state before each move of a win, and the move as an action."""
    states, actions = [], []
    for number, move in enumerate(moves):
        states.append(state)
        try:
            state, _ = dungeon.apply(state, move)
        except IllegalMoveError as error:
            raise LevelError(f"solution[{number}]: {error}") from None
        actions += _actions(states[-1], [move])
    if not state.won:
        raise LevelError("solution: does not win")
    return states, actions


ENCODING: EncodingKind = DungeonEncoding
