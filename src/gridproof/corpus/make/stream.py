"""The rows that `generate` would write, as puzzles, without end and without a file."""

from __future__ import annotations

import json
from collections import deque
from collections.abc import Iterator
from itertools import cycle
from typing import Any

import numpy as np
import pyarrow as pa

from gridproof.contracts.columns import Need
from gridproof.core.constants import KEPT
from gridproof.core.errors import BuildError, counted
from gridproof.core.puzzle import Puzzle
from gridproof.corpus.dedupe import HashSet
from gridproof.corpus.make import blocks
from gridproof.corpus.make.plan import Plan, Shard
from gridproof.corpus.make.workers import local_crew

ROWS_AHEAD = 1024
"""The count of a stream's plan, which decides only how large its blocks are."""


def stream(plan: Plan, split: str | None, workers: int) -> Iterator[Puzzle[Any, Any]]:
    """The values of a balanced column take turns, as in a file.

    Each goes through the seeds by itself. Otherwise the rows of the commonest would pile up.
    """
    turns = cycle([_rows(plan, value, workers) for value in plan.quotas(0)])
    for row in map(next, turns):
        if split in (None, row["split"]):
            text = f'{row["level"][:-1]},"solution":{row["solution"]}}}'
            yield plan.game.rules.read(json.loads(text))


def _rows(plan: Plan, value: Any, workers: int) -> Iterator[dict[str, str]]:
    seen, fruitless = HashSet(), 0
    for block in _blocks(plan, value, workers):
        places = np.flatnonzero([group == value for group in plan.groups(block.rows)])
        places = places[seen.first_sightings(block.digests[places])]
        seen.add(block.digests[places])
        rows = block.rows.select(["level", "solution", "split"])
        yield from rows.take(pa.array(places)).to_pylist()
        last = np.flatnonzero(block.outcomes == KEPT)[places[-1]] if len(places) else -1 - fruitless
        if (fruitless := len(block.outcomes) - 1 - last) >= plan.patience:
            raise BuildError(
                f"{counted(plan.patience, 'seed')} in a row gave no new level; "
                "loosen the settings, or raise `patience`"
            )
    raise BuildError("the seeds ran out; lower `start_seed`")


def _blocks(plan: Plan, value: Any, workers: int) -> Iterator[blocks.FinishedBlock]:
    need = Need(("level", "solution", "split", plan.balance_by or "level"))
    if plan.balance_by == "length":
        need = need._replace(shortest=value, longest=value)
    with local_crew(plan, workers) as crew:
        ahead = deque[Any]()
        for number in plan.blocks(Shard()):
            ahead.append(crew.submit(number, need))
            if len(ahead) >= crew.appetite():
                yield from filter(None, [blocks.decode(ahead.popleft().result())])
        yield from filter(None, (blocks.decode(future.result()) for future in ahead))
