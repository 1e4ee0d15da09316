"""Slow work (building, solving) runs on threads of its own, so that moves never queue behind it."""

from __future__ import annotations

import asyncio
import logging
import os
import sys
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from starlette.types import Receive

from gridproof.play.errors import BusyError, RefusedError

T = TypeVar("T")

MAX_JOBS = 8
"""In one lane, at work or waiting."""
LONG_JOBS = 4
_SHARED_RESULTS = 64
_NICENESS = 5


def _give_way() -> None:
    """With every core solving, a move should still go first. Only Linux does this per thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_NICENESS)


_log = logging.getLogger("gridproof")


class Lane:
    """Threads with a short queue, for one kind of work, which so never waits behind another."""

    def __init__(self, name: str, threads: int = 2, places: int = MAX_JOBS) -> None:
        self.name = name
        self._threads = ThreadPoolExecutor(threads, name, initializer=_give_way)
        self._places = threading.BoundedSemaphore(places)
        self._shared: dict[str, Future[Any]] = {}
        self._lock = threading.RLock()

    def submit(self, job: Callable[[], T], key: str | None = None) -> Future[T]:
        """With a key, whoever else wants the same result can have it from `shared`."""
        with self._lock:
            if (future := self.shared(key)) is not None:  # A rival has asked meanwhile.
                return future
            if not self._places.acquire(blocking=False):
                raise BusyError("the solver is busy; try again in a moment")
            future = self._threads.submit(job)
            future.add_done_callback(lambda _: self._places.release())
            if key is not None:
                self._shared[key] = future
                if len(self._shared) > _SHARED_RESULTS:
                    del self._shared[next(iter(self._shared))]
            return future

    def shared(self, key: str | None) -> Future[Any] | None:
        """The job with this key, if it is under way or has lately succeeded."""
        with self._lock:
            future = None if key is None else self._shared.pop(key, None)
            if key is None or future is None or (future.done() and future.exception()):
                return None
            self._shared[key] = future
            return future


async def result_of(future: Future[T]) -> T:
    """Others may be waiting for it too, so a request that is cancelled leaves it running."""
    return await asyncio.shield(asyncio.wrap_future(future))


async def while_wanted(future: Future[T], receive: Receive, stopped: threading.Event) -> T:
    """Wait for a long job, and tell it through `stopped` if the caller hangs up."""
    work = asyncio.wrap_future(future)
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
