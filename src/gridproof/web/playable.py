"""What a game gives the server. Saving, revisions, links and scores are written once, above it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple, Protocol, TypeVar

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict

from gridproof.core.documents import Document
from gridproof.games import GAMES

RunT = TypeVar("RunT")

DAILY = "daily"
"""The mode that every game has. Its seed is the date, as in 20261225."""
IMPORTED = "imported"
"""The mode of a run whose level came from a file, a link or a corpus."""


class Strict(BaseModel):
    """Part of a request. A key that it does not know is an error, since it may be a typo."""

    model_config = ConfigDict(extra="forbid", frozen=True)


@dataclass(frozen=True)
class Start:
    """How a run begins."""

    mode: str
    seed: int
    options: Any
    """An instance of the game's `options_model`."""
    level: Document | None
    """Given in the mode `imported` and no other, and not yet checked by the game."""


class Score(NamedTuple):
    """A result. For each key the server keeps the one with most points."""

    key: str
    title: str
    points: int
    text: str


class Standing(NamedTuple):
    """A run as a menu lists it. A finished run is not offered again."""

    title: str
    finished: bool
    scores: Sequence[Score] = ()


def daily_key(seed: int) -> str:
    """The key under which a won daily puzzle is scored."""
    return f"{DAILY}-{seed}"


class Playable(Protocol[RunT]):
    """A game as the server plays it. Runs are immutable, since threads share them.

    Importing its module loads no kernel. Bad input raises a `GridproofError`.
    """

    modes: tuple[str, ...]
    """With `daily` and `imported` among them. The first is the default."""
    options_model: type[BaseModel]
    """Every field has a default. A link gives values as text."""
    move_model: Any
    """A Pydantic model, or a union of them."""
    hides_nothing: bool
    """Whether a picture of a level may be shown before it is played."""
    router: APIRouter | None
    """Further routes, served under `/api/<game>`."""

    def warm_up(self) -> None:
        """Compile or load the kernels. It runs in the background when the server starts."""

    def begin(self, start: Start) -> RunT:
        """May take seconds, but must bound its work."""

    def play(self, run: RunT, move: Any) -> tuple[RunT, Sequence[Document]]:
        """The run after a move, and events for the page to animate."""

    def hint(self, run: RunT) -> tuple[RunT, Document]:
        """Advice, and the run with the hint counted. May take seconds, but must bound its work."""

    def view(self, run: RunT) -> Document:
        """All that the player sees, with the legal moves, and nothing hidden."""

    def standing(self, run: RunT) -> Standing: ...

    def save(self, run: RunT) -> Document:
        """JSON with a `version`. It never leaves the server."""

    def load(self, saved: Document) -> RunT:
        """Open what this or any earlier release saved."""


AnyPlayable = Playable[Any]


def find_playables() -> dict[str, AnyPlayable]:
    """The games that have a page, in the order of the table of games."""
    modules = {name: f"gridproof.web.games.{name}" for name in GAMES}
    return {name: import_module(path).PLAYABLE for name, path in modules.items() if find_spec(path)}
