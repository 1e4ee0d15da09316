"""Words, numbers and lists as people and other programs write them."""

import re
from collections.abc import Callable
from operator import index
from typing import Any, TypeVar

from gridproof.core.errors import LevelError, quoted

T = TypeVar("T")


def word(value: object) -> str:
    """Text in lower case without spaces around it. Anything else is no word."""
    return value.strip().lower() if isinstance(value, str) else ""


def whole(value: Any) -> int | None:
    """The number in `3`, `3.0` or `"3"`. None for anything else."""
    if isinstance(value, str):
        return int(value) if re.fullmatch(r" *-?[0-9]{1,18} *", value) else None
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    try:
        return None if isinstance(value, bool) else index(value)
    except TypeError:
        return None


def read_whole(value: object) -> int:
    if (number := whole(value)) is None:
        raise LevelError(f"expected a whole number, found {quoted(value)}")
    return number


def read_list(field: str, entries: object, read: Callable[[object], T], limit: int) -> list[T]:
    """Each entry of a list as `read` gives it. An error names the entry."""
    if not isinstance(entries, list | tuple):
        raise LevelError(f"{field}: expected a list, found {quoted(entries)}")
    if len(entries) > limit:
        raise LevelError(f"{field}: at most {limit:,} are allowed, not {len(entries):,}")
    result: list[T] = []
    try:
        result.extend(map(read, entries))
    except LevelError as error:
        raise LevelError(f"{field}[{len(result)}]: {error}") from None
    return result
