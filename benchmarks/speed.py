"""Time every public function and command of the three games, and print the slowest first.

    python -m benchmarks.speed [--goals] [--against CHECKOUT] [--only PATTERN] [--rounds N]

`calls.py` lists them, and `--goals` times the bulk work of `goals.py` instead, as rates. Times are
CPU time with one worker, and leave compilation out. With `--against`, another checkout runs each
case in turns with this one, in a process of its own, and each side's best round counts.
"""

import argparse
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from benchmarks.table import Table

ROOT = Path(__file__).parents[1]
LEAST_SECONDS = 0.03


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def measure(call: Callable[[], object], is_goal: bool) -> float:
    """Milliseconds a call, or for a goal the things made in a second."""
    began, calls, made = cpu_seconds(), 0, 0
    while (seconds := cpu_seconds() - began) < LEAST_SECONDS:
        for _ in range(calls or 1):
            result = call()
            if is_goal and isinstance(result, dict):
                return result["figure"]
            calls, made = calls + 1, made + (result if is_goal else 0)
    return made / seconds if is_goal else 1000 * seconds / calls


def serve(module: str) -> None:
    """One side. For each case that is named on its input, it prints a figure or why it has none."""
    cases, ready = dict(import_module(module).cases()), {}
    for name in map(str.strip, sys.stdin):
        try:
            if name not in ready:
                ready = {name: cases[name]()}
                if not name.startswith("Crowded"):  # Those are long, and warm themselves up.
                    ready[name]()
            figure = measure(ready[name], module.endswith("goals"))
        except Exception as error:  # An older checkout lacks some functions.
            figure = f"{type(error).__name__}: {error}"
        print(json.dumps(figure), flush=True)


def side(checkout: Path, module: str, folder: str) -> subprocess.Popen:
    return subprocess.Popen(
        [sys.executable, "-c", f"from benchmarks.speed import serve; serve({module!r})"],
        env=os.environ | {"PYTHONPATH": f"{checkout.resolve() / 'src'}{os.pathsep}{ROOT}"},
        cwd=tempfile.mkdtemp(dir=folder),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def ask(process: subprocess.Popen, name: str) -> float | None:
    print(name, file=process.stdin, flush=True)
    figure = json.loads(process.stdout.readline() or sys.exit("a side has failed"))
    if isinstance(figure, str):
        print(f"{name}: {figure}", file=sys.stderr)
        return None
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--goals", action="store_true", help="time the bulk work instead")
    parser.add_argument("--against", type=Path, help="another checkout, with its src folder")
    parser.add_argument("--only", default="", help="a regular expression for the cases' names")
    parser.add_argument("--rounds", type=int, default=1)
    options = parser.parse_args()
    module, best = ("benchmarks.goals", max) if options.goals else ("benchmarks.calls", min)
    names = [name for name, _ in import_module(module).cases() if re.search(options.only, name)]
    headings = ("now", "the other", "times as fast") if options.against else ("now",)
    table, rows = Table("A second" if options.goals else "Milliseconds a call", *headings), []
    with tempfile.TemporaryDirectory() as folder:
        sides = [side(one, module, folder) for one in (ROOT, options.against) if one]
        for name in names:
            rounds = [[ask(one, name) for one in sides] for _ in range(options.rounds)]
            figures = [None if None in each else best(each) for each in zip(*rounds, strict=True)]
            if options.against and all(figures) and "given up" not in name:
                figures.append((figures[0] / figures[1]) ** (1 if options.goals else -1))
            if options.goals:
                table.row(name, *figures)
            else:
                rows.append((name, *figures))
        for one in sides:
            one.communicate()
    for row in sorted(rows, key=lambda row: -(row[1] or 0)):
        table.row(*row)


if __name__ == "__main__":
    main()
