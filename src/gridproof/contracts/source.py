"""Source: a game's settings and its solver, which `solve`, `hint` and every corpus need."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

from gridproof.core.documents import Document
from gridproof.core.errors import GridproofError
from gridproof.core.options import Option, Options, Preset
from gridproof.core.puzzle import Report, SettingsT


class Versions(NamedTuple):
    """Each goes up when its results change."""

    builder: int = 1
    rules: int = 1
    solver: int = 1


class Source(Protocol[SettingsT]):
    options: tuple[Option, ...]
    presets: Mapping[str, Preset] = MappingProxyType({})
    labels: tuple[str, ...] = ("easy", "medium", "hard")
    """Easiest first."""

    @abstractmethod
    def settings(self, *layers: Options) -> SettingsT:
        """Settings that can be pickled. Later layers override earlier. Raises SettingsError."""

    @abstractmethod
    def solve(self, level: Any, timeout_ms: int) -> Report:
        """Fields: `status`, `solution` as a document holds it (or None), and the game's own."""

    @abstractmethod
    def digest(self, level: Any) -> int:
        """64 bits that depend on the layout alone, and not on a symmetry of the game."""

    def describe(self, settings: SettingsT, /) -> Document:
        """Every setting, defaults too, as options from which `settings` makes the same again."""
        return {option.name: str(getattr(settings, option.name)) for option in self.options}

    def versions(self, settings: SettingsT) -> Versions:
        return Versions()

    def advise(self, document: Document) -> Report:
        """A hint for a position, or for the start of a level."""
        raise GridproofError("this game gives no hints; `solve` gives a whole solution")

    def warm_up(self) -> None:
        """Compile or load what `solve` needs, so that it can be timed."""
        return
