"""Takes the place of `core/kernels/jit.py` in a published site, where nothing is compiled.

A kernel is a call into its game's WebAssembly library, which `publish/translate.py` made.
"""

import json
import zlib
from collections.abc import Callable
from ctypes import CDLL, byref, c_int64
from functools import cache, wraps
from pathlib import Path
from typing import Any, NoReturn, TypeVar, cast

import numpy as np

Array = np.ndarray[Any, Any]
F = TypeVar("F", bound=Callable[..., Any])
_LIBRARIES = Path(__file__).parents[3] / "kernels"


@cache
def kind_of_array(items: np.dtype[Any], dimensions: int) -> str:
    """It covers the layout of records, since NumPy's `int` has only 32 bits in a browser."""
    name = items.name if items.fields is None else f"record {zlib.crc32(str(items.descr).encode())}"
    return f"{name}[{dimensions}]"


def kernel(function: F) -> F:
    name = f"{function.__module__}.{function.__name__}"

    @wraps(function)
    def call(*arguments: Any) -> int | None:
        kinds, words, result = [], [], c_int64()
        for one in arguments:
            if isinstance(one, np.ndarray) and one.flags.c_contiguous:
                kinds.append(kind_of_array(one.dtype, one.ndim))
                # As Numba passes an array. The first two words would name its owners.
                words += [0, 0, one.size, one.itemsize, one.ctypes.data, *one.shape, *one.strides]
            else:
                kinds.append("int" if isinstance(one, int | np.integer) else type(one).__name__)
                words.append(one)
        if (found := entries().get((name, *kinds))) is None:
            raise TypeError(f"{name} was not published for {', '.join(kinds)}")
        entry, returns = found
        if entry((c_int64 * len(words))(*words), byref(result)) not in (0, -2):  # -2 is for None.
            raise RuntimeError(f"{name} raised an exception")
        return result.value if returns else None

    return cast(F, call)


@cache
def entries() -> dict[tuple[str, ...], tuple[Any, bool]]:
    """By a kernel's name and the kinds of its arguments: its entry, and whether it returns."""
    found = {}
    for path in _LIBRARIES.glob("*.json"):
        library = CDLL(str(path.with_suffix(".so")))
        for entry, told in json.loads(path.read_text()).items():
            found[told["kernel"], *told["takes"]] = library[entry], told["returns"]
    return found


def helper(function: Callable[..., Any]) -> Callable[..., Any]:
    """Its code is inside the kernels that call it."""

    def absent(*_: object) -> NoReturn:
        raise TypeError(f"only a kernel can call {function.__name__}")

    return absent


inlined = instruction = helper
