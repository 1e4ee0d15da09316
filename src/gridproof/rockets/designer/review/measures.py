"""Numbers that tell a composed level from scatter. docs/designing.md explains each."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from gridproof.core.grid import DIRECTIONS
from gridproof.rockets.designer.review.marks import (
    FLIPS,
    GAP,
    Mark,
    Marks,
    Size,
    marks_of,
    transposed,
)
from gridproof.rockets.level import Level
from gridproof.rockets.rules import Replay

MOST_SHIFT = 4
NEAR_COPY = 0.7
"""Two layouts are near copies if they share this much of all that either has."""


class Measures(NamedTuple):
    order: float
    formation: float
    under: int
    """Arrows under a starting mouse or cat."""
    ticks: int
    crossed: float


def measure(win: Replay) -> Measures:
    return Measures(order(win.level), formation(win.level), under(win), win.tick, crossed(win))


def order(level: Level) -> float:
    """The most of the walls and pieces that one flip or shift maps onto their own kind."""
    size = level.width, level.height
    marks = {Mark(*mark[:3]) for mark in marks_of(level) if mark.kind != GAP}
    flipped = ({Mark(*flip.of(mark, size)[:3]) for mark in marks} for flip in FLIPS)
    steps = product(range(MOST_SHIFT + 1), range(-MOST_SHIFT, MOST_SHIFT + 1))
    shifted = (
        {Mark(kind, x + 2 * dx, y + 2 * dy) for kind, x, y, _ in marks}
        for dx, dy in steps
        if (dx, dy) > (0, 0)
    )
    return max(len(marks & image) for image in (*flipped, *shifted)) / len(marks)


def formation(level: Level) -> float:
    starts = {mouse.cell for mouse in level.mice}
    beside = (any(cell.step(way) in starts for way in DIRECTIONS) for cell, _ in level.mice)
    return sum(beside) / len(level.mice)


def under(run: Replay) -> int:
    starts = {sprite.cell for sprite in run.level.mice + run.level.cats}
    return sum(arrow.cell in starts for arrow in run.arrows)


def crossed(run: Replay) -> float:
    met = {leg.cell for path in run.mouse_paths + run.cat_paths for leg in path}
    return len(met) / len(run.level.cells)


class Likeness:
    """A layout in each of its turns and mirror images, to compare with many others."""

    def __init__(self, level: Level, ignored: Marks = frozenset()) -> None:
        self._size = level.width, level.height
        self._marks = marks_of(level) - ignored
        self._images = list(self._all_images())

    def is_near_copy(self, other: Likeness) -> bool:
        return any(
            size == other._size
            and len(image & other._marks) >= NEAR_COPY * len(image | other._marks)
            for size, image in self._images
        )

    def _all_images(self) -> Iterator[tuple[Size, Marks]]:
        width, height = self._size
        turned = frozenset(map(transposed, self._marks))
        for size, marks in ((self._size, self._marks), ((height, width), turned)):
            yield size, marks
            for flip in FLIPS:
                yield size, frozenset(flip.of(mark, size) for mark in marks)
