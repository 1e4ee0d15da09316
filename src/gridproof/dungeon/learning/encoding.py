"""Dungeon as a table of tiles. Actions are a walk to each square, and then the other moves."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from gymnasium.spaces import Box

from gridproof import dungeon
from gridproof.contracts.encoding import AnyPuzzle, Basics, Encoding
from gridproof.dungeon import Move, State, Walk
from gridproof.dungeon.constants import MAX_OIL, MAX_TILES, MOST_TILES, PLACE, SIDE, SPOTS
from gridproof.dungeon.learning import constants as columns
from gridproof.dungeon.learning.frame import paint
from gridproof.dungeon.learning.table import OTHER_MOVES, spot_of, table_of
from gridproof.dungeon.solve.hints import hinted_move
from gridproof.dungeon.table.tiles import position_of


class DungeonEncoding(Encoding):
    """It has no grid, so `side` means nothing."""

    actions = PLACE + len(OTHER_MOVES)
    layout = columns
    most_steps = None
    excess_unit = "turns and oil beyond par"
    observe = staticmethod(table_of)
    paint = staticmethod(paint)
    pool_file = Path(__file__).with_name("pool-v1.jsonl.xz")

    def __init__(self, game: Basics, side: int) -> None:
        super().__init__(game, side)
        self.space = Box(-MAX_TILES, MAX_OIL, (MOST_TILES, columns.COLUMNS), np.int16)

    def status(self, state: State) -> str:
        if state.is_over:
            return "won" if state.won else "lost"
        return "truncated" if state.oil is None and state.turn > columns.MAX_TURNS else "playing"

    def action_of(self, state: State, move: Move) -> int:
        if not isinstance(move, Walk):
            return PLACE + OTHER_MOVES.index(move)
        row = [tile.position for tile in state.dungeon.tiles].index(position_of(move.to))
        return SPOTS * row + spot_of(move.to)

    def move_of(self, state: State, action: int) -> Move:
        if action >= PLACE:
            return OTHER_MOVES[action - PLACE]
        tile, spot = divmod(action, SPOTS)
        return Walk(state.dungeon.tiles[tile].square((spot % SIDE, spot // SIDE)))

    def plan(self, state: State, level: object) -> list[int]:
        """The hint, which never sees the order of the deck."""
        return [] if state.is_over else [self.action_of(state, hinted_move(state))]

    def greedy(self, state: State) -> int:
        return self.action_of(state, dungeon.greedy_move(state))

    def excess(self, puzzle: AnyPuzzle, state: State) -> int | None:
        if puzzle.solution is None:
            return None
        return state.spent - dungeon.replay(puzzle.level, puzzle.solution).state.spent

    def ending(self, state: State) -> str:
        return "won" if state.won else "out_of_oil" if state.is_over else "unfinished"

    def draw(self, state: State) -> str:
        oil = "" if state.oil is None else f", oil {state.oil}, relics {state.carried}"
        deck = len(state.dungeon.tile_deck)
        heading = f"turn {state.turn}, {state.hero.title} to act, deck {deck}{oil}"
        return f"{heading}\n{dungeon.draw_state(state)}"
