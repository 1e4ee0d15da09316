"""Seed faults into the solver's pruning, one rule at a time, and see the checker catch each.

    python -m benchmarks.rockets_faults [--boards 400000] [--only WORD]

The faults go into a temporary copy of the source, each behind a switch so that it compiles once.
With one fault on, the copy solves and counts small boards full of cats until a few answers have
changed. The checker, which is not patched, must then reject each changed answer and accept the
answer without the fault. It exits with 1 if it does not, or if a fault changes nothing.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.table import Table

ROOT = Path(__file__).parents[1]
BATCH, ENOUGH, MOST_CHECKED = 5_000, 3, 20


class Fault(NamedTuple):
    """The expression `right`, which stands once in a file of `solve/kernels`, becomes `wrong`."""

    name: str
    file: str
    right: str
    wrong: str


FAULTS = (
    Fault(
        "Witness: a mouse's last step is left out",
        "witness",
        "range(failure.mouse_steps)",
        "range(failure.mouse_steps - 1)",
    ),
    Fault(
        "Witness: the cat that ate cannot be turned",
        "witness",
        "_mark_cat(space, witness, failure.cat, failure.cat_steps)",
        "0",
    ),
    Fault(
        "Witness: no cat is turned to break an arrow",
        "witness",
        "turning[word] & allowed[word] & ~row[word]",
        "0",
    ),
    Fault(
        "Witness: no cat is kept from breaking one",
        "witness",
        "space.cats.first_break < horizon",
        "False",
    ),
    Fault(
        "Witness: no break ends a loop",
        "witness",
        "horizon > CAT_TICKS",
        "CAT_TICKS < horizon < NEVER",
    ),
    Fault(
        "Witness: an arcade deadline is a step early",
        "witness",
        "(step + space.board.from_rockets[state >> 2])",
        "(step + space.board.from_rockets[state >> 2] + 1)",
    ),
    Fault(
        "Look-ahead: no arrow meets two witnesses",
        "branch",
        "depth >= 0",
        "False",
    ),
    Fault(
        "Look-ahead: it forgets a kind of arrow",
        "branch",
        "kind & ~space.tree.kinds[index] == 0",
        "kind & space.tree.kinds[index] != 0",
    ),
    Fault("Way home: arrows never break", "reach", "space.board.kind[tile] == FRAGILE", "False"),
    Fault(
        "Cheapest routes: arrows never break",
        "reach",
        "space.board.kind[state >> 2] == FRAGILE",
        "False",
    ),
    Fault(
        "Way to a hit: one arrow too few",
        "witness",
        "space.reach.hitward[left - 1, word]",
        "space.reach.hitward[left - 2, word] * (left > 1)",
    ),
    Fault(
        "Alike arrows: a break is overlooked",
        "search",
        "space.arrows.ever_broken[arrow >> 2]",
        "np.uint8(0)",
    ),
    Fault("Tried arrows: the whole tile is dropped", "search", "1 << (arrow & 3) | alike", "15"),
    Fault("Deepening: it stops after a tree's bound", "search", "slack <= 0", "False"),
    Fault(
        "Tree: it needs an arrow to spare",
        "routes",
        "routes.dearest[group] > most",
        "routes.dearest[group] >= most",
    ),
    Fault(
        "Tree: placed arrows lead nowhere",
        "routes",
        "read(routes.walks[arrow])",
        "no_tiles()",
    ),
    Fault(
        "Tree: a spare arrow must lie on it too",
        "routes",
        "routes.dearest[everyone] == left",
        "routes.dearest[everyone] >= left - 1",
    ),
    Fault(
        "Timing: a cat must come a step sooner",
        "timing",
        "step + steps_to[state >> 2] > last",
        "step + steps_to[state >> 2] >= last",
    ),
    Fault("Timing: two cats cannot share the hits", "timing", "(near < 2)", "True"),
    Fault(
        "Legacy: a last arrow is never played",
        "search",
        "space.board.words if left == 1 else 0",
        "0",
    ),
    Fault(
        "Legacy: every arrow must lie in it",
        "legacy",
        "arrows if left == 1 else allowed[word]",
        "arrows",
    ),
    Fault(
        "Winnowing: one arrow too few",
        "branch",
        "not is_viable",
        "not _can_meet(space, missed, max(left - 2, 1))",
    ),
)


def seed_faults(kernels: Path) -> None:
    """Fault n is on while the workspace's `fault` is n + 1."""

    def replace(file: str, old: str, new: str) -> None:
        path = kernels / f"{file}.py"
        text = path.read_text()
        if text.count(old) != 1:
            sys.exit(f"{path.name} should have {old!r} once; bring FAULTS up to date")
        path.write_text(text.replace(old, new))

    replace("workspace", "class Workspace:\n", "class Workspace:\n    fault: int\n")
    for number, (_, file, right, wrong) in enumerate(FAULTS, 1):
        replace(file, right, f"({wrong} if space.fault == {number} else {right})")


def settings(batch_number: int):
    from gridproof.rockets import Settings

    rules = "arcade" if batch_number % 3 == 1 else "standard"
    return Settings((4, 6), (4, 5), (0, 14), (1, 4), 1, (1, 4), (0, 2), (0, 2), 4, rules)


@cache
def answers(fault: int, batch_number: int):
    """For each board of a batch: is it settled, the fewest arrows or -1, and how many such wins."""
    import numpy as np

    from gridproof.core.constants import GAVE_UP, KEPT
    from gridproof.rockets.build import batch
    from gridproof.rockets.solve import fast

    seeds = np.arange(BATCH) + batch_number * BATCH
    numbers = batch.draw_numbers(settings(batch_number), seeds)
    boards = batch.build_boards(seeds, numbers)
    question = {"width": numbers[:, 0], "height": numbers[:, 1], "budget": numbers[:, -1]}
    question |= {"depth_cap": 64, "work_limit": 10**8, "crowded_from": 3}
    first = fast.new_tasks(BATCH, arcade=settings(batch_number).rules == "arcade", **question)
    fast._workspace()["fault"] = fault
    fast.solve_boards(boards, first)
    every, is_solved = first.copy(), first["status"] == KEPT
    every["fewest"], every["wanted"] = first["length"], 10**9
    every["budget"] = first["length"]
    fast.solve_boards(boards, every)
    is_settled = np.where(is_solved, every["is_complete"], first["status"] != GAVE_UP)
    return np.stack([is_settled, np.where(is_solved, first["length"], -1), every["found"]], axis=1)


def checked(seed: int) -> list[int]:
    """The checker's answer, in the same form."""
    from gridproof.rockets import BoardBuilder
    from gridproof.rockets.solve.checker.search import fewest_arrows

    answer = fewest_arrows(BoardBuilder(settings(seed // BATCH)).build(seed), count_to=10**9)
    length = -1 if answer.length is None else answer.length
    return [answer.status != "unsettled", length, answer.solutions]


def try_fault(table: Table, number: int, most_boards: int) -> bool:
    changed, boards = [], 0
    while len(changed) < ENOUGH and boards < most_boards:
        right, wrong = answers(0, boards // BATCH), answers(number, boards // BATCH)
        differs = (right != wrong).any(axis=1) & (right[:, 0] & wrong[:, 0] == 1)
        changed += [(boards + int(at), right[at].tolist()) for at in differs.nonzero()[0]]
        boards += BATCH
    sample = changed[:MOST_CHECKED]
    caught = sum(checked(seed) == right for seed, right in sample)
    table.row(FAULTS[number - 1].name, boards, len(changed), f"{caught} of {len(sample)}")
    return 0 < caught == len(sample)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--boards", type=int, default=400_000, help="the most for one fault")
    parser.add_argument("--only", default="", help="a word in the names of the faults to try")
    parser.add_argument("--in-copy", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.in_copy:
        table = Table("Fault", "boards", "wrong answers", "caught")
        numbers = [n for n, fault in enumerate(FAULTS, 1) if options.only in fault.name]
        missed = [number for number in numbers if not try_fault(table, number, options.boards)]
        sys.exit(f"{len(missed)} of {len(numbers)} faults were not shown" if missed else 0)
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "src" / "gridproof", Path(folder, "gridproof"))
        seed_faults(Path(folder, "gridproof", "rockets", "solve", "kernels"))
        command = [sys.executable, "-m", "benchmarks.rockets_faults", "--in-copy", *sys.argv[1:]]
        places = {"PYTHONPATH": folder, "GRIDPROOF_CACHE": f"{folder}/cache"}
        sys.exit(subprocess.call(command, cwd=ROOT, env=os.environ | places))


if __name__ == "__main__":
    main()
