"""What the three sources of tries share: a policy, a file of predictions, and a model's replies."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from gridproof.contracts.encoding import AnyPuzzle, Encoding
from gridproof.core.documents import Document
from gridproof.corpus.read.levels import Levels
from gridproof.corpus.read.records import Entry


class Task(NamedTuple):
    """A row to be solved."""

    row: int
    entry: Entry
    puzzle: AnyPuzzle


class Attempt(NamedTuple):
    """`state` is where play ended. Where it never came to an end, `ending` says why."""

    state: Any
    answer: Any
    ending: str | None = None
    problem: str | None = None
    verdicts: Counter[str] | None = None
    """Where a level may have several tries: how many ended in each way."""
    optimal: int = 0


Judge = Callable[[Sequence[Task]], Sequence[Attempt | None]]
"""Plays some rows. None leaves a row out, as one that asks nothing."""


class Tries(ABC):
    name: str
    is_numbered = True
    """Whether its tries are made of an environment's observations and actions."""
    ignored = 0
    """Answers for levels that were not selected."""

    def prepare(self, corpora: Mapping[str, Levels], is_whole: bool) -> list[str]:
        """Get ready for these tracks, and give the problems that belong to none of their rows.

        Unless they are whole, an answer for none of them may well be for a track that was left out.
        """
        return []

    @abstractmethod
    def judge(self, track: str, encoding: Encoding | None) -> Judge: ...

    def facts(self, levels: Levels) -> Document:
        """What a report says besides the name."""
        return {}
