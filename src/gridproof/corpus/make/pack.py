"""Packs: a few levels worth shipping, picked from many, varied and in rising difficulty."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, groupby
from pathlib import Path
from typing import Any

import pyarrow as pa

from gridproof.contracts.columns import Row
from gridproof.contracts.game import Game
from gridproof.core.drawing.picture import Picture
from gridproof.core.outputs import beside, write_whole
from gridproof.corpus.make.parts import Parts
from gridproof.corpus.make.reduce import Reducer
from gridproof.corpus.make.run import Job
from gridproof.corpus.make.sheet import Card, Section, sheet
from gridproof.corpus.make.write import Tally
from gridproof.corpus.manifest import Manifest
from gridproof.corpus.read.entries import read_entries

MAX_PACK = 1000
MAX_CANDIDATES = 100_000
CANDIDATES_PER_LEVEL = 8


def sheet_path(pack: Path) -> Path:
    return beside(pack, ".svg")


class SheetJob(Job):
    """A job that also writes a contact sheet."""

    picks = True

    def outputs(self) -> list[Path]:
        return [self.out, sheet_path(self.out)]

    def finish(self, parts: Parts) -> None:
        path = sheet_path(self.out)
        force = self.force or parts.may_replace(path)
        # With --resume on a finished run, the sheet that is there stays.
        if force or not (self.resume and path.exists()):
            drawn = contact_sheet(self.out).svg().encode()
            parts.allow_replacing(hashlib.sha256(drawn).hexdigest())
            write_whole(path, drawn, force)


@dataclass
class PackJob(SheetJob):
    """Makes the plan's rows as candidates, and writes `count` of them."""

    count: int = 1
    resumable = False

    def kept_rows(self, parts: Parts, reducer: Reducer) -> Iterator[pa.Table]:
        game, candidates = self.plan.game, pa.concat_tables(super().kept_rows(parts, reducer))
        traits = dict.fromkeys(game.rows.difficulty_columns + game.rows.variety_columns)
        chosen = choose(game, candidates.select(list(traits)).to_pylist(), self.count)
        yield candidates.take(pa.array(chosen, "int64"))

    def describe(self, written: Path, reducer: Reducer, tally: Tally) -> Manifest:
        manifest, rows = super().describe(written, reducer, tally), min(self.count, reducer.rows)
        manifest.count, manifest.rows, manifest.complete = self.count, rows, rows == self.count
        manifest.discards["filtered"] += reducer.rows - rows
        return manifest


def choose(game: Game, rows: Sequence[Row], count: int) -> list[int]:
    """The places of the rows to keep, easiest first.

    Easy candidates far outnumber hard ones, so each grade (a value of the first difficulty column)
    gets an equal share. Within a grade the picks are evenly spaced, and each is the candidate of
    its stretch that has least in common with those picked before.
    """

    def difficulty(place: int) -> list[Any]:
        values = [(name, rows[place][name]) for name in game.rows.difficulty_columns]
        return [
            game.source.labels.index(v) if name == game.rows.label_column else v
            for name, v in values
        ]

    def traits(place: int) -> list[tuple[str, str]]:
        return [(name, str(rows[place][name])) for name in game.rows.variety_columns]

    ranked = sorted(range(len(rows)), key=difficulty)
    grades = [list(places) for _, places in groupby(ranked, key=lambda p: difficulty(p)[0])]
    if len(grades) > count:
        grades = [ranked]
    used = Counter[tuple[str, str]]()
    chosen = []
    for grade, share in zip(grades, _shares([len(grade) for grade in grades], count), strict=True):
        for step in range(share):
            stretch = grade[step * len(grade) // share : (step + 1) * len(grade) // share]
            chosen.append(min(stretch, key=lambda place: sum(used[t] for t in traits(place))))
            used.update(traits(chosen[-1]))
    return chosen


def _shares(sizes: list[int], count: int) -> list[int]:
    """Deal `count` out in turn, giving no grade more than it has."""
    shares = [0] * len(sizes)
    left = min(count, sum(sizes))
    turns = cycle(range(len(sizes)))
    while left:
        if shares[grade := next(turns)] < sizes[grade]:
            shares[grade] += 1
            left -= 1
    return shares


def contact_sheet(path: Path) -> Picture:
    """Every level of a file with its solution, numbered as `show --row` counts."""
    cards = []
    for number, entry in enumerate(read_entries(path)):
        puzzle = entry.puzzle()
        picture = entry.game.rules.picture(puzzle.level, puzzle.solution)
        caption = f"Row {number}: {entry.caption(puzzle)}"
        cards.append(Card(picture, caption, entry.row.get("idea", "")))
    return sheet(path.name, [Section("", cards)])
