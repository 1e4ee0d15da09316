"""What one slot of a pack sets out to make. It is drawn before the search, from shuffled decks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from gridproof.core.options import Span
from gridproof.core.random import Random, fold
from gridproof.rockets.designer.compose.pen import Pen
from gridproof.rockets.designer.compose.themes import THEMES
from gridproof.rockets.designer.ideas import IDEAS, PLAIN
from gridproof.rockets.designer.review.marks import CAT, GAP, HOLE, MOUSE, ROCKET, Size
from gridproof.rockets.designer.settings import TILES_PER_ARROW, DesignSettings

T = TypeVar("T")
SKETCH = "sketch"
"""The theme of a level that was made from a maker's own alone."""
_LESSON_EVERY, _MANY_ARROWS = 6, 5
_CASTS = (
    ((1, 1), (1, 3)),
    ((1, 1), (6, 10)),
    ((1, 2), (0, 0)),
    ((2, 4), (1, 2)),
    ((2, 4), (0, 0)),
    ((2, 6), (6, 10)),
    ((3, 8), (2, 5)),
    ((5, 16), (1, 2)),
    ((20, 32), (0, 0)),
    ((20, 28), (1, 2)),
    ((1, 3), (6, 8)),
    ((2, 6), (0, 0)),
)
"""The mice and the cats."""
_ARROWS = (0.1, 0.25, 0.3, 0.35, 0.35, 0.45, 0.5, 0.55, 0.7, 0.75, 0.9, 0.99)
"""Places in the range of arrows. A catch makes a better puzzle than one more arrow does."""


class Brief(NamedTuple):
    idea: str
    theme: str
    size: Size
    arrows: int
    counts: dict[str, Span]
    """How many it should have of each kind of piece."""
    extras: tuple[str, ...]
    """Whether it may have holes and gaps beyond those of its theme."""


def brief_of(settings: DesignSettings, slot: int, is_modest: bool = False) -> Brief:
    """A modest brief has the same idea and size, and as few arrows and pieces as they allow."""
    random = Random(settings.seed, fold(slot, 1) >> 32)
    name, turn = _idea(settings, slot)
    idea, (mice, cats) = IDEAS[name], _dealt(_CASTS, settings, turn, 1)
    place = _dealt(_ARROWS, settings, turn, 2)
    arrows = settings.arrows.low + int(place * _length(settings.arrows))
    is_crowded = max(mice[0], cats[0]) > 5
    growth = 100 if is_crowded else min(100, random.between(20, 300))
    if idea.is_lesson:
        mice, cats, growth = random.choice(((1, 1), (2, 4))), (0, 0), random.below(40)
        arrows = settings.arrows.low
    if is_modest:
        mice, cats, arrows = (1, 4), (min(1, cats[0]), 2 * bool(cats[1])), min(arrows, 2)
    if settings.arrows.low >= _MANY_ARROWS:
        # A mouse or two seldom need so many, and each cat is one more thing to go wrong.
        mice, cats = (4, 16), (min(1, cats[0]), min(3, cats[1]))
    width, height = (side.low + _length(side) * growth // 101 for side in settings.size)
    tiles = width * height
    wishes = {
        MOUSE: [min(count, tiles // 4) for count in mice],
        CAT: [min(count, max(1, tiles // 12)) for count in cats],
        ROCKET: [1, random.choice((1, 1, 1, 2, 4, max(width, height)))],
        HOLE: [0, tiles],
        GAP: [0, tiles],
    }
    counts = {}
    for kind, limits in settings.limits.items():
        low, high = (max(count, idea.needs.get(kind, 0)) for count in wishes[kind])
        counts[kind] = Span(*(_within(limits, n) for n in (low, high + (low > wishes[kind][0]))))
    if settings.like:
        counts = settings.limits
    arrows = min(max(arrows, idea.needs.get("arrows", 1), 2 * (cats[0] > 5)), tiles // 12)
    arrows = _within(settings.arrows, min(arrows, 3) if is_crowded else arrows)
    if TILES_PER_ARROW * arrows + counts[CAT].low + counts[MOUSE].low > tiles:
        width, height = (side.high for side in settings.size)
    chances = {HOLE: 0 if idea.is_lesson else 3, GAP: 0 if idea.is_lesson else 1}
    extras = tuple(kind for kind in chances if counts[kind].low or random.below(10) < chances[kind])
    theme = _theme(settings, slot, (width, height), idea.is_lesson and HOLE not in extras)
    return Brief(name, theme, (width, height), arrows, counts, extras)


def _idea(settings: DesignSettings, slot: int) -> tuple[str, int]:
    """The slot's idea, and its turn at the decks, at which a pack's first lessons take none."""
    if settings.ideas or settings.sketch or settings.like:
        return _dealt(settings.ideas or (PLAIN,), settings, slot, 3), slot
    possible = [name for name in IDEAS if name != PLAIN and not settings.hindrance(name)]
    lessons = [name for name in possible if IDEAS[name].is_lesson]
    round_, place = divmod(slot, _LESSON_EVERY)
    if settings.arrows.low == 1:
        if place == 1:
            return _dealt(lessons, settings, round_, 3), slot
        slot -= round_ + (place > 1)
    return _dealt([name for name in possible if name not in lessons], settings, slot, 3), slot


def _theme(settings: DesignSettings, slot: int, size: Size, is_plain: bool) -> str:
    """Of all themes, it passes over those that draw more holes or gaps than the level may have."""
    if len(settings.themes) < len(THEMES):
        return _dealt(settings.themes or (SKETCH,), settings, slot, 4)
    deck = [name for name in THEMES for _ in range(THEMES[name].turns)]
    while True:
        name, pen = _dealt(deck, settings, slot, 4), Pen(size, Random(0))
        THEMES[name].draw(pen)
        has = Counter(mark.kind for mark in pen.scene().marks)
        if not has[HOLE] + has[GAP] or (
            not is_plain and has[HOLE] <= settings.holes.high and has[GAP] <= 2 * settings.gaps.high
        ):
            return name
        slot += len(deck) + 1


def _dealt(deck: Sequence[T], settings: DesignSettings, slot: int, number: int) -> T:
    """Each card comes up once, and then the deck is shuffled again."""
    round_, place = divmod(slot, len(deck))
    return Random(settings.seed, fold(round_, 1 + number) >> 32).shuffled(deck)[place]


def _length(span: Span) -> int:
    return span.high - span.low + 1


def _within(span: Span, number: int) -> int:
    return max(span.low, min(span.high, number))
