"""What the games' solvers share."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from gridproof.core.processes import worker_count

DEFAULT_TIMEOUT_MS = 2000
_BATCHES_PER_WORKER = 8
_LARGEST_BATCH = 256

T = TypeVar("T")
R = TypeVar("R")


def in_batches(
    work: Callable[[Sequence[T]], Iterable[R]], items: Sequence[T], workers: int | None
) -> list[R]:
    """What `work` gives for all the items, in order. Kernels let threads share the cores."""
    from concurrent.futures import ThreadPoolExecutor

    threads = worker_count(workers)
    size = min(len(items) // (threads * _BATCHES_PER_WORKER) + 1, _LARGEST_BATCH)
    with ThreadPoolExecutor(threads) as pool:
        done = pool.map(lambda at: list(work(items[at : at + size])), range(0, len(items), size))
        return [result for batch in done for result in batch]
