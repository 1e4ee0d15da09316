"""Rows for a game with no kernel: build a level, solve it, label it, one seed at a time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from gridproof.core.columns import Block, Row, wrong_columns
from gridproof.core.constants import GAVE_UP, KEPT, UNSOLVABLE
from gridproof.core.contracts.rows import Rows
from gridproof.core.contracts.rules import Rules
from gridproof.core.contracts.source import Source
from gridproof.core.documents import dump_json
from gridproof.core.game import Puzzle

_TIMEOUT_MS = 1_000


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

    def check_row(self, row: Row, puzzle: Puzzle[Any, Any], settings: Any) -> Iterator[str]:
        level = puzzle.level
        yield from wrong_columns(row, {"label": self.label(level, len(puzzle.solution or ()))})
        if settings is not None and "seed" in row and self.build(settings, row["seed"]) != level:
            yield f"seed {row['seed']} builds a different level"

    def reachable(self, settings: Any, column: str) -> Sequence[Any] | None:
        return self.source.labels if column == "label" else None
