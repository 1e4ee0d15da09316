"""Playing a level: place and remove arrows, then press Start."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from gridproof.core.errors import IllegalMoveError, LevelError, quoted
from gridproof.core.grid import DIRECTIONS, Cell
from gridproof.rockets.constants import ACTION_SIDE
from gridproof.rockets.level import Arrow, Level, Stock, grid
from gridproof.rockets.rules import Event, Replay, Start, check_arrows, replay


class Remove(NamedTuple):
    """The move that takes an arrow back."""

    cell: Cell


Move = Arrow | Remove | Start


@dataclass(frozen=True, eq=False)
class State:
    """A level in play. `result` is the run, once Start has been pressed.

    `arrows` are in the order of their placing, which equal states need not share.
    """

    level: Level
    arrows: tuple[Arrow, ...] = ()
    result: Replay | None = None

    @property
    def status(self) -> Literal["playing", "won", "lost"]:
        return "playing" if self.result is None else self.result.outcome

    @property
    def arrows_left(self) -> int:
        return self.level.budget - len(self.arrows)

    @property
    def stock_left(self) -> Stock:
        """How many more arrows of each direction could be placed."""
        pairs = zip(self.level.stock, Stock.of(self.arrows), strict=True)
        return Stock(*(min(given - used, self.arrows_left) for given, used in pairs))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._position == other._position

    def __hash__(self) -> int:
        return hash(self._position)

    @property
    def _position(self) -> tuple[Level, frozenset[Arrow], bool]:
        return self.level, frozenset(self.arrows), self.result is None


def start(level: Level) -> State:
    return State(level)


def legal_placements(level: Level, placed: tuple[Arrow, ...]) -> list[Arrow]:
    """Every arrow that could be added to those placed."""
    taken = {*level.rockets, *level.holes, *(arrow.cell for arrow in placed)}
    stock = State(level, placed).stock_left
    arrows = [*_arrows(level.width, level.height)]
    for x, y in sorted(taken, key=lambda cell: (cell.y, cell.x), reverse=True):
        first = len(DIRECTIONS) * (y * level.width + x)
        del arrows[first : first + len(DIRECTIONS)]
    return arrows if min(stock) > 0 else [one for one in arrows if stock[one.direction] > 0]


@lru_cache(maxsize=32)
def _arrows(width: int, height: int) -> tuple[Arrow, ...]:
    return tuple(Arrow(*side) for side in grid(width, height).sprites)


def legal_moves(state: State) -> list[Move]:
    if state.result is not None:
        return []
    removals = [Remove(arrow.cell) for arrow in state.arrows]
    return [*legal_placements(state.level, state.arrows), *removals, Start()]


def apply(state: State, move: Move) -> tuple[State, tuple[Event, ...]]:
    """The next state, and the run's events if the move is Start. Raises IllegalMoveError."""
    if state.result is not None:
        raise IllegalMoveError("Start has been pressed, so nothing more can be changed")
    if isinstance(move, Start):
        result = replay(state.level, state.arrows)
        return replace(state, result=result), result.events
    if isinstance(move, Remove):
        kept = tuple(arrow for arrow in state.arrows if arrow.cell != move.cell)
        if len(kept) == len(state.arrows):
            raise IllegalMoveError(f"there is no arrow at {move.cell}")
        return replace(state, arrows=kept), ()
    try:
        arrows = check_arrows(state.level, (*state.arrows, move), "arrows")
    except LevelError as error:
        raise IllegalMoveError(str(error)) from None
    return replace(state, arrows=arrows), ()


def action_side(level: Level) -> int:
    """The side S of the square grid that numbers this level's actions."""
    return max(ACTION_SIDE, level.width, level.height)


def action_of(move: Arrow | Start, side: int = ACTION_SIDE) -> int:
    """`(direction * S + y) * S + x` for an arrow, and `4 * S * S` for Start."""
    if isinstance(move, Start):
        return 4 * side * side
    return (move.direction * side + move.cell.y) * side + move.cell.x


def move_of(action: int, side: int = ACTION_SIDE) -> Arrow | Start:
    """The inverse of `action_of`."""
    if not 0 <= action <= 4 * side * side:
        raise IllegalMoveError(f"actions run from 0 to {4 * side * side}, not {quoted(action)}")
    direction, place = divmod(int(action), side * side)
    if direction == len(DIRECTIONS):
        return Start()
    return Arrow(Cell(place % side, place // side), DIRECTIONS[direction])
