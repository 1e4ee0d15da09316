"""What a maker asks of `design`. Settings check themselves, and refuse what cannot be made."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from gridproof.core.constants import MAX_SEED
from gridproof.core.documents import Document
from gridproof.core.errors import SettingsError, counted
from gridproof.core.options import (
    Option,
    Options,
    Span,
    merge_options,
    read_choice,
    read_flag,
    read_number,
    read_size,
    read_span,
)
from gridproof.rockets.designer.compose.sketch import Sketch
from gridproof.rockets.designer.compose.themes import THEMES
from gridproof.rockets.designer.review.marks import Size
from gridproof.rockets.level import RULE_SETS, Stock

DESIGNER_VERSION = 1
SMALLEST, LARGEST, MOST_ARROWS, MOST_CATS = 4, 20, 8, 12
_TILES_PER_ARROW = 4
OPTIONS = (
    Option("seed", "The same seed gives the same pack.  [default: 0]", "N"),
    Option("size", f"Each side from {SMALLEST} to {LARGEST}.  [default: 12x9]", "WxH"),
    Option("arrows", f"Arrows that a level needs, up to {MOST_ARROWS}.  [default: 2-6]", "N|A-B"),
    Option("cats", f"Cats in a level, up to {MOST_CATS}.  [default: 0-6]", "N|A-B"),
    Option("theme", f"Any of {', '.join(THEMES)}.  [default: all]", "NAME,..."),
    Option("rules", "standard or arcade.  [default: standard]", "NAME"),
    Option("stock", "Give the player just the solution's directions, not a free choice."),
)
_UNLISTED = (Option("sketch", ""), Option("designer", ""))


@dataclass(frozen=True)
class DesignSettings:
    seed: int
    size: Size
    arrows: Span
    cats: Span
    themes: tuple[str, ...]
    """With a sketch it may be empty."""
    rules: str
    stock: bool
    sketch: Sketch | None

    @staticmethod
    def of(*layers: Options) -> DesignSettings:
        given = merge_options("design", OPTIONS + _UNLISTED, layers)
        read_choice("designer", given.get("designer", DESIGNER_VERSION), [str(DESIGNER_VERSION)])
        sketch = Sketch.of(given["sketch"]) if "sketch" in given else None
        given = _defaults(sketch) | given
        settings = DesignSettings(
            read_number("seed", given["seed"], 0, MAX_SEED),
            _read_size(given["size"], sketch),
            read_span("arrows", given["arrows"], 1, MOST_ARROWS),
            read_span("cats", given["cats"], 0, max(MOST_CATS, _cats_of(sketch))),
            _read_themes(given["theme"]) or (() if sketch else tuple(THEMES)),
            read_choice("rules", given["rules"], RULE_SETS),
            read_flag("stock", given["stock"]),
            sketch,
        )
        settings._check_together()
        return settings

    def options(self) -> Document:
        """What `of` makes the same settings from."""
        return {
            "designer": DESIGNER_VERSION,
            "seed": self.seed,
            "size": "{}x{}".format(*self.size),
            "arrows": str(self.arrows),
            "cats": str(self.cats),
            "theme": ",".join(self.themes),
            "rules": self.rules,
            "stock": self.stock,
            "sketch": self.sketch and self.sketch.document(),
        }

    def _check_together(self) -> None:
        width, height = self.size
        if (needed := _TILES_PER_ARROW * self.arrows.low + self.cats.low) > width * height:
            raise SettingsError(
                f"{width}x{height} has {width * height} tiles, but the designer needs {needed} "
                f"for {counted(self.arrows.low, 'arrow')} and {counted(self.cats.low, 'cat')}"
            )
        if (cats := _cats_of(self.sketch)) > self.cats.high:
            raise SettingsError(f"the sketch has {counted(cats, 'cat')}, but --cats is {self.cats}")
        if self.sketch and (obstacle := next(self.sketch.obstacles(self.rules), None)):
            raise SettingsError(f"the sketch cannot be completed: {obstacle}")


def _defaults(sketch: Sketch | None) -> dict[str, Any]:
    """A sketch's own size, rules and budget stand where the maker gives no option."""
    plain = {"seed": 0, "size": "12x9", "arrows": "2-6", "cats": "0-6", "theme": ""}
    if sketch is None:
        return plain | {"rules": "standard", "stock": False}
    level = sketch.level
    return plain | {
        "size": sketch.size,
        "arrows": level.budget if 1 <= level.budget <= MOST_ARROWS else plain["arrows"],
        "cats": (_cats_of(sketch), _cats_of(sketch) + 2),
        "rules": level.rules,
        "stock": isinstance(level.arrows, Stock),
    }


def _cats_of(sketch: Sketch | None) -> int:
    return len(sketch.level.cats) if sketch else 0


def _read_size(value: object, sketch: Sketch | None) -> Size:
    text = "x".join(map(str, value)) if isinstance(value, tuple | list) else value
    limits = (min(sketch.size), max(sketch.size)) if sketch else ()
    width, height = read_size(
        text, min(SMALLEST, *limits, LARGEST), max(SMALLEST, *limits, LARGEST)
    )
    if width.low < width.high or height.low < height.high:
        raise SettingsError(f"design takes one --size, like 12x9, not {width}x{height}")
    if sketch and sketch.size != (width.low, height.low):
        raise SettingsError("the sketch is {}x{}; leave --size out".format(*sketch.size))
    return width.low, height.low


def _read_themes(value: object) -> tuple[str, ...]:
    names = value if isinstance(value, tuple | list) else str(value).replace(",", " ").split()
    return tuple(dict.fromkeys(read_choice("theme", name, list(THEMES)) for name in names))
