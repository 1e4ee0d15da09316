"""Forest's campaign levels: how long each builder takes, and how true their labels are."""

import statistics
import time

from gridproof.forest import BoardBuilder, Settings, Solver
from gridproof.forest.settings import LATEST_BUILDER
from gridproof.forest.solve.proof import is_won_by

LEVELS, SEEDS_PER_LEVEL, LEVEL_TARGET_MS = 100, 200, 20
LABELLED_LEVELS, LABELLED_SEEDS = range(11, 71), 10


def level_p99_ms(number: int, version: int) -> float:
    builder, times = BoardBuilder(Settings(level=number, builder=version)), []
    for seed in range(SEEDS_PER_LEVEL):
        began = time.process_time()
        builder.build(seed)
        times.append(time.process_time() - began)
    return statistics.quantiles(times, n=100)[-1] * 1000


def campaign(version: int) -> None:
    """How long a builder's campaign levels take, and how many are easier to win than labelled."""
    levels = [
        BoardBuilder(Settings(level=number, builder=version)).build(seed)
        for number in LABELLED_LEVELS
        for seed in range(LABELLED_SEEDS)
    ]
    hard = [level for level in levels if Solver().solve(level).tier == 3]
    slowest, number = max((level_p99_ms(n, version), n) for n in range(1, LEVELS + 1))
    print(
        f"Builder {version}. Slowest of campaign levels 1-{LEVELS} at the 99th percentile: "
        f"level {number}, {slowest:.1f} ms (target {LEVEL_TARGET_MS})\n"
        f"  Of {len(levels)} boards of levels {LABELLED_LEVELS[0]}-{LABELLED_LEVELS[-1]}, "
        f"{sum(is_won_by(level, 1) for level in levels)} can be won with tier 1 alone\n"
        f"  Of the {len(hard)} hard ones, "
        f"{sum(is_won_by(level, 2) for level in hard)} can be won with no step of tier 3"
    )


if __name__ == "__main__":
    for version in range(1, LATEST_BUILDER + 1):
        campaign(version)
