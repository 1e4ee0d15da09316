"""A game's settings, each declared once: its default, its reader and its line of `--help`.

    @dataclass(frozen=True, eq=False)
    class Settings(Declared):
        cats: Annotated[SpanLike, span(0, 9), "Cats"] = (0, 2)

The annotations must be objects, so such a module does without `from __future__ import annotations`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import partial
from typing import Any, NamedTuple

from gridproof.core.documents import Document
from gridproof.core.options import Option, read_choice, read_flag, read_number, read_span


class Kind(NamedTuple):
    """How a setting is read, given its name and a value. A flag has no `metavar`."""

    read: Callable[[str, Any], Any]
    metavar: str | None = None


FLAG = Kind(read_flag)


def number(lowest: int, highest: int) -> Kind:
    return Kind(partial(read_number, lowest=lowest, highest=highest), "N")


def span(lowest: int, highest: int) -> Kind:
    return Kind(partial(read_span, lowest=lowest, highest=highest), "N[-M]")


def choice(words: Sequence[str]) -> Kind:
    return Kind(partial(read_choice, choices=words), "NAME")


@dataclass(frozen=True, eq=False)
class Declared:
    """Settings check themselves, so any that exist can be used. None means the default.

    A default that depends on other settings stays None in its field, so that `dataclasses.replace`
    does not take it for a choice. Settings are equal if they make the same corpus.
    """

    def __post_init__(self) -> None:
        for field in fields(self):
            given = getattr(self, field.name)
            if (value := field.default if given is None else given) is not None:
                value = _notes(field.type)[0].read(field.name, value)
            vars(self)[field.name] = value

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        """The settings that have a line of help."""
        return tuple(
            Option(field.name, f"{text}{_default(field.default)}.", _notes(field.type)[0].metavar)
            for field in fields(cls)
            for text in _notes(field.type)[1:]
        )

    def complete(self) -> dict[str, Any]:
        """Every option's value, with no default left open."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def describe(self) -> Document:
        """The same as JSON, from which the game makes these settings again."""
        return {
            name: value if isinstance(value, int | None) else str(value)
            for name, value in self.complete().items()
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.describe() == other.describe()

    def __hash__(self) -> int:
        return hash(tuple(self.describe().items()))


def _notes(annotation: Any) -> Any:
    return annotation.__metadata__


def _default(value: object) -> str:
    if value is None or value is False:
        return ""
    return f" (default {'on' if value is True else value})"
