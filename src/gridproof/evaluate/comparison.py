"""The difference between two evaluations, paired level by level."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import exp, fsum, hypot, lgamma, log, sqrt
from typing import NamedTuple

from gridproof.core.documents import Document
from gridproof.core.errors import GridproofError, counted
from gridproof.evaluate.rates import CONFIDENCE, Rate, tidy
from gridproof.evaluate.saved import Given, Saved, Side, read_side

FORMAT = "gridproof-comparison/2"
_ONE_CORPUS = "solved"


class Difference(NamedTuple):
    """B's solve rate less A's, with its 95% interval, on the levels that both played."""

    a: Rate
    b: Rate
    difference: float
    low: float
    high: float
    only_a: float
    only_b: float
    p: float
    left_out: int = 0
    """Levels that only one of the two played."""
    unanswered: tuple[int, int] = (0, 0)
    """The levels for which A's file, and B's, has no answer."""

    @staticmethod
    def of_pairs(both: float, only_a: float, only_b: float, neither: float) -> Difference:
        """Newcombe's interval, which joins the two Wilson intervals."""
        rows = round(both + only_a + only_b + neither)
        a, b = Rate.from_counts(rows, both + only_a), Rate.from_counts(rows, both + only_b)
        agreement = both * neither - only_a * only_b
        if agreement > 0:
            agreement = max(agreement - rows / 2, 0)
        spread = sqrt(a.solved * (rows - a.solved) * b.solved * (rows - b.solved))
        correlation = agreement / spread if spread else 0

        def reach(one: float, other: float) -> float:
            return hypot(one - correlation * other, other * sqrt(1 - correlation**2))

        (a_low, a_rate, a_high), (b_low, b_rate, b_high) = a.interval, b.interval
        change = b_rate - a_rate
        down, up = reach(b_rate - b_low, a_high - a_rate), reach(b_high - b_rate, a_rate - a_low)
        p = _sign_test(round(only_a), round(only_b))
        return Difference(a, b, change, change - down, change + up, tidy(only_a), tidy(only_b), p)

    def __str__(self) -> str:
        change, low, high = (100 * one for one in (self.difference, self.low, self.high))
        return (
            f"{self.a.rate:6.1%}  {self.b.rate:6.1%}  {change:+6.1f}  [{low:+6.1f}, {high:+6.1f}]  "
            f"{self.a.rows:6,}  {round(self.only_a, 1):6,}  {round(self.only_b, 1):6,}  "
        ) + ("<0.001" if self.p < 0.001 else f"{self.p:6.3f}")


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
    if first.suite_version != second.suite_version:
        raise GridproofError(
            f"{first.name} is of version {first.suite_version} of the suite and {second.name} of "
            f"version {second.suite_version}, whose levels differ; evaluate both on one version"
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
    if not a.levels or not b.levels:
        return "one of them holds no result for each level; run `evaluate --json` again"
    are_same_files = a.sha256 == b.sha256 and isinstance(a.sha256, str)
    ours, theirs = (_shares(one, are_same_files) for one in (a, b))
    pairs = Counter((share, theirs.get(level)) for level, share in ours.items())
    played = [(x, y, count) for (x, y), count in pairs.items() if x is not None and y is not None]
    if not played:
        return "they share no level that takes a move to win and that both answered"
    # With several tries at a level, what both won is the smaller of the two shares.
    parts = [(min(x, y), max(x - y, 0), max(y - x, 0), 1 - max(x, y), n) for x, y, n in played]
    found = Difference.of_pairs(*(fsum(one[k] * one[-1] for one in parts) for k in range(4)))
    answered = [{key for key, share in one.items() if share is not None} for one in (ours, theirs)]
    unanswered = len(ours) - len(answered[0]), len(theirs) - len(answered[1])
    return found._replace(left_out=len(answered[0] ^ answered[1]), unanswered=unanswered)


def _shares(saved: Saved, by_row: bool) -> dict[object, float | None]:
    """By level. A repeat is no new evidence, so only a level's first row counts."""
    first = {one.id: one for one in reversed(saved.levels) if one.needs_a_move}
    return {one.row if by_row else one.id: one.share for one in first.values()}


def _notes(differences: Mapping[str, Difference], *sides: Side) -> tuple[str, ...]:
    notes = []
    for place, side in enumerate(sides):
        if missing := sum(one.unanswered[place] for one in differences.values()):
            notes.append(
                f"{'AB'[place]} has no answer for {counted(missing, 'level')}, which are left out "
                f"here. Its own report, {side.name}, counts them as failures."
            )
    if alone := sum(one.left_out for one in differences.values()):
        notes.append(f"Left out: {counted(alone, 'level')} that only one of the two played.")
    pairs = ([side.tracks[name] for side in sides] for name in differences)
    if any(a and b and a.prompt_version != b.prompt_version for a, b in pairs):
        notes.append("The two were not given the same prompts, so their tasks may differ.")
    return tuple(notes)


def _sign_test(only_a: int, only_b: int) -> float:
    """McNemar's exact test: the two-sided chance that a fair coin splits so unevenly."""
    tosses = only_a + only_b
    whole = lgamma(tosses + 1) - tosses * log(2)
    tail = range(min(only_a, only_b) + 1)
    return min(1.0, 2 * fsum(exp(whole - lgamma(n + 1) - lgamma(tosses - n + 1)) for n in tail))
