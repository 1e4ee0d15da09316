"""What a player can do, and what can happen as a result."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from operator import index
from typing import Literal

from gridproof.core.errors import IllegalMoveError, quoted
from gridproof.core.grid import Cell


class Action(StrEnum):
    """The first six name a cell. Those from HINT on belong to a run, not to a board."""

    DIG = "dig"
    FLAG = "flag"
    UNFLAG = "unflag"
    CHORD = "chord"
    MAP = "map"
    PICK = "pick"
    ENTER = "enter"
    LEAVE = "leave"
    EXIT = "exit"
    HINT = "hint"
    NEXT = "next"
    CONTINUE = "continue"
    BUY_MAP = "buy_map"
    BUY_PICK = "buy_pick"
    SELL_GEM = "sell_gem"


CELL_ACTIONS = frozenset(list(Action)[:6])
_ACTIONS = {action.value: action for action in Action}


@dataclass(frozen=True, init=False)
class Move:
    """`Move("dig", (2, 3))`, `Move("exit")`. A step of a deduction chain also says why."""

    action: Action
    cell: Cell | None
    tier: int = field(compare=False)
    """The tier of the deduction behind the move, or 0."""
    clues: tuple[Cell, ...] = field(compare=False)
    """The numbers that force it. At tier 3 there may be none: the whole position does."""

    def __init__(
        self,
        action: Action | str,
        cell: tuple[int, int] | None = None,
        tier: int = 0,
        clues: tuple[Cell, ...] = (),
    ) -> None:
        known = _ACTIONS.get(action) if isinstance(action, str) else None
        if known is None:
            raise IllegalMoveError(f"{quoted(action)} is not one of {', '.join(Action)}")
        if (cell is not None) != (known in CELL_ACTIONS):
            raise IllegalMoveError(f"{known} {'needs a' if cell is None else 'takes no'} cell")
        place = None if cell is None else _as_cell(cell)
        vars(self).update(action=known, cell=place, tier=tier, clues=clues)

    def __str__(self) -> str:
        return str(self.action) if self.cell is None else f"{self.action} {self.cell}"


def _as_cell(pair: tuple[int, int]) -> Cell:
    try:
        x, y = pair
        return Cell(index(x), index(y))
    except (TypeError, ValueError):
        raise IllegalMoveError(f"a cell is two whole numbers, not {quoted(pair)}") from None


EventKind = Literal[
    "opened",
    "treasure",
    "chest",
    "gem",
    "door",
    "trap",
    "disarmed",
    "flagged",
    "unflagged",
    "item_used",
    "exit_unlocked",
    "cleared",
    "entered",
    "left",
    "won",
    "lost",
    "hinted",
    "medal",
    "gift",
    "shop",
    "bought",
    "sold",
    "continued",
    "level",
]


@dataclass(frozen=True)
class Event:
    """Something that happened, in order. docs/forest.md lists what each kind carries."""

    kind: EventKind
    cell: Cell | None = None
    value: int = 0
    """The number shown, the coins paid or the lives lost."""
    distance: int = 0
    """How many steps a flood took to get here, for drawing it as a ripple."""
    name: str = ""
    """Which item, medal or kind of trap."""
