"""A game's fixed levels for the benchmark suite: its optional part `tracks`, a tuple of these."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from gridproof.contracts.columns import Row
from gridproof.core.options import Options


class Track(NamedTuple):
    """Some levels that never change. A track with other levels needs another name."""

    name: str
    about: str
    folder: Path
    """Where the package keeps its rows."""
    base: str | None = None
    """The track from which this one differs in one respect."""
    derive: Callable[[Row, Options], Row] = lambda row, settings: {}
    """The columns that follow from the others with no search, and so need not be shipped."""

    @property
    def file(self) -> Path:
        return self.folder / f"{self.name}.json.xz"
