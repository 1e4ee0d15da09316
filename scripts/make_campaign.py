"""Make the Rockets campaign that ships with the package: `python scripts/make_campaign.py`.

`gridproof pack` picks each stretch of a chapter, and of its picks those are kept that turn on the
chapter's idea. Best scores are saved by puzzle number, so once a campaign is released, only add.
"""

import json
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from gridproof import rockets
from gridproof.corpus.pack import MAX_PACK
from gridproof.rockets.web.campaign import CAMPAIGN_FILE

LONGEST_RUN = 330
"""Ticks. A longer run is dull to watch."""
SPARE_PICKS = 4
SEEDS_PER_PACK = 10_000_000


def any_puzzle(level, solution):
    return True


def holes_matter(level, solution):
    return rockets.replay(level).outcome == "hole"


def cats_stay(level, solution):
    return not any(e.kind.startswith("cat_in") and e.tick < 60 for e in events(level, solution))


def an_arrow_must_break(level, solution):
    def breaks(arrows):
        return any(event.kind == "broken" for event in events(level, arrows))

    solver = rockets.BFSSolver(timeout_ms=1000)
    return breaks(solution) and all(map(breaks, solver.solve_all(level).solutions))


def gaps_matter(level, solution):
    paths = rockets.replay(level, solution).mouse_paths
    steps = (pair for path in paths for pair in pairwise(leg.cell for leg in path))
    is_crossed = any(abs(a.x - b.x) + abs(a.y - b.y) > 1 for a, b in steps)
    return is_crossed and not rockets.BFSSolver().solve(replace(level, gaps=())).solved


def events(level, solution):
    return rockets.replay(level, solution).events


# For each chapter: what its puzzles share, its test, how many picks each kept puzzle may take,
# and its stretches as (puzzles, arrows, settings).
CHAPTERS = {
    "turns": ("--cats 0 --holes 0", any_puzzle, 2, [
        (2, 1, "--size 4x4 --walls 1-2 --mice 1"),
        (4, 1, "--size 5x5 --walls 4-7 --mice 2-3"),
        (6, 2, "--size 6x5-6 --walls 7-12 --mice 3-4"),
    ]),
    "holes": ("--cats 0", holes_matter, 2, [
        (2, 1, "--size 5x5 --walls 3-6 --mice 2 --holes 2"),
        (6, 2, "--size 6x5-6 --walls 5-10 --mice 2-4 --holes 2-4"),
        (4, 3, "--size 7x6 --walls 8-13 --mice 3-4 --holes 3-5"),
    ]),
    "cats": ("--cats-matter", cats_stay, SPARE_PICKS, [
        (5, 2, "--size 5-6x5 --walls 4-9 --mice 2 --cats 1 --holes 0-1"),
        (7, 3, "--size 7x6 --walls 8-14 --mice 2-4 --cats 1-2 --holes 1-2"),
    ]),
    "breaking": ("", an_arrow_must_break, 250, [
        (4, 2, "--size 5-6x5 --walls 5-10 --mice 2-3 --cats 2 --holes 0"),
        (6, 3, "--size 6-7x6 --walls 9-15 --mice 3-4 --cats 3 --holes 0-1"),
        (2, 4, "--size 7x6 --walls 10-16 --mice 5-6 --cats 3 --holes 1-2"),
    ]),
    "stocks": ("--stock", cats_stay, SPARE_PICKS, [
        (4, 3, "--size 7x6 --walls 8-14 --mice 3-4 --cats 0-1 --holes 2-4"),
        (6, 4, "--size 7-8x7 --walls 12-18 --mice 4-5 --cats 1 --holes 3-5"),
        (2, 5, "--size 8x7 --walls 14-20 --mice 6 --cats 1 --holes 5-6"),
    ]),
    "gaps": ("", gaps_matter, SPARE_PICKS, [
        (2, 3, "--size 6x6 --walls 7-11 --mice 3-4 --cats 0 --holes 3-4 --gaps 2"),
        (4, 4, "--size 7-8x7 --walls 12-18 --mice 4-5 --cats 0-1 --holes 4-5 --gaps 2-3"),
        (6, 5, "--size 8-9x7 --walls 15-22 --mice 6-7 --cats 1-2 --holes 5-6 --gaps 3-4"),
    ]),
}  # fmt: skip


def pack(settings, arrows, count):
    """The rows that `gridproof pack` picks: tight, with few solutions and no freebies."""
    with TemporaryDirectory() as folder:
        out = Path(folder) / "pack.jsonl"
        command = (
            f"pack rockets --rockets 1 --arrows {arrows} --min-arrows {arrows} {settings}"
            f" --count {count} --candidates {2 * count} --workers 1 --out"
        )
        arguments = [sys.executable, "-m", "gridproof", *command.split(), out]
        subprocess.run(arguments, check=True, stdout=subprocess.DEVNULL)
        return [json.loads(line) for line in out.read_text().splitlines()]


def stretch(settings, suits, spare, count, arrows):
    """Pack from fresh seeds until enough puzzles suit, and spread the picks over those."""
    suited = []
    for first_seed in range(0, 20 * SEEDS_PER_PACK, SEEDS_PER_PACK):
        rows = pack(f"{settings} --start-seed {first_seed}", arrows, min(count * spare, MAX_PACK))
        for row in rows:
            puzzle = rockets.read(row)
            is_brisk = rockets.replay(puzzle.level, puzzle.solution).tick <= LONGEST_RUN
            if is_brisk and suits(puzzle.level, puzzle.solution):
                suited.append((row["difficulty_score"], row["work"], row["seed"], puzzle))
        if len(suited) >= count:
            return [sorted(suited)[step * len(suited) // count][-1] for step in range(count)]
    sys.exit(f"only {len(suited)} of {count} puzzles suit {settings}")


def main():
    lines = []
    for chapter, (shared, suits, spare, stretches) in CHAPTERS.items():
        for count, arrows, settings in stretches:
            print(f"{chapter}: {count} puzzles of {arrows}", file=sys.stderr)
            for puzzle in stretch(f"{shared} {settings}", suits, spare, count, arrows):
                document = rockets.write(puzzle.level, puzzle.solution) | {"chapter": chapter}
                lines.append(json.dumps(document, separators=(",", ":")) + "\n")
    CAMPAIGN_FILE.write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
