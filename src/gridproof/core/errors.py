"""The errors that Gridproof raises on purpose. Each message says what is wrong and where."""

from collections.abc import Iterator
from contextlib import contextmanager


class GridproofError(Exception):
    """Something that the caller can put right. The command line prints it and exits with 2."""


class LevelError(GridproofError, ValueError):
    """A level, position, saved run or corpus is malformed or past a limit."""


class SettingsError(GridproofError, ValueError):
    """Settings are malformed, or no level can satisfy them."""


class IllegalMoveError(GridproofError, ValueError):
    """A move breaks a rule. The state that it was tried on is unchanged."""


class BuildError(GridproofError):
    """A builder could not meet its guarantee for this seed."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place` (a file, a line, a field) in front of any Gridproof error raised inside."""
    try:
        yield
    except GridproofError as error:
        error.args = (f"{place}: {error}",)
        raise


def quoted(value: object, limit: int = 40) -> str:
    """A user's value as a message shows it: quoted, escaped and short."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 3] + "..."


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`1 cat`, `2 cats`, `12 mice`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
