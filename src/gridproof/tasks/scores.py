"""What grading a file of replies found: pass@k, with its interval."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import comb, fsum
from typing import Any, NamedTuple

from gridproof.core.documents import Document
from gridproof.core.errors import counted
from gridproof.evaluate.groups import groups_of
from gridproof.evaluate.scores import CONFIDENCE, rate_lines, wilson

FORMAT, SUITE_FORMAT = "gridproof-replies/1", "gridproof-suite-replies/1"
NO_REPLY = "no level has a reply"
_ROUND_KS = {*range(1, 11), 20, 50, 100, *(2**n for n in range(4, 11))}


class Tries(NamedTuple):
    """The replies to one level."""

    row: int
    hash: str
    verdicts: Counter[str]
    optimal: int
    values: Mapping[str, Any]
    """Of the columns to break the score down by."""

    def pass_at(self, k: int) -> float:
        """The chance that k of the replies, drawn without replacement, hold a win."""
        replies, wins = self.verdicts.total(), self.verdicts["won"]
        return 1 - comb(replies - wins, k) / comb(replies, k) if wins else 0.0


class Estimate(NamedTuple):
    levels: int
    rate: float
    low: float
    high: float

    @staticmethod
    def of(levels: Sequence[Tries], k: int) -> Estimate:
        """A share from 0 to 1 varies no more than a 0 or 1 does, so Wilson's interval holds."""
        passed = fsum(tries.pass_at(k) for tries in levels)
        return Estimate(len(levels), passed / len(levels), *wilson(len(levels), passed))

    def __str__(self) -> str:
        return f"{self.rate:6.1%}  [{self.low:6.1%}, {self.high:6.1%}]"


@dataclass(frozen=True)
class Scores:
    """One corpus or track. A level with no reply fails."""

    game: str
    prompt_version: int
    levels: Sequence[Tries]
    skipped: int
    labels: Sequence[str]

    @property
    def verdicts(self) -> Counter[str]:
        return sum((tries.verdicts for tries in self.levels), Counter())

    @property
    def missing(self) -> int:
        return sum(not tries.verdicts for tries in self.levels)

    @property
    def optimal(self) -> int:
        return sum(tries.optimal for tries in self.levels)

    @property
    def pass_at(self) -> dict[int, Estimate]:
        """No estimate is unbiased for more tries than some level has."""
        most = min((tries.verdicts.total() for tries in self.levels if tries.verdicts), default=1)
        return {k: Estimate.of(self.levels, k) for k in sorted({*_ROUND_KS, most}) if k <= most}

    @property
    def by(self) -> dict[str, dict[str, Estimate]]:
        levels, by = self.levels, {}
        for column in levels[0].values:
            groups = groups_of([tries.values[column] for tries in levels], self.labels).items()
            by[column] = {name: Estimate.of([levels[n] for n in ns], 1) for name, ns in groups}
        return by

    def as_json(self) -> Document:
        return {
            "game": self.game,
            "prompt_version": self.prompt_version,
            "pass_at_k": {str(k): found._asdict() for k, found in self.pass_at.items()},
            "by": {
                column: {name: found._asdict() for name, found in groups.items()}
                for column, groups in self.by.items()
            },
            "verdicts": dict(self.verdicts.most_common()),
            "optimal": self.optimal,
            "missing": self.missing,
            "skipped": self.skipped,
            "levels": [
                {"row": one.row, "hash": one.hash, "replies": one.verdicts.total()}
                | {"won": one.verdicts["won"], "optimal": one.optimal}
                for one in self.levels
            ],
        }

    def lines(self) -> list[str]:
        rates = [(f"pass@{k}", found) for k, found in self.pass_at.items()]
        for column, groups in self.by.items():
            rates += [(f"pass@1, {column} {name}", found) for name, found in groups.items()]
        verdicts = ", ".join(f"{name} {count:,}" for name, count in self.verdicts.most_common())
        notes = [
            verdicts and f"replies: {verdicts}",
            self.optimal and f"proved optimal: {self.optimal:,}",
            self.missing and f"failed for want of a reply: {counted(self.missing, 'level')}",
            self.skipped and f"skipped, as no move is needed: {counted(self.skipped, 'level')}",
        ]
        return [*rate_lines(rates), *(f"  {note}" for note in notes if note)]


@dataclass(frozen=True)
class CorpusScores:
    source: Document
    scores: Scores
    problems: list[str]

    @property
    def was_run(self) -> bool:
        return bool(self.scores.verdicts)

    def as_json(self) -> Document:
        about = {"format": FORMAT, **self.source, "confidence": CONFIDENCE}
        return about | self.scores.as_json() | {"problems": self.problems}

    def __str__(self) -> str:
        heading = "{replies} on {corpus}, split {split}: ".format(**self.source)
        size = f"{counted(len(self.scores.levels), 'level')}, with {CONFIDENCE:.0%} intervals"
        return "\n".join([heading + size, *self.scores.lines()])


@dataclass(frozen=True)
class SuiteScores:
    source: Document
    tracks: Mapping[str, Scores | None]
    """None for a track with no reply."""
    problems: list[str]

    @property
    def was_run(self) -> bool:
        return any(self.tracks.values())

    def as_json(self) -> Document:
        tracks = {
            name: {"not_run": None if found else NO_REPLY, "evaluation": found and found.as_json()}
            for name, found in self.tracks.items()
        }
        about = {"format": SUITE_FORMAT, **self.source, "confidence": CONFIDENCE}
        return about | {"tracks": tracks, "problems": self.problems}

    def __str__(self) -> str:
        heading = "{replies} on version {version} of the suite".format(**self.source)
        lines = [f"{heading}, with {CONFIDENCE:.0%} intervals"]
        for name, found in self.tracks.items():
            size = counted(len(found.levels), "level") if found else f"not run: {NO_REPLY}"
            lines += [f"{name}: {size}", *(found.lines() if found else ())]
        return "\n".join(lines)
