"""Random choices for many environments at once."""

import numpy as np

from gridproof.core.kernels.constants import NOTHING
from gridproof.core.kernels.jit import Array, helper, kernel
from gridproof.core.kernels.random import below


@kernel
def draw_levels(streams: Array, is_due: Array, pool_size: int, fresh: Array) -> None:
    for game in range(len(fresh)):
        fresh[game] = below(streams[game], pool_size) if is_due[game] else NOTHING


@kernel
def choose_legal(masks: Array, shares: Array, actions: Array) -> None:
    """Take the action `shares[i]` of the way through the legal ones, or 0 if there is none."""
    for game in range(len(masks)):
        mask = masks[game]
        skip, first, last = int(shares[game] * _legal(mask)), 0, len(mask) - 1
        while first < last:
            middle = (first + last) // 2
            before = _legal(mask[first : middle + 1])
            if skip < before:
                last = middle
            else:
                first, skip = middle + 1, skip - before
        actions[game] = first if mask[first] else 0


@helper
def _legal(mask: Array) -> int:
    """Counting is vectorised, so halving a mask by counts is faster than walking along it."""
    count = np.uint32(0)
    for action in range(len(mask)):
        count = np.uint32(count + (mask[action] != 0))
    return int(np.int64(count))
