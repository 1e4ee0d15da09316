"""Settings as they are typed: the options that a game declares, and readers for their values."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from gridproof.core.documents import nearest
from gridproof.core.errors import SettingsError, quoted
from gridproof.core.grid import Cell

Options = Mapping[str, Any]
"""Values by option name (`min_arrows`), as text from a command line or as JSON from a manifest."""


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

_LARGEST = 10**18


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


def read_number(name: str, value: object, lowest: int, highest: int) -> int:
    """One whole number within limits."""
    wanted = f"takes a whole number from {lowest:,} to {highest:,}"
    wanted = f"takes {lowest}" if lowest == highest else wanted
    return int(_read(name, value, wanted, str(value), "int", ge=lowest, le=highest))


def read_flag(name: str, value: object) -> bool:
    return bool(_read(name, value, "is true or false", value, "bool"))


def read_choice(name: str, value: object, choices: Sequence[str]) -> str:
    """One of a few words, in any case."""
    if (word := str(value).strip().lower()) not in choices:
        refusal = _refusal(name, value, f"takes {' or '.join(choices)}")
        meant = nearest(word[:40], tuple(choices))
        raise SettingsError(f'{refusal}; did you mean "{meant}"?') if meant else refusal
    return word


def read_cell(name: str, text: object) -> Cell | None:
    """A cell from `3,4`, `[3, 4]` or a pair, if one was given."""
    if text is None:
        return None
    parts = str(text).strip().strip("[]()").split(",")
    return Cell(*_read_pair(name, text, "takes a cell like 3,4", parts))


def read_span(name: str, value: object, lowest: int, highest: int) -> Span:
    """A number or a range within limits: `3`, `"3"`, `"1-10"` or `(1, 10)`."""
    text = "-".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
    ends = text.split("-") if "-" in text else [text, text]
    span = Span(*_read_pair(name, value, "takes a number or a range like 1-5", ends))
    if span.low > span.high:
        raise SettingsError(f"{flag(name)} {span} is backwards; write {span.high}-{span.low}")
    if span.low < lowest or span.high > highest:
        raise SettingsError(f"{flag(name)} must lie between {lowest} and {highest}, not {span}")
    return span


def read_whole_numbers(text: str, separator: str) -> list[int] | None:
    """The numbers in text like `2/8`, or None if it holds anything else."""
    try:
        return [read_number("", part, 0, _LARGEST) for part in text.split(separator)]
    except SettingsError:
        return None


def read_size(value: object, lowest: int, highest: int) -> tuple[Span, Span]:
    """Width and height from `7x7`, `5-14x5-10`, or `7` for both."""
    sides = re.split("[xX\N{MULTIPLICATION SIGN}]", str(value))
    if len(sides) > 2 or not all(re.fullmatch(r"[0-9\s-]+", side) for side in sides):
        raise SettingsError(f"--size takes a width and a height like 7x7, not {quoted(value)}")
    width, height = (read_span("size", side, lowest, highest) for side in (sides[0], sides[-1]))
    return width, height


def _read_pair(name: str, value: object, wanted: str, parts: list[str]) -> list[int]:
    numbers = read_whole_numbers(",".join(parts), ",")
    if numbers is None or len(numbers) != 2 or len(parts) != 2:
        raise _refusal(name, value, wanted)
    return numbers


def _read(name: str, value: object, wanted: str, tidied: object, kind: str, **limits: Any) -> Any:
    """What Pydantic makes of a value, with its errors in the words of the command line."""
    try:
        return _validator(kind, **limits)(tidied)
    except ValueError:
        raise _refusal(name, value, wanted) from None


@lru_cache(maxsize=256)
def _validator(kind: str, **limits: Any) -> Callable[[object], Any]:
    # Pydantic's core alone loads in a fraction of the time that its models take.
    from pydantic_core import SchemaValidator

    schema: Any = {"type": kind, **limits}
    return SchemaValidator(schema).validate_python


def _refusal(name: str, value: object, wanted: str) -> SettingsError:
    return SettingsError(f"{flag(name)} {wanted}, not {quoted(value)}")
