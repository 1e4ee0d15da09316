"""Settings as they are typed: the options that a game declares, and readers for their values."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

from gridproof.core.errors import SettingsError, quoted
from gridproof.core.grid import Cell

Init = TypeVar("Init", bound=Callable[..., None])

Options = Mapping[str, Any]
"""Values by option name (`min_arrows`), as text from a command line or as JSON from a manifest."""
Origin = tuple[dict[str, Any], dict[str, Any]] | None
"""The arguments that some settings were made from, and the fields that came of them."""


class Option(NamedTuple):
    """One setting of `generate` and `pack`. Without a `metavar` it is a flag."""

    name: str
    help: str
    metavar: str | None = None


class Preset(NamedTuple):
    """Options that are known to work together."""

    help: str
    options: Options
    balance_by: str | None = None
    """The column that `generate` balances, unless the user names another."""


class Span(NamedTuple):
    """The whole numbers from `low` to `high`, both included."""

    low: int
    high: int

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


SpanLike = Span | tuple[int, int] | int | str

_NUMBER = r"\s*([0-9]{1,18})\s*"


def flag(name: str) -> str:
    """An option's name as it is typed."""
    return "--" + name.replace("_", "-")


def merge_options(
    game: str,
    options: Sequence[Option],
    layers: Iterable[Options],
    displaced: Callable[[Options], Iterable[str]] = lambda layer: (),
) -> dict[str, Any]:
    """Later layers override earlier ones, and None is the same as leaving an option out.

    `displaced` names the earlier options that give way to a layer, such as a width to a size.
    """
    known = [option.name for option in options]
    merged: dict[str, Any] = {}
    for layer in layers:
        if unknown := [name for name in layer if name not in known]:
            raise SettingsError(
                f"{game} has no setting {quoted(unknown[0])}; it has {', '.join(known)}"
            )
        for name in displaced(layer):
            merged.pop(name, None)
        merged |= without_none(layer)
    return merged


def without_none(options: Options) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def replaceable(**arguments: str) -> Callable[[Init], Init]:
    """For the `__init__` of settings whose defaults depend on each other. None means the default.

    `dataclasses.replace` passes every field back in, so a default would look like a choice. It also
    passes the InitVar `_origin`, which the class must declare. `arguments` names the argument
    behind a field, where the two differ.
    """

    def decorate(init: Init) -> Init:
        @wraps(init)
        def remake(self: object, *, _origin: Origin = None, **given: Any) -> None:
            asked, fields = _origin or ({}, {})
            asked = asked | {
                arguments.get(name, name): list(value) if isinstance(value, list) else value
                for name, value in given.items()
                if name not in fields or value is not fields[name]
            }
            init(self, **without_none(asked))
            vars(self)["_origin"] = asked, dict(vars(self))

        return cast(Init, remake)

    return decorate


def read_number(name: str, value: object, lowest: int, highest: int) -> int:
    """One whole number within limits."""
    match = re.fullmatch(_NUMBER, str(value))
    if match is None or not lowest <= int(match[1]) <= highest:
        raise SettingsError(
            f"{flag(name)} takes a whole number from {lowest:,} to {highest:,}, not {quoted(value)}"
        )
    return int(match[1])


def read_flag(name: str, value: object) -> bool:
    if not isinstance(value, Hashable) or value not in (True, False):
        raise SettingsError(f"{flag(name)} is true or false, not {quoted(value)}")
    return bool(value)


def read_whole_numbers(text: str, separator: str) -> list[int] | None:
    """The numbers in text like `2/8`, or None if it holds anything else."""
    matches = [re.fullmatch(_NUMBER, part) for part in text.split(separator)]
    return [int(match[1]) for match in matches if match] if all(matches) else None


def read_cell(name: str, text: object) -> Cell | None:
    """A cell from `3,4`, `[3, 4]` or a pair, if one was given."""
    if text is None:
        return None
    numbers = read_whole_numbers(str(text).strip().strip("[]()"), ",")
    if numbers is None or len(numbers) != 2:
        raise SettingsError(f"{flag(name)} takes a cell like 3,4, not {quoted(text)}")
    return Cell(*numbers)


def read_span(name: str, value: object, lowest: int, highest: int) -> Span:
    """A number or a range within limits: `3`, `"3"`, `"1-10"` or `(1, 10)`."""
    text = "-".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
    match = re.fullmatch(f"{_NUMBER}(?:-{_NUMBER})?", text)
    if match is None:
        raise SettingsError(f"{flag(name)} takes a number or a range like 1-5, not {quoted(value)}")
    span = Span(int(match[1]), int(match[2] or match[1]))
    if span.low > span.high:
        raise SettingsError(f"{flag(name)} {span} is backwards; write {span.high}-{span.low}")
    if span.low < lowest or span.high > highest:
        raise SettingsError(f"{flag(name)} must lie between {lowest} and {highest}, not {span}")
    return span


def read_size(value: object, lowest: int, highest: int) -> tuple[Span, Span]:
    """Width and height from `7x7`, `5-14x5-10`, or `7` for both."""
    sides = re.split("[xX\N{MULTIPLICATION SIGN}]", str(value))
    if len(sides) > 2 or not all(re.fullmatch(r"[0-9\s-]+", side) for side in sides):
        raise SettingsError(f"--size takes a width and a height like 7x7, not {quoted(value)}")
    width, height = (read_span("size", side, lowest, highest) for side in (sides[0], sides[-1]))
    return width, height


def read_choice(name: str, value: object, choices: Sequence[str]) -> str:
    """One of a few words, in any case."""
    word = str(value).strip().lower()
    if word not in choices:
        raise SettingsError(f"{flag(name)} takes {' or '.join(choices)}, not {quoted(value)}")
    return word
