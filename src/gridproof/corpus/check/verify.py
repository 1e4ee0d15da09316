"""Checking a corpus without trusting it: every row is rebuilt, replayed and solved again."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from gridproof.contracts.columns import wrong_columns
from gridproof.contracts.rows import Finding, Rows, Unsettled
from gridproof.core.errors import GridproofError, LevelError, SettingsError, counted, quoted
from gridproof.core.hashing import Identity
from gridproof.core.options import read_number
from gridproof.core.outputs import sha256_of
from gridproof.core.processes import worker_count
from gridproof.core.random import mix
from gridproof.core.values import whole, word
from gridproof.corpus.check.rebuilt import rebuilt_rows
from gridproof.corpus.dedupe import HashSet
from gridproof.corpus.make.design import pack_faults
from gridproof.corpus.make.workers import map_batches, map_in_order
from gridproof.corpus.manifest import Manifest, manifest_path, read_manifest
from gridproof.corpus.read.entries import found_records
from gridproof.corpus.read.records import Entry, Record
from gridproof.corpus.read.sources import Given, name_of, records_of, sources_of
from gridproof.upgrade.rows import STORED

MAX_FAULTS_LISTED = 20
MAX_MINIMAL = 100_000
_SAMPLE_POOL = 20
"""Rows sampled for each one to be re-proved, so that others can stand in for those too large."""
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
    """Rows that `minimal` took up and could not prove again, or that claim no minimum."""
    unsettled_count: int = 0
    """Rows with a claim that solving them again neither proved nor refuted. They are no faults."""
    unsettled: list[str] = field(default_factory=list)
    """The first few."""
    unchecked: list[str] = field(default_factory=list)
    """What could not be checked for want of a manifest."""

    @property
    def ok(self) -> bool:
        return self.fault_count == 0

    def _add(self, fault: str) -> None:
        self.fault_count += 1
        if len(self.faults) < MAX_FAULTS_LISTED:
            self.faults.append(fault)

    def _note(self, checked: _Checked) -> None:
        for fault in checked.findings + (checked.reproof or []):
            if isinstance(fault, str):
                self._add(fault)
        if doubts := [one.reason for one in checked.findings if isinstance(one, Unsettled)]:
            self.unsettled_count += 1
            if len(self.unsettled) < MAX_FAULTS_LISTED:
                self.unsettled.append(f"{checked.place}: {'; '.join(doubts)}")
        if checked.reproof == []:
            self.proved_minimal += 1
        elif checked.reproof and all(isinstance(one, Unsettled) for one in checked.reproof):
            self.too_large += 1
        self._could_not_check(checked.unchecked)

    def _could_not_check(self, things: Iterable[str]) -> None:
        self.unchecked += [what for what in things if what not in self.unchecked]


class _Checked(NamedTuple):
    place: str
    findings: list[Finding]
    reproof: list[Finding] | None = None
    """What the second proof found, if the row had one."""
    unchecked: tuple[str, ...] = ()
    key: int | None = None
    """What no other row may share: its id, or its hash where `generate` keeps one of each."""
    label: str | None = None
    split: str | None = None
    """As its manifest counted it."""


def verify(
    given: Given,
    minimal: int | str = 0,
    workers: int | None = None,
    progress: Callable[[int, int | None], None] = lambda done, total: None,
) -> Verdict:
    """Several files are each checked by themselves, as their manifests differ."""
    sample_size, cores, verdict = read_minimal(minimal), worker_count(workers), Verdict(0, True)
    for source in sources_of(given)[1]:
        if isinstance(source, str):
            manifest, records = read_manifest(Path(source)), partial(found_records, source)
        else:
            manifest, records = None, partial(records_of, list(source))
        verdict.has_manifest &= manifest is not None
        if manifest is None and isinstance(source, str):
            verdict._could_not_check(["that the file is whole and unchanged"])
        path = Path(name_of(source))
        rows = _check_rows(path, manifest, records(), sample_size, cores, verdict, progress)
        if sample_size and verdict.ok:
            _reprove_sample(records, rows, sample_size, manifest, cores, verdict)
    return verdict


def _check_rows(
    path: Path,
    manifest: Manifest | None,
    records: Iterator[Record],
    sample_size: int | None,
    workers: int,
    verdict: Verdict,
    progress: Callable[[int, int | None], None],
) -> int:
    settings = manifest.game_settings() if manifest else None
    check = partial(_check_batch, manifest, settings, sample_size is None)
    counts = {"labels": Counter[str | None](), "splits": Counter[str | None]()}
    repeats, rows = _Repeats(verdict), 0
    for rows, checked in enumerate(map_batches(check, records, workers), start=1):
        verdict.rows += 1
        verdict._note(checked)
        if checked.key is not None:
            repeats.meet(checked.key, checked.place)
            counts["labels"][checked.label] += 1
            counts["splits"][checked.split] += 1
        progress(rows, manifest.rows if manifest else None)
    repeats.settle()
    if manifest is not None:
        for fault in _manifest_faults(path, manifest, rows, counts):
            verdict._add(f"{manifest_path(path)}: {fault}")
        if "designer" in manifest.settings and verdict.ok:
            for fault in pack_faults(path, manifest):
                verdict._add(fault)
    elif rows == 0:
        raise LevelError(f"{path}: holds no rows")
    return rows


def read_minimal(minimal: object) -> int | None:
    """How many rows to prove a second time. None for all."""
    if word(minimal) == "all":
        return None
    if isinstance(minimal, str) and whole(minimal) is None:
        raise SettingsError(f"--minimal takes a number of rows or all, not {quoted(minimal)}")
    return read_number("minimal", minimal, 0, MAX_MINIMAL)


def _check_batch(
    manifest: Manifest | None, settings: Any, reproves: bool, records: list[Record]
) -> Iterator[_Checked]:
    passed = rebuilt_rows(manifest, settings, records) if manifest and not reproves else {}
    for place, record in enumerate(records):
        if row := passed.get(place):
            yield _Checked(
                record.place, [], None, (), int(row["hash"], 16), row["label"], row["split"]
            )
        else:
            yield _check(manifest, settings, reproves, record)


def _check(manifest: Manifest | None, settings: Any, reproves: bool, record: Record) -> _Checked:
    try:
        entry = record.entry()
        if manifest is not None and (game := manifest.game) != entry.game.name:
            raise LevelError(f"{entry.place}: a {entry.game.name} level in a corpus of {game}")
        puzzle = entry.puzzle()
    except GridproofError as error:
        return _Checked(record.place, [str(error)])
    rows, keys = _rows_of(entry, manifest), entry.identity()
    findings = _placed(entry.place, _row_findings(entry, rows, puzzle, keys, settings))
    reproof = None
    if reproves and all(isinstance(one, Unsettled) for one in findings):
        reproof = _placed(entry.place, rows.reprove(entry.row, puzzle, settings))
    unchecked = tuple(rows.unchecked(entry.row)) if manifest is None else ()
    label = entry.row.get(rows.label_column)
    key = keys.hash if manifest and not rows.keeps_variants else keys.id
    split = entry.row.get(STORED["split"], keys.split)
    return _Checked(entry.place, findings, reproof, unchecked, int(key, 16), label, split)


def _rows_of(entry: Entry, manifest: Manifest | None) -> Rows:
    return entry.game.maker(manifest.settings if manifest else entry.row).rows


def _placed(place: str, findings: Iterable[Finding]) -> list[Finding]:
    """The findings, with the row's place in front of each fault."""
    try:
        return [one if isinstance(one, Unsettled) else f"{place}: {one}" for one in findings]
    except GridproofError as error:
        return [f"{place}: {error}"]


def _row_findings(
    entry: Entry, rows: Rows, puzzle: Any, keys: Identity, settings: Any
) -> Iterator[Finding]:
    if puzzle.solution is None:
        yield "has no solution"
        return
    played = entry.game.rules.replay(puzzle.level, puzzle.solution)
    if not played.ok:
        yield f"its solution does not win ({played.text})"
        return
    yield from wrong_columns(entry.row, keys._asdict() | {"length": len(puzzle.solution)})
    yield from rows.check_row(entry.row, puzzle, settings)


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


def _reprove_sample(
    records: Callable[[], Iterator[Record]],
    rows: int,
    wanted: int,
    manifest: Manifest | None,
    workers: int,
    verdict: Verdict,
) -> None:
    """Go through a fixed random sample until enough rows are proved again."""
    reprove = partial(_reprove, manifest, manifest.game_settings() if manifest else None)
    sample = heapq.nsmallest(wanted * _SAMPLE_POOL, range(1, rows + 1), key=mix)
    wanted += verdict.proved_minimal
    while sample and (missing := wanted - verdict.proved_minimal - verdict.fault_count) > 0:
        chosen, sample = set(sample[:missing]), sample[missing:]
        numbered = enumerate(islice(records(), max(chosen)), start=1)
        some = (record for number, record in numbered if number in chosen)
        for checked in map_in_order(reprove, some, workers):
            verdict._note(checked)


def _reprove(manifest: Manifest | None, settings: Any, record: Record) -> _Checked:
    entry = record.entry()
    findings = _rows_of(entry, manifest).reprove(entry.row, entry.puzzle(), settings)
    return _Checked(entry.place, [], _placed(entry.place, findings))
