"""Which boards to build: campaign levels, or any size."""

from __future__ import annotations

from dataclasses import InitVar, dataclass, field

from gridproof.core.documents import Document
from gridproof.core.errors import SettingsError, counted
from gridproof.core.options import (
    Option,
    Options,
    Origin,
    Preset,
    Span,
    SpanLike,
    merge_options,
    read_flag,
    read_number,
    read_size,
    read_span,
    replaceable,
    without_none,
)
from gridproof.core.random import Random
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

OPTIONS = (
    Option("level", "A campaign level, or a range of them, in place of a size and traps.", "N"),
    Option("size", f"Width and height, each from {MIN_SIDE} to {MAX_SIDE}. Default: 9x9.", "WxH"),
    Option("traps", "How many traps. Default: 16 for every 81 cells.", "N"),
    Option("min_tier", "The level needs a step of at least this tier, from 1 to 3.", "N"),
    Option("max_tier", "The level needs no step above this tier.", "N"),
    Option("classic", "Traps only: no exit, treasure or obstacle."),
    Option("assorted", "Each seed draws its tier, obstacles, elite traps, chest, gem and room."),
    Option("builder", "1 (the default), or 2, whose exit takes a step of the level's tier.", "N"),
)
PRESETS = {
    "campaign": Preset("Levels 1 to 70 of the campaign.", {"level": "1-70"}),
    "varied": Preset(
        "Builder 2, from 5x5 to 14x10, with assorted tiers and features.",
        {"size": "5-14x5-10", "assorted": True, "builder": 2},
    ),
    "beginner": Preset("Classic 9x9, 10 traps.", {"size": "9x9", "traps": 10, "classic": True}),
    "intermediate": Preset("Classic 16x16, 40 traps.", {"size": 16, "traps": 40, "classic": True}),
    "expert": Preset("Classic 30x16, 99 traps.", {"size": "30x16", "traps": 99, "classic": True}),
}


@dataclass(frozen=True, init=False)
class Settings:
    """Give `level`, or any of `width`, `height` and `traps`. Each takes a number or a range."""

    level: Span | None
    width: Span | None
    height: Span | None
    traps: Span | None
    """None keeps the density of 16 traps in 81 cells."""
    classic: bool
    min_tier: int
    max_tier: int
    builder: int
    assorted: bool
    _origin: InitVar[Origin] = field(default=None, kw_only=True)

    @replaceable()
    def __init__(
        self,
        *,
        level: SpanLike | None = None,
        width: SpanLike | None = None,
        height: SpanLike | None = None,
        traps: SpanLike | None = None,
        classic: bool = False,
        min_tier: int = 1,
        max_tier: int = 3,
        builder: int = 1,
        assorted: bool = False,
    ) -> None:
        if level is not None and (width, height, traps) != (None, None, None):
            raise SettingsError("--level sets the size and the traps; give it, or --size --traps")
        if level is None:
            width, height = (DEFAULT_SIDE if side is None else side for side in (width, height))
        vars(self).update(
            level=_span("level", level, 1, MAX_LEVEL),
            width=_span("size", width, MIN_SIDE, MAX_SIDE),
            height=_span("size", height, MIN_SIDE, MAX_SIDE),
            traps=_span("traps", traps, 1, MAX_SIDE**2),
            classic=read_flag("classic", classic),
            min_tier=read_number("min_tier", min_tier, 1, 3),
            max_tier=read_number("max_tier", max_tier, 1, 3),
            builder=read_number("builder", builder, 1, LATEST_BUILDER),
            assorted=read_flag("assorted", assorted),
        )
        if self.assorted and self.level is not None:
            raise SettingsError("--level sets the tier and the features; give it, or --assorted")
        if self.min_tier > self.max_tier:
            raise SettingsError(f"--min-tier {self.min_tier} is above --max-tier {self.max_tier}")
        for recipe in self.extremes():
            _check(recipe)

    @property
    def is_fixed(self) -> bool:
        """Whether every seed has the same recipe."""
        spans = (self.level, self.width, self.height, self.traps)
        return not self.assorted and all(span is None or span.low == span.high for span in spans)

    def recipe(self, seed: int) -> Recipe:
        """What this seed's board holds."""
        random = Random(seed, _CHOICES_STREAM)
        if self.level is not None:
            return self._campaign(random.between(*self.level))
        width, height = (random.between(*side) for side in self._sides)
        recipe = self._custom(width, height, self.traps and random.between(*self.traps))
        return self._adjusted(assorted_recipe(recipe, random)) if self.assorted else recipe

    def extremes(self) -> list[Recipe]:
        """The recipes at the ends of the ranges, densest first; or each distinct campaign level."""
        if self.level is not None:
            repeating = max(self.level.low, BANDS[-1].last) + 10
            numbers = range(self.level.low, min(self.level.high, repeating) + 1)
            return [self._campaign(number) for number in reversed(numbers)]
        widths, heights = self._sides
        fewest, most = self.traps or (None, None)
        return [
            self._custom(widths.low, heights.low, most),
            self._custom(widths.high, heights.high, fewest),
        ]

    @property
    def _sides(self) -> tuple[Span, Span]:
        assert self.width is not None
        assert self.height is not None
        return self.width, self.height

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


def to_options(settings: Settings) -> Document:
    size = settings.width and f"{settings.width}x{settings.height}"
    spans = {"level": settings.level, "size": size, "traps": settings.traps}
    return {name: str(value) for name, value in spans.items() if value} | {
        "classic": settings.classic,
        "min_tier": settings.min_tier,
        "max_tier": settings.max_tier,
        "builder": settings.builder,
        "assorted": settings.assorted,
    }


def _span(name: str, value: SpanLike | None, lowest: int, highest: int) -> Span | None:
    return None if value is None else read_span(name, value, lowest, highest)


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
