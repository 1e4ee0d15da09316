"""Settings as they are typed, and the presets."""

from __future__ import annotations

from dataclasses import fields
from typing import Any

from gridproof.core.documents import Document
from gridproof.core.errors import SettingsError, quoted
from gridproof.core.options import Option, Options, Preset, flag, read_size
from gridproof.rockets.constants import MAX_SIDE, MIN_SIDE
from gridproof.rockets.settings import MAX_LISTED, Settings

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
    Option("builder", "The builder's version (default 1).", "N"),
)


def _preset(help_text: str, typed: str) -> Preset:
    pairs = (word.partition("=") for word in typed.split())
    return Preset(help_text, {name: value or True for name, _, value in pairs})


PRESETS = {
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
PACK_OPTIONS = {"tight": True, "no_freebies": True, "max_solutions": "3"}


def read_settings(*layers: Options) -> Settings:
    """Later layers override earlier ones. Within a layer, `width` and `height` override `size`."""
    known = {option.name for option in OPTIONS}
    merged: dict[str, Any] = {}
    for layer in layers:
        given = {name: value for name, value in layer.items() if value is not None}
        if unknown := [name for name in given if name not in known]:
            raise SettingsError(f"rockets has no setting {quoted(unknown[0])}")
        if "size" in given:
            merged["width"], merged["height"] = read_size(given.pop("size"), MIN_SIDE, MAX_SIDE)
        if "max_solutions" in given:
            merged.pop("unique", None)
        merged |= given
    return Settings(**merged)


def describe(settings: Settings) -> Document:
    values = {field.name: getattr(settings, field.name) for field in fields(Settings)}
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
    }
    if names := [flag(name) for name, is_used in beyond.items() if is_used]:
        raise SettingsError(
            f"the eleven columns of a CSV cannot hold the result of {' or '.join(names)}; "
            "write .parquet or .jsonl instead"
        )
