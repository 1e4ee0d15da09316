"""The numbered levels that an environment draws from: a corpus's, or built from settings."""

from __future__ import annotations

import lzma
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from gridproof.contracts.encoding import Array, Encoding
from gridproof.contracts.game import Game
from gridproof.contracts.shown import encoding_for, native_for
from gridproof.core.calls import none_means_default
from gridproof.core.constants import MAX_SEED
from gridproof.core.documents import parse_json
from gridproof.core.errors import BuildError, LevelError, SettingsError
from gridproof.core.hashing import SPLITS, split_of
from gridproof.core.kernels.constants import PLAYING, STATUS
from gridproof.core.options import Options, read_choice, read_number
from gridproof.corpus.make.plan import resolve_balance, resolve_settings
from gridproof.corpus.read.levels import ALL, ROW, Labels, Levels
from gridproof.corpus.read.sources import Given
from gridproof.games import game_named
from gridproof.learn.envs.state import with_rows

DEFAULT_SIZE = 1024
_SEEDS_APART = 4096
_MOST_BUILT = (MAX_SEED + 1) // _SEEDS_APART
_READ_AT_ONCE = 64


class Pool:
    """Some levels, and a new game on each, which is made when it is first asked for."""

    at_once = 1
    """How many neighbouring games are best made together."""

    def __init__(
        self, game: Game, encoding: Encoding, size: int, levels: Sequence[Any] = ()
    ) -> None:
        self.game, self.encoding, self.size, self._levels = game, encoding, size, levels
        self.native = native_for(game, encoding)
        self._games: Array | None = None
        self._is_made = np.zeros(size, bool)

    def level(self, index: int) -> Any:
        return self._levels[index]

    def games(self, indices: Array) -> Array:
        """A copy of the new game on each of these levels."""
        if self._games is None or not self._is_made[indices].all():
            firsts = np.unique(indices[~self._is_made[indices]] // self.at_once) * self.at_once
            wanted = (firsts[:, None] + np.arange(self.at_once)).ravel()
            made = self._make(wanted := wanted[wanted < self.size])
            if (is_over := made[:, STATUS] != PLAYING).any():
                raise LevelError(
                    f"{self._place(wanted[is_over][0])}: is over before the first move"
                )
            if self._games is None:
                self._games = np.zeros((self.size, made.shape[1]), made.dtype)
            self._games, self._is_made[wanted] = with_rows(self._games, wanted, made), True
        return self._games.take(indices, axis=0)

    def _make(self, indices: Array) -> Array:
        return self.native.start(map(self.level, indices.tolist()))

    def _place(self, index: int) -> str:
        return f"level {index}"


class BuiltPool(Pool):
    """Level i is the first proved one of its split from seed `4096 i` on.

    In a balanced pool, the levels take turns at the values of one column.
    """

    def __init__(
        self,
        game: Game,
        settings: Options,
        preset: str | None,
        split: str,
        size: int,
        side: int | None,
    ) -> None:
        kind = game.encoding()
        usual = dict(kind.pool.options)
        resolved = resolve_settings(game, settings, preset, usual)
        balance = resolve_balance(game, None, preset) if preset else kind.pool.balance_by
        self.recipe = game.name, resolved, balance, split
        is_usual = self.recipe[1:] == (game.source.settings(usual), kind.pool.balance_by, "train")
        self._file = kind.pool_file if is_usual else None
        super().__init__(game, encoding_for(game, kind.side_for(resolved), side), size)

    def level(self, index: int) -> Any:
        if self._file is not None and index < DEFAULT_SIZE:
            return _read_level(self.game.name, _lines_of(self._file)[index])
        return build_level(*self.recipe, index)


class CorpusPool(Pool):
    """The selected rows of a corpus, kept in memory as typed columns."""

    at_once = _READ_AT_ONCE

    def __init__(self, corpus: Levels, side: int | None) -> None:
        super().__init__(corpus.game, corpus.encoding(side), len(corpus))
        tables = (table.select(["level", ROW]) for table in corpus.tables(["level"]))
        self._corpus, self._rows = corpus, pa.concat_tables(tables).combine_chunks()

    def level(self, index: int) -> Any:
        return next(self._corpus.levels(self._rows.slice(index, 1)))

    def _make(self, indices: Array) -> Array:
        return self.native.read(self._corpus, self._rows.take(indices))

    def _place(self, index: int) -> str:
        return self._corpus.place({ROW: self._rows[ROW][index].as_py()})


@none_means_default
def make_pool(
    game: str,
    corpus: Given = None,
    split: str = "train",
    label: Labels = None,
    pool_size: int | None = None,
    pool_seed: int | None = None,
    side: int | None = None,
    preset: str | None = None,
    **settings: Any,
) -> Pool:
    """The keywords here are those of `gymnasium.make` and `gymnasium.make_vec`."""
    settings = {name: value for name, value in settings.items() if value is not None}
    if corpus is None:
        for name, value in {"label": label, "pool_seed": pool_seed}.items():
            if value is not None:
                raise SettingsError(
                    f"`{name}` chooses among the rows of a corpus; give `corpus` too"
                )
        size = read_number(
            "pool_size", DEFAULT_SIZE if pool_size is None else pool_size, 1, _MOST_BUILT
        )
        split = read_choice("split", split, (*SPLITS, ALL))
        return BuiltPool(game_named(game), settings, preset, split, size, side)
    if settings or preset is not None:
        given = ", ".join(settings) or "preset"
        raise SettingsError(f"levels come from a corpus or from settings ({given}), not from both")
    if isinstance(corpus, list) and not corpus:
        return Pool(game_named(game), encoding_for(game_named(game), 1, side), 0)
    most = None if pool_size is None else read_number("pool_size", pool_size, 1, MAX_SEED)
    seed = read_number("pool_seed", pool_seed or 0, 0, MAX_SEED)
    rows = Levels(corpus, split, label, limit=most, seed=seed)
    if rows.game.name != game:
        raise SettingsError(f"{rows.name}: holds {rows.game.name} levels, not {game}")
    return CorpusPool(rows, side)


@lru_cache(maxsize=2 * DEFAULT_SIZE)
def build_level(name: str, settings: Any, balance: str | None, split: str, index: int) -> Any:
    game, first = game_named(name), index * _SEEDS_APART
    pace, tried = game.rows.pace(settings), 0
    values = (balance and game.rows.reachable(settings, balance)) or [None]
    wanted = values[index % len(values)]
    # A split of 5% takes twenty times the seeds.
    while tried < pace.patience * (1 if split in (ALL, "train") else 20):
        seed = (first + tried) % (MAX_SEED + 1)
        count = min(max(tried, 1), pace.block_size, MAX_SEED + 1 - seed)
        block = game.rows.build_block(settings, seed, count)
        for kept, digest in enumerate(np.asarray(block.digests, np.uint64).tolist()):
            is_wanted = not balance or block.columns[balance][kept] == wanted
            if is_wanted and split in (ALL, split_of(digest)):
                return game.rules.read(parse_json(str(block.columns["level"][kept]))).level
        tried += count
    kind = f" of {balance} {wanted}" if balance else ""
    raise BuildError(f"{tried:,} seeds in a row gave no level{kind}; loosen the settings")


@cache
def _lines_of(file: Path) -> list[str]:
    return lzma.decompress(file.read_bytes()).decode().splitlines()


@lru_cache(maxsize=2 * DEFAULT_SIZE)
def _read_level(name: str, line: str) -> Any:
    return game_named(name).rules.read(parse_json(line)).level
