"""Hints. They plan from what the player sees, by playing out decks that would look the same.

Fair levels are won by exactly these moves. A test pins them, and with them the quick player's.
"""

from collections import Counter
from collections.abc import Iterator

from gridproof.core.puzzle import Hint
from gridproof.core.random import Random
from gridproof.dungeon.constants import COST_OF_OIL
from gridproof.dungeon.level import thirds
from gridproof.dungeon.moves import Move, write_move
from gridproof.dungeon.rules import apply
from gridproof.dungeon.solve.wording import explain
from gridproof.dungeon.state import State
from gridproof.dungeon.table.tiles import BASIC_DECK, SHAPES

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
    while not state.is_over:
        move = hinted_move(state)
        state, _ = apply(state, move)
        yield move, state


def hinted_move(state: State) -> Move:
    """A hint without its words, for a game that is not over."""
    import numpy as np

    from gridproof.dungeon.solve.records import Table

    # Each playout overwrites the whole deck with a guess, and listing candidates sees only its top.
    table = Table(state)
    table.game["horizon"] = len(state.dungeon.tiles) + _HORIZON
    guesser = _Guesser(state)
    moves = table.candidates(1)
    totals = np.zeros(len(moves), np.int64)
    for guesses, survivors in _ROUNDS:
        if len(moves) == 1:
            break
        costs = table.costs(moves, [[0, *guesser.guess()] for _ in range(guesses)])
        totals += np.minimum(costs, COST_OF_OIL * state.spent + _HOPELESS).sum(axis=1)
        kept = np.argsort(totals, kind="stable")[:survivors]
        moves, totals = moves[kept], totals[kept]
    return table.move(int(moves[0]))


class _Guesser:
    """Deals decks that agree with the view: the placed tiles, the next, and one swapped aside."""

    def __init__(self, state: State) -> None:
        shown = 1 + state.swapped if state.level.is_expedition else 0
        placed = [tile.tile_type for tile in state.dungeon.tiles[1:]]
        self._size = len(state.level.deck)
        self._seen = [*placed, *state.dungeon.tile_deck[:shown]]
        self._seen_relics = [False] * len(placed) + list(state.deck_relics[:shown])
        found = state.carried + len(state.relics) + sum(self._seen_relics)
        self._thirds = thirds(self._size)[found:] if state.level.is_expedition else []
        self._random = Random(state.turn)
        sets, copies = self._size // len(BASIC_DECK), Counter(self._seen)
        self._certain = [tile for tile in BASIC_DECK for _ in range(sets - copies[tile])]
        self._possible = [tile for tile in BASIC_DECK if copies[tile] <= sets]

    def guess(self) -> list[int]:
        """Each card's shape, and then for each whether it carries a relic."""
        unseen = self._size - len(self._seen)
        pool = self._certain + self._random.shuffled(self._possible)
        deck = self._seen + self._random.shuffled(pool[:unseen])
        relics = [*map(int, self._seen_relics), *[0] * unseen]
        for third in self._thirds:
            places = [place for place in third if place >= len(self._seen)]
            if places:
                relics[self._random.choice(places)] = 1
        return [SHAPES[tile_type] for tile_type in deck] + relics
