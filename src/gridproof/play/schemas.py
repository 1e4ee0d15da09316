"""The shapes of requests and answers that all games share, as /openapi.json publishes them."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from gridproof.contracts.playable import Strict
from gridproof.core.constants import MAX_SEED
from gridproof.core.processes import IN_BROWSER

Seed = Annotated[int, Field(ge=0, le=MAX_SEED)]
Count = Annotated[int, Field(ge=0, le=2**31)]


class _Answer(BaseModel):
    """It only describes, so a published site never pays for building it."""

    model_config = ConfigDict(defer_build=IN_BROWSER)


class AtRevision(Strict):
    revision: Count = Field(description="The revision that the caller last saw.")


class Origin(_Answer):
    """What begins the same run again, unless its level was imported."""

    mode: str
    seed: int
    options: dict[str, Any]


class Source(_Answer):
    """How the player came by a run. Keys that do not apply are left out."""

    link: bool = Field(False, description="Its scores are kept apart from the player's own.")
    replay: bool = Field(False, description="The player knew its board already.")
    draft: str | None = Field(None, description="It is a trial of this level of the editor.")
    corpus: str | None = None
    row: int | None = None
    campaign: str | None = None
    number: int | None = Field(None, description="Where its level stood when it was opened.")
    level: str | None = Field(None, description="The id of the campaign's level.")
    file: str | None = None
    hints: int = Field(0, description="How many of the maker's hints it has had.")


class Place(_Answer):
    """Where a run's level now stands in its campaign."""

    key: str
    is_opened: bool = Field(description="Whether it is the campaign that was given to `play`.")
    title: str
    colours: dict[str, str]
    chapter: str
    number: int
    count: int
    name: str
    tip: str
    hints: list[str] = Field(description="Those of the maker's that have been asked for.")
    hints_left: int
    file: str = Field(description="The name under which an editor saves the level.")
    is_edited: bool = Field(description="Whether its file now holds another level.")


class Snapshot(_Answer):
    id: str
    revision: int
    origin: Origin
    source: Source
    place: Place | None
    title: str
    finished: bool
    view: dict[str, Any] = Field(description="What the player sees, and nothing hidden.")
    hint: dict[str, Any] | None = Field(description="The latest hint, until the next move.")


class Moved(Snapshot):
    events: list[dict[str, Any]]


class Hinted(Snapshot):
    hint: dict[str, Any] | None = Field(description="Null for a maker's hint, which is in `place`.")


class Helped(Strict):
    level: dict[str, Any]


class Done(_Answer):
    """There is nothing more to say."""


class Unfinished(_Answer):
    id: str
    revision: int
    origin: Origin
    source: Source
    title: str
    updated: float = Field(description="When it was last played, in seconds since 1970.")


class Best(_Answer):
    key: str
    title: str
    points: int
    text: str


class Progress(_Answer):
    game: str
    about: str
    ready: bool = Field(description="False while the game's kernels are being compiled.")
    working: str = Field(description="How far slow work has come, or empty.")
    options: list[str] = Field(description="The names of the options that a run may have.")
    daily_seed: int
    daily_done: bool
    daily_seconds: float = Field(description="How long it is until the next day's puzzle.")
    unfinished: list[Unfinished]
    bests: list[Best]
    campaign: str | None = Field(description="The key of the campaign that was given to `play`.")


class Menu(_Answer):
    games: list[Progress]
    corpus: str | None = Field(description="The name of the file given to `play --corpus`.")
    visitors: bool = Field(description="Whether each browser has saves of its own.")


class Access(_Answer):
    other_devices: int
    has_code: bool


class Code(Strict):
    code: str = Field(max_length=60, description="Case, spaces and dashes do not matter.")


class Cause(_Answer):
    code: str
    message: str
    plain: str | None = Field(None, description="For a player, if the message names a field.")


class Refusal(_Answer):
    error: Cause
    run: Snapshot | None = Field(None, description="With `stale`: the run as it now is.")


REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal, "description": description}
    for status, description in {
        400: "The body cannot be parsed.",
        403: "The Host or the Origin is not this server's.",
        404: "There is no such thing.",
        409: "The revision is stale. Nothing was changed.",
        413: "The body is too large.",
        422: "Bad input or an illegal move. Nothing was changed.",
        429: "The solver is busy, or a visitor has reached a limit.",
        507: "The saved games cannot be read or written. Nothing was changed.",
    }.items()
}
