"""The difference between two evaluations, paired level by level."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import exp, fsum, hypot, lgamma, log, sqrt
from typing import NamedTuple

from gridproof.core.documents import Document
from gridproof.core.errors import GridproofError, counted
from gridproof.evaluate.saved import Given, Saved, SavedRate, Side, read_side
from gridproof.evaluate.scores import CONFIDENCE, Rate

FORMAT = "gridproof-comparison/1"
_ONE_CORPUS = "solved"


class Difference(NamedTuple):
    """B's solve rate less A's, with its 95% interval. The last four are None unless `paired`."""

    a: Rate
    b: Rate
    difference: float
    low: float
    high: float
    paired: bool = False
    only_a: int | None = None
    only_b: int | None = None
    p: float | None = None
    left_out: int | None = None
    """Levels that only one of the two played."""

    @staticmethod
    def of_pairs(both: int, only_a: int, only_b: int, neither: int) -> Difference:
        rows = both + only_a + only_b + neither
        a, b = Rate.from_counts(rows, both + only_a), Rate.from_counts(rows, both + only_b)
        agreement: float = both * neither - only_a * only_b
        if agreement > 0:
            agreement = max(agreement - rows / 2, 0)
        spread = sqrt(a.solved * (rows - a.solved) * b.solved * (rows - b.solved))
        found = Difference.of_rates(a, b, agreement / spread if spread else 0)
        p = _sign_test(only_a, only_b)
        return found._replace(paired=True, only_a=only_a, only_b=only_b, p=p, left_out=0)

    @staticmethod
    def of_rates(a: Rate, b: Rate, correlation: float = 0) -> Difference:
        """Newcombe's interval, which joins the two Wilson intervals."""

        def reach(one: float, other: float) -> float:
            return hypot(one - correlation * other, other * sqrt(1 - correlation**2))

        (a_low, a_rate, a_high), (b_low, b_rate, b_high) = a.interval, b.interval
        change = b_rate - a_rate
        down, up = reach(b_rate - b_low, a_high - a_rate), reach(b_high - b_rate, a_rate - a_low)
        return Difference(a, b, change, change - down, change + up)

    def __str__(self) -> str:
        change, low, high = (100 * one for one in (self.difference, self.low, self.high))
        text = (
            f"{self.a.rate:6.1%}  {self.b.rate:6.1%}  {change:+6.1f}  [{low:+6.1f}, {high:+6.1f}]"
        )
        if not self.paired:
            return f"{text}  unpaired"
        text += f"  {self.a.rows:6,}  {self.only_a:6,}  {self.only_b:6,}  "
        return text + ("<0.001" if (self.p or 0) < 0.001 else f"{self.p:6.3f}")


@dataclass(frozen=True)
class Comparison:
    a: str
    b: str
    """The two policies."""
    differences: Mapping[str, Difference]
    """By track. Two evaluations of one corpus have the single key `solved`."""
    not_compared: Mapping[str, str]
    notes: tuple[str, ...]

    def as_json(self) -> Document:
        differences = {
            name: one._asdict() | {"a": one.a._asdict(), "b": one.b._asdict()}
            for name, one in self.differences.items()
        }
        about = {"format": FORMAT, "a": self.a, "b": self.b, "confidence": CONFIDENCE}
        rest = {"not_compared": dict(self.not_compared), "notes": list(self.notes)}
        return about | {"differences": differences} | rest

    def __str__(self) -> str:
        heads = f"{'A':>6}  {'B':>6}  {'B - A':>6}  {f'{CONFIDENCE:.0%} interval':>16}"
        heads += f"  levels  only A  only B  {'p':>6}"
        skipped = {name: f"not compared: {why}" for name, why in self.not_compared.items()}
        lines = {"": heads, **self.differences, **skipped}
        width = max(map(len, lines))
        table = (f"  {name:<{width}}  {line}" for name, line in lines.items())
        heading = f"A is {self.a} and B is {self.b}. Differences are in percentage points."
        return "\n".join([heading, *table, *self.notes])


def compare(a: Given, b: Given) -> Comparison:
    """How much better `b` did than `a`, on the levels that both played.

    Each is what `evaluate` or `evaluate_suite` returned, or a file that `evaluate --json` wrote.
    """
    first, second = read_side(a, "A", _ONE_CORPUS), read_side(b, "B", _ONE_CORPUS)
    if (_ONE_CORPUS in first.tracks) != (_ONE_CORPUS in second.tracks):
        whole, one = (second, first) if _ONE_CORPUS in first.tracks else (first, second)
        raise GridproofError(
            f"{whole.name} is of the suite and {one.name} of one corpus; compare two of a kind"
        )
    differences, skipped = {}, {}
    for name in first.tracks | second.tracks:
        ours, theirs = first.tracks.get(name), second.tracks.get(name)
        if ours is None or theirs is None:
            missing = [letter for letter, one in (("A", ours), ("B", theirs)) if one is None]
            skipped[name] = f"not run for {' or '.join(missing)}"
        elif isinstance(found := _difference(ours, theirs), str):
            skipped[name] = found
        else:
            differences[name] = found
    if not differences:
        reason = skipped.get(_ONE_CORPUS, "no track has levels that both played")
        raise GridproofError(f"cannot compare {first.name} with {second.name}: {reason}")
    notes = _notes(differences, first, second)
    return Comparison(first.policy, second.policy, differences, skipped, notes)


def _difference(a: Saved, b: Saved) -> Difference | str:
    """The difference, or why there is none."""
    if a.game != b.game:
        return f"one is of {a.game} and the other of {b.game}"
    if a.levels is None or b.levels is None:
        if a.sha256 is None or a.selection != b.selection:
            return (
                "an older release wrote no result for each level, and the two differ in their "
                "corpus, split, labels or limit; run `evaluate --json` again"
            )
        if not (a.overall.rows and b.overall.rows):
            return "every level is won by doing nothing"
        return Difference.of_rates(_rate(a.overall), _rate(b.overall))
    ours, theirs = a.wins(), b.wins()
    pairs = Counter((won, theirs[level]) for level, won in ours.items() if level in theirs)
    if not pairs:
        return "they share no level that takes a move to win"
    counts = pairs[True, True], pairs[True, False], pairs[False, True], pairs[False, False]
    return Difference.of_pairs(*counts)._replace(left_out=len(ours.keys() ^ theirs.keys()))


def _rate(saved: SavedRate) -> Rate:
    return Rate.from_counts(saved.rows, saved.solved)


def _notes(differences: Mapping[str, Difference], *sides: Side) -> tuple[str, ...]:
    notes = [
        f"{side.name} is from an older release and has no result for each level, so the interval "
        "is unpaired, and usually wider. Run `evaluate --json` again for a paired one."
        for side in sides
        if any(one and one.levels is None for one in side.tracks.values())
    ]
    if alone := sum(one.left_out or 0 for one in differences.values()):
        notes.append(f"Left out: {counted(alone, 'level')} that only one of the two played.")
    return tuple(notes)


def _sign_test(only_a: int, only_b: int) -> float:
    """McNemar's exact test: the two-sided chance that a fair coin splits so unevenly."""
    tosses = only_a + only_b
    whole = lgamma(tosses + 1) - tosses * log(2)
    tail = range(min(only_a, only_b) + 1)
    return min(1.0, 2 * fsum(exp(whole - lgamma(n + 1) - lgamma(tosses - n + 1)) for n in tail))
