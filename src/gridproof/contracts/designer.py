"""Designer: rows that a search composes for `design`, where other rows are dealt from a seed.

A game's `designer` part is a second `Game` with the same rules, whose `source` has the settings of
`design` and whose `rows` are a `Designer`. A row's `seed` numbers the search that found it. Both
the settings and the rows hold the designer's version under the key `designer`.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, Protocol

from gridproof.contracts.rows import Rows

MAX_DESIGNED = 1000
Judge = Callable[[Any], str | None]
"""Is shown a pack's levels in turn. It takes each in, or says why the pack cannot hold it."""


class Designer(Rows, Protocol):
    @abstractmethod
    def catalogue(self) -> dict[str, dict[str, str]]:
        """For `--list`: under each heading, the names that a maker may ask for, explained."""

    @abstractmethod
    def judge(self, settings: Any, count: int) -> Judge:
        """For a new pack of `count` levels. It must take in a sound pack in any order."""

    @abstractmethod
    def obstacle(self, settings: Any) -> str:
        """What keeps the search from finding more levels, and what to change."""
