"""What to build and what to keep."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from gridproof.core.errors import SettingsError, counted
from gridproof.core.options import Option, Options, Preset, SpanLike, flag, merge_options, read_size
from gridproof.core.settings import FLAG, Declared, Kind, choice, number, span
from gridproof.rockets.constants import MAX_ARROWS, MAX_SIDE, MAX_TILES, MIN_SIDE
from gridproof.rockets.level import RULE_SETS
from gridproof.rockets.solve.difficulty import DifficultyScorer

WORK_PER_MS = 1_100_000
"""The units of work that one millisecond of `timeout_ms` buys."""
SOLVER_VERSION = 3
CROWDED_FROM, NEVER_CROWDED = 4, 2**31
"""With so many cats, other ways to search pay. `kernels/search.py` says where they may be used."""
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
_RANGES = dict(zip(Numbers._fields, map(span, LOWEST, HIGHEST), strict=True))
_WEIGHTS = Kind(lambda name, value: DifficultyScorer.parse(value), "A,C,H")


@dataclass(frozen=True, eq=False)
class Settings(Declared):
    """The first nine each take a number or a range: `3`, `(1, 10)` or `"1-10"`."""

    width: Annotated[SpanLike, _RANGES["width"], "Tiles across, from 2 to 32"] = "5-14"
    height: Annotated[SpanLike, _RANGES["height"], "Tiles down, from 2 to 32"] = "5-10"
    walls: Annotated[SpanLike, _RANGES["walls"], "Inner wall segments"] = "0-50"
    mice: Annotated[SpanLike, _RANGES["mice"], "Mice"] = "1-10"
    rockets: Annotated[SpanLike, _RANGES["rockets"], "Rockets"] = "1-5"
    cats: Annotated[SpanLike, _RANGES["cats"], "Cats"] = "0-2"
    holes: Annotated[SpanLike, _RANGES["holes"], "Holes"] = "0-8"
    gaps: Annotated[SpanLike, _RANGES["gaps"], "Rows and columns that are open at both ends"] = 0
    arrows: Annotated[SpanLike, _RANGES["arrows"], "The budget of arrows, up to 64"] = "1-5"
    rules: Annotated[
        str, choice(RULE_SETS), "standard, or arcade, in which a cat in a rocket loses"
    ] = "standard"
    timeout_ms: Annotated[
        int, number(1, MAX_TIMEOUT_MS), "Work to spend on a board before giving it up"
    ] = 50
    depth_cap: Annotated[int, number(0, MAX_COUNTED), "The longest solution to look for"] = 40
    weights: Annotated[
        DifficultyScorer | tuple[float, float, float] | str,
        _WEIGHTS,
        "Difficulty for each arrow, cat and hole",
    ] = "1,4,2"
    min_arrows: Annotated[
        int | None,
        number(0, MAX_ARROWS),
        "Keep boards that need at least this many arrows (default 1, or 0 if none is allowed)",
    ] = None
    tight: Annotated[bool | None, FLAG, "Cut each budget to the fewest arrows"] = None
    stock: Annotated[bool, FLAG, "Give a tight budget per direction, like the original"] = False
    max_solutions: Annotated[
        int | None,
        number(0, MAX_COUNTED),
        "Keep boards with at most N shortest solutions, or any for 0. Turns on --tight",
    ] = None
    unique: Annotated[bool, FLAG, "Keep boards with one shortest solution. Turns on --tight"] = (
        False
    )
    cats_matter: Annotated[bool, FLAG, "Keep boards that need fewer arrows without cats"] = False
    no_freebies: Annotated[
        bool, FLAG, "Drop boards with a shortest solution wholly under starting mice"
    ] = False
    all_solutions: Annotated[
        bool, FLAG, f"Count every shortest solution, and list up to {MAX_LISTED}"
    ] = False
    builder: Annotated[int, number(1, 1), "The builder's version"] = 1
    rate: Annotated[bool, FLAG, "Add a rating, which predicts how hard a board is"] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_together()

    def complete(self) -> dict[str, Any]:
        return super().complete() | {"min_arrows": self._fewest, "tight": self.is_tight}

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
        return 1 if self.unique else self.max_solutions or None

    @property
    def is_tight(self) -> bool:
        """Whether a row's budget is cut to the fewest arrows."""
        if self.tight is None:
            return self.stock or self.solution_limit is not None
        return self.tight

    @property
    def names_a_filter(self) -> bool:
        """Whether the user asked for anything that only a solved board can be held to."""
        asked = (self.min_arrows, self.solution_limit, self.cats_matter, self.no_freebies)
        return self.is_tight or any(asked)

    @property
    def lengths(self) -> range:
        """The lengths that a kept solution may have."""
        return range(max(self._fewest, self.cats_matter or self.no_freebies), self._most + 1)

    @property
    def _fewest(self) -> int:
        return min(1, self._most) if self.min_arrows is None else self.min_arrows

    @property
    def _most(self) -> int:
        return min(self.highs.arrows, self.depth_cap)

    def _check_together(self) -> None:
        highs = self.highs
        if reason := self.lows.misfit(highs.width, highs.height):
            raise SettingsError(reason)
        if self.cats_matter and highs.cats == 0:
            raise SettingsError("--cats-matter needs cats, but --cats is 0")
        if self.stock and not self.is_tight:
            raise SettingsError("--stock is a tight budget; with --no-tight, give --no-stock too")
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
    *Settings.options(),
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
        "size=5x5 walls=5 mice=2 rockets=1 cats=1 holes=1 arrows=3",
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
PACK_OPTIONS = {"tight": True, "no_freebies": True, "max_solutions": "3"}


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
