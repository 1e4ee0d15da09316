"""What an evaluation found: a result for every row, and solve rates with confidence intervals."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist, fmean
from typing import Any, NamedTuple, cast

from gridproof.contracts.encoding import AnyPuzzle
from gridproof.core.documents import Document
from gridproof.core.errors import counted
from gridproof.evaluate.groups import MOST_GROUPS, groups_of
from gridproof.evaluate.judges import Attempt

FORMAT = "gridproof-evaluation/1"
CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


def wilson(rows: int, solved: float) -> tuple[float, float]:
    centre = (solved + _Z**2 / 2) / (rows + _Z**2)
    reach = _Z * sqrt(solved * (rows - solved) / rows + _Z**2 / 4) / (rows + _Z**2)
    return centre - reach if solved else 0.0, centre + reach if solved < rows else 1.0


class Result(NamedTuple):
    """How one row of the corpus went."""

    row: int
    hash: str
    label: str | None
    length: int | None
    ending: str
    """`won`, the game's word for a loss, or why the answer could not be played to an end."""
    excess: int | None

    @property
    def solved(self) -> bool:
        return self.ending == "won"


class Rate(NamedTuple):
    """A share of rows solved, with its 95% Wilson interval. With no rows there is none."""

    rows: int
    solved: int
    rate: float | None
    low: float | None
    high: float | None

    @staticmethod
    def of(results: Iterable[Result]) -> Rate:
        wins = [result.solved for result in results]
        return Rate.from_counts(len(wins), sum(wins))

    @staticmethod
    def from_counts(rows: int, solved: int) -> Rate:
        if rows == 0:
            return Rate(0, 0, None, None, None)
        return Rate(rows, solved, solved / rows, *wilson(rows, solved))

    @property
    def interval(self) -> tuple[float, float, float]:
        """Low, rate and high, for a rate that has rows."""
        return cast(tuple[float, float, float], (self.low, self.rate, self.high))

    def __str__(self) -> str:
        if self.rate is None:
            return "no rows"
        share = f"{self.rate:6.1%}  [{self.low:6.1%}, {self.high:6.1%}]"
        return f"{share}  {self.solved:,} of {self.rows:,}"


class Failure(NamedTuple):
    """All that it takes to replay a try that did not win."""

    result: Result
    puzzle: AnyPuzzle
    attempt: Attempt


def rate_lines(rates: Sequence[tuple[str, object]]) -> list[str]:
    width = max(len(name) for name, _ in rates)
    return [f"  {name:<{width}}  {rate}" for name, rate in rates]


@dataclass(frozen=True)
class Evaluation:
    """Rows that are won by doing nothing are in `zero_arrow` and in no other rate."""

    source: Document
    """What was evaluated on what: the policy, the corpus and its SHA-256, the split, versions."""
    results: Sequence[Result] = field(repr=False)
    problems: Sequence[str] = field(repr=False)
    """Every malformed or illegal answer, by its place."""
    _labels: Sequence[str] = field(repr=False)
    _excess_unit: str | None = field(repr=False)
    _move_noun: str = field(default="move", repr=False)
    _ids: Sequence[str] = field(default=(), repr=False)
    """For each result, what tells its level from all others. Rotations share a hash."""
    _values: Mapping[str, Sequence[Any]] = field(default_factory=dict, repr=False)
    """For each column to break the rate down by, each result's value."""
    first_failures: Sequence[Failure] = field(default=(), repr=False, compare=False)

    @property
    def overall(self) -> Rate:
        return Rate.of(self._scored)

    @property
    def zero_arrow(self) -> Rate:
        return Rate.of(result for result in self.results if result.length == 0)

    @property
    def by_label(self) -> dict[str, Rate]:
        rates = self._rates("label")
        return {label: rates.pop(label) for label in self._labels if label in rates} | rates

    @property
    def by_length(self) -> dict[int, Rate]:
        return dict(sorted(self._rates("length").items()))

    @property
    def by(self) -> dict[str, dict[str, Rate]]:
        """For each column that was asked for, the rate of each of its values or ranges."""
        scored, by = self._scored, {}
        for column, every in self._values.items():
            values = [
                one for one, result in zip(every, self.results, strict=True) if result.length != 0
            ]
            groups = groups_of(values, self._labels).items()
            by[column] = {name: Rate.of(scored[n] for n in places) for name, places in groups}
        return by

    def as_json(self) -> Document:
        return {
            "format": FORMAT,
            **self.source,
            "confidence": CONFIDENCE,
            "overall": self.overall._asdict(),
            "by_label": {label: rate._asdict() for label, rate in self.by_label.items()},
            "by_length": {str(length): rate._asdict() for length, rate in self.by_length.items()},
            "zero_arrow": self.zero_arrow._asdict(),
            "excess": self._excess(),
            "endings": dict(Counter(result.ending for result in self.results).most_common()),
            "problems": list(self.problems),
            "by": {
                column: {name: rate._asdict() for name, rate in rates.items()}
                for column, rates in self.by.items()
            },
            "levels": [
                {"id": level, **result._asdict()}
                for level, result in zip(self._ids, self.results, strict=False)
            ],
        }

    def __str__(self) -> str:
        source = self.source
        lengths = [(f"length {name}", rate) for name, rate in self.length_groups().items()]
        rates = [("solved", self.overall), *(self.by_lines() or [*self.by_label.items(), *lengths])]
        rates += [(f"no {self._move_noun} needed", self.zero_arrow)] if self.zero_arrow.rows else []
        lines = [
            f"{source['policy']} on {source['corpus']}, split {source['split']}: "
            f"{counted(len(self.results), 'row')}, with {CONFIDENCE:.0%} intervals",
            *rate_lines(rates),
        ]
        if excess := self._excess():
            lines.append(f"  {excess['unit']}: {excess['mean']:.2f} for each win")
        if losses := Counter(result.ending for result in self.results if not result.solved):
            lines.append("  failures: " + ", ".join(f"{k} {n:,}" for k, n in losses.most_common()))
        return "\n".join(lines)

    @property
    def _scored(self) -> list[Result]:
        return [result for result in self.results if result.length != 0]

    def _rates(self, name: str) -> dict[Any, Rate]:
        groups = defaultdict(list)
        for result in self._scored:
            groups[getattr(result, name)].append(result)
        return {value: Rate.of(group) for value, group in groups.items() if value is not None}

    def _excess(self) -> Document | None:
        values = sorted(result.excess for result in self._scored if result.excess is not None)
        if not values:
            return None
        wins = {str(value): count for value, count in Counter(values).items()}
        return {"unit": self._excess_unit, "mean": fmean(values), "wins": wins}

    def by_lines(self) -> list[tuple[str, Rate]]:
        named = self.by.items()
        return [(f"{by} {name}", rate) for by, rates in named for name, rate in rates.items()]

    def length_groups(self) -> dict[str, Rate]:
        """Where there are too many lengths for a screen, neighbours share a line."""
        lengths, lines = list(self.by_length), {}
        size = -(-len(lengths) // MOST_GROUPS) or 1
        for first in range(0, len(lengths), size):
            group = lengths[first : first + size]
            name = str(group[0]) + (f"-{group[-1]}" if group[1:] else "")
            lines[name] = Rate.of(r for r in self.results if r.length in group)
        return lines
