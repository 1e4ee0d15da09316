"""The decorators that compile kernels."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numpy.typing import NDArray

from gridproof.core.kernels.cache import keep_on_disk
from gridproof.core.kernels.linking import HelperCompiler, KernelCompiler

Array = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Compile an entry point: called from Python, cached on disk, run without the GIL."""
    compiled = numba.njit(nogil=True, pipeline_class=KernelCompiler, **_OPTIONS)(function)
    keep_on_disk(compiled, function)
    return cast(F, compiled)


def helper(function: F) -> F:
    """Compile a function that only other kernels call, and that allocates no array.

    It is built without a Python wrapper, which shortens compilation, and without reference
    counting, which otherwise costs two atomic operations per array passed. Calling it from Python
    crashes the interpreter: test it through a kernel.
    """
    options = _OPTIONS | {"no_cpython_wrapper": True, "_nrt": False}
    return cast(F, numba.njit(pipeline_class=HelperCompiler, **options)(function))
