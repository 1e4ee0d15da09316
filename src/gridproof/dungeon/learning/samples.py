"""Rows of a Dungeon corpus as a sample for each move of the stored solution."""

from __future__ import annotations

import warnings
from functools import lru_cache, partial
from typing import Any

import numpy as np
import pyarrow as pa

from gridproof import dungeon
from gridproof.contracts.encoding import Array, Encoding
from gridproof.contracts.samples import RowReader, Samples
from gridproof.contracts.scanner import UnusualTextError, decoded
from gridproof.core.documents import dump_json, parse_json
from gridproof.core.errors import LevelError
from gridproof.dungeon import Level, Walk
from gridproof.dungeon.constants import HINTS_VERSION, NOWHERE, PLACE
from gridproof.dungeon.formats.documents import MAX_MOVES
from gridproof.dungeon.learning.constants import COLUMNS
from gridproof.dungeon.learning.kernels import Deal, follow_moves
from gridproof.dungeon.learning.table import ABILITY_CODES, KINDS, OTHER_MOVES
from gridproof.dungeon.solve.records import Table
from gridproof.dungeon.table.tiles import SHAPES, START


class DungeonSamples(Samples):
    columns = ("level", "solution", "fair")

    def __init__(
        self, encoding: Encoding, corpus: RowReader, rows: pa.Table, random: np.random.Generator
    ) -> None:
        follow = partial(self._follow, list(corpus.levels(rows)), encoding.actions)
        self.counts = decoded(rows, follow, partial(_tidy, corpus, encoding))
        if encoding.version > 0:
            for row, first in zip(rows.to_pylist(), self._starts.tolist(), strict=True):
                if row.get("fair") != HINTS_VERSION:
                    self._ask_the_expert(encoding, corpus, row, first)

    def _ask_the_expert(
        self, encoding: Encoding, corpus: RowReader, row: dict[str, Any], first: int
    ) -> None:
        """A fair row's moves are the expert's already. Any other's were planned with the deck."""
        warnings.warn(
            f"{corpus.name}: has rows that are not marked fair, so every target must be searched "
            "for, which is slow. Generate it with --fair, as .parquet or .jsonl",
            stacklevel=1,
        )
        with corpus.solved(row) as puzzle:
            state = encoding.start(puzzle.level)
            for sample, action in enumerate(encoding.demonstration(puzzle), first):
                self._actions[sample] = encoding.plan(state, puzzle)[0]
                state = encoding.play(state, action)

    def _follow(self, levels: list[Level], actions: int, rows: pa.Table) -> Array:
        solutions = [_read_moves(text or "") for text in rows["solution"].to_pylist()]
        counts = np.array([len(moves) for moves in solutions])
        total, tiles = counts.sum(), 1 + max(len(level.deck) for level in levels)
        self._starts = np.cumsum(counts) - counts
        self._seen = np.zeros((total, tiles, COLUMNS), np.int16)
        self._actions, self._masks = np.zeros(total, np.int64), np.zeros((total, actions), bool)
        starts = _Starts()
        for level, moves, first in zip(levels, solutions, self._starts.tolist(), strict=True):
            results = (self._actions[first:], self._seen[first:], self._masks[first:])
            if not follow_moves(*starts.deal(level), moves, *results):
                raise UnusualTextError
        return counts


class _Starts:
    """Records at the start of a game. Writing one is slow, so each party's is dealt again."""

    def __init__(self) -> None:
        self._parties: dict[object, tuple[Array, Array]] = {}

    def deal(self, level: Level) -> tuple[Array, Deal]:
        party = (level.scenario, level.heroes, len(level.deck))
        if party not in self._parties:
            state = dungeon.start(level)
            abilities = np.array([ABILITY_CODES[hero.ability] for hero in state.heroes])
            self._parties[party] = Table(state).games[:1], abilities
        blank, abilities = self._parties[party]
        games = blank.view(np.uint8).copy().view(blank.dtype)
        games["deck"][0, : len(level.deck)] = [SHAPES[tile] for tile in level.deck]
        games["deck_relic"][0, : len(level.deck)] = [n in level.relics for n in range(party[-1])]
        kinds = np.array([KINDS[tile] for tile in (START, *level.deck)])
        return games, Deal(kinds, abilities, level.oil or 0)


def _read_moves(text: str) -> Array:
    pieces = text[2:-2].split("],[")
    if not (text.startswith("[[") and text.endswith("]]")) or len(pieces) > MAX_MOVES:
        raise UnusualTextError
    return np.frombuffer(b"".join(map(_read_move, pieces)), np.int64).reshape(-1, 3)


@lru_cache(maxsize=4096)
def _read_move(piece: str) -> bytes:
    try:
        move = dungeon.read_move(parse_json(f"[{piece}]"))
    except LevelError:
        raise UnusualTextError from None
    code = (
        (NOWHERE, *move.to) if isinstance(move, Walk) else (PLACE + OTHER_MOVES.index(move), 0, 0)
    )
    return np.array(code, np.int64).tobytes()


def _tidy(corpus: RowReader, encoding: Encoding, row: dict[str, Any]) -> dict[str, str]:
    with corpus.solved(row) as puzzle:
        encoding.demonstration(puzzle)
    return {"solution": dump_json([dungeon.write_move(move) for move in puzzle.solution or ()])}
