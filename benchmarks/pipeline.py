"""Whole processes by the wall clock: compiling, a fresh clone, and scaling. For Linux.

    python -m benchmarks.pipeline [compiling] [clone] [workers] [memory]

Run it alone. All four parts take about six minutes, and `clone` needs a package index.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.table import Table
from gridproof.games import GAMES

ROOT = Path(__file__).parents[1]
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


def compiling() -> None:
    for game in GAMES:
        with tempfile.TemporaryDirectory() as cache, patch.dict(os.environ, GRIDPROOF_CACHE=cache):
            first, second = generate(game, 1, 2), generate(game, 1, 2)
        value = f"{first.seconds - second.seconds:.1f} s, {first.megabytes:.0f} MB"
        TABLE.row(f"Compiling {game}", value, "15 s")


def clone() -> None:
    """The README's command for a whole corpus, from a new clone of the last commit."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "--quiet", ROOT, f"{folder}/clone"], check=True)
        env = os.environ | {"GRIDPROOF_CACHE": f"{folder}/cache", "PYTHONPATH": ""}
        words = "generate rockets --count 100000 --out puzzles.csv".split()  # noqa: SIM905
        began = time.perf_counter()
        subprocess.run([f"{folder}/clone/scripts/run", *words], cwd=folder, env=env, check=True)
        seconds = time.perf_counter() - began
    installer = "uv" if shutil.which("uv") else "pip"
    TABLE.row(f"A fresh clone to 100,000 rows, with {installer}", f"{seconds:.0f} s", "35 s")


def two_workers(name: str, settings: str, rows: int) -> None:
    """Medians of three rounds, with each number of workers' own start-up taken off."""
    generate(settings, 1, 1)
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


def memory(rows: int = 400_000) -> None:
    idle = min(generate(SMALL, 1, 1).seconds for _ in range(3))
    few, many = generate(SMALL, rows, 2), generate(SMALL, 10 * rows, 2)
    short, long = few.seconds - idle, many.seconds - idle
    name = f"{rows:,} to {10 * rows:,} rows"
    TABLE.row(f"{name}: time", f"{short:.1f} to {long:.1f} s: {long / short:.1f}x", "<= 11x")
    growth = (many.megabytes - few.megabytes) * 2**20 / (9 * rows)
    value = f"{few.megabytes:.0f} to {many.megabytes:.0f} MB: {growth:.0f} bytes a row"
    TABLE.row(f"{name}: memory", value, "hashes only")


def workers() -> None:
    two_workers("Rockets, default ranges", DEFAULT, 200_000)
    two_workers("Rockets 5x5", SMALL, 600_000)
    two_workers("Forest 30x16", "forest --preset expert", 30_000)


def main() -> None:
    parts = {part.__name__: part for part in (compiling, clone, workers, memory)}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[1:] or parts:
            parts[name]()


if __name__ == "__main__":
    main()
