"""The arguments of the public functions that take levels."""

import inspect
import os
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from gridproof.core.constants import MAX_SEED
from gridproof.core.errors import quoted
from gridproof.core.options import read_number

PathLike = str | os.PathLike[str]
Progress = Callable[[int, int | None], None]

F = TypeVar("F", bound=Callable[..., Any])


def none_means_default(function: F) -> F:
    signature = inspect.signature(function)

    @wraps(function)
    def call(*args: Any, **named: Any) -> Any:
        given = signature.bind(*args, **named)
        for name, parameter in signature.parameters.items():
            if parameter.default is not parameter.empty and given.arguments.get(name) is None:
                given.arguments[name] = parameter.default
        return function(*given.args, **given.kwargs)

    return cast(F, call)


def expect(name: str, value: object, kind: Any, wanted: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be {wanted}, not {quoted(value)}")


def read_limit(limit: object) -> int | None:
    return None if limit is None else read_number("limit", limit, 1, MAX_SEED)
