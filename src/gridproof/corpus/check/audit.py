"""The audit: one self-contained page that shows what a corpus holds."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gridproof.core.drawing import charts
from gridproof.core.drawing.picture import element, plain
from gridproof.core.errors import LevelError, counted
from gridproof.core.hashing import SPLITS, split_of
from gridproof.core.outputs import sha256_of
from gridproof.core.processes import worker_count
from gridproof.corpus.make.workers import map_in_order
from gridproof.corpus.manifest import Manifest, read_manifest
from gridproof.corpus.read.entries import read_records
from gridproof.corpus.read.records import Record
from gridproof.games import game_named

SAMPLES_PER_LABEL = 4
_NO_LABEL = "unlabelled"
_MOST_LENGTH_BARS = 16
_MOST_SIZE_BARS = 12


class _Facts(NamedTuple):
    game: str
    label: str
    length: int | None
    size: str
    digest: int
    record: Record


@dataclass
class _Totals:
    games: Counter[str] = field(default_factory=Counter)
    labels: Counter[str] = field(default_factory=Counter)
    sizes: Counter[str] = field(default_factory=Counter)
    splits: Counter[str] = field(default_factory=Counter)
    lengths: dict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    samples: dict[str, list[_Facts]] = field(default_factory=lambda: defaultdict(list))

    def add(self, facts: _Facts) -> None:
        self.games[facts.game] += 1
        self.labels[facts.label] += 1
        self.sizes[facts.size] += 1
        self.splits[split_of(facts.digest)] += 1
        if facts.length is not None:
            self.lengths[facts.label][facts.length] += 1
        # The lowest hashes are a fair sample, and the same one every time.
        samples = sorted([*self.samples[facts.label], facts], key=lambda other: other.digest)
        self.samples[facts.label] = samples[:SAMPLES_PER_LABEL]

    def label_order(self) -> list[str]:
        known = [label for game in self.games for label in game_named(game).source.labels]
        return list(dict.fromkeys([*known, *self.labels]))


def audit(
    path: Path,
    workers: int | None = None,
    progress: Callable[[int, int | None], None] = lambda done, total: None,
) -> str:
    """The report as HTML."""
    manifest = read_manifest(path)
    totals = _Totals()
    for facts in map_in_order(_facts, read_records(path), worker_count(workers)):
        totals.add(facts)
        progress(totals.games.total(), manifest.rows if manifest else None)
    if not totals.games and manifest is None:
        raise LevelError(f"{path}: holds no rows")
    labels = totals.label_order()
    bins = _length_bins(sum(totals.lengths.values(), Counter[int]()))
    lengths = {
        label: _binned(totals.lengths[label], bins) for label in labels if totals.labels[label]
    }
    panels = [
        charts.bars("Labels", {label: totals.labels[label] for label in labels}),
        charts.bars("Solution lengths", {n: sum(row[n] for row in lengths.values()) for n in bins}),
        _sizes(totals.sizes),
        _discards(manifest),
        charts.bars("Splits", {split: totals.splits[split] for split in SPLITS}),
        charts.facts("Settings", manifest.settings) if manifest else "",
    ]
    return charts.page(
        f"Audit of {path.name}",
        element("p", plain(_summary(path, totals, manifest))),
        element("div", *panels, class_="panels"),
        charts.grid("Solution length by label", list(bins), lengths),
        *(_samples(label, totals.samples[label]) for label in lengths),
    )


def _facts(record: Record) -> _Facts:
    entry = record.entry()
    game, puzzle = entry.game, entry.puzzle()
    label = entry.row.get(game.rows.label_column)
    return _Facts(
        game.name,
        label if label in game.source.labels else _NO_LABEL,
        None if puzzle.solution is None else len(puzzle.solution),
        game.rules.size(puzzle.level),
        game.source.digest(puzzle.level),
        record,
    )


def _summary(path: Path, totals: _Totals, manifest: Manifest | None) -> str:
    held = f"{counted(totals.games.total(), 'level')} of {', '.join(totals.games) or 'no game'}"
    if manifest is None:
        return f"{held}."
    versions = ", ".join(f"{name} {number}" for name, number in manifest.versions.items())
    matches = "matches" if manifest.sha256 == sha256_of(path) else "DOES NOT MATCH"
    return (
        f"{held}, from {counted(manifest.seeds_tried, 'seed')} starting at {manifest.start_seed}. "
        f"Versions: {versions}. The file {matches} the SHA-256 in its manifest."
    )


def _discards(manifest: Manifest | None) -> str:
    if manifest is None:
        return charts.panel("Discards", element("p", "Not known: the corpus has no manifest."))
    return charts.bars(
        "Discards, as shares of seeds tried", manifest.discards, manifest.seeds_tried
    )


def _length_bins(lengths: Counter[int]) -> dict[str, range]:
    if not lengths:
        return {}
    low, high = min(lengths), max(lengths)
    step = -(-(high - low + 1) // _MOST_LENGTH_BARS)
    bins = (range(first, first + step) for first in range(low, high + 1, step))
    return {(f"{span[0]}" if step == 1 else f"{span[0]}-{span[-1]}"): span for span in bins}


def _binned(lengths: Counter[int], bins: dict[str, range]) -> dict[str, int]:
    return {name: sum(lengths[length] for length in span) for name, span in bins.items()}


def _sizes(sizes: Counter[str]) -> str:
    """A bar for each size, or a table of width by height where that would be too many bars."""
    numbers = {size: tuple(map(int, re.findall("[0-9]+", size))) for size in sizes}
    if len(sizes) <= _MOST_SIZE_BARS or any(len(sides) != 2 for sides in numbers.values()):
        ordered = sorted(sizes, key=numbers.__getitem__)
        return charts.bars("Sizes", {size: sizes[size] for size in ordered})
    widths, heights = (sorted(set(side)) for side in zip(*numbers.values(), strict=True))
    rows = {f"{h} high": {str(w): sizes[f"{w}x{h}"] for w in widths} for h in heights}
    return charts.grid("Sizes, by width and height", list(map(str, widths)), rows)


def _samples(label: str, samples: list[_Facts]) -> str:
    figures = []
    for facts in samples:
        entry = facts.record.entry()
        puzzle = entry.puzzle()
        picture = entry.game.rules.picture(puzzle.level, puzzle.solution).svg()
        figures.append(
            element("figure", picture, element("figcaption", plain(entry.caption(puzzle))))
        )
    return charts.panel(f"Samples: {label}", element("div", *figures, class_="boards"))
