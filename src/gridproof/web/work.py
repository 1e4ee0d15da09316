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
from typing import Any, TypeVar

from starlette.types import Receive

from gridproof.web.errors import BusyError, RefusedError

T = TypeVar("T")

SOLVER_THREADS = 2
MAX_JOBS = 8
MAX_LONG_JOBS = 4
_NICENESS = 5


def _give_way() -> None:
    """With every core solving, a move should still go first. Only Linux does this per thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_NICENESS)


_log = logging.getLogger("gridproof")


class _Lane:
    """Threads with a short queue. Past `places` jobs at once, a request is refused."""

    def __init__(self, name: str, places: int) -> None:
        self._threads = ThreadPoolExecutor(SOLVER_THREADS, name, initializer=_give_way)
        self._places = threading.BoundedSemaphore(places)

    def submit(self, job: Callable[[], T]) -> asyncio.Future[T]:
        if not self._places.acquire(blocking=False):
            raise BusyError("the solver is busy; try again in a moment")
        future = self._threads.submit(job)
        future.add_done_callback(lambda _: self._places.release())
        return asyncio.wrap_future(future)


_short_lane, _long_lane = _Lane("solver", MAX_JOBS), _Lane("long-solver", MAX_LONG_JOBS)


async def heavy(job: Callable[[], T]) -> T:
    """Run a job whose work is bounded."""
    return await _short_lane.submit(job)


async def while_wanted(job: Callable[[Callable[[], bool]], T], receive: Receive) -> T:
    """Run a long job, apart from the others. Its `stop()` turns true if the caller hangs up."""
    stopped = threading.Event()
    work = _long_lane.submit(lambda: job(stopped.is_set))
    # The body has been read, so the only message left is the disconnection.
    hang_up: asyncio.Future[Any] = asyncio.ensure_future(receive())
    try:
        await asyncio.wait([work, hang_up], return_when=asyncio.FIRST_COMPLETED)
        if not work.done():
            raise RefusedError("the request was cancelled")
        return work.result()
    finally:
        stopped.set()
        work.cancel()
        hang_up.cancel()


class WarmUp(threading.Thread):
    """Loads each game's kernels while the player is still at the menu."""

    def __init__(self, steps: Iterable[tuple[str, Callable[[], None]]]) -> None:
        super().__init__(name="warm-up", daemon=True)
        self._steps = list(steps)
        self.ready: set[str] = set()
        self.afterwards: Callable[[], None] = lambda: None

    def run(self) -> None:
        for name, step in self._steps:
            try:
                step()
            except Exception:
                # The other games can still be played, and this one will say what is wrong.
                _log.exception("%s could not be warmed up", name)
            self.ready.add(name)
        self.afterwards()
