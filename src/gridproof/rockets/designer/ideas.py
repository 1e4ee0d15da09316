"""A level's idea: one sentence that is true of every one of its shortest solutions.

Each function says how near a win comes to its idea, so that a search can climb towards it. The
idea is true from 1 up. Stored rows hold the sentences, so neither they nor their meanings change.
The most striking come first.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import groupby, pairwise
from string import ascii_lowercase
from typing import NamedTuple

from gridproof.rockets.constants import CAT_TICKS, HITS_TO_BREAK, HOLE, MOUSE_TICKS, ROCKET
from gridproof.rockets.designer.story import Story, Trail, neighbours, turns

Nearness = Callable[[Story], float]
_CLOSE = 3 * MOUSE_TICKS


class Idea(NamedTuple):
    sentence: str
    nearness: Nearness
    is_lesson: bool
    """A first lesson needs no catch."""
    needs: dict[str, int]
    """The fewest arrows and pieces that the designer builds it with."""


IDEAS: dict[str, Idea] = {}


def idea(sentence: str, is_lesson: bool = False, **needs: int) -> Callable[[Nearness], None]:
    return lambda test: IDEAS.update(
        {test.__name__.strip("_"): Idea(sentence, test, is_lesson, needs)}
    )


def true_ideas(wins: Iterable[Story]) -> list[str]:
    """The names of the ideas that hold in all of these runs."""
    stories = list(wins)
    return [name for name, one in IDEAS.items() if all(one.nearness(s) >= 1 for s in stories)]


@idea("A cat must break your arrow.", cats=1, arrows=2)
def _break(win: Story) -> float:
    return max(win.hits.values(), default=0) / HITS_TO_BREAK


@idea("Hold the mice back, until a cat has gone by.", cats=1, arrows=2)
def _delay(win: Story) -> float:
    """An arrow that no cat meets, without which every mouse would be home sooner."""
    others = map(win.without, win.arrows.keys() - _met(win.cats).keys())
    return any(
        one.ticks < win.ticks and all(one.ends_in(trail, ROCKET) for trail in one.mice)
        for one in others
    )


@idea("Steer a cat into a hole.", cats=1, holes=1)
def _trap(win: Story) -> float:
    return _steered_into(win, HOLE)


@idea("Send a cat off in a rocket.", cats=1)
def _launch(win: Story) -> float:
    return _steered_into(win, ROCKET)


@idea("Keep a cat going round: one arrow must turn it three times.", cats=1, arrows=2)
def _cage(win: Story) -> float:
    return _most_meetings(win.cats) / 3


@idea("A cat must crack your arrow, but not break it.", cats=1)
def _crack(win: Story) -> float:
    return max(win.hits.values(), default=0) == 1


@idea("One arrow is there only for a cat.", cats=1, arrows=2)
def _decoy(win: Story) -> float:
    return bool(_met(win.cats).keys() - _met(win.mice).keys())


@idea("The way home leads off the edge of the board.", gaps=1)
def _wrap(win: Story) -> float:
    steps = (-win.size[0], 1, win.size[0], -1)
    return any(b[0] - a[0] != steps[a[3]] for trail in win.mice for a, b in pairwise(trail))


@idea("No mouse takes the rocket that is nearest to it.", rockets=2)
def _swap(win: Story) -> float:
    rockets = [tile for tile, bits in enumerate(win.tiles) if bits & ROCKET]
    ends = [(trail[0][0], trail[-1][0]) for trail in win.mice]
    far = (any(win.apart(a, other) < win.apart(a, b) for other in rockets) for a, b in ends)
    return sum(far) / len(ends)


@idea("The mice must part, and take different rockets.", mice=2, rockets=2)
def _split(win: Story) -> float:
    return len({trail[-1][0] for trail in win.mice}) > 1


@idea("Run close behind a cat.", cats=1)
def _follow(win: Story) -> float:
    return _in_step(win, range(1, _CLOSE + 1)) / 3


@idea("Run with a cat at your heels.", cats=1)
def _outrun(win: Story) -> float:
    return _in_step(win, range(-_CLOSE, 0)) / 3


@idea("One arrow must turn both cat and mouse.", cats=1)
def _share(win: Story) -> float:
    return bool(_met(win.cats).keys() & _met(win.mice).keys())


@idea("One arrow must catch mice that come from two sides.", mice=2)
def _merge(win: Story) -> float:
    return any(len(ways) > 1 for ways in _met(win.mice).values())


@idea("Some mice need no help. Keep out of their way.", mice=2)
def _spare(win: Story) -> float:
    return len({bool(_met([trail])) for trail in win.mice}) > 1


@idea("Pass a mouse along three arrows, with no wall in between.", arrows=3)
def _relay(win: Story) -> float:
    runs = (groupby(turns(trail), str.isupper) for trail in win.mice)
    return max((len([*run]) for one in runs for is_arrow, run in one if is_arrow), default=0) / 3


@idea("Every arrow that turns a mouse points away from its rocket.", arrows=2)
def _away(win: Story) -> float:
    beyond = neighbours(win.size)
    away = [
        win.apart(beyond[tile][aimed], trail[-1][0]) > win.apart(tile, trail[-1][0])
        for trail in win.mice
        for tile, came, aimed, _ in trail
        if came != aimed
    ]
    return sum(away) / max(1, len(away))


@idea("The rocket is near, but the way to it is long.")
def _detour(win: Story) -> float:
    near = (trail for trail in win.mice if win.apart(trail[0][0], trail[-1][0]) <= 4)
    return max(map(len, near), default=0) / 21


@idea("After your last arrow, walls turn the mice five times or more.")
def _coast(win: Story) -> float:
    return _last_walls(win) / 5


@idea("One mouse must visit all four sides of the board.")
def _tour(win: Story) -> float:
    width, height = win.size
    sides = (
        len({step[0] % width for step in trail} & {0, width - 1})
        + len({step[0] // width for step in trail} & {0, height - 1})
        for trail in win.mice
    )
    return max(sides) / 4


@idea("A mouse must run straight across its own path.")
def _cross(win: Story) -> float:
    straight = ({(tile, came % 2) for tile, came, _, left in t if came == left} for t in win.mice)
    return any((tile, 1 - axis) in one for one in straight for tile, axis in one)


@idea("Use a cat's path, but never when the cat is there.", cats=1)
def _dodge(win: Story) -> float:
    return bool(trodden(win.mice) & trodden(win.cats))


@idea("Turn a mouse that is heading for a hole.", is_lesson=True, holes=1)
def _hole(win: Story) -> float:
    met = ((tile, way) for tile, ways in _met(win.mice).items() for way in ways)
    return any(win.tiles[tile] & HOLE for one in met for tile in win.ahead(*one))


@idea("Send a mouse back the way it came.", is_lesson=True)
def _back(win: Story) -> float:
    return any("B" in turns(trail) for trail in win.mice)


@idea("Let a wall make the last turn for you.", is_lesson=True)
def _wall(win: Story) -> float:
    return _last_walls(win)


@idea("Aim an arrow straight at the rocket.", is_lesson=True)
def _turn(win: Story) -> float:
    return any(win.tiles[tile] & ROCKET for one in win.arrows.items() for tile in win.ahead(*one))


@idea("Bring every mouse home with no arrow to spare.")
def _home(win: Story) -> float:
    return True


PLAIN = "home"
"""The idea that is true of every level."""
RETIRED = Idea(
    "A mouse must come back to an arrow that it has already met.",
    lambda win: _most_meetings(win.mice) / 2,
    False,
    {},
)
"""A stored row may have it. It needs a cat to break the mouse's loop, which is too rare to find."""


def trodden(trails: list[Trail]) -> set[int]:
    return {step[0] for trail in trails for step in trail}


def _met(trails: list[Trail]) -> dict[int, set[int]]:
    """The arrows that turn these sprites, each with the headings that it changes."""
    met = defaultdict(set)
    for trail in trails:
        for tile, came, aimed, _ in trail:
            if came != aimed:
                met[tile].add(came)
    return met


def _most_meetings(trails: list[Trail]) -> int:
    counts = (Counter(tile for tile, came, aimed, _ in trail if came != aimed) for trail in trails)
    return max((count for one in counts for count in one.values()), default=0)


def _steered_into(win: Story, bit: int) -> float:
    return max((win.ends_in(trail, bit) + bool(_met([trail])) for trail in win.cats), default=0) / 2


def _last_walls(win: Story) -> int:
    """The fewest turns that a steered mouse takes after its last arrow."""
    steered = (word for word in map(turns, win.mice) if word != word.lower())
    return min((len(word) - len(word.rstrip(ascii_lowercase)) for word in steered), default=0)


def _in_step(win: Story, lags: range) -> int:
    """The most tiles that one mouse leaves as a cat does, so many ticks after it."""
    passed = defaultdict(list)
    for trail in win.cats:
        for step, (tile, _, _, left) in enumerate(trail):
            passed[tile, left].append(step * CAT_TICKS)
    return max(
        sum(
            any(step * MOUSE_TICKS - tick in lags for tick in passed[tile, left])
            for step, (tile, _, _, left) in enumerate(trail)
            if (tile, left) in passed
        )
        for trail in win.mice
    )
