"""What a game gives its pages. Saving, revisions, links and scores are written once, above it."""

import inspect
from abc import abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from gridproof.contracts.campaigning import Campaigning
from gridproof.core.documents import Document
from gridproof.core.errors import LevelError, quoted
from gridproof.core.processes import IN_BROWSER

RunT = TypeVar("RunT")
Report = Callable[[str], None]
"""Tells the waiting player, in a sentence, how far slow work has come."""

DAILY = "daily"
"""The mode that every game has. Its seed is the date, as in 20261225."""
IMPORTED = "imported"
"""The mode of a run whose level came from a file, a link, a corpus or a campaign."""


class Strict(BaseModel):
    """Part of a request. A key that it does not know is an error, since it may be a typo."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=IN_BROWSER)


class Upload(Strict):
    """A level file in any format that `solve` reads."""

    name: str = Field("level", max_length=255)
    data: str = Field(description="The file's bytes, in Base64.")
    options: dict[str, str] = Field(
        default_factory=dict,
        description="The flags of `solve`, such as `format`. Of several levels, `row` picks one.",
    )


class Route(NamedTuple):
    """A function that the server offers under `/api/<game>`, with its docstring as the help."""

    path: str
    answer: Callable[..., Document]
    body: type[BaseModel] | None = None
    """With one, the route is a POST that may take seconds. An `Upload` arrives as a document."""
    answer_model: Any = dict[str, Any]
    is_long: bool = False
    """If so, `answer` also gets `stop()`, true once the caller has hung up, and a `Report`."""


class Stage(NamedTuple):
    """Where a level stands in its campaign."""

    number: int
    is_last: bool
    adventure: Any
    """Its `adventure` table, with what it takes over from its chapter and its campaign."""
    before: Any = None
    """The player's latest win on the nearest earlier level, as a run."""


class Start(NamedTuple):
    """How a run begins. `level` comes in the mode `imported` and no other."""

    mode: str
    seed: int
    options: Any
    level: Document | None
    report: Report = lambda sentence: None
    solution: Sequence[Any] | None = None
    """The moves that came with `level`, if any. Nothing has checked that they win."""
    stage: Stage | None = None


class Score(NamedTuple):
    """A result. For each key the server keeps the one with most points, or a day's first."""

    key: str
    title: str
    points: int
    text: str


class Standing(NamedTuple):
    """A run as a menu lists it. A finished run is not offered again."""

    title: str
    finished: bool
    scores: Sequence[Score] = ()


class Builder(NamedTuple):
    """The option that says how a seed becomes a board. Its default is the current way."""

    option: str
    modes: tuple[str, ...]
    """A run of these modes always names its builder, so that its link keeps its board."""


class Playable(Protocol[RunT]):
    """A game as the server plays it. Runs are immutable, since threads share them.

    Importing its module loads no kernel. Bad input raises a `GridproofError`.
    """

    modes: tuple[str, ...]
    """With `daily` and `imported` among them. The first is the default."""
    move_model: Any
    """A union of Pydantic models, which differ in their `kind`."""
    options_model: type[BaseModel] = Strict
    """Every field has a default. A link gives values as text."""
    builder: Builder = Builder("", ())
    offers_pictures: bool = False
    """Whether the corpus browser may show a level's picture, which must give nothing away."""
    routes: tuple[Route, ...] = ()
    campaigning: Campaigning = Campaigning()
    old_modes: tuple[str, ...] = ()
    """Those by which stored links, runs and scores name a campaign that is now a file."""

    @property
    def pages(self) -> Path:
        """The folder that is served at `/static/<game>`."""
        return Path(inspect.getfile(type(self))).with_name("pages")

    def editor_routes(self) -> Sequence[Route]:
        """More routes, which a maker's published game leaves out, with the code behind them."""
        return ()

    def warm_up(self) -> None:
        """Call every kernel that a request can reach.

        A server does so in the background as it starts, and `publish` carries no other kernel.
        """
        self.hint(self.begin(Start(self.modes[0], 0, self.options_model(), None)))

    @abstractmethod
    def begin(self, start: Start) -> RunT:
        """May take seconds, but must bound its work. Players who ask alike share the result."""

    @abstractmethod
    def play(self, run: RunT, move: Any, /) -> tuple[RunT, Sequence[Document]]:
        """The run after a move, and events for the page to animate."""

    @abstractmethod
    def hint(self, run: RunT, /) -> tuple[RunT, Document]:
        """Advice, and the run with the hint counted. May take seconds, but must bound its work."""

    @abstractmethod
    def view(self, run: RunT, /) -> Document:
        """All that the player sees, with the legal moves, and nothing hidden."""

    @abstractmethod
    def standing(self, run: RunT, /) -> Standing: ...

    def view_in(self, run: RunT, place: Document, /) -> Document:
        """The view of a campaign's level, with its number, name and tip."""
        return self.view(run)

    def stars(self, run: RunT, /) -> int:
        """What a campaign shows for this run: 0 until it is won, and then 1 to 3."""
        return (3 - self.is_helped(run)) * (self.view(run).get("status") == "won")

    @abstractmethod
    def level(self, run: RunT, /) -> Any:
        """The level in play. The server remembers those on which a player has had help."""

    @abstractmethod
    def is_helped(self, run: RunT, /) -> bool: ...

    @abstractmethod
    def helped(self, run: RunT, /) -> RunT:
        """The run of a player who knows its level, and so earns nothing for going without hints."""

    @abstractmethod
    def save(self, run: RunT, /) -> Document:
        """JSON with a `version`. It never leaves the server."""

    @abstractmethod
    def load(self, saved: Document, /) -> RunT:
        """Open what `save` wrote."""

    def upgrade_save(self, saved: Document, /) -> Document:
        """What any release saved, as `save` would write it."""
        return saved

    def upgrade_options(self, mode: str, options: Document, /) -> Document:
        """The options of a run or a shared link, with what the release that made it left unsaid."""
        return options

    def upgrade_mode(self, mode: str, number: int, /) -> Document:
        """The `campaign`, `number` and `level` id of a puzzle in one of the `old_modes`."""
        raise LevelError(f"{quoted(mode)} was never a campaign")


def level_key(level_id: str) -> str:
    """The key under which a campaign's level is scored, wherever it stands."""
    return f"level-{level_id}"


def daily_key(seed: int) -> str:
    """The key under which a won daily puzzle is scored."""
    return f"{DAILY}-{seed}"


def check_version(saved: Document, latest: int) -> None:
    """Refuse a saved run that this release cannot read."""
    if (version := saved.get("version")) not in range(1, latest + 1):
        raise LevelError(
            f"version {quoted(version)} is of a later release; it needs a newer Gridproof"
        )
