"""The command as a user runs it: start-up, and how it scales with workers and rows. For Linux.

Every figure is the wall time or peak memory of a whole process. It takes about seven minutes.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.table import Table
from gridproof.games import GAMES

LEVEL = Path(__file__).parents[1] / "tests" / "fixtures" / "rockets" / "side-door.json"
SMALL, DEFAULT = "rockets --preset small", "rockets --min-arrows 1"

TABLE = Table("", "figure".rjust(42), "target")


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost(words: str, *paths: Path) -> Cost:
    command = [sys.executable, "-m", "gridproof", *words.split(), *paths]
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {words}")
    return Cost(time.perf_counter() - began, usage.ru_maxrss / 1024)


def generate(settings: str, rows: int, workers: int) -> Cost:
    return cost(f"generate {settings} --count {rows} --workers {workers} --force --out a.csv")


def start_up() -> None:
    for game in GAMES:
        first = generate(game, 1, 2)
        value = f"{first.seconds:.1f} s, {first.megabytes:.0f} MB"
        TABLE.row(f"First {game} run, compilation included", value, "< 40 s")
    for name, run, target in (
        ("--help", lambda: cost("--help"), "< 0.3 s"),
        ("solve, one small level", lambda: cost("solve", LEVEL), "< 1.5 s"),
    ):
        median = statistics.median(run().seconds for _ in range(7))
        TABLE.row(f"{name} (median of 7)", f"{median:.2f} s", target)


def workers(name: str, settings: str, rows: int) -> None:
    """Medians of three rounds, with each number of workers' own start-up taken off."""
    rounds = [
        [
            generate(settings, rows, count).seconds - generate(settings, 1, count).seconds
            for count in (1, 2)
        ]
        for _ in range(3)
    ]
    one, two = map(statistics.median, zip(*rounds, strict=True))
    value = f"{rows / one:,.0f} to {rows / two:,.0f} rows/s: {one / two:.2f}x"
    TABLE.row(f"1 to 2 workers, {name}", value, ">= 1.8x")


def ten_times(rows: int) -> None:
    idle = min(generate(SMALL, 1, 1).seconds for _ in range(3))
    few, many = generate(SMALL, rows, 2), generate(SMALL, 10 * rows, 2)
    short, long = few.seconds - idle, many.seconds - idle
    name = f"{rows:,} to {10 * rows:,} rows"
    TABLE.row(f"{name}: time", f"{short:.1f} to {long:.1f} s: {long / short:.1f}x", "<= 11x")
    growth = (many.megabytes - few.megabytes) * 2**20 / (9 * rows)
    value = f"{few.megabytes:.0f} to {many.megabytes:.0f} MB: {growth:.0f} bytes a row"
    TABLE.row(f"{name}: memory", value, "hashes only")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["GRIDPROOF_CACHE"] = folder
        start_up()
        workers("Rockets 5x5", SMALL, 600_000)
        workers("Rockets, default ranges", DEFAULT, 100_000)
        workers("Forest 30x16", "forest --preset expert", 30_000)
        workers("Dungeon", "dungeon", 300)
        ten_times(400_000)


if __name__ == "__main__":
    main()
