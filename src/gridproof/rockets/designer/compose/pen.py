"""What a theme draws with.

Walls are drawn along grid lines, which run from 0 to `w` and from 0 to `h`. Holes and pads lie on
tiles. Whatever falls outside the board is dropped, so a theme need not mind small boards.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple, TypeVar

from gridproof.core.random import Random
from gridproof.rockets.designer.review.marks import (
    FLIPS,
    GAP,
    HOLE,
    ROCKET,
    SAME,
    WALL,
    Flip,
    Mark,
    Marks,
    Size,
    on_tile,
    transposed,
)

T = TypeVar("T")
Point = tuple[int, int]


class Scene(NamedTuple):
    """What a theme drew, or a maker sketched: the part of a level that the search adds to."""

    size: Size
    marks: Marks
    flips: tuple[Flip, ...]
    """The flips that leave it the same."""
    pads: tuple[Mark, ...]
    """Good places for a rocket."""


class Pen:
    """A theme asks it for numbers, which differ each time that the search starts afresh."""

    def __init__(self, size: Size, random: Random) -> None:
        self._random = random
        self._is_on_its_side, self._pose = self.pick(0, 2) == 0, self.one_of(SAME, *FLIPS)
        self.w, self.h = size[::-1] if self._is_on_its_side else size
        self.tiles = list(product(range(self.w), range(self.h)))
        self._flips: tuple[Flip, ...] = ()
        self._marks: set[Mark] = set()
        self._pads: set[Mark] = set()

    def pick(self, low: int, high: int) -> int:
        """A number from `low` to `high`, or `low` if the board leaves no room for more."""
        return self._random.between(low, max(low, high))

    def one_of(self, *choices: T) -> T:
        return choices[self.pick(0, len(choices) - 1)]

    def repeat(self, *flips: Flip) -> None:
        """From now on, all that is drawn is also drawn in these mirror images."""
        self._flips = flips

    def wall(self, *corners: Point) -> None:
        self._marks.update(self._along(corners))

    def door(self, *corners: Point) -> None:
        self._marks.difference_update(self._along(corners))

    def box(self, x: int, y: int, w: int, h: int) -> None:
        self.wall((x, y), (x + w, y), (x + w, y + h), (x, y + h), (x, y))

    def outline(self, shape: set[Point]) -> None:
        """Wall off some tiles from the others."""
        for x, y in self.tiles:
            if ((x, y) in shape) != ((x + 1, y) in shape):
                self.wall((x + 1, y), (x + 1, y + 1))
            if ((x, y) in shape) != ((x, y + 1) in shape):
                self.wall((x, y + 1), (x + 1, y + 1))

    def open_row(self, y: int) -> None:
        """Remove every wall across a row, between the borders."""
        for x in range(self.w):
            self.door((x, y), (x, y + 1))

    def open_column(self, x: int) -> None:
        for y in range(self.h):
            self.door((x, y), (x + 1, y))

    def tunnel(self, y: int) -> None:
        """Open both ends of a row."""
        for image in self._images(on_tile(GAP, 0, y)):
            self._marks |= {image._replace(x=0), image._replace(x=2 * self.w)}

    def hole(self, x: int, y: int) -> None:
        self._marks.update(self._images(on_tile(HOLE, x, y)))

    def bridge(self, x: int, y: int) -> None:
        self._marks.difference_update(self._images(on_tile(HOLE, x, y)))

    def pad(self, x: int, y: int) -> None:
        self._pads.update(self._images(on_tile(ROCKET, x, y)))

    def from_middle(self, x: int, y: int) -> Point:
        """How far a tile is from the middle one, or from the nearer of the middle two."""
        return abs(2 * x + 1 - self.w) // 2, abs(2 * y + 1 - self.h) // 2

    def scene(self) -> Scene:
        size = self.w, self.h
        marks, pads = ([self._pose.of(m, size) for m in own] for own in (self._marks, self._pads))
        flips = self._flips
        if self._is_on_its_side:
            marks, pads = [*map(transposed, marks)], [*map(transposed, pads)]
            size, flips = size[::-1], tuple(Flip(*flip[::-1]) for flip in flips)
        return Scene(size, frozenset(marks), flips, tuple(sorted(pads)))

    def _along(self, corners: Sequence[Point]) -> Iterator[Mark]:
        for start, end in pairwise(corners):
            (left, top), (right, bottom) = sorted((start, end))
            for x in range(left, right):
                yield from self._images(Mark(WALL, 2 * x + 1, 2 * top))
            for y in range(top, bottom):
                yield from self._images(Mark(WALL, 2 * left, 2 * y + 1))

    def _images(self, mark: Mark) -> list[Mark]:
        if not (0 < mark.x < 2 * self.w and 0 < mark.y < 2 * self.h):
            return []
        return [mark, *(flip.of(mark, (self.w, self.h)) for flip in self._flips)]


class Theme(NamedTuple):
    draw: Callable[[Pen], None]
    nouns: tuple[str, ...]
    """For the names of its levels."""
    turns: int
    """How often it comes up in a pack of all themes."""


THEMES: dict[str, Theme] = {}


def theme(*nouns: str, turns: int = 1) -> Callable[[Callable[[Pen], None]], None]:
    return lambda draw: THEMES.update({draw.__name__: Theme(draw, nouns, turns)})


def centred(length: int, pitch: int, margin: int) -> range:
    """Evenly spaced places from `margin` to `length - margin`, with equal room at both ends."""
    return range(margin + (length - 2 * margin) % pitch // 2, length - margin + 1, pitch)
