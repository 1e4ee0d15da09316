"""Rockets beside the first release, in the same run. It takes about three minutes.

    python -m benchmarks.rockets_release [--release CHECKOUT] [--scale 1] [--only WORD]

The release comes from this repository's history unless a checkout is given. Each side runs in its
own process, and they take turns. Rates are by the wall clock, on two workers, writing CSV included
and compilation left out.
"""

import argparse
import csv
import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.table import Table

RELEASE, ROOT = "f624f8f", Path(__file__).parents[1]
SHOKOROCKET = ROOT.parent / "shared" / "data" / "shokorocket"
DEEP = {"size": "12x9", "walls": "20-40", "mice": "6-10", "rockets": "1-2", "cats": "0-2"}
DEEP |= {"holes": "4-8", "timeout_ms": 200}
DEFAULT, SMALL = {"min_arrows": 1}, {"preset": "small"}


def generate(rows: int, workers: int, options: dict) -> dict:
    import gridproof

    with tempfile.TemporaryDirectory() as folder:
        start, cpu_start = time.perf_counter(), time.process_time()
        made = gridproof.generate("rockets", rows, f"{folder}/a.csv", workers=workers, **options)
        seconds, cpu = time.perf_counter() - start, time.process_time() - cpu_start
        with Path(folder, "a.csv").open() as file:
            seeds = [int(row[0]) for row in list(csv.reader(file))[1:]] if workers > 1 else []
    given_up = 100 * made["discards"]["gave_up"] / made["seeds_tried"]
    return {"rate": rows / seconds, "cpu": 1000 * cpu / rows, "given_up": given_up, "seeds": seeds}


def verify(rows: int) -> float:
    import gridproof

    with tempfile.TemporaryDirectory() as folder:
        gridproof.generate("rockets", rows, f"{folder}/a.parquet", **DEFAULT)
        start = time.perf_counter()
        gridproof.verify(f"{folder}/a.parquet", workers=2)
        return rows / (time.perf_counter() - start)


def shokorocket(folder: str, timeout_ms: int) -> int:
    from gridproof import rockets

    levels = [rockets.read_shoko(path.read_text()).level for path in Path(folder).glob("*/*.Level")]
    return sum(rockets.BFSSolver(timeout_ms=timeout_ms).solve(level).solved for level in levels)


def serve() -> None:
    """One side: call the functions above as the lines of the input ask."""
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(json.dumps(globals()[name](*arguments)), flush=True)


class Sides:
    def __init__(self, release: Path) -> None:
        self._processes = [
            subprocess.Popen(
                [sys.executable, "-c", "from benchmarks.rockets_release import serve; serve()"],
                env=os.environ | {"PYTHONPATH": f"{root / 'src'}{os.pathsep}{ROOT}"},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
            for root in (release, ROOT)
        ]

    def ask(self, function: Callable, *arguments: Any) -> list[Any]:
        """The release's answer, and then today's."""
        answers = []
        for process in self._processes:
            print(json.dumps([function.__name__, *arguments]), file=process.stdin, flush=True)
            answers.append(json.loads(process.stdout.readline() or sys.exit("a side failed")))
        return answers

    def close(self) -> None:
        for process in self._processes:
            process.communicate()


def corpus(table: Table, sides: Sides, name: str, rows: int, options: dict, target: str) -> None:
    then, now = sides.ask(generate, rows, 2, options)
    table.row(f"{name}: rows/s", then["rate"], now["rate"], now["rate"] / then["rate"], target)
    table.row("  CPU ms a row", then["cpu"], now["cpu"], then["cpu"] / now["cpu"], "")
    table.row("  % of seeds given up", then["given_up"], now["given_up"], None, "no more")
    lost = {seed for seed in then["seeds"] if seed <= now["seeds"][-1]}.difference(now["seeds"])
    table.row("  rows of the release that are now given up", None, len(lost), None, "")


def scaling(table: Table, sides: Sides, rows: int) -> None:
    rounds = [[sides.ask(generate, rows, workers, SMALL) for workers in (1, 2)] for _ in range(3)]
    one, two = (
        [median(runs[workers][side]["rate"] for runs in rounds) for side in (0, 1)]
        for workers in (0, 1)
    )
    table.row("5x5: rows/s, median of three", *two, two[1] / two[0], "")
    table.row("  two workers against one", two[0] / one[0], two[1] / one[1], None, "1.8")


def compare(sides: Sides, scale: float, only: str, levels: Path) -> None:
    sides.ask(generate, 10, 2, DEFAULT)
    table = Table("", RELEASE, "now", "ratio", "target")
    for arrows, rows in ((8, 300), (9, 70)):
        if only in (name := f"deep, {arrows} arrows"):
            options = DEEP | {"arrows": arrows, "min_arrows": arrows}
            corpus(table, sides, name.capitalize(), round(rows * scale), options, "5 times")
    if only in "default":
        corpus(table, sides, "Default ranges", round(200_000 * scale), DEFAULT, "1.5 times")
    if only in "5x5":
        scaling(table, sides, round(600_000 * scale))
    if only in "shokorocket":
        for timeout_ms, target in ((100, "137"), (1000, "138")):
            solved = sides.ask(shokorocket, str(levels), timeout_ms)
            name = f"ShokoRocket: solved in {timeout_ms} ms"
            table.row(name, *solved, None, target if levels.is_dir() else "no levels")
    if only in "verify":
        then, now = sides.ask(verify, round(20_000 * scale))
        table.row("verify, default ranges: rows/s", then, now, now / then, "no slower")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--release", type=Path, help=f"a checkout of {RELEASE}")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of rows")
    parser.add_argument("--only", default="", help="deep, default, 5x5, shokorocket or verify")
    parser.add_argument("--shokorocket", type=Path, default=SHOKOROCKET, help="its levels' folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.release is None:
            archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=ROOT)
            with tarfile.open(fileobj=io.BytesIO(archive)) as files:
                files.extractall(folder, filter="data")
        sides = Sides(options.release or Path(folder))
        try:
            compare(sides, options.scale, options.only, options.shokorocket)
        finally:
            sides.close()


if __name__ == "__main__":
    main()
