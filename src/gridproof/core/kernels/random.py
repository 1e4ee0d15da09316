"""SplitMix64 for kernels: the same numbers as `core/random.py`.

A stream is a `uint64` array of one element, which the caller owns.
"""

import numpy as np

from gridproof.core import constants
from gridproof.core.kernels.jit import Array, helper

_GAMMA = np.uint64(constants.GOLDEN_GAMMA)
_MIX_A = np.uint64(constants.MIX_A)
_MIX_B = np.uint64(constants.MIX_B)


@helper
def mix(value: np.uint64) -> np.uint64:
    value = (value ^ value >> np.uint64(30)) * _MIX_A
    value = (value ^ value >> np.uint64(27)) * _MIX_B
    return value ^ value >> np.uint64(31)


@helper
def fold(digest: np.uint64, value: int | np.uint64) -> np.uint64:
    return mix((np.uint64(digest) ^ np.uint64(value)) + _GAMMA)


@helper
def start(random: Array, seed: int, stream: int) -> None:
    random[0] = fold(np.uint64(0), np.uint64(stream) << np.uint64(32) | np.uint64(seed))


@helper
def bits(random: Array) -> np.uint64:
    random[0] += _GAMMA
    return mix(random[0])


@helper
def below(random: Array, bound: int) -> int:
    high = bits(random) >> np.uint64(32)
    return int(np.int64(high * np.uint64(bound) >> np.uint64(32)))


@helper
def between(random: Array, low: int, high: int) -> int:
    return low + below(random, high - low + 1)


@helper
def shuffle(random: Array, items: Array) -> None:
    for place in range(len(items) - 1):
        other = between(random, place, len(items) - 1)
        items[place], items[other] = items[other], items[place]
