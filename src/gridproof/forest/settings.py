"""Which boards to build: campaign levels, or any size."""

from dataclasses import dataclass
from typing import Annotated, Any, cast

from gridproof.core.errors import SettingsError, counted
from gridproof.core.options import (
    Option,
    Options,
    Preset,
    Span,
    SpanLike,
    merge_options,
    read_size,
    without_none,
)
from gridproof.core.random import Random
from gridproof.core.settings import FLAG, Declared, number, span
from gridproof.forest.build.recipe import (
    BANDS,
    MAX_LEVEL,
    Recipe,
    assorted_recipe,
    campaign_recipe,
    custom_recipe,
)
from gridproof.forest.constants import MAX_SIDE

LATEST_BUILDER = 2
MIN_SIDE = 3
DEFAULT_SIDE, DEFAULT_TRAPS = 9, 16
_OPENING_CELLS = 4
_CHOICES_STREAM = MAX_LEVEL + 1

PRESETS = {
    "campaign": Preset("Levels 1 to 70 of the campaign.", {"level": "1-70"}),
    "varied": Preset(
        "From 5x5 to 14x10, with assorted tiers and features.",
        {"size": "5-14x5-10", "assorted": True},
    ),
    "beginner": Preset("Classic 9x9, 10 traps.", {"size": "9x9", "traps": 10, "classic": True}),
    "intermediate": Preset("Classic 16x16, 40 traps.", {"size": 16, "traps": 40, "classic": True}),
    "expert": Preset("Classic 30x16, 99 traps.", {"size": "30x16", "traps": 99, "classic": True}),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Settings(Declared):
    """Give `level`, or any of `width`, `height` and `traps`. Each takes a number or a range."""

    level: Annotated[
        SpanLike | None, span(1, MAX_LEVEL), "A campaign level, in place of a size and traps"
    ] = None
    width: Annotated[SpanLike | None, span(MIN_SIDE, MAX_SIDE)] = None
    height: Annotated[SpanLike | None, span(MIN_SIDE, MAX_SIDE)] = None
    traps: Annotated[
        SpanLike | None, span(1, MAX_SIDE**2), "How many traps (default 16 for every 81 cells)"
    ] = None
    classic: Annotated[bool, FLAG, "Traps only: no exit, treasure or obstacle"] = False
    min_tier: Annotated[int, number(1, 3), "The level needs a step of at least this tier"] = 1
    max_tier: Annotated[int, number(1, 3), "The level needs no step above this tier"] = 3
    builder: Annotated[
        int, number(1, LATEST_BUILDER), "The builder's version, as a manifest or a run names it"
    ] = LATEST_BUILDER
    assorted: Annotated[
        bool, FLAG, "Each seed draws its tier, obstacles, elite traps, chest, gem and room"
    ] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.level and (self.width or self.height or self.traps):
            raise SettingsError("--level sets the size and the traps; give it, or --size --traps")
        if self.assorted and self.level is not None:
            raise SettingsError("--level sets the tier and the features; give it, or --assorted")
        if self.min_tier > self.max_tier:
            raise SettingsError(f"--min-tier {self.min_tier} is above --max-tier {self.max_tier}")
        for recipe in self.extremes():
            _check(recipe)

    def complete(self) -> dict[str, Any]:
        values = super().complete()
        del values["width"], values["height"]
        return {"size": None if self.level else "{}x{}".format(*self.sides)} | values

    @property
    def levels(self) -> Span | None:
        return cast(Span | None, self.level)

    @property
    def trap_counts(self) -> Span | None:
        return cast(Span | None, self.traps)

    @property
    def sides(self) -> tuple[Span, Span]:
        """The widths and heights of boards outside the campaign."""
        usual = Span(DEFAULT_SIDE, DEFAULT_SIDE)
        return cast(Span, self.width or usual), cast(Span, self.height or usual)

    @property
    def is_fixed(self) -> bool:
        """Whether every seed has the same recipe."""
        spans = (self.levels, *self.sides, self.trap_counts)
        return not self.assorted and all(one is None or one.low == one.high for one in spans)

    def recipe(self, seed: int) -> Recipe:
        """What this seed's board holds."""
        random = Random(seed, _CHOICES_STREAM)
        if self.levels is not None:
            return self._campaign(random.between(*self.levels))
        width, height = (random.between(*side) for side in self.sides)
        recipe = self._custom(width, height, self.trap_counts and random.between(*self.trap_counts))
        return self._adjusted(assorted_recipe(recipe, random)) if self.assorted else recipe

    def extremes(self) -> list[Recipe]:
        """The recipes at the ends of the ranges, densest first; or each distinct campaign level."""
        if self.levels is not None:
            repeating = max(self.levels.low, BANDS[-1].last) + 10
            numbers = range(self.levels.low, min(self.levels.high, repeating) + 1)
            return [self._campaign(number) for number in reversed(numbers)]
        widths, heights = self.sides
        fewest, most = self.trap_counts or (None, None)
        return [
            self._custom(widths.low, heights.low, most),
            self._custom(widths.high, heights.high, fewest),
        ]

    def _campaign(self, number: int) -> Recipe:
        return self._adjusted(campaign_recipe(number))

    def _custom(self, width: int, height: int, traps: int | None) -> Recipe:
        usual = width * height * DEFAULT_TRAPS // DEFAULT_SIDE**2
        return self._adjusted(custom_recipe(width, height, traps or usual))

    def _adjusted(self, recipe: Recipe) -> Recipe:
        if self.min_tier > recipe.min_tier:
            recipe = recipe._replace(min_tier=self.min_tier)
        if self.max_tier < recipe.max_tier:
            recipe = recipe._replace(max_tier=self.max_tier)
        if self.builder > 1:
            recipe = recipe._replace(guards_exit=True)
        return recipe.classic() if self.classic else recipe


OPTIONS = (
    Option("size", f"Width and height, each from {MIN_SIDE} to {MAX_SIDE} (default 9x9).", "WxH"),
    *Settings.options(),
)


def from_options(*layers: Options) -> Settings:
    """Later layers win: a `level` replaces an earlier size and traps, and the reverse."""
    given = merge_options("forest", OPTIONS, layers, _displaced)
    if "size" in given:
        given["width"], given["height"] = read_size(given.pop("size"), MIN_SIDE, MAX_SIDE)
    return Settings(**given)


def _displaced(layer: Options) -> list[str]:
    given = without_none(layer).keys()
    custom = ["size", "traps", "assorted"]
    return custom if "level" in given else ["level"] if given & {"size", "traps"} else []


def _check(recipe: Recipe) -> None:
    """Refuse a recipe that plainly cannot be met."""
    if recipe.min_tier > recipe.max_tier:
        own = campaign_recipe(recipe.level_number)
        tiers = Span(own.min_tier, own.max_tier)
        raise SettingsError(
            f"campaign level {recipe.level_number} is of tier {tiers}, which --min-tier or "
            "--max-tier rules out; choose other levels, or use --size and --traps"
        )
    area = recipe.width * recipe.height
    # A shortest path leaves the opening's 2x2 at its third cell, and ends at the exit.
    path = recipe.width + recipe.height - 4 if recipe.exits else 1
    reserved = _OPENING_CELLS + recipe.obstacles + path
    if recipe.traps > area - reserved:
        rest = "obstacles and a path to the exit" if recipe.exits else "and one cell to deduce"
        raise SettingsError(
            f"{recipe.width}x{recipe.height} has no room for {counted(recipe.traps, 'trap')}: "
            f"{reserved} of its {area:,} cells go to the start, its neighbours, {rest}. "
            "Ask for fewer traps or a larger board."
        )
