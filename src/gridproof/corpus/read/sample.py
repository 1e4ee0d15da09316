"""A seeded, fair sample of some levels."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from gridproof.core.constants import MIX_A, MIX_B
from gridproof.core.random import Random


def fair_sample(
    ids: NDArray[np.uint64], lengths: NDArray[np.int64], size: int, seed: int
) -> NDArray[np.int64]:
    """The places of `size` levels, in order. Each length of solution has its share, to one level.

    The choice follows from the ids, so it does not depend on the levels' order or format, and a
    larger sample holds every smaller one.
    """
    keys = ids ^ np.uint64(Random(seed).bits())
    for factor in (MIX_A, MIX_B):
        keys = (keys ^ keys >> np.uint64(31)) * np.uint64(factor)
    order = np.lexsort((keys, lengths))
    _, firsts, counts = np.unique(lengths[order], return_index=True, return_counts=True)
    ranks = np.arange(len(order)) - np.repeat(firsts, counts)
    shares = (ranks + keys[order] % 2**32 / 2**32) / np.repeat(counts, counts)
    return np.sort(order[np.argsort(shares, kind="stable")[:size]])
