"""Using this machine's cores: threads for kernels, and processes for work in plain Python."""

from __future__ import annotations

import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from gridproof.contracts.columns import Need
from gridproof.core.processes import can_use_processes, processes
from gridproof.corpus.make import blocks
from gridproof.corpus.make.plan import Plan
from gridproof.corpus.read.batches import in_batches, text_bytes
from gridproof.corpus.read.records import Record

T = TypeVar("T")
R = TypeVar("R")

_ITEMS_PER_TASK, _BYTES_PER_TASK = 250, 2 * 2**20


class Crew(NamedTuple):
    submit: Callable[[int, Need], Future[bytes]]
    appetite: Callable[[], int]
    """How many blocks to keep under way, so that no worker waits for the reducer."""


@contextmanager
def local_crew(plan: Plan, workers: int) -> Iterator[Crew]:
    if workers == 1 or not (plan.game.rows.releases_gil or can_use_processes(workers)):
        yield Crew(lambda *job: _finished(blocks.compute(plan, *job)), lambda: 1)
        return
    with _threads(workers) if plan.game.rows.releases_gil else processes(workers) as pool:
        yield Crew(lambda *job: pool.submit(blocks.compute, plan, *job), lambda: 2 * workers)


def map_in_order(function: Callable[[T], R], items: Iterable[T], workers: int) -> Iterator[R]:
    """`map` in bounded memory, on several cores once there is enough to repay starting them."""
    return map_batches(partial(map, function), items, workers)


def map_batches(
    function: Callable[[list[T]], Iterable[R]], items: Iterable[T], workers: int
) -> Iterator[R]:
    """`map_in_order`, for a function that takes many items at once."""
    batches = in_batches(items, _ITEMS_PER_TASK, _weigh, _BYTES_PER_TASK)
    first = list(islice(batches, 8))
    if len(first) < 8 or not can_use_processes(workers):
        yield from chain.from_iterable(map(function, chain(first, batches)))
        return
    with processes(workers) as pool:
        under_way: deque[Future[tuple[list[R], list[str]]]] = deque()
        for batch in chain(first, batches):
            under_way.append(pool.submit(_map_batch, function, batch))
            if len(under_way) > 2 * workers:
                yield from _passed_on(*under_way.popleft().result())
        for future in under_way:
            yield from _passed_on(*future.result())


def _weigh(item: object) -> int:
    return item.weight() if isinstance(item, Record) else text_bytes(item)


def _map_batch(
    function: Callable[[list[T]], Iterable[R]], batch: list[T]
) -> tuple[list[R], list[str]]:
    """The results and any warnings, which are for the parent to show."""
    with warnings.catch_warnings(record=True) as caught:
        return list(function(batch)), [str(one.message) for one in caught]


def _passed_on(results: list[R], messages: list[str]) -> list[R]:
    for message in messages:
        warnings.warn(message, stacklevel=1)
    return results


def _finished(data: bytes) -> Future[bytes]:
    future = Future[bytes]()
    future.set_result(data)
    return future


@contextmanager
def _threads(workers: int) -> Iterator[Executor]:
    pool = ThreadPoolExecutor(workers)
    try:
        yield pool
    finally:
        # A kernel cannot be interrupted; one that is still running ends with its block.
        pool.shutdown(wait=False, cancel_futures=True)
