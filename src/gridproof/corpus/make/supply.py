"""Blocks in order: read from disk where they are finished, and otherwise computed and saved."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AbstractContextManager, ExitStack, suppress

from gridproof.contracts.columns import Need
from gridproof.corpus.make import blocks
from gridproof.corpus.make.parts import Parts
from gridproof.corpus.make.workers import Crew


def supply(
    numbers: range,
    parts: Parts,
    borrowed: Callable[[int], Sequence[Parts]],
    hire: Callable[[], AbstractContextManager[Crew]],
    need: Callable[[], Need],
) -> Generator[blocks.FinishedBlock]:
    """Yield the blocks `numbers`. `borrowed` names other folders that may hold a block.

    Workers are hired only once a block is missing, so merging whole shards compiles nothing.
    `need` may ask for less as the run goes on. A saved block with too little counts as missing.
    """
    under_way: dict[int, Future[bytes]] = {}
    ahead = (n for n in numbers if not any(place.has(n) for place in (parts, *borrowed(n))))
    crew: Crew | None = None

    def load(number: int) -> blocks.FinishedBlock | None:
        found = filter(None, (place.load(number) for place in (parts, *borrowed(number))))
        return next(filter(None, (block.narrowed(need()) for block in found)), None)

    def land_finished() -> None:
        for number, future in list(under_way.items()):
            if future.done():
                parts.save(number, future.result())
                del under_way[number]

    def salvage() -> None:
        """On the way out, as after Ctrl-C, keep what finished since the last look."""
        with suppress(Exception):
            land_finished()

    with ExitStack() as stack:
        for number in numbers:
            while (block := load(number)) is None:
                if crew is None:
                    crew = stack.enter_context(hire())
                    stack.callback(salvage)
                if number not in under_way:
                    under_way[number] = crew.submit(number, need())
                for _ in range(crew.appetite() - len(under_way)):
                    if (later := next((n for n in ahead if n not in under_way), None)) is not None:
                        under_way[later] = crew.submit(later, need())
                # The timeout lets Ctrl-C through on platforms where a lock would block it.
                wait(under_way.values(), timeout=1, return_when=FIRST_COMPLETED)
                land_finished()
            yield block
