"""What an evaluation found: a result for every row, and its rates as text and as JSON."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, NamedTuple

from gridproof.contracts.encoding import AnyPuzzle, Encoding
from gridproof.contracts.game import Game
from gridproof.core.documents import Document
from gridproof.core.errors import counted
from gridproof.evaluate.groups import groups_of
from gridproof.evaluate.rates import CONFIDENCE, Rate, Result, rate_lines
from gridproof.evaluate.tries import Attempt

FORMAT = "gridproof-evaluation/2"
_ROUND_KS = {*range(1, 11), 20, 50, 100, *(2**n for n in range(4, 11))}


class Failure(NamedTuple):
    """All that it takes to replay a try that did not win."""

    result: Result
    puzzle: AnyPuzzle
    attempt: Attempt


@dataclass
class Evaluation:
    """Rows that are won by doing nothing are in `zero_arrow` and in no other rate."""

    source: Document
    """What was evaluated on what: the policy, the corpus and its SHA-256, the split, versions."""
    _labels: Sequence[str] = field(repr=False)
    _excess_unit: str | None = field(repr=False)
    _move_noun: str = field(repr=False)
    _values: Mapping[str, list[Any]] = field(repr=False)
    """For each column to break the rate down by, its value in each row that takes a move."""
    results: list[Result] = field(default_factory=list, repr=False)
    problems: list[str] = field(default_factory=list, repr=False)
    """Every malformed or illegal answer, by its place."""
    verdicts: Counter[str] = field(default_factory=Counter, repr=False)
    """How a model's replies ended."""
    skipped: int = 0
    """Levels that leave a model nothing to answer."""
    first_failures: list[Failure] = field(default_factory=list, repr=False, compare=False)

    @staticmethod
    def begun(
        source: Document, game: Game, encoding: Encoding | None, by: Sequence[str]
    ) -> Evaluation:
        words = (encoding.excess_unit, encoding.move_noun) if encoding else (None, "move")
        return Evaluation(source, game.source.labels, *words, {column: [] for column in by})

    def add(self, result: Result, attempt: Attempt, row: Mapping[str, Any]) -> None:
        self.results.append(result)
        self.problems += [attempt.problem] if attempt.problem else []
        self.verdicts.update(attempt.verdicts)
        for column, values in self._values.items() if result.length != 0 else ():
            values.append(row[column])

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
        return {column: self._grouped(self._scored, one) for column, one in self._values.items()}

    @property
    def pass_at_k(self) -> dict[int, Rate]:
        """No estimate is unbiased for more tries than some level has."""
        most = min((result.tries for result in self.results if result.tries), default=1)
        return {k: Rate.of(self._scored, k) for k in sorted({*_ROUND_KS, most}) if k <= most}

    @property
    def endings(self) -> dict[str, int]:
        return dict(Counter(result.ending for result in self.results).most_common())

    def length_groups(self) -> dict[str, Rate]:
        """Where there are too many lengths for a screen, neighbours share a line."""
        known = [result for result in self.results if result.length]
        return self._grouped(known, [result.length for result in known])

    def by_lines(self) -> list[tuple[str, Rate]]:
        named = self.by.items()
        return [(f"{by} {name}", rate) for by, rates in named for name, rate in rates.items()]

    def as_json(self) -> Document:
        return {
            "format": FORMAT,
            **self.source,
            "confidence": CONFIDENCE,
            "overall": self.overall._asdict(),
            "pass_at_k": _as_json(self.pass_at_k),
            "by_label": _as_json(self.by_label),
            "by_length": _as_json(self.by_length),
            "by": {column: _as_json(rates) for column, rates in self.by.items()},
            "zero_arrow": self.zero_arrow._asdict(),
            "excess": self._excess(),
            "endings": self.endings,
            "verdicts": dict(self.verdicts.most_common()),
            "optimal": sum(result.optimal for result in self.results),
            "missing": self.endings.get("missing", 0),
            "skipped": self.skipped,
            "problems": self.problems,
            "levels": [result._asdict() for result in self.results],
        }

    def __str__(self) -> str:
        source = self.source
        rates = [("solved", self.overall)]
        if "replies" in source:
            rates = [(f"pass@{k}", rate) for k, rate in self.pass_at_k.items()]
        lengths = [(f"length {name}", rate) for name, rate in self.length_groups().items()]
        rates += self.by_lines() or [*self.by_label.items(), *lengths]
        rates += [(f"no {self._move_noun} needed", self.zero_arrow)] if self.zero_arrow.rows else []
        heading = (
            f"{source['policy']} on {source['corpus']}, split {source['split']}: "
            f"{counted(len(self.results), 'row')}, with {CONFIDENCE:.0%} intervals"
        )
        return "\n".join([heading, *rate_lines(rates), *(f"  {note}" for note in self._notes())])

    def _notes(self) -> list[str]:
        excess, optimal = self._excess(), sum(result.optimal for result in self.results)
        losses = {ending: count for ending, count in self.endings.items() if ending != "won"}
        notes = [
            excess and f"{excess['unit']}: {excess['mean']:.2f} for each win",
            self.verdicts and f"replies: {_listed(dict(self.verdicts.most_common()))}",
            optimal and f"proved optimal: {optimal:,}",
            losses and f"failures: {_listed(losses)}",
            self.skipped and f"skipped, as no move is needed: {counted(self.skipped, 'level')}",
            ignored_note(self.source),
        ]
        return [str(note) for note in notes if note]

    @property
    def _scored(self) -> list[Result]:
        return [result for result in self.results if result.length != 0]

    def _grouped(self, results: Sequence[Result], values: Sequence[Any]) -> dict[str, Rate]:
        groups = groups_of(values, self._labels).items()
        return {name: Rate.of(results[place] for place in places) for name, places in groups}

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


def ignored_note(source: Document) -> str:
    count = source.get("ignored", 0)
    return f"ignored, as they are for levels not chosen: {counted(count, 'answer')}" * bool(count)


def _as_json(rates: Mapping[Any, Rate]) -> Document:
    return {str(name): rate._asdict() for name, rate in rates.items()}


def _listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.items())
