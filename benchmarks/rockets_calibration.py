"""Whether `timeout_ms=50`, which is counted work, takes about 50 ms of CPU on any kind of board.

python -m benchmarks.rockets_calibration
"""

import time
from statistics import mean

import numpy as np

from benchmarks.table import Table
from gridproof.core.constants import GAVE_UP
from gridproof.rockets import BFSSolver, BoardBuilder, Settings
from gridproof.rockets.build.candidates import Candidates

TIMEOUT_MS, SAMPLE = 50, 12
KINDS = {
    "Default ranges": (Settings(), 400_000),
    "5x5, crowded": (Settings(5, 5, (0, 6), (5, 8), 1, (3, 5), (0, 3), 0, 12), 600),
    "7x7, arcade": (Settings(7, 7, (0, 20), (6, 12), 1, (2, 4), (2, 8), 0, 9, "arcade"), 100),
    "14x10, no cats": (Settings(14, 10, (10, 40), (40, 60), 1, 0, (8, 20), 0, 40), 40),
    "12x9, 15-30 cats": (Settings(12, 9, (10, 40), (2, 4), 1, (15, 30), (0, 4), (0, 4), 12), 60),
    "20x20": (Settings(20, 20, (50, 150), (8, 14), 2, (2, 8), (5, 20), (0, 4), 12), 24),
    "32x32, 100-300 mice": (Settings(32, 32, 200, (100, 300), (5, 30), (5, 40), 5, 0, 64), 24),
    "32x32, 40-150 cats": (Settings(32, 32, (50, 300), (1, 3), 1, (40, 150), 0, 0, 12), 30),
}


def given_up(settings: Settings, seeds: int) -> list[int]:
    found: list[int] = []
    for first in range(0, seeds, 20_000):
        block = np.arange(first, min(first + 20_000, seeds))
        found += block[Candidates(settings, block).outcomes == GAVE_UP].tolist()
    return found[:SAMPLE]


def milliseconds(settings: Settings, seed: int, method: str) -> float:
    level = BoardBuilder(settings).build(seed)
    start = time.thread_time()
    BFSSolver(timeout_ms=TIMEOUT_MS, method=method).solve(level)
    return 1000 * (time.thread_time() - start)


def main() -> None:
    table = Table("Boards given up", "boards", "mean ms", "range", "plain", "target")
    for name, (settings, seeds) in KINDS.items():
        hard = given_up(settings, seeds)
        fast, plain = (
            [milliseconds(settings, seed, method) for seed in hard] for method in ("fast", "plain")
        )
        spread = f"{min(fast):.0f}-{max(fast):.0f}"
        table.row(name, len(hard), mean(fast), spread, mean(plain), "40-60")


if __name__ == "__main__":
    main()
