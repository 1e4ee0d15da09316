"""The numbered levels that an environment draws from: a corpus's, or built from settings."""

from __future__ import annotations

import base64
import json
import lzma
import zlib
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from gridproof.contracts.columns import embedded_document
from gridproof.contracts.encoding import AnyPuzzle
from gridproof.contracts.game import Game
from gridproof.contracts.shown import encoding_for
from gridproof.core.calls import none_means_default
from gridproof.core.constants import MAX_SEED
from gridproof.core.documents import Document, dump_json, parse_json
from gridproof.core.errors import BuildError, LevelError, SettingsError, quoted
from gridproof.core.hashing import SPLITS, split_of
from gridproof.core.options import Options, read_choice, read_number
from gridproof.corpus.make.plan import resolve_balance, resolve_settings
from gridproof.corpus.read.levels import ALL, ROW, Labels, Levels
from gridproof.corpus.read.sources import Given as Paths
from gridproof.games import game_named

DEFAULT_SIZE = 1024
_CARRIED_FORMAT = "gridproof-carried/1"
_CHOOSING = ("corpus", "split", "label", "pool_size", "side")
_SEEDS_APART = 4096
_MOST_BUILT = (MAX_SEED + 1) // _SEEDS_APART


class BuiltPool:
    """Level i is the first proved one of its split from seed `4096 i` on, built when needed.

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
        kind, self.size = game.encoding(), size
        # A better solver gives up on fewer seeds, which would change an environment's episodes.
        usual = dict(kind.pool.options)
        resolved = resolve_settings(game, settings, preset, usual)
        balance = resolve_balance(game, None, preset) if preset else kind.pool.balance_by
        self.recipe = game.name, resolved, balance, split
        is_usual = self.recipe[1:] == (game.source.settings(usual), kind.pool.balance_by, "train")
        self._file = kind.pool_file if is_usual else None
        self.encoding = encoding_for(game, kind.side_for(resolved), side)

    def puzzle(self, index: int) -> AnyPuzzle:
        if self._file is not None and index < DEFAULT_SIZE:
            return _read_level(self.recipe[0], _lines_of(self._file)[index])
        return build_level(*self.recipe, index)


class CorpusPool:
    """The selected rows of a corpus, kept in memory as text."""

    def __init__(self, corpus: Levels, most: int, side: int | None) -> None:
        rows, self.encoding = corpus.count_and_encoding(side)
        self._corpus, self.size = corpus, min(rows, most)
        tables: list[pa.Table] = []
        for table in corpus.tables(["level", "solution"]):
            # A value that the file repeats is kept once.
            texts = {name: table[name].dictionary_encode() for name in ("level", "solution")}
            tables.append(pa.table(texts | {ROW: table[ROW]}))
            most -= len(table)
            if most <= 0:
                break
        self._rows = pa.concat_tables(tables)

    def puzzle(self, index: int) -> AnyPuzzle:
        return self._corpus.playable_puzzle(self._rows.slice(index, 1).to_pylist()[0])


class CarriedPool:
    """The levels that a Minari dataset holds in its environment's keywords. `carry` packs them."""

    def __init__(self, game: Game, carried: Document, side: int) -> None:
        if carried["format"] != _CARRIED_FORMAT:
            raise LevelError(f"{quoted(carried['format'])} needs a newer Gridproof")
        self._game, self.encoding = game, encoding_for(game, side, side)
        self._lines = zlib.decompress(base64.b64decode(carried["levels"])).decode().split("\n")
        self.size = len(self._lines)

    def puzzle(self, index: int) -> AnyPuzzle:
        return self._game.rules.read(parse_json(self._lines[index]))


def carry(documents: Iterable[Document], keywords: Document) -> Document:
    """The keyword `carried`, which stands in for the corpus while the others stay as they are."""
    lines = "\n".join(map(dump_json, documents)).encode()
    levels = base64.b64encode(zlib.compress(lines)).decode()
    return {"format": _CARRIED_FORMAT, "keywords": _choice_of(keywords), "levels": levels}


def _choice_of(keywords: Document) -> str:
    return json.dumps([keywords[name] for name in _CHOOSING], default=str)


@none_means_default
def make_pool(
    game: str,
    corpus: Paths | None = None,
    split: str = "train",
    label: Labels = None,
    pool_size: int | None = None,
    side: int | None = None,
    preset: str | None = None,
    carried: Document | None = None,
    **settings: Any,
) -> BuiltPool | CorpusPool | CarriedPool:
    """The keywords here are those of `gymnasium.make` and `gymnasium.make_vec`."""
    settings = {name: value for name, value in settings.items() if value is not None}
    if corpus is None:
        if label is not None:
            raise SettingsError("`label` chooses among the rows of a corpus; give `corpus` too")
        size = read_number(
            "pool_size", DEFAULT_SIZE if pool_size is None else pool_size, 1, _MOST_BUILT
        )
        split = read_choice("split", split, (*SPLITS, ALL))
        return BuiltPool(game_named(game), settings, preset, split, size, side)
    if settings or preset is not None:
        given = ", ".join(settings) or "preset"
        raise SettingsError(f"levels come from a corpus or from settings ({given}), not from both")
    chosen = dict(zip(_CHOOSING, (corpus, split, label, pool_size, side), strict=True))
    if carried and side and carried["keywords"] == _choice_of(chosen):
        return CarriedPool(game_named(game), carried, side)
    most = read_number("pool_size", MAX_SEED if pool_size is None else pool_size, 1, MAX_SEED)
    rows = Levels(corpus, split, label)
    if rows.game.name != game:
        raise SettingsError(f"{rows.name}: holds {rows.game.name} levels, not {game}")
    return CorpusPool(rows, most, side)


@lru_cache(maxsize=2 * DEFAULT_SIZE)
def build_level(name: str, settings: Any, balance: str | None, split: str, index: int) -> AnyPuzzle:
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
                row = {
                    key: parse_json(str(block.columns[key][kept])) for key in ("level", "solution")
                }
                return game.rules.read(embedded_document(row))
        tried += count
    kind = f" of {balance} {wanted}" if balance else ""
    raise BuildError(f"{tried:,} seeds in a row gave no level{kind}; loosen the settings")


@cache
def _lines_of(file: Path) -> list[str]:
    return lzma.decompress(file.read_bytes()).decode().splitlines()


@lru_cache(maxsize=2 * DEFAULT_SIZE)
def _read_level(name: str, line: str) -> AnyPuzzle:
    return game_named(name).rules.read(parse_json(line))
