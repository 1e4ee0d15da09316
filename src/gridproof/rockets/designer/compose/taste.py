"""What the search likes in a level, as points. The weights were tuned on contact sheets."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache

from gridproof.rockets.designer.compose.groups import Group
from gridproof.rockets.designer.compose.pen import Scene
from gridproof.rockets.designer.review.marks import (
    CAT,
    FLIPS,
    HOLE,
    MOUSE,
    ROCKET,
    WALL,
    Mark,
    on_side,
)

BEST_RUN, BEST_IDEAS = 8.5, 2
"""The most that `run` and `ideas` give."""
UNDER = 1.1
"""The cost of an arrow under a sprite."""
UNMET_WISH = 2
_MOST_MICE = 16


def looks(scene: Scene, groups: tuple[Group, ...], added: list[Mark]) -> float:
    """A full board, a crowd of mice in few groups, and pieces where a maker would put them."""
    has = Counter(mark.kind for mark in added)
    mice = {mark[1:3] for mark in added if mark.kind == MOUSE}
    in_file = [{(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)} & mice != set() for x, y in mice]
    return (
        _fullness(scene)
        + min(has[MOUSE], 8) / 8
        - max(0, has[MOUSE] - _MOST_MICE)
        + min(has[CAT], 4) / 5
        + _share(in_file)
        + 2 * _balance(scene, added)
        + _share([_is_by_a_wall(scene, mark) for mark in added if mark.kind in (MOUSE, CAT)])
        + _share([_is_a_landmark(scene, mark) for mark in added if mark.kind == ROCKET])
        - sum(1.0 if group.kind in (WALL, HOLE) else 0.45 for group in groups)
    )


def run(ticks: int, crossed: float) -> float:
    """A long way round that crosses the board, though not so long that it is dull to watch."""
    return 7 * min(crossed, 0.75) / 0.75 + 1.5 * min(ticks, 450) / 450 - max(0, ticks - 700) / 250


def ideas(true: list[str], wish: str) -> float:
    return 0.2 * min(len(true), 4) + 1.2 * (wish in true)


@lru_cache(maxsize=64)
def _fullness(scene: Scene) -> float:
    ink = sum(2 if mark.kind == HOLE else 1 for mark in scene.marks)
    return 3 * min(1, ink / (0.45 * scene.size[0] * scene.size[1]))


def _balance(scene: Scene, added: list[Mark]) -> float:
    """The share of the added marks that one of the scene's flips maps onto their own kind."""
    places = {mark[:3] for mark in added}
    return max(
        _share([flip.of(mark, scene.size)[:3] in places for mark in added])
        for flip in scene.flips or FLIPS
    )


def _is_by_a_wall(scene: Scene, mark: Mark) -> bool:
    x, y = mark.x // 2, mark.y // 2
    is_on_border = x in (0, scene.size[0] - 1) or y in (0, scene.size[1] - 1)
    return is_on_border or any(on_side(WALL, x, y, side) in scene.marks for side in range(4))


def _is_a_landmark(scene: Scene, mark: Mark) -> bool:
    """A pad of the theme, a corner, or the middle of the board or of a border."""
    places = zip((mark.x // 2, mark.y // 2), scene.size, strict=True)
    return mark in scene.pads or all(at in (0, n - 1, n // 2, (n - 1) // 2) for at, n in places)


def _share(truths: list[bool]) -> float:
    return sum(truths) / max(1, len(truths))
