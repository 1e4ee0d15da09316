"""The arguments of the learning kit's public functions."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from gridproof.core.errors import quoted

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
