"""The tests' comparison of the fast solver with sure answers, on new seeds and for longer.

    python -m benchmarks.rockets_sweep [--seconds 60] [--start-seed 1000000]

It stops at the first board on which they differ, and prints it.
"""

import argparse
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.table import Table
from gridproof.rockets import Settings
from tests.rockets import oracles


def awkward(oracle: Callable, side: int, new: int, seed: int) -> tuple[int, int]:
    level, placed = oracles.awkward_case(seed, side, new)
    return 1, oracles.check_fast_solver(level, placed, oracle(level, placed)) is not None


def in_bulk(side: int, placed: int, new: int, seed: int) -> tuple[int, int]:
    settings = Settings(side, side, (0, 2 * side), (1, side - 1), 1, (1, side - 1), (0, 2), (0, 2))
    seeds = (np.arange(200_000) + 2_000 * seed) % 2**32
    boards = oracles.wins_by_breaking(settings, seeds, placed + new, hidden=new)
    return len(boards), int(oracles.check_in_bulk(boards, placed, new).sum())


SWEEPS = {
    "Plain solver, up to 4x4, 2 arrows": partial(awkward, oracles.plain_wins, 4, 2),
    "Brute force, up to 7x7, 2 arrows": partial(awkward, oracles.brute_force, 7, 2),
    "Brute force, up to 5x5, 3 arrows": partial(awkward, oracles.brute_force, 5, 3),
    "Brute force, 5x5, a break, 1 arrow": partial(in_bulk, 5, 5, 1),
    "Brute force, 4x4, a break, 2 arrows": partial(in_bulk, 4, 3, 2),
    "Brute force, 4x4, a break, 3 arrows": partial(in_bulk, 4, 1, 3),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--start-seed", type=int, default=1_000_000)
    options = parser.parse_args()
    table = Table("Same status, length and count as", "boards", "solvable")
    for name, sweep in SWEEPS.items():
        boards = solvable = 0
        end = time.process_time() + options.seconds / len(SWEEPS)
        while time.process_time() < end:
            checked, solved = sweep(options.start_seed + boards)
            boards, solvable = boards + checked, solvable + solved
        table.row(name, boards, solvable)


if __name__ == "__main__":
    main()
