"""Words: a game as text, the optional part that `tasks` needs."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from gridproof.core.documents import Document
from gridproof.core.drawing.picture import Picture
from gridproof.core.options import Options

COORDINATES = "x grows to the east (right) and y to the south (down)."


class Verb(NamedTuple):
    """A word that makes a move out of so many numbers, which may stand before it or after."""

    numbers: int
    move: Callable[..., Any]


class Phrases(NamedTuple):
    """How moves are written."""

    verbs: Mapping[str, Verb]
    """In lower case. The verb "" reads an answer that holds numbers alone."""
    write: Callable[[Any], str]
    fillers: frozenset[str] = frozenset()
    """The game's words that may stand among moves and mean nothing."""


class Outcome(NamedTuple):
    won: bool
    reason: str
    progress: Callable[[], float] = lambda: 0.0
    """For partial credit, from 0 to 1. Doing nothing is 0, and so is trying everything."""


class Question(Protocol):
    """A game's task for one reply. Its subject is a level, or something taken from one."""

    phrases: Phrases

    def pose(self, level: Any) -> Any:
        """The subject of a level, or None if it has none. A subject is its own subject."""
        return level

    @abstractmethod
    def read(self, document: Document) -> Any:
        """A level or a subject."""

    def upgrade(self, stored: Document) -> Document:
        """The `level` of a stored task, saying what its prompt asked if today's asks otherwise."""
        return stored

    @abstractmethod
    def write(self, subject: Any, /) -> Document: ...

    @abstractmethod
    def prompt(self, subject: Any) -> str: ...

    @abstractmethod
    def picture(self, level: Any) -> Picture:
        """The level's subject, with no spoilers."""

    @abstractmethod
    def play(self, subject: Any, moves: Sequence[Any]) -> Outcome:
        """Raises IllegalMoveError."""

    @abstractmethod
    def is_optimal(self, subject: Any, moves: Sequence[Any], /) -> bool | None:
        """For moves that win. None if that is not known."""

    @abstractmethod
    def answer(self, subject: Any, solution: Sequence[Any]) -> Sequence[Any]:
        """Moves that win, given the level's solution."""

    @abstractmethod
    def reasoning(self, subject: Any, answer: Sequence[Any], /) -> str:
        """Lines that lead to what `answer` gave."""


class Words(Protocol):
    """The game as a conversation. No text may depend on what the player cannot see."""

    kinds: tuple[type, ...]
    """The class of its levels, and that of its question's subjects."""
    phrases: Phrases
    question: Question | None = None
    shows_changes: bool = False
    """Whether each line of `show` stands by itself, so that only those that change are repeated."""
    ladder: tuple[Options, ...] = ({},)
    """Settings for ever harder levels, from which a curriculum draws."""
    version: int = 1
    """Goes up when any prompt changes."""

    @abstractmethod
    def rules(self, level: Any) -> str:
        """All the rules that bear on this level, and how each move is written."""

    @abstractmethod
    def show(self, state: Any) -> str: ...

    @abstractmethod
    def outcome(self, state: Any) -> Outcome:
        """How the game stands, over or not."""

    def begin(self, state: Any) -> Any:
        """The state to play from, given the one that the rules start with."""
        return state

    def again(self, state: Any) -> tuple[Any, str] | None:
        """After a try that failed and may be made again: the state to go on from, and a report."""
        return None

    def turns(self, level: Any) -> int:
        """The usual limit, which should be ample for one move a turn."""
        return 100

    def is_optimal(self, state: Any) -> bool | None:
        """For a state that is won. None if that is not known."""
        return None

    def explain(self, state: Any, move: Any) -> str:
        """Why a move is chosen, for the worked solution of a game that has no question."""
        return ""


def listing(heading: str, items: Sequence[object]) -> str:
    """One line of a prompt's lists."""
    return f"{heading}: {'; '.join(map(str, items)) or 'none'}"


def bullets(*lines: object) -> str:
    """Rules as a list, without those that are false because they do not apply."""
    return "\n".join(f"- {line}" for line in lines if line)


def ruled(rows: Sequence[Sequence[str]], xs: Sequence[object], ys: Sequence[object]) -> str:
    """A grid of marks with x above each column and y before each row."""
    span, margin = (max(len(str(label)) for label in labels) for labels in (xs, ("y\\x", *ys)))
    return "\n".join(
        (f"{y:>{margin}} " + " ".join(f"{mark:>{span}}" for mark in row)).rstrip()
        for y, row in [("y\\x", xs), *zip(ys, rows, strict=True)]
    )
