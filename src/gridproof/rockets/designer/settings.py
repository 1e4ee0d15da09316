"""What a maker asks of `design`. Settings check themselves, and refuse what cannot be made."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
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
from gridproof.rockets.constants import MAX_TILES
from gridproof.rockets.designer.compose.pieces import MOST_SOLUTIONS
from gridproof.rockets.designer.compose.sketch import Sketch
from gridproof.rockets.designer.compose.themes import THEMES
from gridproof.rockets.designer.ideas import IDEAS
from gridproof.rockets.designer.review.marks import CAT, GAP, HOLE, MOUSE, ROCKET
from gridproof.rockets.level import RULE_SETS, Stock
from gridproof.rockets.solve.solver import Solver

DESIGNER_VERSION = 2
SMALLEST, LARGEST, MOST_ARROWS, MOST_CATS = 4, 20, 8, 12
TILES_PER_ARROW = 4
_PLAIN = {
    **{"seed": 0, "size": "6-12x5-9", "arrows": "1-5", "idea": "", "theme": ""},
    **{MOUSE: "1-32", CAT: "0-10", HOLE: "0-200", GAP: "0-40"},
    **{"rules": "standard", "stock": False, "unique": False, "designer": DESIGNER_VERSION},
}
_VALUED = tuple(
    Option(name, f"{text}  [default: {_PLAIN[name] if _PLAIN[name] != '' else 'all'}]", metavar)
    for name, text, metavar in (
        ("seed", "The same seed gives the same pack.", "N"),
        ("idea", "What levels are built around. See --list.", "NAME,..."),
        ("theme", "What their walls look like. See --list.", "NAME,..."),
        ("size", f"Each side from {SMALLEST} to {LARGEST}, or a range.", "WxH"),
        ("arrows", f"Arrows that a level needs, up to {MOST_ARROWS}.", "N|A-B"),
        (MOUSE, "Mice in a level.", "N|A-B"),
        (CAT, f"Cats in a level, up to {MOST_CATS}.", "N|A-B"),
        (HOLE, "Holes in a level.", "N|A-B"),
        (GAP, "Rows and columns that wrap around.", "N|A-B"),
        ("rules", "standard or arcade.", "NAME"),
    )
)
OPTIONS = (
    *_VALUED,
    Option("stock", "Give the player just the solution's directions, not a free choice."),
    Option("unique", "Allow one shortest solution, not three."),
)
_UNLISTED = (Option("sketch", ""), Option("like", ""), Option("designer", ""))


@dataclass(frozen=True)
class DesignSettings:
    designer: int
    seed: int
    size: tuple[Span, Span]
    arrows: Span
    mice: Span
    cats: Span
    holes: Span
    gaps: Span
    ideas: tuple[str, ...]
    """Empty if any will do."""
    themes: tuple[str, ...]
    """Empty if a sketch or an original gives the walls."""
    rules: str
    stock: bool
    unique: bool
    sketch: Sketch | None
    like: Sketch | None
    """The original that the levels are variations of."""

    @staticmethod
    def of(*layers: Options) -> DesignSettings:
        given = merge_options("design", OPTIONS + _UNLISTED, layers)
        sketch, like = (Sketch.of(given[k]) if k in given else None for k in ("sketch", "like"))
        if like and (sketch or given.get("theme")):
            raise SettingsError("--like keeps its level's look, so leave --from and --theme out")
        if like and not like.has_mice:
            raise SettingsError("--like takes a level with a mouse; complete a sketch with --from")
        own = sketch or like
        given = _PLAIN | (_own_defaults(own, is_kept=not like) if own else {}) | given
        settings = DesignSettings(
            read_number("designer", given["designer"], 1, DESIGNER_VERSION),
            read_number("seed", given["seed"], 0, MAX_SEED),
            _read_size(given["size"], own),
            read_span("arrows", given["arrows"], 1, MOST_ARROWS),
            read_span(MOUSE, given[MOUSE], 1, MAX_TILES),
            read_span(CAT, given[CAT], 0, max(MOST_CATS, _counts(own)[CAT] + 2 * bool(own))),
            read_span(HOLE, given[HOLE], 0, MAX_TILES),
            read_span(GAP, given[GAP], 0, MAX_TILES),
            _read_names("idea", given["idea"], IDEAS),
            _read_names("theme", given["theme"], THEMES) or (() if own else tuple(THEMES)),
            read_choice("rules", given["rules"], RULE_SETS),
            read_flag("stock", given["stock"]),
            read_flag("unique", given["unique"]),
            sketch,
            like,
        )
        settings._check_together()
        return settings

    def options(self) -> Document:
        """What `of` makes the same settings from."""
        return {
            "designer": self.designer,
            "seed": self.seed,
            "size": "{}x{}".format(*self.size),
            **{name: str(getattr(self, name)) for name in ("arrows", MOUSE, CAT, HOLE, GAP)},
            "idea": ",".join(self.ideas),
            "theme": ",".join(self.themes),
            "rules": self.rules,
            "stock": self.stock,
            "unique": self.unique,
            "sketch": self.sketch and self.sketch.document(),
            "like": self.like and self.like.document(),
        }

    @property
    def most_solutions(self) -> int:
        return 1 if self.unique else MOST_SOLUTIONS

    @property
    def limits(self) -> dict[str, Span]:
        """How many pieces of each kind a level may have, with all that a sketch has."""
        spans = {kind: getattr(self, kind) for kind in (MOUSE, CAT, HOLE, GAP)}
        drawn = _counts(self.sketch)
        spans[ROCKET] = Span(1, MAX_TILES)
        return {kind: Span(max(low, drawn[kind]), high) for kind, (low, high) in spans.items()}

    def hindrance(self, idea: str) -> str | None:
        """The setting that rules this idea out, if one does."""
        if idea == "launch" and self.rules == "arcade":
            return "standard rules, since a cat in a rocket loses under arcade rules"
        limits = self.limits | {"arrows": self.arrows}
        short = ((kind, n) for kind, n in IDEAS[idea].needs.items() if n > limits[kind].high)
        return next((f"--{kind} of {n} or more, not {limits[kind]}" for kind, n in short), None)

    def _check_together(self) -> None:
        width, height = (side.high for side in self.size)
        pieces = self.cats.low + self.holes.low + self.mice.low - 1
        if (needed := TILES_PER_ARROW * self.arrows.low + pieces) > width * height:
            raise SettingsError(
                f"{width}x{height} has {width * height} tiles, but the designer needs {needed} "
                f"for {counted(self.arrows.low, 'arrow')} and {counted(pieces + 1, 'piece')}"
            )
        if self.gaps.low > width + height:
            raise SettingsError(f"{width}x{height} has room for {width + height} gaps at most")
        for kind, one in ((MOUSE, "mouse"), (CAT, "cat"), (HOLE, "hole"), (GAP, "gap")):
            if (drawn := _counts(self.sketch)[kind]) > (span := getattr(self, kind)).high:
                has = counted(drawn, one, kind)
                raise SettingsError(f"the sketch has {has}, but --{kind} is {span}")
        for idea in self.ideas:
            if hindrance := self.hindrance(idea):
                raise SettingsError(f"--idea {idea} needs {hindrance}")
        if self.sketch and (obstacle := next(self.sketch.obstacles(self.rules), None)):
            raise SettingsError(f"the sketch cannot be completed: {obstacle}")


def _own_defaults(own: Sketch, is_kept: bool) -> dict[str, Any]:
    """A maker's own size, rules and counts stand where they give no option."""
    level, has = own.level, _counts(own)
    arrows = level.budget if is_kept else Solver().solve(level).length or level.budget
    mice = (has[MOUSE], has[MOUSE] + 8) if is_kept else (-(-has[MOUSE] // 2), has[MOUSE] * 3 // 2)
    return {
        "size": own.size,
        "arrows": arrows if 1 <= arrows <= MOST_ARROWS else _PLAIN["arrows"],
        MOUSE: tuple(min(MAX_TILES, count) for count in mice) if own.has_mice else _PLAIN[MOUSE],
        CAT: (has[CAT] if is_kept else min(1, has[CAT]), has[CAT] + 2),
        HOLE: (0, MAX_TILES),
        GAP: (0, sum(own.size)),
        "rules": level.rules,
        "stock": isinstance(level.arrows, Stock),
    }


def _counts(own: Sketch | None) -> Counter[str]:
    if own is None:
        return Counter()
    kinds = (CAT, HOLE, GAP, ROCKET, *[MOUSE] * own.has_mice)
    return Counter({kind: len(getattr(own.level, kind)) for kind in kinds})


def _read_size(value: object, own: Sketch | None) -> tuple[Span, Span]:
    text = "x".join(map(str, value)) if isinstance(value, tuple | list) else value
    sides = (SMALLEST, LARGEST, *(own.size if own else ()))
    size = read_size(text, min(sides), max(sides))
    if own and size != tuple(Span(side, side) for side in own.size):
        raise SettingsError("the sketch is {}x{}; leave --size out".format(*own.size))
    return size


def _read_names(option: str, value: object, known: Collection[str]) -> tuple[str, ...]:
    names = value if isinstance(value, tuple | list) else str(value).replace(",", " ").split()
    return tuple(dict.fromkeys(read_choice(option, name, list(known)) for name in names))
