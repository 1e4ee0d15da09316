"""Winning lists of moves: by the hints, or by the planner, which knows the deck."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from gridproof.core.arguments import checked
from gridproof.core.options import read_number
from gridproof.core.solving import DEFAULT_TIMEOUT_MS, in_batches
from gridproof.dungeon.constants import NEVER
from gridproof.dungeon.level import Level
from gridproof.dungeon.moves import Move
from gridproof.dungeon.rules import apply, start
from gridproof.dungeon.solve.hints import hinted_line
from gridproof.dungeon.state import State

VERSION = 1
WORK_PER_MS = 250
"""Turns of playout that count as a millisecond. No clock is read, so results never vary."""

_STYLES = (3, 12, 48, 192)
"""Playouts for each candidate move, in the first attempt and in those that follow a failure."""


@dataclass(frozen=True)
class Plan:
    """What a solver found. Giving up does not prove that there is no win."""

    status: Literal["solved", "gave_up"]
    solution: tuple[Move, ...] | None
    par: int | None
    """`State.spent` at the win. It is the best known, and a player may beat it."""
    turns: int | None
    work: int
    """The planner's turns of playout."""
    fair: bool = False
    """Whether the moves were chosen from what a player sees."""

    @property
    def solved(self) -> bool:
        return self.status == "solved"


NO_PLAN = Plan("gave_up", None, None, None, 0)
Watcher = Callable[[State], None]
"""Told of each state on the way, to show progress."""


def follow_hints(state: State, watch: Watcher | None = None) -> Plan:
    """The hints' line, if it wins."""
    moves, end = [], state
    for move, end in hinted_line(state):
        moves.append(move)
        if watch is not None:
            watch(end)
    return Plan("solved", tuple(moves), end.spent, end.turn, 0, True) if end.won else NO_PLAN


class Planner:
    """Plans with the whole deck in view. Every plan has been won under the readable rules."""

    def __init__(self, timeout_ms: int = DEFAULT_TIMEOUT_MS, *, attempts: int = 4) -> None:
        self._styles = _STYLES[: read_number("attempts", attempts, 1, len(_STYLES))]
        self._budget = read_number("timeout_ms", timeout_ms, 0, 10**12) * WORK_PER_MS

    @checked
    def solve(self, level: Level) -> Plan:
        return self.plan(start(level))

    @checked
    def solve_many(self, levels: Iterable[Level], workers: int | None = None) -> list[Plan]:
        """What `solve` gives for each level, on all cores."""
        return in_batches(lambda batch: map(self.solve, batch), list(levels), workers)

    @checked
    def plan(self, state: State) -> Plan:
        """The rest of a game, from any state. After a move of a plan, it finds a win again."""
        if state.won:
            return Plan("solved", (), state.spent, state.turn, 0)
        work = 0
        for styles in () if state.is_over else self._styles:
            moves, used = _attempt(state, styles, self._budget - work)
            work += used
            end = _follow(state, moves)
            if end.won:
                return Plan("solved", moves, end.spent, end.turn, work)
            if work >= self._budget:
                break
        return Plan("gave_up", None, None, None, work)


class Solver(Planner):
    """Follows the hints, which never see the deck. Only where they lose does the planner try."""

    @checked
    def plan(self, state: State) -> Plan:
        fair = follow_hints(state)
        return fair if fair.solved else super().plan(state)


def _attempt(state: State, styles: int, budget: int) -> tuple[tuple[Move, ...], int]:
    """Moves that ignore the oil, and the work done. Out of budget, the best playout stands."""
    from gridproof.dungeon.solve.records import Table

    table = Table(state)
    moves: list[Move] = []
    style = 0
    while not table.game["won"]:
        if not moves or table.game["work"] < budget:
            code, style, cost = table.cheapest(styles)
            if cost == NEVER:
                break
        else:
            code = table.quick_move(style)
        moves.append(table.move(code))
        table.play(code)
    return tuple(moves), int(table.game["work"])


def _follow(state: State, moves: tuple[Move, ...]) -> State:
    for move in moves:
        if state.is_over:
            break
        state, _ = apply(state, move)
    return state
