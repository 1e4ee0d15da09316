"""Designing many levels in memory, and what a pack as a whole must be."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import count as counting
from typing import Any

from gridproof.contracts.designer import MAX_DESIGNED
from gridproof.core.errors import BuildError, counted
from gridproof.core.options import read_number
from gridproof.core.processes import can_use_processes, processes, worker_count
from gridproof.rockets.designer.compose.pieces import MOST_SOLUTIONS, shortest_solutions
from gridproof.rockets.designer.compose.slots import Designed, Stop, design_slot, search_of
from gridproof.rockets.designer.review.measures import Likeness
from gridproof.rockets.designer.settings import DesignSettings
from gridproof.rockets.designer.story import Story, shape
from gridproof.rockets.level import Level

PATIENCE = 10
"""A pack ends after this many slots in a row add nothing to it."""
_DIAGNOSIS_EFFORT, _TIMEOUT_MS = 2_000, 10_000


class RanOutError(BuildError):
    levels: list[Designed]


class Judge:
    """Keeps near copies out of a pack, and sees that half of it has cats if they are optional."""

    def __init__(self, settings: DesignSettings, count: int) -> None:
        self._settings = settings
        self._sketched = settings.sketch.marks if settings.sketch else frozenset()
        is_steered = settings.sketch or settings.like or settings.ideas
        is_optional = settings.cats.low == 0 < settings.cats.high and not is_steered
        self._catless_left = count // 2 if is_optional else count
        self._taken: list[tuple[str, Likeness, set[object]]] = []

    def __call__(self, level: Level) -> str | None:
        likeness, ways = Likeness(level, self._sketched), self._ways(level)
        for name, other, others in self._taken:
            if ways & others or (not self._settings.like and likeness.is_near_copy(other)):
                return f"a near copy of {name or 'an earlier level'}"
        if not level.cats and not self._catless_left:
            return "fewer than half of the pack's levels have cats"
        self._catless_left -= not level.cats
        self._taken.append((level.name, likeness, ways))
        return None

    def _ways(self, level: Level) -> set[object]:
        """How it is won, which no other level may share. Designer 1 compared only pictures."""
        if self._settings.designer == 1:
            return set()
        solutions = shortest_solutions(level, MOST_SOLUTIONS + 1, _TIMEOUT_MS) or ()
        if self._settings.like:
            return set(solutions)
        return {shape(Story.of(level, solution)) for solution in solutions}


def design(count: int = 1, *, workers: int | None = None, **options: Any) -> list[Designed]:
    """The levels that `design rockets` writes, easiest first. `--from` is `sketch` here.

    If the search runs out, it raises a BuildError whose `levels` are those that it made.
    """
    wanted, settings = read_number("count", count, 1, MAX_DESIGNED), DesignSettings.of(options)
    made = designs(settings, wanted, workers=min(worker_count(workers), wanted))
    levels = sorted(made, key=lambda one: one.rating)
    if len(levels) < wanted:
        error = RanOutError(
            f"made {len(levels)} of {counted(wanted, 'level')}. {obstacle(settings)}"
        )
        error.levels = levels
        raise error
    return levels


def designs(
    settings: DesignSettings,
    count: int,
    stop: Stop = None,
    workers: int = 1,
    patience: int = PATIENCE,
) -> Iterator[Designed]:
    """A pack's levels as they are found. It ends early if the search runs out or `stop` says so."""
    judge, fruitless = Judge(settings, count), 0
    with closing(_slots(settings, stop, workers)) as slots:
        while count and fruitless < patience and not (stop and stop()):
            fruitless += 1
            if (found := next(slots)) and judge(found.level) is None:
                count, fruitless = count - 1, 0
                yield found


def obstacle(settings: DesignSettings, stop: Stop = None) -> str:
    """What stands in the way of more levels, as one short search finds it."""
    search = search_of(settings, 0, stop)
    if search.run(_DIAGNOSIS_EFFORT):
        return "Levels can be found, but few that differ; allow more themes, ideas or --arrows"
    change = "change the sketch" if settings.sketch else "try a larger --size"
    return f"{search.nearest[1]}; {change}, or ask for other --arrows or --cats"


def _slots(settings: DesignSettings, stop: Stop, workers: int) -> Generator[Designed | None]:
    if not can_use_processes(workers):
        yield from (design_slot(settings, slot, stop) for slot in counting())
    with processes(workers) as pool:
        futures = (pool.submit(design_slot, settings, slot) for slot in counting())
        under_way = deque(next(futures) for _ in range(2 * workers))
        for future in futures:
            under_way.append(future)
            yield under_way.popleft().result()
