"""Words, numbers and lists as people and other programs write them."""

import re
from collections.abc import Callable, Container, Mapping
from operator import index
from typing import Any, TypeVar

from gridproof.core.documents import nearest
from gridproof.core.errors import LevelError, quoted

T = TypeVar("T")
_LIKENESS = 0.75
_MOST_EXTRA_LETTERS = 4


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


def refuse_misspelt(
    document: Mapping[str, Any],
    keys: tuple[str, ...],
    columns: Container[str],
    synonyms: Mapping[str, str] | None = None,
) -> None:
    """Refuse a key that plainly stands for a missing one: to ignore it would change the level."""
    for key in document:
        if key in keys or (name := word(key)) in columns or name in ("format", "game", "name"):
            continue
        meant = (synonyms or {}).get(name)
        if meant is None and len(name) <= max(map(len, keys)) + _MOST_EXTRA_LETTERS:
            meant = nearest(name, keys, _LIKENESS)
        if meant is not None and meant not in document:
            raise LevelError(f'unknown key {quoted(key)}; did you mean "{meant}"?')
