"""What to build, and how much oil that earns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, cast

from gridproof.core.errors import LevelError, SettingsError
from gridproof.core.options import (
    Options,
    Preset,
    Span,
    SpanLike,
    merge_options,
    read_choice,
    read_flag,
    read_span,
)
from gridproof.core.settings import FLAG, Declared, Kind, number
from gridproof.dungeon.constants import HINTS_VERSION, MAX_HEROES, MAX_TILES, MIN_TILES
from gridproof.dungeon.level import EXPEDITION, FIRST_STEPS, SCENARIOS, SOLO
from gridproof.dungeon.table.heroes import read_party
from gridproof.dungeon.table.tiles import BASIC_DECK

DIFFICULTIES = ("easy", "normal", "hard")

PRESETS = {
    "mixed": Preset(
        "Every party size and difficulty, with 12 to 20 tiles.",
        {"heroes": "1-5", "tiles": "12-20", "difficulty": ",".join(DIFFICULTIES)},
    ),
    "varied": Preset(
        "Assorted parties, with 12 to 24 tiles and every difficulty.",
        {
            "heroes": "1-5",
            "tiles": "12-24",
            "difficulty": ",".join(DIFFICULTIES),
            "assorted": True,
        },
    ),
}

_OIL = {
    "easy": ((22, 55), (25, 58), (28, 62), (31, 66), (34, 72)),
    "normal": ((18, 47), (21, 49), (23, 53), (25, 57), (28, 61)),
    "hard": ((15, 41), (18, 44), (20, 48), (21, 51), (23, 55)),
}
"""For one to five heroes, the oil for the smallest deck and for the largest."""


def oil_for(heroes: int, tiles: int, difficulty: str) -> int:
    """The oil of a built expedition, which rises evenly with the size of the deck."""
    least, most = _OIL[difficulty][heroes - 1]
    span = MAX_TILES - MIN_TILES
    return least + ((most - least) * (tiles - MIN_TILES) + span // 2) // span


def _words(value: object) -> list[str]:
    if isinstance(value, list | tuple):
        return [str(item) for item in value]
    return re.split(r"[,\s]+", str(value).strip())


def _read_scenario(name: str, value: object) -> str:
    return read_choice(name, str(value).replace("_", "-"), SCENARIOS)


def _read_heroes(name: str, value: object) -> Span | tuple[str, ...]:
    if not any(word.strip()[:1].isalpha() for word in _words(value)):
        return read_span(name, value, 1, MAX_HEROES)
    try:
        return read_party(_words(value))
    except LevelError as error:
        raise SettingsError(f"--heroes takes a number, a range or names: {error}") from None


def _read_tiles(name: str, value: object) -> Span:
    """The limits depend on the scenario, so `Settings` holds the tiles to them."""
    return read_span(name, value, 0, 10**18)


def _read_difficulties(name: str, value: object) -> tuple[str, ...]:
    chosen = {read_choice(name, word, DIFFICULTIES) for word in _words(value) or [""]}
    return tuple(difficulty for difficulty in DIFFICULTIES if difficulty in chosen)


@dataclass(frozen=True, eq=False, kw_only=True)
class Settings(Declared):
    """Where a setting allows several values, each seed draws one of them."""

    scenario: Annotated[str, Kind(_read_scenario, "NAME"), "expedition or first-steps"] = EXPEDITION
    heroes: Annotated[
        SpanLike | Sequence[str],
        Kind(_read_heroes, "N"),
        "1 to 5, a range, or names like quinn,orrin",
    ] = 1
    tiles: Annotated[
        SpanLike | None, Kind(_read_tiles, "N"), "An expedition's deck, 12 to 40 (default 12)"
    ] = None
    difficulty: Annotated[
        str | Sequence[str] | None,
        Kind(_read_difficulties, "NAME"),
        "easy, normal, hard, or a list like easy,hard (default normal)",
    ] = None
    builder: Annotated[int, number(1, 1), "The builder's version"] = 1
    assorted: Annotated[bool, FLAG, "Each seed draws which heroes come, unless named"] = False
    fair: Annotated[
        int,
        Kind(lambda name, value: HINTS_VERSION if read_flag(name, value) else 0),
        "Keep only levels that the hints win, and store their moves",
    ] = True
    """Once read, the version of the hints that must win each level, or 0."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.scenario == EXPEDITION:
            read_span("tiles", self.deck_sizes, MIN_TILES, MAX_TILES)
        elif self.party_sizes != (1, 1) or self.party not in (None, SOLO) or self.assorted:
            raise SettingsError("first-steps is for Quinn alone; leave out --heroes and --assorted")
        elif self.deck_sizes != (len(BASIC_DECK), len(BASIC_DECK)):
            raise SettingsError(f"first-steps has 8 tiles, not {self.tiles}; leave out --tiles")
        elif self.difficulties != DIFFICULTIES[:1]:
            raise SettingsError(
                "first-steps burns no oil, so it is always easy; leave out --difficulty"
            )

    def complete(self) -> dict[str, Any]:
        return super().complete() | {
            "heroes": ",".join(self.party) if self.party else self.heroes,
            "tiles": self.deck_sizes,
            "difficulty": ",".join(self.difficulties),
        }

    @property
    def party(self) -> tuple[str, ...] | None:
        """The heroes, if they were named. Otherwise the first so many, or any if `assorted`."""
        return None if isinstance(self.heroes, Span) else cast(tuple[str, ...], self.heroes)

    @property
    def party_sizes(self) -> Span:
        return Span(len(self.party), len(self.party)) if self.party else cast(Span, self.heroes)

    @property
    def deck_sizes(self) -> Span:
        usual = MIN_TILES if self.scenario == EXPEDITION else len(BASIC_DECK)
        return cast(Span, self.tiles or Span(usual, usual))

    @property
    def difficulties(self) -> tuple[str, ...]:
        return tuple(self.difficulty or ["normal" if self.scenario == EXPEDITION else "easy"])


OPTIONS = Settings.options()


def from_options(*layers: Options) -> Settings:
    """Later layers override earlier ones."""
    return Settings(**merge_options("dungeon", OPTIONS, layers, _displaced))


def _displaced(layer: Options) -> list[str]:
    """First steps has one party and one deck, so earlier layers' choices give way to it."""
    is_first = _read_scenario("scenario", layer.get("scenario") or EXPEDITION) == FIRST_STEPS
    return ["heroes", "tiles", "difficulty", "assorted"] if is_first else []
