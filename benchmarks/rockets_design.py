"""A default pack of designed levels, beside levels that people made and those that `pack` picks.

    python -m benchmarks.rockets_design [DESIGNED_PACK]

With no pack it designs the default 100 on all cores, and times that.
"""

import sys
import time
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import gridproof
from benchmarks.rockets_rating import SHOKOROCKET
from benchmarks.table import Table
from gridproof import rockets
from gridproof.cli import app
from gridproof.rockets.designer.review.measures import measure

COUNT = 100


def figures(paths: list[Path]) -> tuple[float, ...]:
    puzzles = (one for path in paths for one in gridproof.load(path) if one.solution)
    wins = [win for one in puzzles if (win := rockets.replay(one.level, one.solution)).won]
    order, formation, under, ticks, crossed = zip(*map(measure, wins), strict=True)
    under_share = sum(under) / sum(len(win.arrows) for win in wins)
    with_cats = mean(bool(win.level.cats) for win in wins)
    return median(order), mean(formation), under_share, median(ticks), median(crossed), with_cats


def main() -> None:
    with TemporaryDirectory() as folder:
        designed, picked = Path(folder, "designed.jsonl"), Path(folder, "picked.jsonl")
        command = f"pack rockets --preset arcade --count {COUNT} --out".split()
        app([*command, str(picked)], standalone_mode=False)
        if sys.argv[1:]:
            designed = Path(sys.argv[1])
        else:
            began = time.monotonic()
            command = f"design rockets --count {COUNT} --out".split()
            app([*command, str(designed)], standalone_mode=False)
            print(f"Designed {COUNT} levels in {time.monotonic() - began:.0f} s (target 300 s).")
        table = Table("", "order", "formation", "under", "ticks", "crossed", "with cats", width=22)
        table.row("target", 0.65, 0.5, 0.15, 300, 0.6, 0.5)
        table.row("design", *figures([designed]))
        table.row("pack --preset arcade", *figures([picked]))
    if paths := sorted(SHOKOROCKET.glob("*/*.Level")):
        table.row("ShokoRocket", *figures(paths))


if __name__ == "__main__":
    main()
