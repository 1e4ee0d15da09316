"""The hashes seen so far, at 8 bytes each. This is all that grows during a run."""

import numpy as np
from numpy.typing import NDArray


class HashSet:
    """Sorted runs, each under half the size of the one before, so that there are few."""

    def __init__(self) -> None:
        self._runs: list[NDArray[np.uint64]] = []

    def contains(self, digests: NDArray[np.uint64]) -> NDArray[np.bool_]:
        found = np.zeros(len(digests), dtype=bool)
        for run in self._runs:
            found |= run.take(np.searchsorted(run, digests), mode="clip") == digests
        return found

    def first_sightings(self, digests: NDArray[np.uint64]) -> NDArray[np.bool_]:
        """Which digests are neither in the set nor earlier in the array."""
        distinct, places = np.unique(digests, return_index=True)
        is_first = np.zeros(len(digests), dtype=bool)
        is_first[places] = ~self.contains(distinct)
        return is_first

    def add(self, digests: NDArray[np.uint64]) -> None:
        if len(digests) == 0:
            return
        run = np.sort(digests)
        while self._runs and len(self._runs[-1]) <= 2 * len(run):
            run = np.concatenate([self._runs.pop(), run])
            run.sort(kind="stable")  # which merges two sorted halves in one pass
        self._runs.append(run)
