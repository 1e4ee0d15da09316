"""Rows for a game with no kernel: build a level, solve it, label it, one seed at a time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from gridproof.contracts.columns import Block, Row, is_bare, wrong_columns
from gridproof.contracts.rows import Finding, Rows, Unsettled
from gridproof.contracts.rules import Rules
from gridproof.contracts.source import Source
from gridproof.core.constants import GAVE_UP, KEPT, UNSOLVABLE
from gridproof.core.documents import dump_json
from gridproof.core.errors import counted
from gridproof.core.puzzle import Puzzle

_TIMEOUT_MS = 1_000
_CHECK_TIMEOUT_MS = 10 * _TIMEOUT_MS


@dataclass
class PlainRows(Rows):
    rules: Rules[Any, Any, Any]
    source: Source[Any]
    build: Callable[[Any, int], Any]
    """The level of some settings and a seed."""
    label: Callable[[Any, int], str]
    """The label of a level whose solution has this many moves."""

    def build_block(self, settings: Any, first_seed: int, count: int) -> Block:
        block = Block([], [], defaultdict(list))
        for seed in range(first_seed, first_seed + count):
            level = self.build(settings, seed)
            found = self.source.solve(level, _TIMEOUT_MS).fields
            if (solution := found["solution"]) is None:
                block.outcomes.append(GAVE_UP if found["status"] == "gave_up" else UNSOLVABLE)
                continue
            block.outcomes.append(KEPT)
            block.digests.append(self.source.digest(level))
            block.columns["level"].append(dump_json(self.rules.write(level)))
            block.columns["solution"].append(dump_json(solution))
            block.columns["length"].append(len(solution))
            block.columns["label"].append(self.label(level, len(solution)))
        return block

    def check_row(self, row: Row, puzzle: Puzzle[Any, Any], settings: Any) -> Iterator[Finding]:
        level, length = puzzle.level, len(puzzle.solution or ())
        yield from wrong_columns(row, {"label": self.label(level, length)})
        if settings is not None and "seed" in row and self.build(settings, row["seed"]) != level:
            yield f"seed {row['seed']} builds a different level"
        found = self.source.solve(level, _CHECK_TIMEOUT_MS).fields
        if found["status"] == "gave_up":
            yield Unsettled("the solver gave up")
        elif found["solution"] is None:
            yield "its solution wins, but the solver finds none"
        elif len(found["solution"]) < length and (settings is not None or not is_bare(row)):
            yield f"a shorter solution wins, with {counted(len(found['solution']), 'move')}"

    def reachable(self, settings: Any, column: str) -> Sequence[Any] | None:
        return self.source.labels if column == "label" else None
