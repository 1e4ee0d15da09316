"""SplitMix64, the only source of chance. `core/kernels/random.py` is the same for kernels.

Levels are functions of these numbers, so nothing here may ever change its results.
"""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from gridproof.core.constants import GOLDEN_GAMMA, MAX_SEED, MIX_A, MIX_B
from gridproof.core.errors import SettingsError, quoted

T = TypeVar("T")
_MASK = 2**64 - 1


def mix(value: int) -> int:
    """Scramble 64 bits, one to one."""
    value = ((value ^ value >> 30) * MIX_A) & _MASK
    value = ((value ^ value >> 27) * MIX_B) & _MASK
    return value ^ value >> 31


def fold(digest: int, value: int) -> int:
    """Take one more number into a running 64-bit hash."""
    return mix(((digest ^ value) + GOLDEN_GAMMA) & _MASK)


def check_seed(seed: object) -> int:
    """The seed as a plain integer, if it is one of the 2**32 that exist."""
    if isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise SettingsError(f"a seed is a whole number, not {quoted(seed)}")
    number: int = seed.__index__()
    if not 0 <= number <= MAX_SEED:
        raise SettingsError(f"seeds run from 0 to {MAX_SEED}, so {number} is not one")
    return number


class Random:
    """A stream of numbers. The streams of one seed, and of neighbouring seeds, are unrelated."""

    def __init__(self, seed: int, stream: int = 0) -> None:
        self.state = fold(0, stream << 32 | check_seed(seed))

    def bits(self) -> int:
        """The next 64 bits."""
        self.state = (self.state + GOLDEN_GAMMA) & _MASK
        return mix(self.state)

    def below(self, bound: int) -> int:
        """A number from 0 to `bound - 1`, for bounds up to 2**32."""
        return (self.bits() >> 32) * bound >> 32

    def between(self, low: int, high: int) -> int:
        """A number from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for index in range(len(result) - 1):
            other = self.between(index, len(result) - 1)
            result[index], result[other] = result[other], result[index]
        return result
