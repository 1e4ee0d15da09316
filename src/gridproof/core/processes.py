"""Spreading work in plain Python over this machine's cores."""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from gridproof.core.errors import GridproofError
from gridproof.core.options import read_number

MAX_WORKERS = 1024
IN_BROWSER = sys.platform == "emscripten"
"""There Python has no threads, a search is stopped by ending its worker, and imports are slow."""


def worker_count(workers: object) -> int:
    """The number asked for, or one for each core that this process may use."""
    if workers is not None:
        return read_number("workers", workers, 1, MAX_WORKERS)
    from loky import cpu_count  # It knows of a container's quota.

    return int(cpu_count())


def can_use_processes(workers: int) -> bool:
    """Not for one worker, nor inside a `multiprocessing.Pool`, which allows no children."""
    if workers <= 1:
        return False
    from multiprocessing import current_process

    return not current_process().daemon


@contextmanager
def processes(workers: int) -> Iterator[Executor]:
    """A pool. Ask `can_use_processes` first, and otherwise do the work in this process."""
    # Unlike the standard pool, loky's does not run the caller's script again in each worker.
    from loky import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_follow_parent, initargs=(os.getpid(),))
    try:
        yield pool
    except BrokenProcessPool:
        raise GridproofError("a worker process was killed, perhaps for lack of memory") from None
    finally:
        pool.shutdown(kill_workers=True)


def _follow_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it even if it is killed outright."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
