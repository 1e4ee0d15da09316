"""Slow work (building, solving) runs on threads of its own, so that moves never queue behind it."""

from __future__ import annotations

import asyncio
import logging
import os
import sys
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from gridproof.web.errors import BusyError

T = TypeVar("T")

SOLVER_THREADS = 2
MAX_JOBS = 8
_NICENESS = 5


def _give_way() -> None:
    """With every core solving, a move should still go first. Only Linux does this per thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_NICENESS)


_log = logging.getLogger("gridproof")
_solvers = ThreadPoolExecutor(SOLVER_THREADS, "solver", initializer=_give_way)
_places = threading.BoundedSemaphore(MAX_JOBS)


async def heavy(job: Callable[[], T]) -> T:
    """Run a job whose work is bounded. Past `MAX_JOBS` at once, the request is refused."""
    if not _places.acquire(blocking=False):
        raise BusyError("the solver is busy; try again in a moment")
    future = _solvers.submit(job)
    future.add_done_callback(lambda _: _places.release())
    return await asyncio.wrap_future(future)


class WarmUp(threading.Thread):
    """Loads each game's kernels while the player is still at the menu."""

    def __init__(self, steps: Iterable[tuple[str, Callable[[], None]]]) -> None:
        super().__init__(name="warm-up", daemon=True)
        self._steps = list(steps)
        self.ready: set[str] = set()

    def run(self) -> None:
        for name, step in self._steps:
            try:
                step()
            except Exception:
                # The other games can still be played, and this one will say what is wrong.
                _log.exception("%s could not be warmed up", name)
            self.ready.add(name)
