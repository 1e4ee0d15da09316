"""Breaking results down by a column of the corpus."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import isnan
from typing import Any

from gridproof.core.errors import SettingsError, quoted
from gridproof.core.ranges import ranges
from gridproof.corpus.read.levels import Levels

MOST_GROUPS = 12
_EMPTY = "(empty)"

Names = str | Iterable[str] | None


def listed(names: Names) -> list[str]:
    """One name or several, as an argument may give them."""
    return [names] if isinstance(names, str) else list(map(str, names or ()))


def _usable_columns(corpus: Levels) -> dict[str, str]:
    """The columns of single values that some selected row fills, by the names that find them."""
    filled, label = corpus.filled_columns(), corpus.game.rows.label_column
    usable = {name.lower(): name for name in filled}
    return {"label": label} | usable if label in filled else usable


def columns_by_track(corpora: Mapping[str, Levels], by: Names) -> dict[str, list[str]]:
    """A name is an error only if no track has that column."""
    names = listed(by)
    usable = {track: _usable_columns(corpus) if names else {} for track, corpus in corpora.items()}
    _find_columns(names, {key: name for one in usable.values() for key, name in one.items()})
    return {
        track: _find_columns([name for name in names if name.strip().lower() in one], one)
        for track, one in usable.items()
    }


def _find_columns(names: Sequence[str], usable: dict[str, str]) -> list[str]:
    if unknown := [name for name in names if name.strip().lower() not in usable]:
        raise SettingsError(f"--by takes one of {', '.join(usable)}, not {quoted(unknown[0])}")
    return list(dict.fromkeys(usable[name.strip().lower()] for name in names))


def groups_of(values: Sequence[Any], order: Sequence[str] = ()) -> dict[str, list[int]]:
    """The places of each value, with those in `order` first.

    Where numbers are too many for a screen, neighbours share a group, and groups are about equal.
    """
    values = [None if isinstance(one, float) and isnan(one) else one for one in values]
    counts = Counter(value for value in values if value is not None)
    rising = sorted(counts, key=lambda one: (order.index(one) if one in order else len(order), one))
    names = {value: str(value) for value in rising}
    if len(rising) > MOST_GROUPS and all(isinstance(value, int | float) for value in rising):
        for low, high in ranges(counts.elements(), MOST_GROUPS):
            members = rising[bisect_left(rising, low) : bisect_right(rising, high)]
            names |= dict.fromkeys(members, f"{low} to {high}" if low < high else str(low))
    groups: dict[str, list[int]] = {name: [] for name in names.values()}
    for place, value in enumerate(values):
        groups.setdefault(names.get(value, _EMPTY), []).append(place)
    return groups
