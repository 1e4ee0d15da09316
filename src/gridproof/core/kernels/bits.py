"""64-bit words: casts to them, and questions that the processor answers in one instruction."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba import types
from numba.extending import intrinsic

wide = cast(Callable[[Any], int], np.int64)
"""Numba compiles a helper again for each narrow type and each constant that is passed to it."""
unsigned = cast(Callable[[Any], int], np.uint64)
"""For an index in a hot loop. Numba tests any signed one, in case it counts from the end."""


def _count_bits(typing_context: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, _, args: builder.ctpop(args[0])


def _lowest_bit(typing_context: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), generate


count_bits: Callable[[int], int] = intrinsic(_count_bits)
lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
