"""Fair levels: those that a player wins by following the hints, which never see the deck.

Corpora and links name the version of the hints, so nothing here may change its results.
"""

from collections.abc import Callable, Iterator

from gridproof.dungeon.constants import COST_OF_OIL
from gridproof.dungeon.level import Level
from gridproof.dungeon.moves import Move
from gridproof.dungeon.rules import apply, start
from gridproof.dungeon.solve.hints import hinted_move
from gridproof.dungeon.solve.solver import Plan
from gridproof.dungeon.state import State

Watcher = Callable[[State], None]
"""Told of each state on the way, to show progress."""

_QUICK_TRIES = 32
_NEAR = 4
"""The oil by which a try may fall short."""
_LONG_DECK = 25
_GAVE_UP = Plan("gave_up", None, None, None, 0)


def hinted_line(level: Level) -> Iterator[tuple[Move, State]]:
    """Each move of a player who always follows the hint, with the state that it leads to."""
    state = start(level)
    while not state.is_over:
        move = hinted_move(state)
        state, _ = apply(state, move)
        yield move, state


def fair_plan(level: Level, watch: Watcher | None = None) -> Plan:
    """The hints' line, if it wins."""
    if len(level.deck) >= _LONG_DECK and not _is_worth_a_try(level):
        return _GAVE_UP
    moves = []
    for move, state in hinted_line(level):
        moves.append(move)
        if watch is not None:
            watch(state)
    return Plan("solved", tuple(moves), state.spent, state.turn, 0) if state.won else _GAVE_UP


def _is_worth_a_try(level: Level) -> bool:
    """Whether the quick player comes near a win in half of its tries.

    The tries take milliseconds, and on a long deck a lost game of hints takes seconds. This drops
    some levels that the hints would only just win, so short decks do without it.
    """
    from gridproof.dungeon.solve.records import Table

    table = Table(start(level))
    deck = table.true_deck()
    costs = table.costs(table.candidates(1)[:1], [[style, *deck] for style in range(_QUICK_TRIES)])
    usual: int = sorted(costs[0].tolist())[_QUICK_TRIES // 2] // COST_OF_OIL
    return level.oil is None or usual - _NEAR <= level.oil
