"""Clear errors for arguments of the wrong type, worked out from the annotations.

Functions take more than their annotations say (a list for a tuple, `"7"` for 7), and many refuse
the rest themselves. So a call is first checked only for Gridproof's own objects, such as a level.
Only if it then fails by accident are its arguments searched in depth for the cause.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection, Iterator
from dataclasses import fields, is_dataclass
from functools import cache, wraps
from types import NoneType, SimpleNamespace, UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from gridproof.core.errors import GridproofError

_ACCIDENTS = (AttributeError, LookupError, TypeError, ValueError)
F = TypeVar("F", bound=Callable[..., Any])


def check_arguments(package: dict[str, Any]) -> None:
    """Check the functions in the `__all__` of the caller, which passes its `globals()`.

    The package's own modules import the unchecked functions, so their loops pay nothing.
    """
    for name in package["__all__"]:
        if inspect.isfunction(package.get(name)):
            package[name] = checked(package[name])
            # Pickle finds a function by its module and name.
            package[name].__module__ = package["__name__"]


def checked(function: F) -> F:
    """The function or method, with a clear error for an argument of the wrong type."""

    @cache
    def own_objects() -> list[tuple[int, str, tuple[type, ...]]]:
        hints = _hints(function)
        return [
            (place, name, kinds)
            for place, name in enumerate(inspect.signature(function).parameters)
            if len(set(kinds := _kinds(hints.get(name, Any))) - {NoneType}) == 1
            and is_dataclass(kinds[0])
        ]

    def explain(args: tuple[Any, ...], named: dict[str, Any]) -> None:
        given = dict(zip(inspect.signature(function).parameters, args, strict=False)) | named
        for name, hint in _hints(function).items():
            for fault in _faults(name, given[name], hint) if name in given else ():
                raise TypeError(f"{function.__qualname__.removesuffix('.__init__')}(): {fault}")

    @wraps(function)
    def call(*args: Any, **named: Any) -> Any:
        for place, name, kinds in own_objects():
            if not isinstance(args[place] if place < len(args) else named.get(name), kinds):
                explain(args, named)
        try:
            return function(*args, **named)
        except _ACCIDENTS as error:
            if not isinstance(error, GridproofError):
                explain(args, named)
            raise

    return cast(F, call)


def _faults(place: str, value: Any, hint: Any) -> Iterator[str]:
    """Where a value, or something inside it, is not what its annotation asks for."""
    kinds = _kinds(hint)
    if not isinstance(value, kinds):
        wanted = " or ".join(map(_name, kinds))
        yield f"{place} must be {wanted}, not {_name(type(value))}"
    elif is_dataclass(value) or hasattr(value, "_fields"):
        hints = get_type_hints(type(value))
        for name in [field.name for field in fields(value)] if is_dataclass(value) else hints:
            yield from _faults(f"{place}.{name}", getattr(value, name), hints.get(name, Any))
    elif isinstance(value, Collection):
        for choice in _choices(hint):
            inner = [kind for kind in get_args(choice) if kind is not ...]
            if len(set(inner)) == 1 and not isinstance(value, _kinds(inner[0])):
                for index, item in enumerate(value):
                    yield from _faults(f"{place}[{index}]", item, inner[0])


def _hints(function: Callable[..., Any]) -> dict[str, Any]:
    """Without the result's annotation, which may name what is imported only for type checkers."""
    given = {name: hint for name, hint in function.__annotations__.items() if name != "return"}
    return get_type_hints(SimpleNamespace(__annotations__=given), function.__globals__)


def _choices(hint: Any) -> tuple[Any, ...]:
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def _kinds(hint: Any) -> tuple[type, ...]:
    """The classes that an annotation allows. What names no class, such as a Literal, allows all."""
    kinds = (get_origin(choice) or choice for choice in _choices(hint))
    return tuple(kind if isinstance(kind, type) and kind is not Any else object for kind in kinds)


def _name(kind: type) -> str:
    """`int`, `None`, or a class with its game's name in front, as the games share class names."""
    package, _, rest = kind.__module__.partition(".")
    game = rest.partition(".")[0] if package == "gridproof" and "core." not in rest else ""
    return "None" if kind is NoneType else f"{game}.{kind.__name__}".lstrip(".")
