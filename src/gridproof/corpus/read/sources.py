"""Where levels come from: files, folders and patterns, or values in memory."""

from __future__ import annotations

import glob
import os
from collections.abc import Iterable, Iterator
from itertools import chain, count
from pathlib import Path
from typing import Any

from gridproof.core.errors import LevelError, SettingsError, quoted
from gridproof.core.options import Options
from gridproof.core.puzzle import Puzzle
from gridproof.corpus.read.entries import NO_OPTIONS, read_records
from gridproof.corpus.read.records import Record, ValueRecord
from gridproof.games import game_of

Given = Any
"""A file, a folder, a pattern like `shards/*.parquet` or a list of those, or puzzles or levels."""
Source = str | Iterable[Any]
"""The name of one file, or values."""
IN_MEMORY = "the levels in memory"
_SUFFIXES = (".csv", ".json", ".jsonl", ".parquet")


class Endless(Iterator[Puzzle[Any, Any]]):
    """Puzzles that never run out, and so must not be read whole."""

    def __init__(self, puzzles: Iterator[Puzzle[Any, Any]]) -> None:
        self._puzzles = puzzles

    def __next__(self) -> Puzzle[Any, Any]:
        return next(self._puzzles)


def sources_of(given: Given) -> tuple[str, list[Source]]:
    """What to call the levels in a message, and where they are."""
    if isinstance(given, Endless):
        raise SettingsError("a stream has no end; take some of it, as with itertools.islice")
    is_one = isinstance(given, str | os.PathLike | Puzzle | dict) or game_of(given)
    if not is_one and not isinstance(given, Iterable):
        raise TypeError(f"the levels must be paths, puzzles or levels, not {quoted(given)}")
    items = iter([given] if is_one else given)
    if (first := next(items, None)) is None:
        raise SettingsError("name at least one corpus or level")
    if not isinstance(first, str | os.PathLike):
        return IN_MEMORY, [chain([first], items)]
    names = [os.fspath(one) for one in (first, *items)]
    return ", ".join(names), [file for name in names for file in _files_in(name)]


def name_of(source: Source) -> str:
    return source if isinstance(source, str) else IN_MEMORY


def records_of(source: Source, options: Options = NO_OPTIONS) -> Iterator[Record]:
    if isinstance(source, str):
        return read_records(source, options)
    return map(ValueRecord, (f"{IN_MEMORY}: row {number}" for number in count()), source)


def all_records(given: Given, options: Options = NO_OPTIONS) -> Iterator[Record]:
    return (record for source in sources_of(given)[1] for record in records_of(source, options))


def _files_in(name: str) -> list[str]:
    """The corpora that a name stands for, in order and without what `generate` puts beside them."""
    if os.path.isdir(name):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        found = [str(path) for path in Path(name).iterdir() if path.suffix.lower() in _SUFFIXES]
    elif os.path.exists(name) or not set(name) & set("*?[") or "://" in name:  # noqa: PTH110
        return [name]
    else:
        found = glob.glob(name, recursive=True)  # noqa: PTH207
    corpora = [one for one in found if Path(one).is_file() and not _is_beside_a_corpus(one)]
    if not corpora:
        raise LevelError(f"{name}: no corpus is there")
    return sorted(corpora)


def _is_beside_a_corpus(name: str) -> bool:
    is_in_parts = Path(name).parent.suffix == ".parts"
    return is_in_parts or name.endswith((".manifest.json", ".svg", "suite.json"))
