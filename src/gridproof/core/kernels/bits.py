"""64-bit words: casts to them, and questions that the processor answers in one instruction."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from gridproof.core.kernels.jit import instruction

wide = cast(Callable[[Any], int], np.int64)
"""Numba compiles a helper again for each narrow type and each constant that is passed to it."""
unsigned = cast(Callable[[Any], int], np.uint64)
"""For an index in a hot loop. Numba tests any signed one, in case it counts from the end."""

count_bits = instruction(lambda builder, word, _: builder.ctpop(word))
lowest_bit = instruction(lambda builder, word, false: builder.cttz(word, false))
