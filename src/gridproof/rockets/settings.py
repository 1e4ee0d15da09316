"""What to build and what to keep. Settings check themselves, so that any that exist can be used."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gridproof.core.errors import SettingsError, counted, quoted
from gridproof.core.options import SpanLike, flag, read_choice, read_number, read_span
from gridproof.rockets.constants import MAX_ARROWS, MAX_SIDE, MAX_TILES, MIN_SIDE
from gridproof.rockets.difficulty import DifficultyScorer
from gridproof.rockets.level import RULE_SETS

WORK_PER_MS = 1_100_000
"""The units of work that one millisecond of `timeout_ms` buys."""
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
_FLAGS = ("tight", "stock", "unique", "cats_matter", "no_freebies", "all_solutions")


@dataclass(frozen=True)
class Settings:
    """The first nine each take a number or a range: `3`, `(1, 10)` or `"1-10"`."""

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

    def __post_init__(self) -> None:
        fields = self.__dict__
        for name, lowest, highest in zip(Numbers._fields, LOWEST, HIGHEST, strict=True):
            fields[name] = read_span(name, fields[name], lowest, highest)
        for name in _FLAGS:
            if fields[name] not in (True, False):
                raise SettingsError(f"{flag(name)} is on or off, not {quoted(fields[name])}")
        fields["rules"] = read_choice("rules", self.rules, RULE_SETS)
        fields["timeout_ms"] = read_number("timeout_ms", self.timeout_ms, 1, MAX_TIMEOUT_MS)
        fields["depth_cap"] = read_number("depth_cap", self.depth_cap, 0, MAX_COUNTED)
        fields["min_arrows"] = read_number("min_arrows", self.min_arrows, 0, MAX_ARROWS)
        fields["builder"] = int(read_choice("builder", self.builder, ["1"]))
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
