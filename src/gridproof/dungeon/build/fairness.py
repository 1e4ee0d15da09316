"""Fair levels: those that a player wins by following the hints, which never see the deck.

Corpora and links name the version of the hints, so nothing here may change its results.
"""

from gridproof.dungeon.constants import COST_OF_OIL
from gridproof.dungeon.level import Level
from gridproof.dungeon.rules import start
from gridproof.dungeon.solve.solver import NO_PLAN, Plan, Watcher, follow_hints

_QUICK_TRIES = 32
_NEAR = 4
"""The oil by which a try may fall short."""
_LONG_DECK = 25


def fair_plan(level: Level, watch: Watcher | None = None) -> Plan:
    """The hints' line, if it wins."""
    if len(level.deck) >= _LONG_DECK and not _is_worth_a_try(level):
        return NO_PLAN
    return follow_hints(start(level), watch)


def _is_worth_a_try(level: Level) -> bool:
    """Whether the quick player comes near a win in half of its tries.

    The tries take milliseconds, and on a long deck a lost game of hints takes far longer. This
    drops some levels that the hints would only just win, so short decks do without it.
    """
    from gridproof.dungeon.solve.records import Table

    table = Table(start(level))
    deck = table.true_deck()
    costs = table.costs(table.candidates(1)[:1], [[style, *deck] for style in range(_QUICK_TRIES)])
    usual: int = sorted(costs[0].tolist())[_QUICK_TRIES // 2] // COST_OF_OIL
    return level.oil is None or usual - _NEAR <= level.oil
