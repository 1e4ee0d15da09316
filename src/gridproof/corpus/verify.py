"""Checking a corpus without trusting it: every row is rebuilt, replayed and hashed again."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from gridproof.core.columns import wrong_columns
from gridproof.core.errors import GridproofError, LevelError, counted
from gridproof.core.hashing import hash_text, split_of
from gridproof.core.options import read_number
from gridproof.core.random import mix
from gridproof.corpus.dedupe import HashSet
from gridproof.corpus.files import sha256_of
from gridproof.corpus.manifest import Manifest, manifest_path, read_manifest
from gridproof.corpus.read import read_records
from gridproof.corpus.records import Entry, Record
from gridproof.corpus.workers import map_in_order, worker_count

MAX_FAULTS_LISTED = 20
MAX_MINIMAL = 100_000
_SAMPLE_POOL = 20
"""Rows sampled for each one to be re-proved, as most may be too large for the plain solver."""
_DUPLICATE_BATCH = 4096


@dataclass
class Verdict:
    """What `verify` found."""

    rows: int = 0
    has_manifest: bool = False
    fault_count: int = 0
    faults: list[str] = field(default_factory=list)
    """The first few."""
    proved_minimal: int = 0
    too_large: int = 0
    """Sampled rows that the plain solver could not take on."""

    @property
    def ok(self) -> bool:
        return self.fault_count == 0

    def _add(self, fault: str) -> None:
        self.fault_count += 1
        if len(self.faults) < MAX_FAULTS_LISTED:
            self.faults.append(fault)


class _Checked(NamedTuple):
    place: str
    faults: list[str]
    digest: int | None = None
    label: str | None = None


def verify(
    path: Path,
    minimal: int = 0,
    workers: int | None = None,
    progress: Callable[[int, int | None], None] = lambda done, total: None,
) -> Verdict:
    read_number("minimal", minimal, 0, MAX_MINIMAL)
    manifest = read_manifest(path)
    verdict = Verdict(has_manifest=manifest is not None)
    made_with = (manifest.game, manifest.game_settings()) if manifest else (None, None)
    check = partial(_check, *made_with)
    counts = {"labels": Counter[str | None](), "splits": Counter[str | None]()}
    repeats = _Repeats(verdict)
    for checked in map_in_order(check, read_records(path), worker_count(workers)):
        verdict.rows += 1
        for fault in checked.faults:
            verdict._add(fault)
        if checked.digest is not None:
            repeats.meet(checked.digest, checked.place)
            counts["labels"][checked.label] += 1
            counts["splits"][split_of(checked.digest)] += 1
        progress(verdict.rows, manifest.rows if manifest else None)
    repeats.settle()
    if manifest is not None:
        for fault in _manifest_faults(path, manifest, verdict.rows, counts):
            verdict._add(f"{manifest_path(path)}: {fault}")
    elif verdict.rows == 0:
        raise LevelError(f"{path}: holds no rows")
    if minimal and verdict.ok:
        _reprove(path, minimal, verdict)
    return verdict


def _check(game: str | None, settings: Any, record: Record) -> _Checked:
    try:
        entry = record.entry()
        if game not in (None, entry.game.name):
            raise LevelError(f"{entry.place}: a {entry.game.name} level in a corpus of {game}")
        puzzle = entry.puzzle()
    except GridproofError as error:
        return _Checked(record.place, [str(error)])
    digest = entry.game.source.digest(puzzle.level)
    try:
        faults = list(_row_faults(entry, puzzle, digest, settings))
    except GridproofError as error:
        faults = [str(error)]
    label = entry.row.get(entry.game.rows.label_column)
    return _Checked(entry.place, [f"{entry.place}: {fault}" for fault in faults], digest, label)


def _row_faults(entry: Entry, puzzle: Any, digest: int, settings: Any) -> Iterator[str]:
    if puzzle.solution is None:
        yield "has no solution"
        return
    played = entry.game.rules.replay(puzzle.level, puzzle.solution)
    if not played.ok:
        yield f"its solution does not win ({played.text})"
        return
    facts = {"hash": hash_text(digest), "split": split_of(digest), "length": len(puzzle.solution)}
    yield from wrong_columns(entry.row, facts)
    yield from entry.game.rows.check_row(entry.row, puzzle, settings)


class _Repeats:
    """Finds repeated layouts a batch at a time, keeping only hashes."""

    def __init__(self, verdict: Verdict) -> None:
        self._verdict = verdict
        self._seen = HashSet()
        self._batch: dict[int, str] = {}

    def meet(self, digest: int, place: str) -> None:
        if digest in self._batch:
            self._report(place)
        self._batch.setdefault(digest, place)
        if len(self._batch) == _DUPLICATE_BATCH:
            self.settle()

    def settle(self) -> None:
        digests = np.fromiter(self._batch, np.uint64)
        for place, known in zip(self._batch.values(), self._seen.contains(digests), strict=True):
            if known:
                self._report(place)
        self._seen.add(digests)
        self._batch.clear()

    def _report(self, place: str) -> None:
        self._verdict._add(f"{place}: a duplicate of an earlier row")


def _manifest_faults(
    path: Path, manifest: Manifest, rows: int, counts: dict[str, Counter[str | None]]
) -> Iterator[str]:
    if manifest.sha256 != sha256_of(path):
        yield "sha256 does not match: the file was changed or saved again after it was written"
    if manifest.seeds_tried != manifest.rows + sum(manifest.discards.values()):
        yield "rows and discards do not add up to seeds_tried"
    if manifest.rows != rows:
        yield f"lists {counted(manifest.rows, 'row')}, but the file has {rows:,}"
    elif counts["splits"].total() == rows:
        for name, found in counts.items():
            if found != Counter(getattr(manifest, name)):
                yield f"its counts of {name} differ from the file's, which are {dict(found)}"


def _reprove(path: Path, wanted: int, verdict: Verdict) -> None:
    """Go through a fixed random sample until enough rows are proved again."""
    numbered = enumerate(read_records(path), start=1)
    sample = heapq.nsmallest(wanted * _SAMPLE_POOL, numbered, key=lambda pair: mix(pair[0]))
    for _, record in sample:
        entry = record.entry()
        is_minimal = entry.game.rows.is_minimal(entry.puzzle())
        if is_minimal is None:
            verdict.too_large += 1
        elif is_minimal:
            verdict.proved_minimal += 1
        else:
            verdict._add(f"{entry.place}: the plain solver found a shorter or easier solution")
        if verdict.proved_minimal + verdict.fault_count == wanted:
            return
