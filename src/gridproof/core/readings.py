"""Choosing how to read a file.

Each format says whether a file is surely, possibly or not its own. Only the surest are tried. If
they give different levels, the user is told of each and of the flag that chooses it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from functools import partial
from typing import Any, NamedTuple, TypeVar

from gridproof.core.documents import parse_json
from gridproof.core.errors import LevelError
from gridproof.core.files import UserFile
from gridproof.core.options import read_choice

T = TypeVar("T")
MAX_NAMED = 4


class Fit(IntEnum):
    NO = 0
    POSSIBLY = 1
    SURELY = 2

    @staticmethod
    def of(surely: object = False, possibly: object = False) -> Fit:
        return Fit.SURELY if surely else Fit.POSSIBLY if possibly else Fit.NO


class Format(NamedTuple):
    """One way in which levels are written down."""

    name: str
    """What `--format` calls it."""
    about: str
    """It follows "read as"."""
    fit: Callable[[UserFile], Fit]
    """A quick look that raises nothing. A faulty file still fits, so that its fault is named."""
    read: Callable[[UserFile], list[Any]]
    """The file's documents. Raises LevelError."""


class DoubtError(LevelError):
    """Several readings fit and differ."""


def read_as(formats: Sequence[Format], file: UserFile) -> list[Any] | None:
    """A file's documents, in the format that it fits or that `--format` names. None if neither."""
    if (asked := file.options.get("format")) is not None:
        named = {one.name: one for one in formats}
        return named[read_choice("format", asked, list(named))].read(file)
    fits = [one.fit(file) for one in formats]
    if not (best := max(fits, default=Fit.NO)):
        return None
    return settle(
        (f"as {one.about} (--format {one.name})", partial(one.read, file))
        for one, fit in zip(formats, fits, strict=True)
        if fit == best
    )


def settle(readings: Iterable[tuple[str, Callable[[], T]]]) -> T:
    """The one result of the readings that succeed. If none does, the first fault is raised."""
    results: dict[str, T | DoubtError] = {}
    faults = []
    for about, read in readings:
        try:
            result = read()
        except DoubtError as doubt:
            results[about] = doubt
        except LevelError as fault:
            faults.append(fault)
        else:
            if result not in results.values():
                results[about] = result
    if len(results) > 1:
        raise DoubtError(f"it can be read {' or '.join(list(results)[:MAX_NAMED])}; say which")
    if not results:
        raise faults[0]
    [only] = results.values()
    if isinstance(only, DoubtError):
        raise only
    return only


def _json_fit(file: UserFile) -> Fit:
    opens_so = file.text.lstrip().startswith(("{", "["))
    return Fit.of(opens_so and '"game"' in file.text, opens_so or file.suffix == ".json")


def _read_json(file: UserFile) -> list[Any]:
    parsed = parse_json(file.text)
    return parsed if isinstance(parsed, list) else [parsed]


JSON = Format("json", "Gridproof's JSON", _json_fit, _read_json)
