"""What the search adds to a scene: trains of mice, cats, rockets, and a stray wall or hole."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from gridproof.core.grid import DIRECTIONS
from gridproof.core.random import Random
from gridproof.rockets.designer.compose.pen import Scene
from gridproof.rockets.designer.review.marks import (
    CAT,
    FLIPS,
    GAP,
    HOLE,
    MOUSE,
    ROCKET,
    WALL,
    Mark,
    Marks,
    on_side,
    on_tile,
)

_SHAPES = {
    MOUSE: [
        (1, 1),
        *[(n, 1) for n in (2, 3, 3, 4, 4, 5, 6, 8)],
        (1, 2),
        (1, 3),
        (1, 4),
        (2, 2),
        (3, 2),
    ],
    CAT: [(1, 1)] * 4 + [(2, 1), (1, 2), (3, 1)],
    ROCKET: [(1, 1)] * 5 + [(2, 1)],
    HOLE: [(1, 1)],
    WALL: [(1, 1), (1, 1), (1, 2), (1, 3)],
}
"""How many stand in file, and how many abreast. A shape that is listed twice is twice as likely."""


class Group(NamedTuple):
    kind: str
    x: int
    y: int
    heading: int
    shape: tuple[int, int]
    copies: int
    """A bit for each of the scene's flips in which the group stands too."""


def new_group(kind: str, scene: Scene, random: Random) -> Group:
    x, y = _tidy_place(kind, scene, random)
    copies = random.choice((0, 0, 1, 2, 4, 5, 7, 7) if kind != WALL else (7, 7, 0))
    return Group(kind, x, y, random.below(4), random.choice(_SHAPES[kind]), copies)


def changed(group: Group, scene: Scene, random: Random) -> Group:
    """The group with one of its numbers drawn again, or moved by a tile."""
    other = new_group(group.kind, scene, random)
    dx, dy = random.choice(DIRECTIONS).delta
    return random.choice([
        other,
        group._replace(x=other.x, y=other.y),
        group._replace(x=group.x + dx, y=group.y + dy),
        group._replace(heading=other.heading),
        group._replace(shape=other.shape),
        group._replace(copies=other.copies),
    ])  # fmt: skip


def laid_out(scene: Scene, groups: tuple[Group, ...]) -> list[Mark] | None:
    """The groups' marks. None if one of them is off the board or on a tile that is taken."""
    taken, marks = set(_taken(scene.marks)), []
    for group in groups:
        members = _members(group, scene)
        places = {(mark.x, mark.y) for mark in members}
        if not members or len(places) < len(members) or places & taken:
            return None
        taken |= places
        marks += members
    return marks


def _tidy_place(kind: str, scene: Scene, random: Random) -> tuple[int, int]:
    """Makers put things in corners, on borders and on the middle lines, far more than elsewhere."""
    if kind == ROCKET and scene.pads and random.below(3) == 0:
        pad = random.choice(scene.pads)
        return pad.x // 2, pad.y // 2
    x, y = (
        random.choice((0, n - 1, n // 2, (n - 1) // 2))
        if random.below(4) < (3 if kind == ROCKET else 1)
        else random.below(n)
        for n in scene.size
    )
    return x, y


@lru_cache(maxsize=256)
def _taken(marks: Marks) -> frozenset[tuple[int, int]]:
    return frozenset((mark.x, mark.y) for mark in marks if mark.kind != GAP)


@lru_cache(maxsize=4096)
def _members(group: Group, scene: Scene) -> list[Mark]:
    kind, x, y, heading, (file, rank), copies = group
    (dx, dy), (width, height) = DIRECTIONS[heading].delta, scene.size
    members = []
    for abreast in range(rank):
        for behind in range(file):
            tile = x - behind * dx - abreast * dy, y - behind * dy + abreast * dx
            ahead = on_side(WALL, *tile, heading)
            # A train ends where a wall would cut it.
            if behind and ahead in scene.marks:
                break
            facing = heading if kind in (MOUSE, CAT) else 0
            members.append(ahead if kind == WALL else on_tile(kind, *tile, facing))
    members = [one for one in members if 0 < one.x < 2 * width and 0 < one.y < 2 * height]
    flips = [flip for bit, flip in enumerate(FLIPS) if copies >> bit & 1 and flip in scene.flips]
    return sorted({*members, *(flip.of(one, scene.size) for flip in flips for one in members)})
