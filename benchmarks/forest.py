"""Forest's speed: `generate forest --classic` beside Simon Tatham's Mines, and campaign levels.

Both programs run on the same single core and write their boards to a file. Start-up is left out:
Gridproof is warmed up first, and the time that Mines takes for one board is subtracted.
"""

import contextlib
import io
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.table import Table
from gridproof.cli import main
from gridproof.forest import BoardBuilder, Settings, Solver
from gridproof.forest.settings import LATEST_BUILDER
from gridproof.forest.solve.proof import is_won_by

ROUNDS = 3
CASES = (
    # size, traps, boards for Gridproof, boards for Mines, target ratio
    ("9x9", 16, 40_000, 4_000, 3.0),
    ("30x16", 99, 6_000, 500, 1.5),
)
LEVELS, SEEDS_PER_LEVEL, LEVEL_TARGET_MS = 100, 200, 20
LABELLED_LEVELS, LABELLED_SEEDS = range(11, 71), 10


def gridproof_seconds(size: str, traps: int, count: int, out: Path) -> float:
    words = f"generate forest --classic --size {size} --traps {traps} --count {count} --workers 1"
    began = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        try:
            main([*words.split(), "--force", "--out", str(out)])
        except SystemExit as leaving:
            if leaving.code:
                raise
    return time.perf_counter() - began


def mines_seconds(program: str, size: str, traps: int, count: int, out: Path) -> float:
    with out.open("w") as file:
        began = time.perf_counter()
        subprocess.run(
            [program, "--generate", str(count), f"{size}n{traps}"], stdout=file, check=True
        )
        return time.perf_counter() - began


def compare(program: str, folder: Path) -> None:
    table = Table("boards/s, one core", "gridproof", "sgt-mines", "ratio", "target")
    for size, traps, ours, theirs, target in CASES:
        ids = folder / "ids.txt"
        start_up = min(mines_seconds(program, size, traps, 1, ids) for _ in range(ROUNDS))
        seconds = min(mines_seconds(program, size, traps, theirs, ids) for _ in range(ROUNDS))
        baseline = (theirs - 1) / (seconds - start_up)
        for suffix in ("csv", "jsonl", "parquet"):
            out = folder / f"boards.{suffix}"
            gridproof_seconds(size, traps, 10, out)
            rate = ours / min(gridproof_seconds(size, traps, ours, out) for _ in range(ROUNDS))
            name = f"{size}, {traps} traps, {suffix}"
            table.row(name, rate, baseline, rate / baseline, target)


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


def run() -> None:
    for version in range(1, LATEST_BUILDER + 1):
        campaign(version)
    program = shutil.which("sgt-mines") or shutil.which("sgt-mines", path="/usr/games")
    if program is None:
        sys.exit("This benchmark needs sgt-mines, from Debian's sgt-puzzles package.")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        compare(program, Path(folder))


if __name__ == "__main__":
    run()
