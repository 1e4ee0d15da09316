"""A default pack of designed levels, beside levels that people made and those that `pack` picks.

    python -m benchmarks.rockets_design [DESIGNED_PACK]

With no pack it designs the default 100 on all cores and times that, and then one level of 12x9 for
each idea.
"""

import sys
import time
from collections import Counter
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import gridproof
from benchmarks.rockets_rating import SHOKOROCKET
from benchmarks.table import Table
from gridproof import rockets
from gridproof.cli import app
from gridproof.corpus.read.entries import read_entries
from gridproof.rockets.designer.ideas import IDEAS
from gridproof.rockets.designer.review.measures import measure, order

COUNT = 100


def figures(paths: list[Path]) -> tuple[float, ...]:
    puzzles = (one for path in paths for one in gridproof.load(path) if one.solution)
    wins = [win for one in puzzles if (win := rockets.replay(one.level, one.solution)).won]
    orders, formation, under, ticks, crossed = zip(*map(measure, wins), strict=True)
    under_share = sum(under) / sum(len(win.arrows) for win in wins)
    with_cats = mean(bool(win.level.cats) for win in wins)
    return median(orders), mean(formation), under_share, median(ticks), median(crossed), with_cats


def variety(paths: list[Path]) -> tuple[float, ...]:
    levels = [one.level for path in paths for one in gridproof.load(path)]
    kinds = (
        (len(x.mice) == 1, len(x.mice) >= 20, len(x.cats) >= 6, order(x) < 0.5) for x in levels
    )
    return tuple(map(mean, zip(*kinds, strict=True)))


def time_each_idea() -> None:
    seconds = {}
    for name in IDEAS:
        began = time.process_time()
        rockets.design(1, idea=name, size="12x9", workers=1)
        seconds[name] = time.process_time() - began
    slowest = max(seconds, key=seconds.__getitem__)
    print(f"An idea takes {median(seconds.values()):.1f} CPU s at the median.")
    print(f"The slowest, {slowest}, takes {seconds[slowest]:.1f} (target 30).")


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
            time_each_idea()
        ideas = Counter(entry.row["idea"] for entry in read_entries(designed))
        print(f"{len(ideas)} ideas, the commonest in {max(ideas.values())} of {ideas.total()}.")
        packs = {"design": [designed], "pack --preset arcade": [picked]}
        if paths := sorted(SHOKOROCKET.glob("*/*.Level")):
            packs["ShokoRocket"] = paths
        for facts, headings in (
            (figures, ("order", "formation", "under", "ticks", "crossed", "with cats")),
            (variety, ("lone mouse", "20 mice or more", "6 cats or more", "order below 0.5")),
        ):
            table = Table("", *headings, width=22)
            for name, files in packs.items():
                table.row(name, *facts(files))


if __name__ == "__main__":
    main()
