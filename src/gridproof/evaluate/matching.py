"""Finding the row that each answer in a file is for."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gridproof.contracts.encoding import Array
from gridproof.core.errors import LevelError, SettingsError, counted, located
from gridproof.corpus.columns import key_numbers
from gridproof.corpus.read.levels import ROW, Levels
from gridproof.evaluate.answer_files import Key, KeyedRow, Wanted, keyed_rows
from gridproof.upgrade.rows import STORED

_KEY_COLUMNS = ("id", "hash", STORED["hash"], "seed")


class Place(NamedTuple):
    """A row, with the name of the track or corpus that holds it."""

    track: str
    row: int


class Matcher:
    """Streams a file of answers, and keeps count of those that are for no selected level."""

    def __init__(self, path: Path, wanted: Wanted, corpora: Mapping[str, Levels]) -> None:
        self._path, self._wanted = path, wanted
        self._indexes = {track: _Index(levels) for track, levels in corpora.items()}
        self._selections = {str(levels.selection) for levels in corpora.values()}
        self._faults: list[str] = []
        """Rows so broken that they name no level."""
        self._strays: dict[Key, str] = {}
        """For each key that names no level, a problem."""
        self.ignored = 0
        """Rows for levels that are in the corpus but were not selected."""

    def __iter__(self) -> Iterator[tuple[Place, KeyedRow]]:
        has_answer, matched = False, 0
        with located(str(self._path)):
            for row in keyed_rows(self._path, self._wanted):
                if row.key is None:
                    self._faults.append(f"{row.place}: {row.fault}")
                    continue
                has_answer |= self._wanted.may_be_empty or bool(
                    row.cells.keys() & self._wanted.names
                )
                for place in self._places(row.key, row.place):
                    matched += 1
                    yield place, row
            if not has_answer:
                cause = "".join(f"; {fault}" for fault in self._faults[:1])
                raise LevelError(f"holds no row with {self._wanted.phrase}{cause}")
            if self.ignored and not matched:
                raise SettingsError(
                    f"has {counted(self.ignored, 'answer')} for this corpus, but none for a chosen "
                    f"level{min(self._selections)}; give the --split that they were made for"
                )

    def problems(self, with_strays: bool) -> list[str]:
        found = [*self._faults, *(self._strays.values() if with_strays else ())]
        return [f"{self._path}: {problem}" for problem in found]

    def _places(self, key: Key, line: str) -> list[Place]:
        found = {track: index.rows_of(key) for track, index in self._indexes.items()}
        ids = {level for rows in found.values() for level, _, _ in rows}
        places = [
            Place(track, row) for track, rows in found.items() for _, row, is_in in rows if is_in
        ]
        if places and len(ids) > 1:
            raise LevelError(
                f"{line}: the {'seed' if isinstance(key, int) else 'hash'} {key} names "
                f"{len(ids):,} different levels; give each answer the `id` of its level"
            )
        if not ids:
            self._strays.setdefault(key, f"{line}: {key} is not in the corpus")
        self.ignored += bool(ids) and not places
        return places


class _Index:
    """Every key of every row, in order. Seeds are far smaller than ids and hashes."""

    def __init__(self, levels: Levels) -> None:
        parts = [
            _keys_in(table, name)
            for table in levels.unfiltered().tables(_KEY_COLUMNS)
            for name in _KEY_COLUMNS
            if name in table.column_names
        ]
        keys, ids, rows = map(np.concatenate, zip(*parts, strict=True))
        order = np.argsort(keys, kind="stable")
        self._keys, self._ids, self._rows = keys[order], ids[order], rows[order]
        selected = np.concatenate([table[ROW].to_numpy() for table in levels.tables([])])
        self._is_selected = np.isin(self._rows, selected)

    def rows_of(self, key: Key) -> list[tuple[int, int, bool]]:
        """The id and the number of each row that a key names, and whether it is selected."""
        number = np.uint64((key if isinstance(key, int) else int(key, 16)) % 2**64)
        span = slice(self._keys.searchsorted(number), self._keys.searchsorted(number, "right"))
        facts = (one[span].tolist() for one in (self._ids, self._rows, self._is_selected))
        return list(dict.fromkeys(zip(*facts, strict=True)))


def _keys_in(table: pa.Table, name: str) -> tuple[Array, Array, Array]:
    if name == "seed":
        table = table.filter(table[name].is_valid())
        keys = table[name].to_numpy().astype(np.uint64)
    else:
        table = table.filter(pc.match_substring_regex(table[name], "^[0-9a-fA-F]{16}$"))
        keys = key_numbers(table[name])
    return keys, key_numbers(table["id"]), table[ROW].to_numpy()
