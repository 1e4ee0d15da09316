"""What a game adds to campaigns. The file, its checks and its pages are written once, above it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

from pydantic import BaseModel, ConfigDict

from gridproof.core.errors import SettingsError
from gridproof.core.options import Options
from gridproof.core.puzzle import Puzzle, Report

NEAR_COPY = 0.7


class Table(BaseModel):
    """A table of a campaign file. A key that it does not know is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class Likeness(Protocol):
    def is_near_copy(self, other: Any, /) -> bool: ...


class Layout(NamedTuple):
    """What a player would recognise in a level, as it stands and then in each other turn."""

    images: Sequence[frozenset[Any]]

    def is_near_copy(self, other: "Layout") -> bool:
        theirs = other.images[0]
        return bool(theirs) and any(
            len(image & theirs) >= NEAR_COPY * len(image | theirs) for image in self.images
        )


class Starter(NamedTuple):
    """What `new` puts in a campaign. It designs the levels whose files are not given."""

    levels: str = ""
    """The `[[chapter.level]]` tables."""
    files: Mapping[str, str] = MappingProxyType({})
    tables: str = ""
    """Any that come before the chapters."""


class Campaigning:
    """A game with none of its own can still play, verify and draw a campaign."""

    adventure: type[Table] = Table
    """The keys of an `adventure` table. With any, a level begins with what the last one left."""
    emblems: tuple[str, ...] = ()
    """The pictures that the game's page has for a chapter."""
    design_files: tuple[str, ...] = ()
    """The keys of a `design` table that name a file. `make` gets them as paths."""
    starter: Starter = Starter()

    def shipped(self) -> Sequence[Path]:
        """The game's own campaign files, in the order of its lobby."""
        return ()

    def make(self, settings: Options, seed: int) -> Puzzle[Any, Any]:
        """The level that a `design` table asks for."""
        raise SettingsError("this game's levels cannot be made from a design table")

    def drawing(self, puzzle: Puzzle[Any, Any]) -> str | None:
        """The level as text that a maker can edit, if the game reads such text."""
        return None

    def difficulty(self, level: Any, solved: Report) -> float | None:
        """On a scale where players feel a rise of 2 as a wall."""
        return None

    def likeness(self, level: Any) -> Likeness:
        return Layout([frozenset()])
