"""How each row went, and shares of rows with their confidence intervals."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import comb, fsum, sqrt
from statistics import NormalDist
from typing import NamedTuple, cast

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


class Result(NamedTuple):
    """How one row of the corpus went."""

    row: int
    hash: str
    label: str | None
    length: int | None
    ending: str
    """`won` if every try won. Otherwise the word for the loss, or why there was no play."""
    excess: int | None
    id: str = ""
    tries: int = 1
    won: int = 0
    optimal: int = 0
    """Of a model's replies, those that are proved to be as short as can be."""

    @property
    def solved(self) -> bool:
        return self.ending == "won"

    def pass_at(self, k: int) -> float:
        """The chance that k of the tries, drawn without replacement, hold a win."""
        return 1 - comb(self.tries - self.won, k) / comb(self.tries, k) if self.won else 0


class Rate(NamedTuple):
    """A share of rows solved, with its 95% Wilson interval. With no rows there is none.

    A row with several tries counts as the share of them that won. Such a share varies no more than
    a 0 or a 1 does, so the interval still holds.
    """

    rows: int
    solved: float
    rate: float | None
    low: float | None
    high: float | None

    @staticmethod
    def of(results: Iterable[Result], k: int = 1) -> Rate:
        shares = [result.pass_at(k) for result in results]
        return Rate.from_counts(len(shares), fsum(shares))

    @staticmethod
    def from_counts(rows: int, solved: float) -> Rate:
        if rows == 0:
            return Rate(0, 0, None, None, None)
        centre = (solved + _Z**2 / 2) / (rows + _Z**2)
        reach = _Z * sqrt(max(0, solved * (rows - solved)) / rows + _Z**2 / 4) / (rows + _Z**2)
        low, high = centre - reach if solved else 0.0, centre + reach if solved < rows else 1.0
        return Rate(rows, tidy(solved), solved / rows, low, high)

    @property
    def interval(self) -> tuple[float, float, float]:
        """Low, rate and high, for a rate that has rows."""
        return cast(tuple[float, float, float], (self.low, self.rate, self.high))

    def __str__(self) -> str:
        if self.rate is None:
            return "no rows"
        share = f"{self.rate:6.1%}  [{self.low:6.1%}, {self.high:6.1%}]"
        return f"{share}  {round(self.solved, 1):,} of {self.rows:,}"


def tidy(count: float) -> float:
    """A sum of shares, as a whole number where it is one."""
    return round(count) if abs(count - round(count)) < 1e-9 else count


def rate_lines(rates: Sequence[tuple[str, object]]) -> list[str]:
    width = max(len(name) for name, _ in rates)
    return [f"  {name:<{width}}  {rate}" for name, rate in rates]
