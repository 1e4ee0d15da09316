"""The decorators that compile kernels. A published site has `publish/browser/jit.py` instead."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numba.extending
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


def inlined(function: F) -> F:
    """Compile into the one caller. Each layer above the solver would optimise all of it again."""
    return cast(F, numba.njit(inline="always")(function))


def instruction(emit: Callable[[Any, Any, Any], Any]) -> Callable[[int], int]:
    """A helper from word to word, which `emit(builder, word, false)` writes in LLVM's terms."""

    def generate(context: Any, builder: Any, _: Any, words: Any) -> Any:
        return emit(builder, words[0], context.get_constant(numba.boolean, False))

    def typed(typing_context: Any, word: Any) -> Any:
        return numba.int64(numba.int64), generate

    return cast(Callable[[int], int], numba.extending.intrinsic(typed))
