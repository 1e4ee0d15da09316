"""Documents: levels as JSON objects, which every file format is turned into and checked as."""

from __future__ import annotations

import json
import re
import warnings
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any, TypeVar

from gridproof.core.errors import LevelError, quoted

if TYPE_CHECKING:
    from pydantic import BaseModel
    from pydantic_core import ErrorDetails

Document = dict[str, Any]
Model = TypeVar("Model", bound="BaseModel")

FORMAT = "gridproof/1"
MAX_NESTING = 32
MAX_NAME_LENGTH = 200
FAILURE_KEYS = ("ending", "attempt", "problem")
"""What `evaluate --failures` writes beside a level."""
MAX_WARNINGS = 10

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_NOT_BRACKET = re.compile(r"[^\[\]{}]+")


def header(game: str) -> Document:
    """The keys that every level starts with."""
    return {"format": FORMAT, "game": game}


def check_header(document: Mapping[str, Any], game: str) -> None:
    """Refuse a document of an unknown format or of another game."""
    if not isinstance(document, Mapping):
        raise LevelError(f"a level is a JSON object, not {quoted(document)}")
    for key, expected in header(game).items():
        if key not in document:
            raise LevelError(f'{key}: missing; add "{key}": "{expected}"')
        if str(document[key]).strip().lower() != expected:
            raise LevelError(f'{key}: expected "{expected}", found {quoted(document[key])}')


def check_name(name: object) -> None:
    if not isinstance(name, str) or len(name) > MAX_NAME_LENGTH:
        raise LevelError(f"name: expected text of at most {MAX_NAME_LENGTH} characters")


def warn_of_unknown(
    keys: Iterable[object], known: tuple[str, ...], columns: Collection[str] = (), place: str = ""
) -> None:
    """Warn of the keys that belong neither to a level nor to the corpus row that holds it."""
    unknown = [key for key in keys if key not in (*known, *FAILURE_KEYS) and key not in columns]
    for key in unknown[:MAX_WARNINGS]:
        meant = nearest(str(key)[:40], known)
        advice = f'; did you mean "{meant}"?' if meant else ""
        warnings.warn(f"{place}unknown key {quoted(key)} is ignored{advice}", stacklevel=2)
    if more := unknown[MAX_WARNINGS:]:
        warnings.warn(f"{place}unknown keys are ignored: {len(more):,} more", stacklevel=2)


@lru_cache(maxsize=256)
def nearest(key: str, known: tuple[str, ...], likeness: float = 0.65) -> str | None:
    """The known key that another may be a misspelling of."""
    return next(iter(get_close_matches(key.strip().lower(), known, 1, likeness)), None)


def dump_json(value: object) -> str:
    """JSON on one line, without spaces, as corpora store it."""
    return json.dumps(value, separators=(",", ":"))


def parse_json(text: str, first_line: int | None = 1) -> Any:
    """Parse JSON. An error names its line, unless `first_line` is None."""
    text = text.lstrip("\ufeff")
    # This comes first, since a deep text would overflow the decoder's stack in a browser.
    if _is_too_deep(text):
        raise LevelError(f"JSON may be nested at most {MAX_NESTING} deep")
    try:
        return _DECODER.decode(text)
    except LevelError:
        raise
    except json.JSONDecodeError as error:
        line = "" if first_line is None else f"line {error.lineno + first_line - 1}, "
        raise LevelError(f"{line}column {error.colno}: not valid JSON ({error.msg})") from None
    except ValueError:
        raise LevelError("a number has too many digits") from None


def validate(model: type[Model], document: Mapping[str, Any]) -> Model:
    """Check a document's shape against a Pydantic model. An error names the first bad field."""
    from pydantic import ValidationError

    try:
        return model.model_validate(document)
    except ValidationError as error:
        raise LevelError(_describe(error.errors(include_url=False)[0])) from None


def _describe(problem: ErrorDetails) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in problem["loc"])
    field = "".join(steps).lstrip(".")
    if problem["type"] == "missing":
        cause = "missing"
    elif problem["type"] == "value_error":
        cause = problem["msg"].removeprefix("Value error, ")
    else:
        message = problem["msg"]
        cause = f"{message[0].lower()}{message[1:]}; found {quoted(problem['input'])}"
    return f"{field}: {cause}" if field else cause


def _without_repeats(pairs: list[tuple[str, Any]]) -> Document:
    result = dict(pairs)
    if len(result) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise LevelError(f"the key {quoted(key)} is given twice")
            seen.add(key)
    return result


def _not_a_number(word: str) -> None:
    raise LevelError(f"{word} is not a number that JSON allows")


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_constant=_not_a_number)


def _is_too_deep(text: str) -> bool:
    # A list that opens right after another has closed goes no deeper, so most texts need no scan.
    if text.count("[") + text.count("{") - text.count("],[") - text.count("], [") <= MAX_NESTING:
        return False
    brackets = _NOT_BRACKET.sub("", _STRING.sub("", text))
    return MAX_NESTING + 1 in accumulate(1 if bracket in "[{" else -1 for bracket in brackets)
