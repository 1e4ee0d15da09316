"""Dungeon as a table of tiles. Actions are a walk to each square, and then the other moves."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
import pyarrow as pa
from gymnasium.spaces import Box

from gridproof import dungeon
from gridproof.core.errors import IllegalMoveError, LevelError, located
from gridproof.dungeon import Level, Move, State, Walk
from gridproof.dungeon.constants import MAX_OIL, MAX_TILES, MOST_TILES, PLACE, SIDE, SPOTS
from gridproof.dungeon.tiles import position_of
from gridproof.learn.constants import COLUMNS
from gridproof.learn.corpus import Corpus
from gridproof.learn.dungeon.frame import paint
from gridproof.learn.dungeon.samples import DungeonSamples
from gridproof.learn.dungeon.table import OTHER_MOVES, spot_of, table_of
from gridproof.learn.encoding import AnyPuzzle, Array, EncodingKind, Samples, Status

MAX_TURNS = 200
"""Where no oil burns, a game is cut off after this many turns."""


class DungeonEncoding:
    """It has no grid, so `side` means nothing."""

    usual_side: ClassVar[int] = 1
    most_side: ClassVar[int] = 1
    sample_columns: ClassVar[tuple[str, ...]] = ("level", "solution")
    can_rotate = False
    window = 128
    actions = PLACE + len(OTHER_MOVES)
    closing_action: int | None = None
    excess_unit: str | None = "turns and oil beyond par"

    def __init__(self, side: int) -> None:
        self.side = side
        self.space = Box(-MAX_TILES, MAX_OIL, (MOST_TILES, COLUMNS), np.int16)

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
        if action >= PLACE:
            return dungeon.apply(state, OTHER_MOVES[action - PLACE])[0]
        tile, spot = divmod(action, SPOTS)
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


def _actions(state: State, moves: Sequence[Move]) -> list[int]:
    """The numbers of legal moves."""
    firsts = {tile.position: SPOTS * row for row, tile in enumerate(state.dungeon.tiles)}
    return [
        firsts[position_of(move.to)] + spot_of(move.to)
        if isinstance(move, Walk)
        else PLACE + OTHER_MOVES.index(move)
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
