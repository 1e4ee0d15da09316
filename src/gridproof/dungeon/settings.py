"""What to build, and how much oil that earns."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import InitVar, dataclass, field

from gridproof.core.documents import Document
from gridproof.core.errors import LevelError, SettingsError, quoted
from gridproof.core.options import (
    Option,
    Options,
    Origin,
    Preset,
    Span,
    SpanLike,
    merge_options,
    read_choice,
    read_flag,
    read_number,
    read_span,
    replaceable,
)
from gridproof.dungeon.constants import HINTS_VERSION, MAX_HEROES, MAX_TILES, MIN_TILES
from gridproof.dungeon.level import EXPEDITION, FIRST_STEPS, SCENARIOS, SOLO
from gridproof.dungeon.table.heroes import read_party
from gridproof.dungeon.table.tiles import BASIC_DECK

DIFFICULTIES = ("easy", "normal", "hard")

OPTIONS = (
    Option("scenario", "expedition (the default) or first-steps.", "NAME"),
    Option("heroes", "1 to 5, a range, or names like quinn,orrin. Default 1.", "N"),
    Option("tiles", "Tiles in an expedition's deck, 12 to 40. Default 12.", "N"),
    Option("difficulty", "easy, normal (the default), hard, or a list like easy,hard.", "NAME"),
    Option("assorted", "Each seed draws which heroes come, unless they are named."),
    Option("fair", "Keep only levels that the hints win, and store their moves."),
    Option("builder", "The builder's version. Only 1 exists.", "N"),
)
PRESETS = {
    "mixed": Preset(
        "Every party size and difficulty, with 12 to 20 tiles.",
        {"heroes": "1-5", "tiles": "12-20", "difficulty": ",".join(DIFFICULTIES)},
    ),
    "varied": Preset(
        "Fair, with assorted parties, 12 to 24 tiles and every difficulty.",
        {
            "heroes": "1-5",
            "tiles": "12-24",
            "difficulty": ",".join(DIFFICULTIES),
            "assorted": True,
            "fair": True,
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


@dataclass(frozen=True, init=False)
class Settings:
    """Where a setting allows several values, each seed draws one of them."""

    scenario: str
    heroes: Span
    party: tuple[str, ...] | None
    """The heroes, if they were named. Otherwise the first so many, or any if `assorted`."""
    tiles: Span
    difficulties: tuple[str, ...]
    builder: int
    assorted: bool
    fair: int
    """The version of the hints that must win each level, or 0. True stands for version 1."""
    _origin: InitVar[Origin] = field(default=None, kw_only=True)

    @replaceable(party="heroes", difficulties="difficulty")
    def __init__(
        self,
        *,
        scenario: str = EXPEDITION,
        heroes: SpanLike | Sequence[str] = 1,
        tiles: SpanLike | None = None,
        difficulty: str | Sequence[str] | None = None,
        builder: int | str = 1,
        assorted: bool = False,
        fair: bool | int = False,
    ) -> None:
        scenario = read_choice("scenario", str(scenario).replace("_", "-"), SCENARIOS)
        party = _read_names(heroes)
        count = read_span("heroes", len(party) if party else heroes, 1, MAX_HEROES)
        levels: tuple[str, ...]
        if scenario == FIRST_STEPS:
            _check_first_steps(count, party, tiles, difficulty)
            deck, levels = Span(len(BASIC_DECK), len(BASIC_DECK)), DIFFICULTIES[:1]
        else:
            deck = read_span("tiles", MIN_TILES if tiles is None else tiles, MIN_TILES, MAX_TILES)
            levels = _read_difficulties("normal" if difficulty is None else difficulty)
        self.__dict__.update(
            scenario=scenario,
            heroes=count,
            party=party,
            tiles=deck,
            difficulties=levels,
            builder=read_number("builder", builder, 1, 1),
            assorted=read_flag("assorted", assorted),
            fair=read_number(
                "fair", int(fair) if isinstance(fair, bool) else fair, 0, HINTS_VERSION
            ),
        )
        if scenario == FIRST_STEPS and (self.fair or self.assorted):
            raise SettingsError(
                "first-steps is for Quinn, who cannot lose it; leave out --fair and --assorted"
            )

    def options(self) -> Document:
        """Keyword arguments, fit for JSON, that make these settings again."""
        return {
            "scenario": self.scenario,
            "heroes": ",".join(self.party) if self.party else str(self.heroes),
            "tiles": str(self.tiles),
            "difficulty": ",".join(self.difficulties),
            "builder": self.builder,
            "assorted": self.assorted,
            "fair": self.fair,
        }


def from_options(*layers: Options) -> Settings:
    """Later layers override earlier ones."""
    return Settings(**merge_options("dungeon", OPTIONS, layers, _displaced))


def to_options(settings: Settings) -> Document:
    return settings.options()


def _displaced(layer: Options) -> list[str]:
    # First steps has one party and one deck, so earlier layers' choices give way to it.
    if Settings(scenario=layer.get("scenario", EXPEDITION)).scenario == FIRST_STEPS:
        return [option.name for option in OPTIONS]
    # For these two, None has always undone a preset's choice, and a seed's board may not change.
    return [name for name in ("tiles", "difficulty") if name in layer]


def _read_names(heroes: object) -> tuple[str, ...] | None:
    words = _words(heroes)
    if not any(word.strip()[:1].isalpha() for word in words):
        return None
    try:
        return read_party(words)
    except LevelError as error:
        raise SettingsError(f"--heroes takes a number, a range or names: {error}") from None


def _read_difficulties(value: object) -> tuple[str, ...]:
    chosen = {read_choice("difficulty", word, DIFFICULTIES) for word in _words(value) or [""]}
    return tuple(difficulty for difficulty in DIFFICULTIES if difficulty in chosen)


def _words(value: object) -> list[str]:
    if isinstance(value, list | tuple):
        return [str(item) for item in value]
    return re.split(r"[,\s]+", str(value).strip())


def _check_first_steps(
    count: Span, party: tuple[str, ...] | None, tiles: object, difficulty: object
) -> None:
    if count != (1, 1) or party not in (None, SOLO):
        raise SettingsError("first-steps is for Quinn alone; leave out --heroes")
    if tiles is not None and str(tiles).strip() != str(len(BASIC_DECK)):
        raise SettingsError(f"first-steps has 8 tiles, not {quoted(tiles)}; leave out --tiles")
    if difficulty is not None and _read_difficulties(difficulty) != DIFFICULTIES[:1]:
        raise SettingsError(
            "first-steps burns no oil, so it is always easy; leave out --difficulty"
        )
