"""What the search likes in a level, as points. The weights were tuned on contact sheets.

A search drives whatever it is paid for to the ceiling, so nothing here pays for a count or for
order. A slot's brief draws those.
"""

from __future__ import annotations

from collections.abc import Sequence

from gridproof.rockets.designer.compose.groups import Group
from gridproof.rockets.designer.ideas import trodden
from gridproof.rockets.designer.review.marks import CAT, GAP, HOLE, MOUSE, ROCKET, WALL
from gridproof.rockets.designer.story import Story

BEST_RUN = 4.5
"""The most that `run` gives."""
TEMPTING = 1
"""For a catch that the player can watch."""
_UNDER = 1.1
_GROUP_COSTS = {MOUSE: 1.4, CAT: 0.6, ROCKET: 1.2, HOLE: 0.8, GAP: 0.5, WALL: 0.7}
TIDY = 1.7
"""The most `untidiness` that a search accepts before it settles for less."""


def clutter(groups: Sequence[Group]) -> float:
    return sum(_GROUP_COSTS[group.kind] for group in groups)


def untidiness(groups: Sequence[Group]) -> float:
    """For groups that are not at home, or that break a symmetry. A piece in its nook may."""
    return sum(
        1.3 * (1 - group.charm)
        + (1 - group.balance) * (0.5 if len(group.tiles) == 1 == group.charm else 1.5)
        for group in groups
    )


def run(win: Story, under: int) -> float:
    """A long way round, though not so long that it is dull, with its arrows in the open."""
    crossed = len(trodden(win.mice + win.cats)) / len(win.tiles)
    far = max(win.apart(trail[0][0], trail[-1][0]) for trail in win.mice) / max(win.size)
    long = min(far, 0.6) + min(win.ticks, 270) / 300 - max(0, win.ticks - 700) / 250
    return 3 * min(crossed, 0.6) / 0.6 + long - _UNDER * under
