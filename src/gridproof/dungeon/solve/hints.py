"""Hints. They plan from what the player sees, by playing out decks that would look the same.

Fair levels are won by exactly these moves. A test pins them, and with them the quick player's.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gridproof.core.puzzle import Hint
from gridproof.dungeon.constants import COST_OF_OIL
from gridproof.dungeon.moves import Move, write_move
from gridproof.dungeon.rules import apply
from gridproof.dungeon.solve.wording import explain
from gridproof.dungeon.state import State

if TYPE_CHECKING:
    from gridproof.dungeon.solve.records import Table

_ROUNDS = ((8, 10), (24, 4), (48, 1))
"""In each round, the decks that are guessed and the moves that go through."""
_HORIZON = 8
"""Tiles to look ahead. Farther on, luck drowns the difference between one move and another."""
_HOPELESS = 200
"""What a playout that never ends counts as, so that one of them does not decide a hint."""


def hint(state: State) -> Hint[Move]:
    """The move that spends least on average, and a sentence about it."""
    if state.is_over:
        return Hint(None, f"The game is over: it was {state.status}.", {"move": None})
    move = hinted_move(state)
    return Hint(move, explain(state, move), {"move": write_move(move)})


def hinted_line(state: State) -> Iterator[tuple[Move, State]]:
    """Each move of a player who always follows the hint, with the state that it leads to."""
    from gridproof.dungeon.solve.records import Table

    table = Table(state)
    while not state.is_over:
        code = _hinted_code(table, state)
        move = table.move(code)
        table.play(code)
        state, _ = apply(state, move)
        yield move, state


def hinted_move(state: State) -> Move:
    """A hint without its words, for a game that is not over."""
    from gridproof.dungeon.solve.records import Table

    table = Table(state)
    return table.move(_hinted_code(table, state))


def _hinted_code(table: Table, state: State) -> int:
    import numpy as np

    from gridproof.dungeon.solve.records import guessed_trials

    # Each playout overwrites the whole deck with a guess, and listing candidates sees only its top.
    table.game["horizon"] = len(state.dungeon.tiles) + _HORIZON
    moves, trials = table.candidates(1), guessed_trials(state, sum(n for n, _ in _ROUNDS))
    totals = np.zeros(len(moves), np.int64)
    for guesses, survivors in _ROUNDS:
        if len(moves) == 1:
            break
        costs, trials = table.costs(moves, trials[:guesses]), trials[guesses:]
        totals += np.minimum(costs, COST_OF_OIL * state.spent + _HOPELESS).sum(axis=1)
        kept = np.argsort(totals, kind="stable")[:survivors]
        moves, totals = moves[kept], totals[kept]
    return int(moves[0])
