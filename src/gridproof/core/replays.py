"""Playing a list of moves, for the games in which every move has its own consequences."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Generic, Protocol, Self, TypeVar

from gridproof.core.errors import counted, located
from gridproof.core.puzzle import MoveT


class _InPlay(Protocol):
    @property
    def status(self) -> str: ...


StateT = TypeVar("StateT", bound=_InPlay)
EventT = TypeVar("EventT")


@dataclass(frozen=True)
class Played(Generic[StateT, MoveT, EventT]):
    """Where a list of moves led. Those after a loss are not played."""

    state: StateT
    moves: tuple[MoveT, ...]
    events_by_move: tuple[tuple[EventT, ...], ...]

    @classmethod
    def of(
        cls,
        state: StateT,
        moves: Iterable[MoveT],
        apply: Callable[[StateT, MoveT], tuple[StateT, Iterable[EventT]]],
    ) -> Self:
        """Raises IllegalMoveError, which names the move and the rule."""
        played, history = [], []
        for number, move in enumerate(moves):
            with located(f"solution[{number}]"):
                state, events = apply(state, move)
            played.append(move)
            history.append(tuple(events))
            if state.status == "lost":
                break
        return cls(state, tuple(played), tuple(history))

    @property
    def events(self) -> tuple[EventT, ...]:
        return tuple(chain.from_iterable(self.events_by_move))

    @property
    def outcome(self) -> str:
        """`won`, `lost` or `unfinished`."""
        return "unfinished" if self.state.status == "playing" else str(self.state.status)

    @property
    def won(self) -> bool:
        return self.outcome == "won"

    def __str__(self) -> str:
        return f"{self.outcome} after {counted(len(self.moves), 'move')}"
