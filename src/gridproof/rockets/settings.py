"""What to build and what to keep. Settings check themselves, so that any that exist can be used."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gridproof.core.documents import Document
from gridproof.core.errors import SettingsError, counted
from gridproof.core.options import (
    Option,
    Options,
    Preset,
    SpanLike,
    flag,
    merge_options,
    read_choice,
    read_flag,
    read_number,
    read_size,
    read_span,
)
from gridproof.rockets.constants import MAX_ARROWS, MAX_SIDE, MAX_TILES, MIN_SIDE
from gridproof.rockets.level import RULE_SETS
from gridproof.rockets.solve.difficulty import DifficultyScorer

WORK_PER_MS = 1_100_000
"""The units of work that one millisecond of `timeout_ms` buys."""
SOLVER_VERSION = 2
MAX_TIMEOUT_MS = 10**9
MAX_LISTED = 256
"""The most solutions that a row lists. All are still counted."""
MAX_COUNTED = 10**9

NUMBER_COLUMNS = (
    *("board_w", "board_h", "num_walls", "num_mice", "num_rockets", "num_cats", "num_holes"),
    *("num_gaps", "arrow_budget"),
)
"""What a corpus calls the fields of `Numbers`, in their order."""


class Numbers(NamedTuple):
    """The numbers that, with a seed, decide a board. Its layout does not depend on `arrows`."""

    width: int
    height: int
    walls: int
    mice: int
    rockets: int
    cats: int
    holes: int
    gaps: int
    arrows: int

    @property
    def pieces(self) -> int:
        return self.mice + self.rockets + self.cats + self.holes

    def misfit(self, width: int, height: int) -> str | None:
        """Why these counts do not fit a board of that size. None if they do."""
        if self.pieces > width * height:
            return (
                f"{width}x{height} has {width * height} tiles, but the settings need at least "
                f"{self.pieces} ({counted(self.mice, 'mouse', 'mice')}, "
                f"{counted(self.rockets, 'rocket')}, {counted(self.cats, 'cat')}, "
                f"{counted(self.holes, 'hole')})"
            )
        if self.walls > (most := most_walls(width, height)):
            return (
                f"{width}x{height} has room for {counted(most, 'wall')} with no tile boxed in, "
                f"but the settings need at least {self.walls}"
            )
        if self.gaps > width + height:
            return (
                f"{width}x{height} has {width + height} rows and columns to open, "
                f"but the settings need at least {self.gaps} gaps"
            )
        return None


def most_walls(width: int, height: int) -> int:
    """All inner segments, less one open side for every two tiles."""
    return 2 * width * height - width - height - (width * height + 1) // 2


LOWEST = Numbers(MIN_SIDE, MIN_SIDE, 0, 1, 1, 0, 0, 0, 0)
HIGHEST = Numbers._make(
    [MAX_SIDE, MAX_SIDE, 2 * MAX_TILES, *[MAX_TILES] * 4, 2 * MAX_SIDE, MAX_ARROWS]
)
_FLAGS = ("tight", "stock", "unique", "cats_matter", "no_freebies", "all_solutions", "rate")


@dataclass(frozen=True)
class Settings:
    """The first nine each take a number or a range: `3`, `(1, 10)` or `"1-10"`.

    None means the default.
    """

    width: SpanLike = (5, 14)
    height: SpanLike = (5, 10)
    walls: SpanLike = (0, 50)
    mice: SpanLike = (1, 10)
    rockets: SpanLike = (1, 5)
    cats: SpanLike = (0, 2)
    holes: SpanLike = (0, 8)
    gaps: SpanLike = 0
    arrows: SpanLike = (1, 5)
    rules: str = "standard"
    timeout_ms: int = 50
    depth_cap: int = 40
    weights: DifficultyScorer | tuple[float, float, float] | str = "1,4,2"
    min_arrows: int = 0
    tight: bool = False
    stock: bool = False
    max_solutions: int | None = None
    unique: bool = False
    cats_matter: bool = False
    no_freebies: bool = False
    all_solutions: bool = False
    builder: int = 1
    rate: bool = False
    solver: int = SOLVER_VERSION

    def __post_init__(self) -> None:
        fields = self.__dict__
        fields |= {name: getattr(Settings, name, None) for name in fields if fields[name] is None}
        for name, lowest, highest in zip(Numbers._fields, LOWEST, HIGHEST, strict=True):
            fields[name] = read_span(name, fields[name], lowest, highest)
        for name in _FLAGS:
            read_flag(name, fields[name])
        fields["rules"] = read_choice("rules", self.rules, RULE_SETS)
        fields["timeout_ms"] = read_number("timeout_ms", self.timeout_ms, 1, MAX_TIMEOUT_MS)
        fields["depth_cap"] = read_number("depth_cap", self.depth_cap, 0, MAX_COUNTED)
        fields["min_arrows"] = read_number("min_arrows", self.min_arrows, 0, MAX_ARROWS)
        fields["builder"] = int(read_choice("builder", self.builder, ["1"]))
        fields["solver"] = int(read_choice("solver", self.solver, ["1", "2"]))
        fields["weights"] = DifficultyScorer.parse(self.weights)
        if self.max_solutions is not None:
            fields["max_solutions"] = read_number(
                "max_solutions", self.max_solutions, 1, MAX_COUNTED
            )
        self._check_together()

    @cached_property
    def lows(self) -> Numbers:
        return Numbers(*(getattr(self, name).low for name in Numbers._fields))

    @cached_property
    def highs(self) -> Numbers:
        return Numbers(*(getattr(self, name).high for name in Numbers._fields))

    @property
    def scorer(self) -> DifficultyScorer:
        return DifficultyScorer.parse(self.weights)

    @property
    def solution_limit(self) -> int | None:
        """The most shortest solutions that a kept board may have."""
        return 1 if self.unique else self.max_solutions

    @property
    def is_tight(self) -> bool:
        """Whether a row's budget is cut to the fewest arrows."""
        return self.tight or self.stock or self.solution_limit is not None

    @property
    def lengths(self) -> range:
        """The lengths that a kept solution may have."""
        fewest = max(self.min_arrows, self.cats_matter or self.no_freebies)
        return range(fewest, min(self.highs.arrows, self.depth_cap) + 1)

    def _check_together(self) -> None:
        highs = self.highs
        if reason := self.lows.misfit(highs.width, highs.height):
            raise SettingsError(reason)
        if self.cats_matter and highs.cats == 0:
            raise SettingsError("--cats-matter needs cats, but --cats is 0")
        if not self.lengths:
            limit = "arrows" if highs.arrows <= self.depth_cap else "depth_cap"
            cause = "min_arrows" if self.min_arrows else "no_freebies"
            cause = "cats_matter" if cause == "no_freebies" and self.cats_matter else cause
            raise SettingsError(
                f"{flag(cause)} keeps boards that need at least "
                f"{counted(self.lengths.start, 'arrow')}, "
                f"but {flag(limit)} allows at most {self.lengths.stop - 1}"
            )


OPTIONS = (
    Option("size", "Width and height together, such as 7x7 or 5-9x5-7.", "WxH"),
    Option("width", "Tiles across, from 2 to 32 (default 5-14).", "N[-M]"),
    Option("height", "Tiles down, from 2 to 32 (default 5-10).", "N[-M]"),
    Option("walls", "Inner wall segments (default 0-50).", "N[-M]"),
    Option("mice", "Mice (default 1-10).", "N[-M]"),
    Option("rockets", "Rockets (default 1-5).", "N[-M]"),
    Option("cats", "Cats (default 0-2).", "N[-M]"),
    Option("holes", "Holes (default 0-8).", "N[-M]"),
    Option("arrows", "The budget of arrows, up to 64 (default 1-5).", "N[-M]"),
    Option("gaps", "Rows and columns that are open at both ends (default 0).", "N[-M]"),
    Option("rules", "standard, or arcade, in which a cat in a rocket loses.", "NAME"),
    Option("timeout_ms", "Work to spend on a board before giving it up (default 50).", "MS"),
    Option("depth_cap", "The longest solution to look for (default 40).", "N"),
    Option("weights", "Difficulty for each arrow, cat and hole (default 1,4,2).", "A,C,H"),
    Option("min_arrows", "Keep boards that need at least this many arrows (default 0).", "N"),
    Option("tight", "Cut each budget to the fewest arrows."),
    Option("stock", "Give a tight budget per direction, as in the original game."),
    Option("max_solutions", "Keep boards with at most N shortest solutions. Implies --tight.", "N"),
    Option("unique", "Keep boards with one shortest solution. Implies --tight."),
    Option("cats_matter", "Keep boards that need fewer arrows without their cats."),
    Option("no_freebies", "Drop boards with a shortest solution wholly under starting mice."),
    Option("all_solutions", f"Count every shortest solution, and list up to {MAX_LISTED}."),
    Option("rate", "Add a rating, which predicts difficulty far better than the label."),
    Option("builder", "The builder's version (default 1).", "N"),
    Option("solver", "The solver's version: 2, or 1, which is slower and which pack uses.", "N"),
)


def _preset(help_text: str, typed: str, balance_by: str | None = None) -> Preset:
    pairs = (word.partition("=") for word in typed.split())
    return Preset(help_text, {name: value or True for name, _, value in pairs}, balance_by)


PRESETS = {
    "train": _preset(
        "For learning: no freebies, all solutions, a rating, and one to five arrows equally.",
        "no_freebies all_solutions rate",
        balance_by="length",
    ),
    "small": _preset(
        "5x5 with two mice and a cat: the quickest rows.",
        "size=5x5 walls=5 mice=2 rockets=1 cats=1 holes=1 arrows=3 min_arrows=1",
    ),
    "starter": _preset(
        "Gentle puzzles of one or two arrows, with no cats.",
        "size=5-6x5 walls=4-8 mice=1-3 rockets=1 cats=0 holes=1-3 arrows=2 tight no_freebies",
    ),
    "cats": _preset(
        "Puzzles in which the cats cost at least one more arrow.",
        "size=7x6 walls=8-14 mice=2-4 rockets=1 cats=2-3 holes=0-3 arrows=4 min_arrows=2 "
        "tight cats_matter no_freebies",
    ),
    "unique": _preset(
        "7x7 puzzles of five arrows, each with a single solution.",
        "size=7x7 walls=14 mice=6 rockets=1 cats=0 holes=6 arrows=5 min_arrows=5 unique",
    ),
    "arcade": _preset(
        "Like the original game: 12x9, gaps, arcade rules and a stock per direction.",
        "size=12x9 walls=25-45 mice=4-8 rockets=1-2 cats=1-3 holes=0-4 gaps=0-3 arrows=4 "
        "rules=arcade min_arrows=3 stock no_freebies",
    ),
    "brutal": _preset(
        "Crowded boards that all score Brutal.",
        "size=10-12x8-9 walls=15-35 mice=3-6 rockets=2-3 cats=4-5 holes=9-12 arrows=5 min_arrows=2",
    ),
}
PACK_OPTIONS = {"tight": True, "no_freebies": True, "max_solutions": "3", "solver": "1"}
"""A pack chooses its levels partly by `work`, so another solver would give other levels."""


def from_options(*layers: Options) -> Settings:
    """Later layers override earlier ones. Within a layer, `width` and `height` override `size`."""
    given = merge_options("rockets", OPTIONS, layers, _displaced)
    if "size" in given:
        width, height = read_size(given.pop("size"), MIN_SIDE, MAX_SIDE)
        given = {"width": width, "height": height} | given
    return Settings(**given)


def _displaced(layer: Options) -> list[str]:
    rivals = {"width": "size", "height": "size", "unique": "max_solutions"}
    return [name for name, rival in rivals.items() if layer.get(rival) is not None]


def to_options(settings: Settings) -> Document:
    values = {name: getattr(settings, name) for name in Settings.__dataclass_fields__}
    return {
        name: value if isinstance(value, int | None) else str(value)
        for name, value in values.items()
    }


def check_csv(settings: Settings) -> None:
    beyond = {
        "gaps": settings.highs.gaps > 0,
        "rules": settings.rules != "standard",
        "stock": settings.stock,
        "all_solutions": settings.all_solutions,
        "rate": settings.rate,
    }
    if names := [flag(name) for name, is_used in beyond.items() if is_used]:
        raise SettingsError(
            f"the eleven columns of a CSV cannot hold the result of {' or '.join(names)}; "
            "write .parquet or .jsonl instead"
        )
