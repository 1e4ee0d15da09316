"""Cutting many numbers into a few ranges."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import TypeVar

Number = TypeVar("Number", int, float)


def ranges(values: Iterable[Number], most: int) -> list[tuple[Number, Number]]:
    """The lowest and highest value of each of up to `most` ranges, which hold about equally many.

    Where there are no more than `most` different values, each has a range of its own.
    """
    counts = Counter(values)
    total, below, parts = counts.total(), 0, {}
    for place, value in enumerate(sorted(counts)):
        parts[value] = below * most // total if len(counts) > most else place
        below += counts[value]
    members = (list(neighbours) for _, neighbours in groupby(parts, parts.get))
    return [(one[0], one[-1]) for one in members]
